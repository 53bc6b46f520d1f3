#pragma once

#include <vector>

#include "driftcheck/bandit/policy/policy.hpp"

namespace driftcheck::test {

struct NaiveOutcome {
  double regret = 0;
  double bias = 0;
  double widths = 0;
  double noise = 0;
};

/// One run of a policy with no controller, as a textbook would write it: every matrix is summed afresh from
/// the history in each round, and inverted. It shares only the random draws with the engines.
NaiveOutcome play_naively(const Scenario& scenario, const std::string& policy, std::uint64_t seed,
                          std::uint64_t run);

}  // namespace driftcheck::test
