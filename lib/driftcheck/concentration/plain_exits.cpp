#include <Eigen/Cholesky>

#include "driftcheck/concentration/exits.hpp"
#include "driftcheck/matrix/matrix.hpp"

namespace driftcheck {
namespace {

/// The statistic of one run after each observation.
std::vector<double> plain_statistics(const Experiment& experiment, std::uint64_t seed, std::uint64_t run) {
  const int d = experiment.model.dim;
  const double gamma = to_double(experiment.gamma);
  const double lambda = to_double(experiment.model.lambda);
  const auto theta_after = [&](Count t) {
    const Rational share(t, experiment.horizon);
    Vector<double> theta(d);
    for (int i = 0; i < d; ++i)
      theta(i) = to_double((1 - share) * experiment.first_theta(i) + share * experiment.last_theta(i));
    return theta;
  };
  Stream noise(seed, run, Purpose::noise);
  Stream directions(seed, run, Purpose::actions);

  const Matrix<double> prior = lambda * Matrix<double>::Identity(d, d);
  Matrix<double> v = prior;
  Matrix<double> v_tilde = prior;
  Vector<double> b = Vector<double>::Zero(d);
  Vector<double> noiseless_b = b;
  Vector<double> gradient = b;  // Ṽ⁻¹V(θ̂ − θ̄)
  const ExperimentConstants rule(experiment);
  std::vector<double> statistics;
  for (Count t = 1; t <= experiment.horizon; ++t) {
    Vector<double> x = Vector<double>::Unit(d, 0);
    if (experiment.actions != ActionRule::constant) {
      for (double& entry : x) entry = directions.gaussian();
    }
    const double s = statistics.empty() ? 0 : statistics.back() * statistics.back();
    if (experiment.actions == ActionRule::adaptive && d > 1 && s < rule.lock_level &&
        gradient.squaredNorm() < s * rule.lock_leak) {
      x -= x.dot(gradient.normalized()) * gradient.normalized();
    }
    x *= to_double(experiment.model.L) / x.norm();
    const double mean = x.dot(theta_after(t - 1));
    const double reward = mean + to_double(experiment.model.sigma) * noise.noise(experiment.noise);

    v = gamma * v + outer(x) + (1 - gamma) * prior;
    v_tilde = gamma * gamma * v_tilde + outer(x) + (1 - gamma * gamma) * prior;
    b = gamma * b + reward * x;
    noiseless_b = gamma * noiseless_b + mean * x;
    const auto solve_with = [](const Matrix<double>& m, const Vector<double>& y) -> Vector<double> {
      return m.ldlt().solve(y);
    };
    const Vector<double> theta_hat = solve_with(v, b);
    const Vector<double> theta_bar = solve_with(v, noiseless_b + lambda * theta_after(t));
    const Vector<double> stretched = v * (theta_hat - theta_bar);
    gradient = solve_with(v_tilde, stretched);
    statistics.push_back(std::sqrt(stretched.dot(gradient)));
  }
  return statistics;
}

}  // namespace

std::vector<BoundaryExits> count_exits_plainly(const Experiment& experiment,
                                               const std::vector<Boundary>& boundaries, Count runs,
                                               std::uint64_t seed) {
  experiment.validate();
  const auto times = log_spaced_times(experiment.horizon);
  std::vector<BoundaryExits> all(boundaries.size(), {std::vector<Count>(times.size())});
  for (Count run = 0; run < runs; ++run) {
    const auto statistics = plain_statistics(experiment, seed, run);
    for (std::size_t k = 0; k < boundaries.size(); ++k) {
      const Radius<double> radius(experiment.model, experiment.radius_rule(boundaries[k].valid_for));
      const auto outside = [&](Count t) {
        return std::pow(statistics[t - 1], 2) >
               exit_level(boundaries[k].scale * radius(static_cast<double>(t)));
      };
      Count first_exit = 1;
      while (first_exit <= experiment.horizon && !outside(first_exit)) ++first_exit;
      for (std::size_t i = 0; i < times.size(); ++i) all[k].by_time[i] += first_exit <= times[i] ? 1 : 0;
      all[k].at_last_time += outside(experiment.horizon) ? 1 : 0;
    }
  }
  return all;
}

}  // namespace driftcheck
