#pragma once

#include "driftcheck/claim/simulate/simulator.hpp"
#include "driftcheck/claim/stored/trial.hpp"

namespace driftcheck::claims {

/// What one sample says about a link.
struct Appraisal {
  LinkSimulation simulation;
  std::optional<ProbabilityCurve> curve;
  /// How far the estimates lie on the wrong side, over the distance at which the link would be rejected.
  double merit = -std::numeric_limits<double>::infinity();
  bool is_compared = false;  ///< the link is defined throughout the limits
  bool is_rejected = false;
  double slowdown = 1;  ///< what a run cost, over the usual
};

/// A point at which a link can be simulated.
class Candidate {
 public:
  /// The link's expectations are inputs of the instance, after those of the variables.
  struct Open {
    Instance instance;
    std::vector<Wanted> wanted;
  };
  static Open open(const Link& link, const Sizes& sizes, Count most_operations);

  Candidate(Open open, std::vector<Rational> entries, Count most_operations);

  /// With nothing known of the link's expectations.
  static Judgement judge_hypotheses(const Open& open, std::span<const Rational> entries);

  [[nodiscard]] const Simulator& simulator() const { return simulator_; }
  [[nodiscard]] const Instance& instance() const { return open_.instance; }
  [[nodiscard]] const std::vector<Rational>& entries() const { return entries_; }
  [[nodiscard]] Appraisal appraise(Sample sample, const Execution& execution) const;

 private:
  [[nodiscard]] Appraisal appraise_once(Sample sample, const Execution& execution) const;
  [[nodiscard]] Evaluator<Interval> values_within(std::span<const Span> means) const;
  void describe(const Condition& goal, const Evaluator<Interval>& estimates,
                const Evaluator<Interval>& limits, const Sample& sample, Appraisal& appraisal) const;

  Open open_;
  std::vector<Rational> entries_;
  Simulator simulator_;
};

}  // namespace driftcheck::claims
