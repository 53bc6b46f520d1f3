#pragma once

#include <string_view>

#include "driftcheck/finding/finding.hpp"

namespace driftcheck {

/// Derives the `refuted` and `certified` verdicts in the JSON of `verify` or `check` again, from the
/// witnesses in it. The Finding has failed if anything differs. Throws InputError for any other text.
Finding recheck(std::string_view results);

}  // namespace driftcheck
