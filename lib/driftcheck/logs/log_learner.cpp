#include "driftcheck/logs/log_learner.hpp"

#include "driftcheck/logs/singular.hpp"

namespace driftcheck {
namespace {

/// An audit takes V at the end of an epoch, when a policy has already cleared it. So the estimator is told of
/// no restarts, and is started afresh when the next epoch's first row comes.
PolicySetup ridge_setup(const Log& log, const Memory& memory, const Rational& lambda) {
  Policy ridge;
  if (std::holds_alternative<Discount>(memory)) ridge.forgetting = Forgetting::discount;
  if (std::holds_alternative<Window>(memory)) ridge.forgetting = Forgetting::window;
  return {ridge, {.dim = log.dim(), .lambda = lambda}, {.memory = memory, .horizon = log.size()}};
}

}  // namespace

LogLearner::LogLearner(const Log& log, const Memory& memory, const Rational& lambda)
    : log_(log),
      memory_(memory),
      settings_(ridge_setup(log, memory, lambda)),
      estimator_(settings_),
      factors_(log.dim()),
      departed_features_(Vector<double>::Zero(log.dim())) {}

void LogLearner::advance_to(Count time) {
  const Count first = time - rows_held(memory_, time);
  if (first >= end_) start_at(first);
  learn_until(time);
  if (has_lost_digits()) {
    start_at(first);
    learn_until(time);
  }
  try {
    // Any positive pivot will do, since an audit reports the condition number of V.
    factors_.factorise(estimator_.gram(), settings_.lambda, 0);
  } catch (const PrecisionError&) {
    throw SingularRows(first, time);
  }
}

void LogLearner::start_at(Count row) {
  estimator_ = PlainEstimator<double>(settings_);
  first_ = end_ = row;
  departed_features_.setZero();
  departed_responses_ = held_responses_ = 0;
}

void LogLearner::learn_until(Count time) {
  for (; end_ < time; ++end_) {
    estimator_.observe(log_.x.col(end_).data(), reward(end_), mean(end_));
    if (settings_.window == 0) continue;
    held_responses_ += squared_responses(end_);
    if (end_ - first_ < settings_.window) continue;
    departed_features_ = departed_features_.cwiseMax(log_.x.col(first_).cwiseAbs2());
    departed_responses_ = std::max(departed_responses_, squared_responses(first_));
    held_responses_ -= squared_responses(first_++);
  }
}

/// A window subtracts the rows that leave it, so an outlier leaves its rounding errors behind.
bool LogLearner::has_lost_digits() const {
  constexpr double largest_ratio = 1e6;  // of what left to what stays: ten digits of each sum survive
  for (int i = 0; i < log_.dim(); ++i) {
    if (departed_features_(i) > largest_ratio * (estimator_.gram()[i][i] + settings_.lambda)) return true;
  }
  return departed_responses_ > largest_ratio * held_responses_;
}

Vector<double> LogLearner::solve(Vector<double> right) const {
  factors_.whiten(right.data());
  factors_.finish_solve(right.data());
  if (!right.allFinite()) throw SingularRows(first_, end_);
  return right;
}

Vector<double> LogLearner::estimate() const {
  return solve(Eigen::Map<const Vector<double>>(estimator_.b().data(), log_.dim()));
}

Vector<double> LogLearner::drift_from(const Vector<double>& theta) const {
  Vector<double> moved = Eigen::Map<const Vector<double>>(estimator_.noiseless_b().data(), log_.dim());
  for (int i = 0; i < log_.dim(); ++i) {
    for (int j = 0; j < log_.dim(); ++j)
      moved(i) -= estimator_.gram()[std::max(i, j)][std::min(i, j)] * theta(j);
  }
  return solve(std::move(moved));
}

}  // namespace driftcheck
