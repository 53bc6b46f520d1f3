#include "driftcheck/present/concentration/concentration.hpp"
#include "checks/cli/model_options.hpp"
#include "checks/commands/commands.hpp"
#include "driftcheck/certificate/construction_certificates.hpp"
#include "driftcheck/matrix/matrix.hpp"
#include "driftcheck/parallel/job.hpp"
#include "driftcheck/present/certificate/certificates.hpp"

namespace driftcheck {
namespace {

Experiment read_experiment(const Arguments& arguments) {
  using Coordinates = std::vector<Rational>;
  Experiment experiment{.gamma = arguments.get<Rational>("--gamma"),
                        .horizon = arguments.get<Count>("--horizon"),
                        .actions = arguments.get<ActionRule>("--actions"),
                        .noise = arguments.get<NoiseLaw>("--noise"),
                        .theta = arguments.find<Coordinates>("--theta").value_or(Coordinates()),
                        .drift_to = arguments.find<Coordinates>("--drift-to").value_or(Coordinates())};
  const auto implied_dim = std::max<std::size_t>({1, experiment.theta.size(), experiment.drift_to.size()});
  experiment.model = read_model(arguments, {.dim = static_cast<int>(implied_dim)});
  return experiment;
}

Finding run_concentration(const Arguments& arguments, const Context& context) {
  const Sampling sampling = arguments.flag("--rare") ? Sampling::rare : Sampling::plain;
  const ConcentrationRequest request{.experiment = read_experiment(arguments),
                                     .valid_for = arguments.get<Validity>("--valid-for"),
                                     .runs = arguments.find<Count>("--runs").value_or(default_runs(sampling)),
                                     .sampling = sampling,
                                     .quadrature = !arguments.flag("--no-quadrature")};
  arguments.record("--runs", request.runs);
  const ConcentrationResult result = measure_concentration(request, context);
  Finding finding = present(result);
  add_certificates(finding, exit_certificates(result, context.digits));
  return finding;
}

Exhibits concentration_exhibits(const Arguments& arguments) {
  if (arguments.given("--rare")) return {};
  return {{"exits_by_decade", "exits_by_time", "radii"}, {"exit_probability", "exit_probability_log"}};
}

}  // namespace

Command concentration_command() {
  return {.name = "concentration",
          .summary = "Test the poster's Theorem 2: how often does the estimate leave its ellipsoid?",
          .example = "--gamma 0.9 --horizon 10000 --runs 1e5",
          .options = with_model_options({
              {"--horizon", "Observations in a run", option::count(1, max_simulated_horizon), "10000"},
              {"--runs", "Independent runs (default 10000; 100000 with --rare)", option::count(1, max_runs)},
              {"--actions", "How actions are chosen", option::one_of(names_of(ActionRule{})), "constant"},
              {"--noise", "The law of the noise", option::one_of(names_of(NoiseLaw{})), "gaussian"},
              {"--theta", "The coordinates of θ (default 0)", option::list(option::number())},
              {"--drift-to", "Move θ along a line, to end here", option::list(option::number())},
              {"--dim", "The dimension d (default that of --theta, or 1)", option::count(1, max_dimension)},
              {"--gamma", "The discount γ, in (0, 1]", option::discount(), "0.9"},
              validity_option(),
              {"--rare", "Use importance sampling, for probabilities far below 1/runs", option::flag()},
              {"--no-quadrature", "Leave out the exit probability by quadrature", option::flag()},
              checkpoint_option(),
          }),
          .run = run_concentration,
          .exhibits = concentration_exhibits};
}

}  // namespace driftcheck
