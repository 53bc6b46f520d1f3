#include "driftcheck/base/names.hpp"

#include <algorithm>

#include "driftcheck/base/error.hpp"
#include "driftcheck/base/text.hpp"

namespace driftcheck {

std::size_t index_of_name(std::string_view text, std::span<const std::string> names) {
  const auto found = std::ranges::find(names, lower_case(trimmed(text)), lower_case);
  if (found == names.end()) throw InputError(in_quotes(text) + " is not one of " + joined(names));
  return found - names.begin();
}

}  // namespace driftcheck
