#pragma once

#include <vector>

#include "driftcheck/bandit/policy/learner/plain_learner.hpp"
#include "driftcheck/logs/memory.hpp"
#include "driftcheck/table/log.hpp"

namespace driftcheck {

/// The policies' estimator, fed with the rows of one of a log's models. The memory counts all rows.
class LogLearner {
 public:
  /// The log and the memory must outlive it.
  LogLearner(const Log& log, int model, const Memory& memory, const Rational& lambda);
  LogLearner(const LogLearner&) = delete;
  LogLearner& operator=(const LogLearner&) = delete;

  /// Moves on to just after the first `time` rows. Throws SingularRows if V cannot be inverted there.
  void advance_to(Count time);

  /// θ̂. The log needs rewards.
  [[nodiscard]] Vector<double> estimate() const;
  /// V⁻¹ Σ w x xᵀ(θₛ − θ). The log needs the true θₛ.
  [[nodiscard]] Vector<double> drift_from(const Vector<double>& theta) const;

 private:
  [[nodiscard]] double reward(Count row) const { return log_.has_rewards() ? log_.reward(0, row) : 0; }
  [[nodiscard]] double mean(Count row) const {
    return log_.has_theta() ? log_.x.col(row).dot(log_.theta.col(row)) : 0;
  }
  [[nodiscard]] double squared_responses(Count row) const {
    return reward(row) * reward(row) + mean(row) * mean(row);
  }
  [[nodiscard]] Vector<double> solve(Vector<double> right) const;
  void start_at(Count row);
  void learn_until(Count time);
  void fade_until(Count time);
  void forget_before(Count row);
  [[nodiscard]] bool has_lost_digits() const;

  const Log& log_;
  const std::vector<Count>& rows_;
  const Memory& memory_;
  LearnerSettings<double> settings_;
  PlainEstimator<double> estimator_;
  PlainFactors<double> factors_;
  Count first_ = 0;  // rows_[first_], …, rows_[end_ − 1] are held
  Count end_ = 0;
  Count clock_ = 0;  // the weights are those after this many rows of the log
  // For a window: the largest squares that have left it since start_at, and those that are in it.
  Vector<double> departed_features_;
  double departed_responses_ = 0;
  double held_responses_ = 0;
};

}  // namespace driftcheck
