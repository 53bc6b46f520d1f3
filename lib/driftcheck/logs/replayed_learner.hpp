#pragma once

#include <deque>

#include "driftcheck/bandit/policy/learner/plain_learner.hpp"
#include "driftcheck/logs/mistakes.hpp"
#include "driftcheck/logs/trace.hpp"

namespace driftcheck {

template <class T>
struct ArmScore {
  T mean;
  T width;
  T bonus;

  [[nodiscard]] T value() const { return mean + bonus; }
};

template <class T>
struct RoundScores {
  std::vector<ArmScore<T>> arms;
  T beta = 0;
  T scale = 0;  ///< the largest |mean| + bonus
  /// How far rounding may have moved a score, as a share of the scale. It is 0 for Real, and infinite where
  /// doubles are of no use.
  double error = 0;
};

/// The learner that the simulations use, in double or Real, with a model for each action and room for
/// mistakes.
template <class T>
class ReplayedLearner {
 public:
  ReplayedLearner(const Implementation& implementation, std::size_t models);
  ReplayedLearner(const ReplayedLearner&) = delete;
  ReplayedLearner& operator=(const ReplayedLearner&) = delete;

  /// In Real, it throws PrecisionError if V is singular even there.
  RoundScores<T> score(const LoggedRound& round);
  void observe(const LoggedRound& round);

 private:
  struct Observation {
    int model = 0;
    std::vector<T> x;
    T reward;
  };
  /// Bounds on what rounding in doubles has done.
  struct Errors {
    double gram = 0;  ///< in norm, as is the next
    double b = 0;
    double of_mean = 0;    ///< divided by ‖x‖
    double of_square = 0;  ///< of the squared width, divided by ‖x‖²
  };
  struct ActionModel {
    explicit ActionModel(const LearnerSettings<T>& settings) : estimator(settings), confidence(settings) {}

    PlainEstimator<T> estimator;
    PlainConfidence<T> confidence;
    bool is_stale = true;
    Errors errors;
  };

  void learn(const Observation& seen);
  void feed(ActionModel& model, const std::vector<T>& x, const T& reward);
  void refresh(ActionModel& model);
  [[nodiscard]] T width(const ActionModel& model, const T* x) const;

  Implementation implementation_;
  LearnerSettings<T> settings_;
  T second_lambda_;  // the λ of Ṽ
  PolicyRadius<T> radius_;
  std::optional<T> constant_;
  T factor_;
  std::deque<ActionModel> models_;
  std::vector<Observation> waiting_;
  std::vector<T> nothing_;
  Count learnt_ = 0;
};

extern template class ReplayedLearner<double>;
extern template class ReplayedLearner<Real>;

}  // namespace driftcheck
