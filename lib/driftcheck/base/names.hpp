#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace driftcheck {

using Names = std::vector<std::string>;

/// Position of `text` among `names`, ignoring letter case. The InputError lists the names.
std::size_t index_of_name(std::string_view text, std::span<const std::string> names);

/// An enum whose values count up from zero, with a function `names_of(Enum)` that spells them.
template <class Enum>
concept NamedEnum = requires(Enum value) { names_of(value); };

template <NamedEnum Enum>
std::string name_of(Enum value) {
  return names_of(value).at(static_cast<std::size_t>(value));
}

template <NamedEnum Enum>
Enum parse_name(std::string_view text) {
  return static_cast<Enum>(index_of_name(text, names_of(Enum{})));
}

}  // namespace driftcheck
