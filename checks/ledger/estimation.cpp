#include "checks/ledger/estimation.hpp"

#include <cmath>
#include <numbers>

#include "checks/ledger/ledger.hpp"
#include "driftcheck/bounds/radius.hpp"
#include "driftcheck/matrix/matrix.hpp"
#include "driftcheck/random/stream.hpp"

namespace driftcheck {
namespace {

using Eigen::Matrix2d;
using Eigen::Vector2d;

constexpr Count estimation_runs = 1000;

Vector2d at_angle(double angle) { return {std::cos(angle), std::sin(angle)}; }

EpochSetting simulate_epoch(const PlaneEpoch& epoch, const ErrorBound& bound, std::uint64_t seed) {
  const auto& [name, model, H, mirrored, turn] = epoch;
  const double lambda = to_double(model.lambda);
  const double S = to_double(model.S);
  const double sigma = to_double(model.sigma);
  const auto theta = [&](int t) -> Vector2d {
    const double share = epoch.mirrored ? (2 * t < epoch.H ? 0 : 1) : t / (epoch.H - 1.0);
    return S * at_angle(std::numbers::pi / 2 + share * epoch.turn);
  };
  Stream actions(seed, 0, Purpose::actions);
  std::vector<Vector2d> played;
  Matrix2d V = lambda * Matrix2d::Identity();
  Vector2d signal = Vector2d::Zero();
  double path = 0;
  for (int t = 0; t + 1 < H; ++t) {
    const double tilt = (2 * t < H ? 1 : -1) * std::sqrt(lambda / H);
    const Vector2d& x =
        played.emplace_back(at_angle(mirrored ? std::acos(tilt) : 2 * std::numbers::pi * actions.uniform()));
    V += x * x.transpose();
    signal += x * x.dot(theta(t));
    path += (theta(t + 1) - theta(t)).norm();
  }
  const Matrix2d inverse = (V.trace() * Matrix2d::Identity() - V) / (V(0, 0) * V(1, 1) - V(0, 1) * V(1, 0));
  const double drift = path * bound.magnification({.H = 1.0 * H, .p = 1.0 * H, .lambda = lambda});
  const double beta = bound.radius_scale * Radius<double>(model, {Restart{H}})(H - 1);

  Count failures = 0;
  double mean_share = 0;
  for (Count run = 0; run < estimation_runs; ++run) {
    Stream noise(seed, run, Purpose::noise);
    Vector2d b = signal;
    for (const Vector2d& x : played) b += sigma * noise.gaussian() * x;
    const Vector2d error = theta(H - 1) - inverse * b;
    double share = 0;
    for (int k = 0; k < tested_directions; ++k) {
      const Vector2d x = at_angle(std::numbers::pi * k / tested_directions);
      share = std::max(share, std::abs(x.dot(error)) / (drift + beta * std::sqrt(x.dot(inverse * x))));
    }
    failures += share > 1 ? 1 : 0;
    mean_share += share / estimation_runs;
  }
  return {epoch, mean_share, {failures, estimation_runs, model.delta}};
}

/// With d = 1, x = 1, θ = S and λ = μ = σ = 1, the statistic is |Σ wη − θ|/√(1 + Σw²).
Count weighted_exits(const Model& model, double exponent, int horizon, double radius_scale,
                     std::uint64_t seed) {
  std::vector<std::pair<double, double>> weights_and_limits;
  double mass = 0;
  for (int t = 1; t <= horizon; ++t) {
    const double weight = std::pow(t, exponent);
    mass += weight * weight;
    const double radius = to_double(weighted_radius(model, {Rational(mass), t}, {}));
    weights_and_limits.emplace_back(weight, radius_scale * radius * std::sqrt(1 + mass));
  }
  const double theta = to_double(model.S);
  Count exits = 0;
  for (Count run = 0; run < estimation_runs; ++run) {
    Stream noise(seed, run, Purpose::noise);
    double sum = -theta;
    for (const auto& [weight, limit] : weights_and_limits) {
      sum += weight * noise.gaussian();
      if (std::abs(sum) <= limit) continue;
      ++exits;
      break;
    }
  }
  return exits;
}

}  // namespace

ErrorBoundEvidence judge_error_bound(const ErrorBound& bound, const Context& context) {
  const double half_turn = std::numbers::pi;
  const Rational small(1, 100);
  std::vector<EpochSetting> settings;
  for (const PlaneEpoch& epoch :
       {PlaneEpoch{"random actions, slight turn", {.dim = 2, .S = small}, 20, false, 0.1},
        PlaneEpoch{"random actions, quarter turn", {.dim = 2}, 100, false, half_turn / 2},
        PlaneEpoch{"mirror design, one jump", {.dim = 2, .sigma = small}, 400, true, half_turn},
        PlaneEpoch{"the same, small λ", {.dim = 2, .lambda = small, .sigma = small}, 400, true, half_turn}}) {
    settings.push_back(simulate_epoch(epoch, bound, context.execution.seed));
  }
  return {verdict_in_all(settings), settings};
}

WeightedRadiusEvidence judge_weighted_radius(double radius_scale, const Context& context) {
  constexpr int horizon = 500;
  const Model model{.S = {1, 10}};
  std::vector<WeightSetting> settings;
  for (const double exponent : {-0.5, 0.0, 0.5, 2.0}) {
    const Count exits = weighted_exits(model, exponent, horizon, radius_scale, context.execution.seed);
    settings.push_back({exponent, {exits, estimation_runs, model.delta}});
  }
  return {verdict_in_all(settings), horizon, settings};
}

Entry note_lemma2_entry() {
  return {"note.lemma2",
          "Lemma 2, or (15): the error of the estimate under drift",
          {.source = "The note, Lemma 2",
           .formula = "For each t, with probability 1 − δ, for all x: |x^{⊤}(θ_{t} − θ̂_{t})| ≤ "
                      "L²·√(dH/λ)·Σ_{p} ‖θ_{p} − θ_{p+1}‖ + β_{t}·‖x‖_{V⁻¹}",
           .hypotheses = "σ-subgaussian noise, ‖x‖ ≤ L, ‖θ‖ ≤ S, and an epoch of H rounds",
           .method = "Simulation under drift, with exact binomial limits.",
           .expected = Verdict::consistent},
          [](const Context& context) { return judge_error_bound({}, context); }};
}

Entry poster_theorem1_repaired_entry() {
  return {
      "poster.theorem1.repaired",
      "Theorem 1 repaired: μ does not change with t",
      {.source = "The poster's Theorem 1, with one more hypothesis",
       .formula =
           "P(∀t: ‖θ̂_{t} − θ‖_{VṼ⁻¹V} ≤ λ_{t}S/√μ + σ·√(2 log(1/δ) + d·log(1 + L²Σw_{s}²/(dμ)))) ≥ 1 − δ",
       .hypotheses = "Those of Theorem 1, with a constant μ, so that one supermartingale serves all times",
       .method = "Simulation, with exact binomial limits.",
       .expected = Verdict::consistent},
      [](const Context& context) { return judge_weighted_radius(1, context); }};
}

}  // namespace driftcheck
