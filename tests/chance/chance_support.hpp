#pragma once

#include <fmt/format.h>

#include "driftcheck/claim/simulate/candidate.hpp"
#include "tests/claim/claim_support.hpp"

namespace driftcheck::test {

/// The kernel's enclosure of a P or an E, after some declarations that leave nothing to choose.
inline Ball exact_value(const std::string& setting, const std::string& term) {
  const JudgedPoint point = judged_at(fmt::format("{} show {} <= -1e9", setting, term));
  if (point.judgement.sides.empty()) throw std::runtime_error("it has no value: " + term);
  return point.judgement.sides.back().first.ball();
}

inline claims::Candidate candidate_for(const Claim& claim) {
  return {claims::Candidate::open(claim.link(0), {}, claims::max_operations), {}, claims::max_operations};
}

/// The same by simulation, with limits that are wrong once in a million.
inline LinkSimulation simulated_value(const std::string& setting, const std::string& term,
                                      Count runs = 20'000) {
  const Claim claim = Claim::parse(fmt::format("{} show {} <= -1e9", setting, term));
  return candidate_for(claim).appraise({.runs = runs, .risk = 1e-6}, {}).simulation;
}

inline testing::AssertionResult covers(const LinkSimulation& simulation, double value) {
  if (!simulation.left) return testing::AssertionFailure() << "the simulation has no value";
  const auto [lo, hi] = simulation.left->limits;
  if (lo <= value && value <= hi && hi - lo < 1e9) return testing::AssertionSuccess();
  return testing::AssertionFailure() << value << " is not within " << lo << " and " << hi;
}

}  // namespace driftcheck::test
