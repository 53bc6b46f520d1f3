#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>

namespace driftcheck::claims {

/// A position, in bytes, among the texts of all the files of a claim.
using Offset = std::size_t;

/// The text of one claim file, with plain line ends and no byte-order mark.
class Source {
 public:
  Source(std::string_view text, std::string name, Offset begin);

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] Offset begin() const { return begin_; }
  [[nodiscard]] Offset end() const { return begin_ + text_.size(); }
  [[nodiscard]] std::string_view between(Offset begin, Offset end) const;
  [[nodiscard]] int line(Offset offset) const;
  [[nodiscard]] int column(Offset offset) const;

  /// A stretch of the text on one line, without its comments.
  [[nodiscard]] std::string excerpt(Offset begin, Offset end) const;
  /// Just past the last word before the line of `offset`, or `offset` if a word precedes it on its line.
  [[nodiscard]] Offset end_of_previous_line(Offset offset) const;

  /// `name:line:column: message`
  [[nodiscard]] std::string remark(Offset offset, std::string_view message) const;
  /// The remark, and below it the line with a caret.
  [[nodiscard]] std::string complaint(Offset offset, std::string_view message) const;
  /// Throws the complaint as an InputError.
  [[noreturn]] void refuse(Offset offset, std::string_view message) const;

 private:
  [[nodiscard]] Offset line_start(Offset offset) const;

  std::string text_;
  std::string name_;
  Offset begin_;
};

/// A claim file, and after it the others that it needs. References to them stay valid.
class Sources {
 public:
  const Source& add(std::string_view text, std::string name);

  [[nodiscard]] const Source& first() const { return files_.front(); }
  [[nodiscard]] const Source& at(Offset offset) const;
  [[noreturn]] void refuse(Offset offset, std::string_view message) const {
    at(offset).refuse(offset, message);
  }

 private:
  std::deque<Source> files_;
};

}  // namespace driftcheck::claims
