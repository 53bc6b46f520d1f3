#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "driftcheck/bandit/policy/policy.hpp"
#include "driftcheck/base/progress.hpp"
#include "driftcheck/number/enclosure.hpp"
#include "driftcheck/verdict/verdict.hpp"

namespace driftcheck {

/// A glimpse of a certified run, in floating point, for plots.
struct CertifiedSample {
  Count round = 0;    ///< from 1
  double regret = 0;  ///< up to and including this round
  Vector<double> estimate;
  Vector<double> theta;
  std::vector<double> scores;  ///< of each arm on offer
};

/// By how much the chosen arm's score led the next one.
struct Margin {
  Ball size;
  Count round = 0;
};

struct CertifiedRun {
  Count proved_rounds = 0;
  std::optional<std::string> obstacle;  ///< why the proof stops short of the horizon
  Rational still_regret;                ///< from the proved rounds in which θ stood still
  Ball moving_regret;                   ///< from the others
  Count switches = 0;                   ///< changes of arm within a phase and an epoch
  Count exact_ties = 0;
  /// The least among the first rounds of the stretches, ties aside. Other rounds are proved in blocks.
  std::optional<Margin> least_margin;
  std::vector<CertifiedSample> samples;
  Verdict choices;  ///< certified if every choice up to the horizon was proved
  /// What the run proves of each regret bound on this one instance. Regret never falls, so even a run that
  /// stopped early can refute one.
  std::map<RegretBound, Verdict> bounds;

  [[nodiscard]] Ball regret() const { return still_regret + moving_regret; }
  [[nodiscard]] Verdict verdict_on(RegretBound bound) const { return bounds.at(bound); }
};

/// The regret of the proved rounds.
Enclosure enclose_regret(const CertifiedRun& run, int digits);

struct CertifyOptions {
  int digits = default_digits;
  Progress progress;
  Count samples = 200;
  Count max_steps = 1'000'000;  ///< evaluations of the scores, for a round or for a block of rounds
};

/// Proves, in ball arithmetic, every choice of a policy on a scenario with no noise and listed arms.
/// Throws InputError for other scenarios, and for a policy with no scoring rule.
CertifiedRun certify_run(const Scenario& scenario, const PolicySetup& setup,
                         const CertifyOptions& options = {});

}  // namespace driftcheck
