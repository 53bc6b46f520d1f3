#include "driftcheck/claim/language/source.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/base/error.hpp"
#include "driftcheck/base/files.hpp"
#include "driftcheck/base/text.hpp"
#include "driftcheck/claim/language/limits.hpp"

namespace driftcheck::claims {
namespace {

std::string_view without_comment(std::string_view line) { return trimmed(line.substr(0, line.find('#'))); }

}  // namespace

Source::Source(std::string_view text, std::string name, Offset begin)
    : name_(std::move(name)), begin_(begin) {
  require_size(text, name_, max_file_bytes);
  if (text.find('\0') != std::string_view::npos) {
    throw InputError(name_ + ":1:1: this is not UTF-8 text; if it is UTF-16, save it as UTF-8");
  }
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  text_ = replaced(replaced(text, "\r\n", "\n"), "\r", "\n");
}

std::string_view Source::between(Offset begin, Offset end) const {
  return std::string_view(text_).substr(begin - begin_, end - begin);
}

Offset Source::line_start(Offset offset) const { return begin_ + between(begin_, offset).rfind('\n') + 1; }

int Source::line(Offset offset) const {
  return static_cast<int>(std::ranges::count(between(begin_, offset), '\n')) + 1;
}

int Source::column(Offset offset) const {
  return static_cast<int>(display_width(between(line_start(offset), offset))) + 1;
}

std::string Source::excerpt(Offset begin, Offset end) const {
  Names words;
  for (const auto& row : split(between(begin, end), '\n')) {
    for (auto& word : split(one_line(without_comment(row)), ' ')) {
      if (!word.empty()) words.push_back(std::move(word));
    }
  }
  return joined(words, " ");
}

Offset Source::end_of_previous_line(Offset offset) const {
  for (Offset end = offset;; end = line_start(end) - 1) {
    const auto code = without_comment(between(line_start(end), end));
    if (!code.empty()) return end == offset ? offset : begin_ + (code.data() + code.size() - text_.data());
    if (line_start(end) == begin_) return offset;
  }
}

std::string Source::remark(Offset offset, std::string_view message) const {
  return fmt::format("{}:{}:{}: {}", name_, line(offset), column(offset), message);
}

std::string Source::complaint(Offset offset, std::string_view message) const {
  constexpr Offset context = 100;
  Offset from = std::max(line_start(offset), offset - std::min(offset, context));
  Offset to = offset + std::min({between(offset, end()).find('\n'), end() - offset, context});
  const auto splits_character = [&](Offset at) { return continues_character(text_[at - begin_]); };
  while (from < offset && splits_character(from)) ++from;
  while (to > offset && splits_character(to)) --to;
  return fmt::format("{}\n  {}\n  {}^", remark(offset, message), one_line(between(from, to)),
                     std::string(display_width(between(from, offset)), ' '));
}

void Source::refuse(Offset offset, std::string_view message) const {
  throw InputError(complaint(offset, message));
}

const Source& Sources::add(std::string_view text, std::string name) {
  // The gap keeps the end of one file apart from the start of the next.
  return files_.emplace_back(text, std::move(name), files_.empty() ? 0 : files_.back().end() + 1);
}

const Source& Sources::at(Offset offset) const {
  return *std::ranges::lower_bound(files_, offset, {}, &Source::end);
}

}  // namespace driftcheck::claims
