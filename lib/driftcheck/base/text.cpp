#include "driftcheck/base/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cctype>

namespace driftcheck {
namespace {

/// The optimal string alignment distance: edits[i][j] turn the first i letters of `a` into the first j of
/// `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector edits(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) edits[i][0] = i;
  for (std::size_t j = 0; j <= b.size(); ++j) edits[0][j] = j;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
      edits[i][j] = std::min({edits[i - 1][j] + 1, edits[i][j - 1] + 1, edits[i - 1][j - 1] + change});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) edits[i][j] = std::min(edits[i][j], edits[i - 2][j - 2] + 1);
    }
  }
  return edits[a.size()][b.size()];
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const auto first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& letter : result) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return result;
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> pieces;
  for (std::size_t start = 0; start <= text.size();) {
    const auto end = std::min(text.find(separator, start), text.size());
    pieces.emplace_back(trimmed(text.substr(start, end - start)));
    start = end + 1;
  }
  return pieces;
}

std::string joined(std::span<const std::string> pieces, std::string_view separator) {
  return fmt::format("{}", fmt::join(pieces.begin(), pieces.end(), separator));
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  return boost::replace_all_copy(std::string(text), from, to);
}

std::string one_line(std::string_view text) {
  std::string result(text);
  std::ranges::replace_if(result, [](unsigned char byte) { return std::iscntrl(byte) != 0; }, ' ');
  return result;
}

std::string shell_word(const std::string& word) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("+,-./:=_").find(static_cast<char>(c)) != std::string_view::npos;
  };
  return !word.empty() && std::ranges::all_of(word, plain) ? word
                                                           : "'" + replaced(word, "'", R"('\'')") + "'";
}

std::string in_quotes(std::string_view text) {
  std::size_t length = 60;
  if (text.size() <= length) return "'" + one_line(text) + "'";
  while (length > 0 && continues_character(text[length])) --length;
  return "'" + one_line(text.substr(0, length)) + "…'";
}

std::optional<std::string> nearest_word(std::string_view typed, std::span<const std::string> words) {
  constexpr std::size_t letters_per_edit = 3;
  std::optional<std::string> nearest;
  std::size_t too_far = (typed.size() + letters_per_edit - 1) / letters_per_edit + 1;
  for (const auto& word : words) {
    if (typed.size() >= word.size() + too_far) continue;
    const std::size_t distance = edit_distance(lower_case(typed), lower_case(word));
    if (distance >= too_far) continue;
    nearest = word;
    too_far = distance;
  }
  return nearest;
}

std::size_t display_width(std::string_view text) {
  // The lead byte 0xCC starts the combining accents of θ̂ and θ̄.
  return std::ranges::count_if(text, [](char byte) { return !continues_character(byte) && byte != '\xCC'; });
}

}  // namespace driftcheck
