#include "driftcheck/concentration/constants.hpp"

#include "driftcheck/parallel/job.hpp"

namespace driftcheck {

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
