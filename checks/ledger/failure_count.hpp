#pragma once

#include <vector>

#include "driftcheck/stats/binomial.hpp"

namespace driftcheck {

/// How many simulated runs broke a statement that allows a share δ of them to.
struct FailureCount {
  FailureCount(Count failed, Count all, const Rational& delta)
      : failures(failed),
        runs(all),
        upper_limit(rate_limits(failed, all).hi),
        verdict(judge_rate(failed, all, delta)) {}

  Count failures;
  Count runs;
  double upper_limit;  ///< of the share, at 99.9%
  Verdict verdict;
};

/// The verdict on settings that each have a FailureCount `count`.
template <class Setting>
Verdict verdict_in_all(const std::vector<Setting>& settings) {
  std::vector<Verdict> verdicts;
  verdicts.reserve(settings.size());
  for (const Setting& setting : settings) verdicts.push_back(setting.count.verdict);
  return all_together(verdicts);
}

}  // namespace driftcheck
