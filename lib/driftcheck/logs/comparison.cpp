#include "driftcheck/logs/comparison.hpp"

#include "driftcheck/bandit/policy/learner/plain_learner.hpp"
#include "driftcheck/matrix/real_matrix.hpp"

namespace driftcheck {
namespace {

using RealGram = HWY_NAMESPACE::SmallMatrix<Real, HWY_NAMESPACE::any_dim>;

/// (G + λI)x, from the lower triangle of G.
Vector<Real> regularised_times(const RealGram& g, const Real& lambda, const Vector<Real>& x) {
  Vector<Real> image = x * lambda;
  for (int i = 0; i < g.dim(); ++i) {
    for (int j = 0; j < g.dim(); ++j) image(i) += g[std::max(i, j)][std::min(i, j)] * x(j);
  }
  return image;
}

struct RoundScores {
  std::vector<Real> values;
  Real scale = 0;
};

/// The learner that the simulations use, with room for a Slip.
class ReplayedLearner {
 public:
  explicit ReplayedLearner(const Implementation& implementation)
      : slip_(implementation.slip),
        settings_(implementation.setup),
        second_lambda_(settings_.lambda),
        radius_(implementation.setup),
        estimator_(settings_),
        confidence_(settings_),
        second_factors_(settings_.dim) {}
  ReplayedLearner(const ReplayedLearner&) = delete;
  ReplayedLearner& operator=(const ReplayedLearner&) = delete;

  RoundScores score(const LoggedRound& round) {
    confidence_.update(estimator_);
    if (slip_ == Slip::misprinted_norm) {
      second_factors_.factorise(estimator_.second_gram(), second_lambda_, settings_.pivot_tolerance);
    }
    const Real beta = radius_(elapsed_);
    RoundScores scores;
    for (const LoggedArm& arm : round.arms) {
      const Vector<Real> x = as<Real>(arm.x);
      const Real mean = confidence_.mean(x.data());
      const Real bonus = beta * width(x);
      scores.values.push_back(mean + bonus);
      scores.scale = std::max(scores.scale, abs(mean) + bonus);
    }
    return scores;
  }

  void observe(const LoggedRound& round) {
    estimator_.observe(as<Real>(round.arms[round.chosen].x).data(), as<Real>(round.reward), 0);
    ++elapsed_;
    if (slip_ != Slip::decaying_prior) return;
    settings_.lambda *= settings_.gamma;
    second_lambda_ *= settings_.gamma * settings_.gamma;
  }

 private:
  [[nodiscard]] Real width(const Vector<Real>& x) const {
    if (slip_ == Slip::none || settings_.norm == BonusNorm::inverse_gram) return confidence_.width(x.data());
    Vector<Real> left(x.size());  // V⁻¹x
    for (int i = 0; i < settings_.dim; ++i)
      left(i) = HWY_NAMESPACE::dot(confidence_.inverse_gram()[i], x.data(), settings_.dim);
    if (slip_ == Slip::decaying_prior)
      return sqrt(left.dot(regularised_times(estimator_.second_gram(), second_lambda_, left)));
    Vector<Real> right = regularised_times(estimator_.gram(), settings_.lambda, x);
    second_factors_.whiten(right.data());
    second_factors_.finish_solve(right.data());
    return sqrt(left.dot(right));  // the misprinted form is no norm, so this may be NaN
  }

  Slip slip_;
  LearnerSettings<Real> settings_;
  Real second_lambda_;  // the λ of Ṽ
  PolicyRadius<Real> radius_;
  PlainEstimator<Real> estimator_;
  PlainConfidence<Real> confidence_;
  PlainFactors<Real> second_factors_;
  Count elapsed_ = 0;
};

/// Compares one round, and adds what it finds to `result`.
void compare_round(const LoggedRound& round, const RoundScores& scores, double tolerance,
                   Comparison& result) {
  const auto& values = scores.values;
  const auto share = [&](const Real& gap) { return gap == 0 ? 0 : to_double(gap / scores.scale); };
  const std::size_t best = std::ranges::max_element(values) - values.begin();
  const double shortfall = share(values[best] - values[round.chosen]);
  std::optional<std::size_t> wrong_score;
  double wrong_gap = 0;
  double largest_gap = 0;
  bool all_defined = true;
  for (std::size_t k = 0; k < values.size(); ++k) {
    all_defined = all_defined && isfinite(values[k]);
    const auto& logged = round.arms[k].score;
    if (!logged) continue;
    const Real difference = abs(as<Real>(logged->value) - values[k]);
    const double gap = share(difference);
    largest_gap = std::max(largest_gap, gap);
    if (difference > tolerance * scores.scale + logged->rounding && gap > wrong_gap) {
      wrong_score = k;
      wrong_gap = gap;
    }
  }
  if (all_defined && !wrong_score && shortfall <= 2 * tolerance) {
    result.largest_gap = std::max(result.largest_gap, largest_gap);
    result.near_ties += best == round.chosen ? 0 : 1;
    result.clear_choices += share(values[best] - *std::ranges::min_element(values)) > 2 * tolerance ? 1 : 0;
    return;
  }
  result.departure = {round, {}, best, wrong_score, wrong_score ? wrong_gap : shortfall};
  for (const Real& value : values) result.departure->scores.push_back(to_double(value));
}

}  // namespace

Comparison compare_trace(TraceReader trace, const Implementation& implementation, double tolerance,
                         const std::function<void(Count)>& on_round) {
  ReplayedLearner learner(implementation);
  Comparison result;
  for (Count done = 0; const auto round = trace.next(); ++done) {
    if (on_round) on_round(done);
    compare_round(*round, learner.score(*round), tolerance, result);
    if (result.departure) break;
    learner.observe(*round);
  }
  return result;
}

}  // namespace driftcheck
