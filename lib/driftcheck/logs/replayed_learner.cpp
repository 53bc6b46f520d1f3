#include "driftcheck/logs/replayed_learner.hpp"

#include "driftcheck/matrix/real_matrix.hpp"

// The bounds on rounding are of first order (Higham, Accuracy and Stability of Numerical Algorithms, chapters
// 4, 10 and 14), with traces for the norms of positive definite matrices.
namespace driftcheck {
namespace {

template <class T>
using Gram = HWY_NAMESPACE::SmallMatrix<T, HWY_NAMESPACE::any_dim>;

template <class T>
constexpr bool is_double = std::is_same_v<T, double>;
constexpr double epsilon = std::numeric_limits<double>::epsilon();
constexpr double unbounded = std::numeric_limits<double>::infinity();
/// Past this relative error of V⁻¹, terms of second order could matter.
constexpr double most_first_order = 0.01;
/// Above this scale, underflow cannot matter.
constexpr double least_scale = 1e-100;

/// (G + λI)x, from the lower triangle of G.
template <class T>
Vector<T> regularised_times(const Gram<T>& g, const T& lambda, const Vector<T>& x) {
  Vector<T> image = x * lambda;
  for (int i = 0; i < g.dim(); ++i) {
    for (int j = 0; j < g.dim(); ++j) image(i) += g[std::max(i, j)][std::min(i, j)] * x(j);
  }
  return image;
}

double trace_of(const Gram<double>& g) {
  double trace = 0;
  for (int i = 0; i < g.dim(); ++i) trace += abs(g[i][i]);
  return trace;
}

double norm_of(const double* x, int dim) { return sqrt(HWY_NAMESPACE::dot(x, x, dim)); }

}  // namespace

template <class T>
ReplayedLearner<T>::ReplayedLearner(const Implementation& implementation, std::size_t models)
    : implementation_(implementation),
      settings_(implementation.setup),
      second_lambda_(settings_.lambda),
      radius_(implementation.setup),
      factor_(as<T>(implementation.bonus.factor)),
      nothing_(settings_.dim, T(0)) {
  if (implementation.bonus.constant) constant_ = as<T>(*implementation.bonus.constant);
  for (std::size_t model = 0; model < models; ++model) models_.emplace_back(settings_);
}

template <class T>
void ReplayedLearner<T>::refresh(ActionModel& model) {
  if (!std::exchange(model.is_stale, false)) return;
  if constexpr (!is_double<T>) {
    model.confidence.update(model.estimator);
  } else {
    Errors& errors = model.errors;
    errors.of_mean = errors.of_square = unbounded;
    try {
      model.confidence.update(model.estimator);
    } catch (const PrecisionError&) {
      return;
    }
    const int d = settings_.dim;
    const auto& estimator = model.estimator;
    const double inverse = trace_of(model.confidence.inverse_gram());
    const double inverting =
        2 * (d + 2) * epsilon * (trace_of(estimator.gram()) + d * settings_.lambda) * inverse;
    const double relative = inverse * errors.gram + inverting;
    if (relative > most_first_order) return;
    errors.of_mean = 2 * inverse *
                     (errors.b + errors.gram * norm_of(model.confidence.estimate().data(), d) +
                      inverting * norm_of(estimator.b().data(), d));
    errors.of_square = 2 * relative * inverse;
    if (estimator.keeps_second_gram())
      errors.of_square *= 4 * inverse * (trace_of(estimator.second_gram()) + d * settings_.lambda);
  }
}

template <class T>
T ReplayedLearner<T>::width(const ActionModel& model, const T* x) const {
  const Slip slip = implementation_.slip;
  if (slip == Slip::none) return model.confidence.width(x);
  const auto& estimator = model.estimator;
  const Vector<T> arm = Eigen::Map<const Vector<T>>(x, settings_.dim);
  if (slip == Slip::untrained_inverse) {
    const bool is_untrained = arm.dot(regularised_times(estimator.gram(), T(0), arm)) == 0;
    return is_untrained ? sqrt(settings_.lambda * arm.dot(arm)) : model.confidence.width(x);
  }
  if (!estimator.keeps_second_gram()) return model.confidence.width(x);
  Vector<T> left(settings_.dim);  // V⁻¹x
  for (int i = 0; i < settings_.dim; ++i)
    left(i) = HWY_NAMESPACE::dot(model.confidence.inverse_gram()[i], x, settings_.dim);
  if (slip == Slip::decaying_prior)
    return sqrt(left.dot(regularised_times(estimator.second_gram(), second_lambda_, left)));
  PlainFactors<T> second_factors(settings_.dim);
  second_factors.factorise(estimator.second_gram(), second_lambda_, settings_.pivot_tolerance);
  Vector<T> right = regularised_times(estimator.gram(), settings_.lambda, arm);
  second_factors.whiten(right.data());
  second_factors.finish_solve(right.data());
  return sqrt(left.dot(right));  // the misprinted form is no norm, so this may be NaN
}

template <class T>
RoundScores<T> ReplayedLearner<T>::score(const LoggedRound& round) {
  const bool is_squared = implementation_.bonus.is_squared;
  RoundScores<T> scores{.beta = factor_ * (constant_ ? *constant_ : radius_(learnt_))};
  scores.arms.reserve(round.arms.size());
  double error = 0;
  for (const LoggedArm& arm : round.arms) {
    ActionModel& model = models_[arm.model];
    refresh(model);
    const T* x = &round.numbers<T>().features[arm.row * settings_.dim];
    const T norm = width(model, x);
    const ArmScore<T>& score = scores.arms.emplace_back(
        ArmScore<T>{model.confidence.mean(x), norm, scores.beta * (is_squared ? T(norm * norm) : norm)});
    scores.scale = std::max<T>(scores.scale, abs(score.mean) + score.bonus);
    if constexpr (is_double<T>) {
      const double length = norm_of(x, settings_.dim);
      const double of_square = model.errors.of_square * length * length;
      const double of_bonus = is_squared ? of_square : std::fmin(of_square / norm, sqrt(of_square));
      const double own = model.errors.of_mean * length + scores.beta * of_bonus;
      error = std::isfinite(own + score.value()) ? std::max(error, own) : unbounded;
    }
  }
  if constexpr (is_double<T>) {
    constexpr double of_radius = 1e-12;
    scores.error =
        scores.scale > least_scale && std::isfinite(error) ? error / scores.scale + of_radius : unbounded;
  }
  return scores;
}

template <class T>
void ReplayedLearner<T>::feed(ActionModel& model, const std::vector<T>& x, const T& reward) {
  if constexpr (is_double<T>) {
    const int d = settings_.dim;
    const double length = norm_of(x.data(), d);
    Errors& errors = model.errors;
    errors.gram =
        settings_.gamma * errors.gram + 2 * epsilon * (trace_of(model.estimator.gram()) + length * length);
    errors.b = settings_.gamma * errors.b +
               2 * epsilon * (norm_of(model.estimator.b().data(), d) + abs(reward) * length);
  }
  model.estimator.observe(x.data(), reward, 0);
  if (model.estimator.observations() == 0) model.errors = {};
  model.is_stale = true;
}

/// Time passes for the models that were not played, too.
template <class T>
void ReplayedLearner<T>::learn(const Observation& seen) {
  feed(models_[seen.model], seen.x, seen.reward);
  const bool forgets = implementation_.setup.policy.forgetting != Forgetting::none;
  for (int model = 0; forgets && model < std::ssize(models_); ++model) {
    if (model != seen.model) feed(models_[model], nothing_, 0);
  }
  ++learnt_;
  if (implementation_.slip != Slip::decaying_prior) return;
  settings_.lambda *= settings_.gamma;
  second_lambda_ *= settings_.gamma * settings_.gamma;
}

template <class T>
void ReplayedLearner<T>::observe(const LoggedRound& round) {
  waiting_.push_back(
      {round.arms[round.chosen].model, round.numbers<T>().chosen_features, round.numbers<T>().reward});
  if (std::ssize(waiting_) < implementation_.batch) return;
  for (const Observation& seen : waiting_) learn(seen);
  waiting_.clear();
}

template class ReplayedLearner<double>;
template class ReplayedLearner<Real>;

}  // namespace driftcheck
