#include "driftcheck/montecarlo/experiment.hpp"

#include <fmt/format.h>

#include "driftcheck/base/error.hpp"
#include "driftcheck/matrix/matrix.hpp"
#include "driftcheck/parallel/job.hpp"

namespace driftcheck {

void Experiment::validate() const {
  model.validate();
  radius_rule(Validity::horizon).validate();
  if (model.dim > max_dimension)
    throw InputError(fmt::format("a simulation's dimension is at most {}", max_dimension));
  for (const auto* vector : {&theta, &drift_to}) {
    if (!vector->empty() && std::ssize(*vector) != model.dim) {
      throw InputError(
          fmt::format("θ has {} coordinates, but the dimension is {}", vector->size(), model.dim));
    }
  }
}

std::optional<std::string> Experiment::broken_hypothesis() const {
  // Norms are convex, so the two ends of the line decide.
  for (const auto end : {&Experiment::first_theta, &Experiment::last_theta}) {
    Rational squared_norm;
    for (int i = 0; i < model.dim; ++i) squared_norm += power((this->*end)(i), 2);
    if (squared_norm > model.S * model.S) return "‖θ‖ ≤ S";
    const Rational squared_reach = actions == ActionRule::constant ? power((this->*end)(0), 2) : squared_norm;
    if (model.L * model.L * squared_reach > 1) return "|⟨x, θ⟩| ≤ 1";
  }
  return std::nullopt;
}

bool Experiment::is_solvable() const {
  return model.dim == 1 && actions == ActionRule::constant && noise == NoiseLaw::gaussian && model.sigma > 0;
}

std::string Experiment::describe() const {
  std::string text = fmt::format("{}, gamma = {}, {}, {}, theta =", model.describe(), to_text(gamma),
                                 name_of(actions), name_of(noise));
  for (int i = 0; i < model.dim; ++i)
    text += fmt::format(" {}:{}", to_text(first_theta(i)), to_text(last_theta(i)));
  return text;
}

ExperimentConstants::ExperimentConstants(const Experiment& experiment)
    : dim(experiment.model.dim),
      horizon(experiment.horizon),
      actions(experiment.actions),
      noise(experiment.noise),
      gamma(simulated(experiment.gamma, "γ")),
      lambda(simulated(experiment.model.lambda, "λ")),
      sigma(simulated(experiment.model.sigma, "σ")),
      L(simulated(experiment.model.L, "L")) {
  experiment.validate();
  simulated(experiment.model.S, "S");
  log_gamma = log_of<double>(experiment.gamma);
  const Radius<double> radius(experiment.model, experiment.radius_rule(Validity::fixed_time));
  const auto T = static_cast<double>(horizon);
  lock_level = std::pow(radius(T) - std::sqrt(lambda) * to_double(experiment.model.S), 2) / 2;
  lock_leak = 2 / (lambda + L * L * mass(T) / dim);
  for (int i = 0; i < dim; ++i) {
    const double first = simulated(experiment.first_theta(i), "θ");
    first_centre.push_back(lambda * first);
    centre_step.push_back(lambda * (simulated(experiment.last_theta(i), "θ") - first) /
                          static_cast<double>(horizon));
  }
}

std::vector<Count> log_spaced_times(Count horizon) {
  std::vector<Count> times;
  for (Count decade = 1; decade < horizon; decade *= 10) {
    for (const Count tenths : {10, 12, 15, 20, 25, 30, 40, 50, 60, 80}) {
      const Count t = decade * tenths / 10;
      if (t < horizon && (times.empty() || t > times.back())) times.push_back(t);
    }
  }
  times.push_back(horizon);
  return times;
}

}  // namespace driftcheck
