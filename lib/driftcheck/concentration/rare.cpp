#include "driftcheck/concentration/rare.hpp"

#include <numbers>

#include "driftcheck/concentration/noise_sum-inl.h"
#include "driftcheck/parallel/job.hpp"

// Each run picks a target time τ uniformly and a vector u, and tilts the noise of round s ≤ τ by
// aₛ = γ^(τ−s)·⟨u, xₛ⟩, which sends the noise sum S towards the boundary at τ. The run counts if its first
// exit is at τ. With S in units of σ, G = Ṽ − λI and ψ the noise's log moment generating function, its
// weight is
//     T · exp(Σ ψ(aₛ) − aₛ²/2) / M,    where M is the mean over u of exp(⟨u, S⟩ − uᵀGu/2).
// For Gaussian noise 1/M is the likelihood ratio itself. For the other laws this is the ratio on pairs
// (path, u), with the Gaussian case's posterior as the target's law of u, so it is unbiased too.
namespace driftcheck {
namespace {

namespace scalar = HWY_NAMESPACE;

double log_cosh(double x) { return std::abs(x) + std::log1p(std::exp(-2 * std::abs(x))) - std::numbers::ln2; }

struct TiltedDraw {
  double noise = 0;
  double log_weight = 0;  ///< ψ(a) − a²/2
};

TiltedDraw draw_tilted(NoiseLaw law, double a, Stream& stream) {
  if (law == NoiseLaw::gaussian) return {a + stream.gaussian()};
  if (law == NoiseLaw::none || std::abs(a) < 1e-100) return {stream.noise(law), -a * a / 2};
  if (law == NoiseLaw::rademacher)
    return {2 * stream.uniform() - 1 < std::tanh(a) ? 1.0 : -1.0, log_cosh(a) - a * a / 2};
  const double b = std::numbers::sqrt3 * std::abs(a);
  const double range = std::expm1(-2 * b);
  return {std::copysign(std::numbers::sqrt3, a) * (1 + std::log1p(stream.uniform() * range) / b),
          b + std::log(-range / (2 * b)) - a * a / 2};
}

struct RarePlan {
  ExperimentConstants c;
  Radius<double> radius;
  std::uint64_t seed;
  /// Weights are tallied times e^(this), so that their squares stay within the range of a double.
  double log_gain = usual_log_gain();

  /// About −log of a weight: half the square of the distance to the boundary, in standard deviations.
  [[nodiscard]] double usual_log_gain() const {
    const auto T = static_cast<double>(c.horizon);
    double centre = 0;
    for (int i = 0; i < c.dim; ++i)
      centre += std::max(std::pow(c.centre(i, 0), 2), std::pow(c.centre(i, T), 2));
    const double trace = c.L * c.L * c.mass(T);
    const double gap = std::max(0.0, radius(1) - std::sqrt(centre / c.lambda));
    return c.sigma > 0 ? std::min(600.0, gap * gap * (c.lambda + trace) / (2 * c.sigma * c.sigma * trace))
                       : 0;
  }

  /// On a line, u is one of two points, each aimed at an end. Otherwise it is Gaussian.
  [[nodiscard]] bool on_a_line() const { return c.dim == 1 || c.actions == ActionRule::constant; }
};

class RareRun {
 public:
  RareRun(const RarePlan& plan, Count run)
      : plan_(plan),
        c_(plan.c),
        noise_(plan.seed, run, Purpose::noise),
        directions_(plan.seed, run, Purpose::actions),
        sum_(c_),
        u_(c_.dim) {
    Stream choices(plan.seed, run, Purpose::policy);
    target_ = 1 + choices.below(c_.horizon);
    const auto tau = static_cast<double>(target_);
    const double trace = c_.L * c_.L * c_.mass(tau);
    const double beta = plan.radius(tau);
    const double sigma = c_.sigma > 0 ? c_.sigma : 1;
    if (plan.on_a_line()) {
      double room = beta * beta;  // what the other coordinates leave
      for (int i = 1; i < c_.dim; ++i) room -= c_.centre(i, tau) * c_.centre(i, tau) / c_.lambda;
      const double half = std::sqrt(std::max(room, 0.0) * (c_.lambda + trace));
      ends_ = {(c_.centre(0, tau) - half) / (sigma * trace), (c_.centre(0, tau) + half) / (sigma * trace)};
      u_[0] = ends_.at(choices.below(2));
    } else {
      // Under the mixture the squared statistic, over σ², has about the mean shrinkage·(d + variance·trace).
      const double shrinkage = trace / (trace + c_.dim * c_.lambda);
      variance_ = std::max(1.0, beta * beta / (sigma * sigma * shrinkage) - c_.dim) / trace;
      for (int i = 0; i < c_.dim; ++i) u_[i] = std::sqrt(variance_) * choices.gaussian();
    }
  }

  void advance(Range rounds, Tally& tally) {
    scalar::SmallVector<double, scalar::any_dim> x(c_.dim);
    x[0] = c_.L;
    for (Count round = rounds.first + 1; round <= std::min(rounds.end, target_); ++round) {
      const auto t = static_cast<double>(round);
      if (c_.actions != ActionRule::constant) {
        for (int i = 0; i < c_.dim; ++i) x[i] = directions_.gaussian();
        sum_.aim(x.data());
      }
      const double decay = std::exp(std::max(-300.0, static_cast<double>(target_ - round) * c_.log_gamma));
      const auto [noise, log_weight] =
          draw_tilted(c_.noise, decay * scalar::dot(u_.data(), x.data(), c_.dim), noise_);
      log_weight_ += log_weight;
      const double squared_statistic = sum_.observe(t, x.data(), c_.sigma * noise);
      if (squared_statistic <= floor_) continue;
      floor_ = exit_level(plan_.radius(t));
      if (squared_statistic <= floor_) continue;
      if (round == target_) tally.add_with_square(0, std::exp(plan_.log_gain + log_weight_ - log_mixture()));
      target_ = 0;
    }
  }

  void transfer(Archive& archive) { archive(noise_, directions_, sum_, target_, floor_, log_weight_); }

 private:
  /// log M
  [[nodiscard]] double log_mixture() const {
    auto s = sum_.sum();
    for (int i = 0; i < c_.dim; ++i) s[i] = c_.sigma > 0 ? s[i] / c_.sigma : 0;
    if (plan_.on_a_line()) {
      const auto exponent = [&](double u) { return u * s[0] - u * u * sum_.gram()[0][0] / 2; };
      return (exponent(ends_[0]) + exponent(ends_[1])) / 2 +
             log_cosh((exponent(ends_[0]) - exponent(ends_[1])) / 2);
    }
    scalar::Factors<double, scalar::any_dim> factors(c_.dim);
    factors.factorise(sum_.gram(), 1 / variance_, scalar::pivot_tolerance);
    double twice = factors.whiten(s.data());
    for (int i = 0; i < c_.dim; ++i) twice += std::log(factors.inverse_pivots()[i] / variance_);
    return twice / 2;
  }

  const RarePlan& plan_;
  const ExperimentConstants& c_;
  Stream noise_;
  Stream directions_;
  scalar::NoiseSum<double, scalar::any_dim> sum_;
  scalar::SmallVector<double, scalar::any_dim> u_;
  std::array<double, 2> ends_{};
  double variance_ = 0;
  Count target_ = 0;  // τ, or 0 once the run has left
  double floor_ = 0;  // a squared radius of the past
  double log_weight_ = 0;
};

class RareBatch : public Batch {
 public:
  RareBatch(const RarePlan& plan, Range runs) {
    runs_.reserve(runs.size());
    for (Count run = runs.first; run < runs.end; ++run) runs_.emplace_back(plan, run);
  }
  void advance(Range rounds, Tally& tally) override {
    for (RareRun& run : runs_) run.advance(rounds, tally);
  }
  void transfer(Archive& archive) override {
    for (RareRun& run : runs_) archive(run);
  }

 private:
  std::vector<RareRun> runs_;
};

}  // namespace

RareEstimate estimate_rare_exit(const Experiment& experiment, Validity valid_for, Count runs,
                                const Execution& execution) {
  const RarePlan plan{ExperimentConstants(experiment),
                      Radius<double>(experiment.model, experiment.radius_rule(valid_for)), execution.seed};
  const Count d = experiment.model.dim;
  const Job job{.name = "sampling rare exits",
                .settings = "rare: " + experiment.describe() + ", " + name_of(valid_for),
                .runs = runs,
                .horizon = experiment.horizon,
                .slots = 2,
                .batch_size = 8,
                .slice = std::max<Count>(1, 1'000'000 / (d * d * d + 100)),
                .start = [&](Range batch_runs) { return std::make_unique<RareBatch>(plan, batch_runs); }};
  const auto totals = run_job(job, execution);
  const Estimate estimate = estimate_at(totals, 0, runs);
  const double scale = static_cast<double>(experiment.horizon) * std::exp(-plan.log_gain);
  return {scale * estimate.mean, scale * estimate.standard_error,
          totals[1] > 0 ? to_double(totals[0] * totals[0] / totals[1]) : 0};
}

}  // namespace driftcheck
