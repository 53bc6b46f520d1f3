#include "driftcheck/claim/source.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/base/error.hpp"
#include "driftcheck/base/text.hpp"
#include "driftcheck/claim/limits.hpp"

namespace driftcheck::claims {
namespace {

std::string_view without_comment(std::string_view line) { return trimmed(line.substr(0, line.find('#'))); }

}  // namespace

Source::Source(std::string_view text, std::string name) : name_(std::move(name)) {
  if (text.size() > max_file_bytes) {
    throw InputError(fmt::format("{}: larger than the limit of {} bytes", name_, max_file_bytes));
  }
  if (text.find('\0') != std::string_view::npos) {
    throw InputError(name_ + ":1:1: this is not UTF-8 text; if it is UTF-16, save it as UTF-8");
  }
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  text_ = replaced(replaced(text, "\r\n", "\n"), "\r", "\n");
}

std::string_view Source::between(Offset begin, Offset end) const {
  return std::string_view(text_).substr(begin, end - begin);
}

Offset Source::line_start(Offset offset) const { return between(0, offset).rfind('\n') + 1; }

int Source::line(Offset offset) const {
  return static_cast<int>(std::ranges::count(between(0, offset), '\n')) + 1;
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
    if (!code.empty()) return end == offset ? offset : code.data() + code.size() - text_.data();
    if (line_start(end) == 0) return offset;
  }
}

void Source::refuse(Offset offset, std::string_view message) const {
  constexpr Offset context = 100;
  Offset begin = std::max(line_start(offset), offset - std::min(offset, context));
  Offset end = std::min({text_.find('\n', offset), text_.size(), offset + context});
  const auto splits_character = [&](Offset at) { return (text_[at] & 0xC0) == 0x80; };
  while (begin < offset && splits_character(begin)) ++begin;
  while (end > offset && splits_character(end)) --end;
  throw InputError(fmt::format("{}:{}:{}: {}\n  {}\n  {}^", name_, line(offset), column(offset), message,
                               one_line(between(begin, end)),
                               std::string(display_width(between(begin, offset)), ' ')));
}

}  // namespace driftcheck::claims
