#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace driftcheck::claims {

/// A position in the text of a Source, in bytes.
using Offset = std::size_t;

/// The text of a claim file, with plain line ends and no byte-order mark.
class Source {
 public:
  Source(std::string_view text, std::string name);

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] int line(Offset offset) const;
  [[nodiscard]] int column(Offset offset) const;

  /// A stretch of the text on one line, without its comments.
  [[nodiscard]] std::string excerpt(Offset begin, Offset end) const;
  /// Just past the last word before the line of `offset`, or `offset` if a word precedes it on its line.
  [[nodiscard]] Offset end_of_previous_line(Offset offset) const;

  /// Throws an InputError that shows the place with a caret.
  [[noreturn]] void refuse(Offset offset, std::string_view message) const;

 private:
  [[nodiscard]] Offset line_start(Offset offset) const;
  [[nodiscard]] std::string_view between(Offset begin, Offset end) const;

  std::string text_;
  std::string name_;
};

}  // namespace driftcheck::claims
