#include "tests/bandit/naive_policy.hpp"

#include <Eigen/LU>

namespace driftcheck::test {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

struct Seen {
  VectorXd x;
  double mean;
  double reward;
};

VectorXd naive_theta(const Phase& phase, Count round) {
  const VectorXd from = as<double>(phase.theta.from);
  const VectorXd to = as<double>(phase.theta.to);
  const double u = phase.rounds > 1 ? static_cast<double>(round) / static_cast<double>(phase.rounds - 1) : 0;
  if (phase.theta.motion == Motion::line) return (1 - u) * from + u * to;
  const double angle = std::acos(from.normalized().dot(to.normalized()));
  const VectorXd direction =
      std::sin((1 - u) * angle) * from.normalized() + std::sin(u * angle) * to.normalized();
  return direction.normalized() * std::pow(from.norm(), 1 - u) * std::pow(to.norm(), u);
}

std::vector<VectorXd> naive_arms(const Arms& arms, const Model& model, Stream& cube, Stream& sphere) {
  std::vector<VectorXd> result;
  const double L = to_double(model.L);
  for (int k = 0; k < arm_count(arms); ++k) {
    if (const auto* fixed = std::get_if<FixedArms>(&arms)) {
      result.push_back(as<double>((*fixed)[k]));
      continue;
    }
    const bool on_sphere = std::get<DrawnArms>(arms).law == ArmLaw::sphere;
    VectorXd& x = result.emplace_back(model.dim);
    for (double& entry : x) entry = on_sphere ? sphere.gaussian() : cube.cube_coordinate();
    if (on_sphere || x.norm() > L) x *= L / x.norm();
  }
  return result;
}

struct Belief {
  MatrixXd inverse;
  MatrixXd metric;
  VectorXd b;
  VectorXd noiseless_b;
  double beta;
};

Belief believe(const Scenario& scenario, const std::string& policy, const std::vector<Seen>& history) {
  const Model& model = scenario.model;
  const int d = model.dim;
  const double lambda = to_double(model.lambda);
  const auto t = std::ssize(history);
  const bool discounts = policy.starts_with("d-linucb") || policy == "lb-weight-ucb";
  const double gamma = discounts ? to_double(*scenario.gamma) : 1;
  Count first = 0;
  if (policy == "sw-ucb") first = std::max<Count>(0, t - scenario.window->convert_to<Count>());
  if (policy == "restart-ucb") first = t - t % scenario.epoch->convert_to<Count>();

  MatrixXd v = lambda * MatrixXd::Identity(d, d);
  MatrixXd v_tilde = v;
  Belief belief{.b = VectorXd::Zero(d), .noiseless_b = VectorXd::Zero(d)};
  double mass = 0;
  for (Count s = first; s < t; ++s) {
    const auto& [x, mean, reward] = history[s];
    const double weight = std::pow(gamma, t - 1 - s);
    for (int i = 0; i < d; ++i) {
      for (int j = 0; j < d; ++j) {
        v(i, j) += weight * x(i) * x(j);
        v_tilde(i, j) += weight * weight * x(i) * x(j);
      }
      belief.b(i) += weight * reward * x(i);
      belief.noiseless_b(i) += weight * mean * x(i);
    }
    mass += weight * weight;
  }
  if (policy == "d-linucb-released" && t > 0) {
    v_tilde =
        gamma * gamma * v + outer(history.back().x) + (1 - gamma * gamma) * lambda * MatrixXd::Identity(d, d);
  }
  belief.inverse = v.inverse();
  belief.metric = policy.starts_with("d-linucb") ? belief.inverse * v_tilde * belief.inverse : belief.inverse;
  const double reach = to_double(model.L * model.L) / lambda;
  const double delta = to_double(model.delta);
  const double spread = policy == "sw-ucb"
                            ? d * std::log((1 + scenario.window->convert_to<double>() * reach) / delta)
                            : 2 * std::log(1 / delta) + d * std::log(1 + reach * mass / d);
  belief.beta = std::sqrt(lambda) * to_double(model.S) + to_double(model.sigma) * std::sqrt(spread);
  return belief;
}

}  // namespace

NaiveOutcome play_naively(const Scenario& scenario, const std::string& policy, std::uint64_t seed,
                          std::uint64_t run) {
  Stream noise(seed, run, Purpose::noise);
  Stream cube(seed, run, Purpose::actions);
  Stream sphere(seed, run, Purpose::sphere_arms);
  std::vector<Seen> history;
  NaiveOutcome outcome;
  const auto play_round = [&](const VectorXd& theta, const std::vector<VectorXd>& arms) {
    const Belief belief = believe(scenario, policy, history);
    const VectorXd estimate = belief.inverse * belief.b;
    const auto bonus = [&](const VectorXd& x) {
      return belief.beta * std::sqrt(quadratic_form(x, belief.metric));
    };
    VectorXd x = arms[0];
    double best_mean = x.dot(theta);
    for (const VectorXd& arm : arms) {
      if (arm.dot(estimate) + bonus(arm) > x.dot(estimate) + bonus(x) + 1e-13) x = arm;
      best_mean = std::max(best_mean, arm.dot(theta));
    }
    const VectorXd theta_bar =
        belief.inverse * (belief.noiseless_b + to_double(scenario.model.lambda) * theta);
    outcome.regret += best_mean - x.dot(theta);
    outcome.bias += 2 * to_double(scenario.model.L) * (theta_bar - theta).norm();
    outcome.widths += 2 * bonus(x);
    outcome.noise += 2 * std::abs(x.dot(estimate - theta_bar));
    history.push_back(
        {x, x.dot(theta), x.dot(theta) + to_double(scenario.model.sigma) * noise.noise(scenario.noise)});
  };
  for (Count lap = 0; lap < scenario.repeat; ++lap) {
    for (const Phase& phase : scenario.phases) {
      for (Count round = 0; round < phase.rounds; ++round)
        play_round(naive_theta(phase, round), naive_arms(phase.arms, scenario.model, cube, sphere));
    }
  }
  return outcome;
}

}  // namespace driftcheck::test
