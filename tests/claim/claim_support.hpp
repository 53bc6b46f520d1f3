#pragma once

#include "driftcheck/claim/check.hpp"
#include "tests/support/support.hpp"

namespace driftcheck::test {

/// Enough for a few thousand starts on a small claim.
inline constexpr Count quick_budget = 200'000;

inline std::string example_path(std::string_view name) {
  return std::string(DRIFTCHECK_SOURCE_DIR "/docs/examples/") + std::string(name) + ".claim";
}

inline LinkResult checked(std::string_view text, Count budget = quick_budget) {
  return check_link(Claim::parse(text), 0, {budget});
}

inline std::string verdict_on(std::string_view text, Count budget = quick_budget) {
  return name_of(checked(text, budget).verdict);
}

/// Judges the first link at a point given as a record of strings.
inline PointJudgement judged_at(std::string_view text, const Record& values) {
  return judge(Claim::parse(text), 0, to_witness(values));
}

inline const Matrix<Rational>& value_in(const Witness& witness, std::string_view name) {
  const auto found = std::ranges::find(witness, name, &Assignment::name);
  if (found == witness.end()) throw std::out_of_range(std::string(name));
  return found->value;
}

}  // namespace driftcheck::test
