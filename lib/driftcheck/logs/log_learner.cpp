#include "driftcheck/logs/log_learner.hpp"

#include "driftcheck/logs/singular.hpp"

namespace driftcheck {
namespace {

/// An audit takes V at the end of an epoch, when a policy has already cleared it, and a model sees only some
/// of the rows in a window. So the estimator is told of neither.
PolicySetup ridge_setup(const Log& log, const Memory& memory, const Rational& lambda) {
  Policy ridge;
  if (std::holds_alternative<Discount>(memory)) ridge.forgetting = Forgetting::discount;
  return {ridge, {.dim = log.dim(), .lambda = lambda}, {.memory = memory, .horizon = log.size()}};
}

}  // namespace

LogLearner::LogLearner(const Log& log, int model, const Memory& memory, const Rational& lambda)
    : log_(log),
      rows_(log.rows_of_model[model]),
      memory_(memory),
      settings_(ridge_setup(log, memory, lambda)),
      estimator_(settings_),
      factors_(log.dim()),
      departed_features_(Vector<double>::Zero(log.dim())) {}

void LogLearner::advance_to(Count time) {
  const Count first = time - rows_held(memory_, time);
  if (end_ == 0 || rows_[end_ - 1] < first) start_at(first);
  learn_until(time);
  forget_before(first);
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
  first_ = end_ = std::ranges::lower_bound(rows_, row) - rows_.begin();
  clock_ = row;
  departed_features_.setZero();
  departed_responses_ = held_responses_ = 0;
}

void LogLearner::fade_until(Count time) {
  if (time > clock_ && settings_.gamma < 1)
    estimator_.fade(pow(settings_.gamma, static_cast<double>(time - clock_)));
  clock_ = time;
}

void LogLearner::learn_until(Count time) {
  for (; end_ < std::ssize(rows_) && rows_[end_] < time; ++end_) {
    const Count row = rows_[end_];
    fade_until(row);
    estimator_.observe(log_.x.col(row).data(), reward(row), mean(row));
    ++clock_;
    held_responses_ += squared_responses(row);
  }
  fade_until(time);
}

void LogLearner::forget_before(Count row) {
  for (; first_ < end_ && rows_[first_] < row; ++first_) {
    const Count old = rows_[first_];
    estimator_.forget(log_.x.col(old).data(), reward(old), mean(old));
    departed_features_ = departed_features_.cwiseMax(log_.x.col(old).cwiseAbs2());
    departed_responses_ = std::max(departed_responses_, squared_responses(old));
    held_responses_ -= squared_responses(old);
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
  if (!right.allFinite()) throw SingularRows(clock_ - rows_held(memory_, clock_), clock_);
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
