#include <fmt/format.h>

#include "checks/cli/model_options.hpp"
#include "checks/commands/commands.hpp"
#include "driftcheck/bandit/findings.hpp"
#include "driftcheck/bandit/scenario_file.hpp"
#include "driftcheck/base/error.hpp"
#include "driftcheck/parallel/job.hpp"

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

/// Sets the γ, window and H that the policies need: from the options, else the scenario, else the tunings.
Names settle_memories(const Arguments& arguments, const std::vector<Policy>& policies, Scenario& scenario) {
  const auto each_needed = [&](const auto& visit) {
    for (const Policy& policy : policies) {
      if (policy.forgetting == Forgetting::discount) visit("--gamma", scenario.gamma);
      if (policy.forgetting == Forgetting::window) visit("--window", scenario.window);
      if (policy.forgetting == Forgetting::restart) visit("--H", scenario.epoch);
    }
  };
  each_needed([&]<class T>(const char* name, std::optional<T>& setting) {
    if (arguments.given(name)) setting = arguments.get<T>(name);
  });
  Names remarks = tune(scenario, policies);
  each_needed([&](const char* name, const auto& setting) { arguments.record(name, setting); });
  return remarks;
}

Finding run_simulate(const Arguments& arguments, const Context& context) {
  arguments.at_most_one_of({"--certify", "--checkpoint"});
  const bool certify = arguments.flag("--certify");
  Scenario scenario = read_scenario(arguments);
  const auto policies = read_policies(arguments, certify);
  const Names remarks = settle_memories(arguments, policies, scenario);
  std::vector<PolicySetup> setups;
  setups.reserve(policies.size());
  for (const Policy& policy : policies)
    setups.push_back(set_up(policy, scenario, arguments.get<Validity>("--valid-for")));

  Finding finding = certify
                        ? at_place("--certify", [&] { return certified_finding(scenario, setups, context); })
                        : simulation_finding(scenario, setups, arguments.get<Count>("--runs"), context);
  finding.notes.insert(finding.notes.end(), remarks.begin(), remarks.end());
  return finding;
}

}  // namespace

Command simulate_command() {
  return {.name = "simulate",
          .summary = "Run bandit policies on a scenario, and set their regret beside the bounds",
          .example = "abrupt --policy d-linucb,sw-ucb --runs 100",
          .options = with_model_options({
              {"SCENARIO", "A TOML file, or one of " + joined(built_in_scenarios()), option::text("FILE")},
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
          .run = run_simulate};
}

}  // namespace driftcheck
