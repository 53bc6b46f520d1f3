#include <fmt/format.h>

#include <set>

#include "checks/cli/model_options.hpp"
#include "checks/commands/commands.hpp"
#include "driftcheck/bandit/policy/catalogue/catalogue.hpp"
#include "driftcheck/bandit/scenario/file/scenario_file.hpp"
#include "driftcheck/base/error.hpp"
#include "driftcheck/certificate/run_certificates.hpp"
#include "driftcheck/parallel/job.hpp"
#include "driftcheck/present/bandit/findings.hpp"
#include "driftcheck/present/certificate/certificates.hpp"

namespace driftcheck {
namespace {

/// The scenario, with the options in place of its own values.
Scenario read_scenario(const Arguments& arguments) {
  Scenario scenario = load_scenario(arguments.get<std::string>("SCENARIO"));
  const int dim = scenario.model.dim;
  scenario.model = read_model(arguments, scenario.model);
  if (scenario.model.dim != dim)
    throw InputError(fmt::format("--dim: the scenario's vectors have dimension {}", dim));
  scenario.noise = arguments.find<NoiseLaw>("--noise").value_or(scenario.noise);
  arguments.record("--noise", name_of(scenario.noise));
  for (Phase& phase : scenario.phases) {
    if (auto* drawn = std::get_if<DrawnArms>(&phase.arms))
      drawn->count = arguments.find<int>("--arms").value_or(drawn->count);
  }
  return scenario;
}

std::vector<Policy> read_policies(const Arguments& arguments, bool certify) {
  const Names names =
      arguments.find<Names>("--policy")
          .value_or(certify ? Names{"d-linucb"} : Names{"d-linucb", "sw-ucb", "linucb", "change-detect"});
  arguments.record("--policy", list_of(names));
  std::vector<Policy> policies;
  for (const auto& name : names) policies.push_back(policy_named(name));
  return policies;
}

/// Puts --gamma, --window and --H in place of the scenario's, if a policy takes them.
void read_memories(const Arguments& arguments, ContestRequest& request) {
  const auto take = [&]<class T>(Forgetting forgetting, const char* name, std::optional<T>& setting) {
    if (arguments.given(name) && std::ranges::count(request.policies, forgetting, &Policy::forgetting) > 0)
      setting = arguments.get<T>(name);
  };
  take(Forgetting::discount, "--gamma", request.scenario.gamma);
  take(Forgetting::window, "--window", request.scenario.window);
  take(Forgetting::restart, "--H", request.scenario.epoch);
}

/// Records each memory that was used, unless the policies tuned it differently.
template <class PolicyResult>
void record_memories(const Arguments& arguments, const std::vector<PolicyResult>& policies) {
  std::set<Rational> gammas;
  for (const PolicyResult& result : policies) {
    const PolicySetup& setup = result.setup;
    if (setup.policy.forgetting == Forgetting::discount) gammas.insert(setup.gamma());
    if (setup.window() > 0) arguments.record("--window", std::get<Window>(setup.rule.memory).length);
    if (setup.epoch() > 0) arguments.record("--H", std::get<Restart>(setup.rule.memory).epoch);
  }
  if (gammas.size() == 1) arguments.record("--gamma", *gammas.begin());
}

Finding run_simulate(const Arguments& arguments, const Context& context) {
  arguments.at_most_one_of({"--certify", "--checkpoint"});
  const bool certify = arguments.flag("--certify");
  ContestRequest request{read_scenario(arguments), read_policies(arguments, certify),
                         arguments.get<Validity>("--valid-for")};
  read_memories(arguments, request);
  if (certify) {
    const CertifiedScenario result = at_place("--certify", [&] { return certify_contest(request, context); });
    record_memories(arguments, result.policies);
    Finding finding = present(result);
    add_certificates(finding, run_certificates(result, context.digits));
    return finding;
  }
  request.runs = arguments.get<Count>("--runs");
  const SimulatedScenario result = simulate_contest(request, context);
  record_memories(arguments, result.policies);
  return present(result);
}

Exhibits simulate_exhibits(const Arguments& arguments) {
  if (arguments.given("--certify")) return {{"policies", "bounds", "terms"}, {"theta_plane", "regret"}};
  return {{"policies", "bounds", "terms", "bias_and_noise"}, {"theta_plane", "regret", "theta_1", "theta_2"}};
}

}  // namespace

Command simulate_command() {
  return {.name = "simulate",
          .summary = "Run bandit policies on a scenario, and set their regret beside the bounds",
          .example = "abrupt --policy d-linucb,sw-ucb --runs 100",
          .options = with_model_options({
              {"SCENARIO", "A TOML file, or one of " + joined(built_in_scenarios()), option::input_file()},
              {"--policy",
               "Some of " + joined(policy_names()) + " (default the poster's four; d-linucb with --certify)",
               option::list(option::one_of(policy_names()))},
              {"--runs", "Independent runs", option::count(1, max_runs), "100"},
              {"--certify", "Prove every choice; needs no noise and listed arms", option::flag()},
              {"--arms", "The number of arms, where they are drawn", option::count(1, max_arms)},
              {"--noise", "The law of the noise", option::one_of(names_of(NoiseLaw{}))},
              {"--gamma", "The discount γ (default the scenario's, or tuned)", option::discount()},
              {"--window", "The length w of the window (default the scenario's, or tuned)", option::count(1)},
              {"--H", "The length of an epoch (default the scenario's, or tuned)", option::count(1)},
              validity_option(),
              checkpoint_option(),
          }),
          .run = run_simulate,
          .exhibits = simulate_exhibits};
}

}  // namespace driftcheck
