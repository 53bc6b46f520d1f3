#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "driftcheck/base/names.hpp"

namespace driftcheck {

std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);

/// The trimmed pieces of `text` between separators.
std::vector<std::string> split(std::string_view text, char separator);
std::string joined(std::span<const std::string> pieces, std::string_view separator = ", ");
std::string replaced(std::string_view text, std::string_view from, std::string_view to);

/// `text` with control characters turned into spaces.
std::string one_line(std::string_view text);

/// A user's text in quotes, shortened to fit in a message.
std::string in_quotes(std::string_view text);

/// A word as the shell needs it typed.
std::string shell_word(const std::string& word);

/// The word that `typed` most likely misspells, if any is near: within one edit for every three letters,
/// whatever their case. An edit adds, drops or changes a letter, or swaps two neighbours.
std::optional<std::string> nearest_word(std::string_view typed, std::span<const std::string> words);

/// Whether a byte of UTF-8 is not the first of its character.
constexpr bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

/// Columns that UTF-8 `text` takes on a terminal, if no character is double width.
std::size_t display_width(std::string_view text);

}  // namespace driftcheck
