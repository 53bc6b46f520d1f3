#include "checks/ledger/estimation.hpp"

#include <cmath>
#include <numbers>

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

}  // namespace driftcheck
