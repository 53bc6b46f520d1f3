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
  const auto name = arguments.get<std::string>("SCENARIO");
  const auto text = arguments.attached_text(name);
  Scenario scenario = text ? parse_scenario(*text, name) : load_scenario(name);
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
  Names names =
      arguments.find<Names>("--policy")
          .value_or(certify ? Names{"d-linucb"} : Names{"d-linucb", "sw-ucb", "linucb", "change-detect"});
  const std::span<const Policy> attached = arguments.attached_policies();
  std::vector<Policy> policies;
  for (std::string& name : names) {
    const auto own = std::ranges::find(attached, name, &Policy::name);
    policies.push_back(own != attached.end() ? *own
                                             : at_place("--policy", [&] { return policy_named(name); }));
    name = policies.back().name;
  }
  arguments.record("--policy", list_of(names));
  return policies;
}

/// An option that no policy takes is left unread, and so draws a warning.
SettingLists read_sweep(const Arguments& arguments, const std::vector<Policy>& policies) {
  SettingLists sweep;
  const auto take = [&]<class T>(const char* name, bool is_used, std::vector<T>& values) {
    if (!arguments.given(name) || !is_used) return;
    values = arguments.get<std::vector<T>>(name);
    if (std::set(values.begin(), values.end()).size() < values.size())
      throw InputError(fmt::format("{}: a value is given twice", name));
    if (values.size() > 1 && arguments.given("--certify"))
      throw InputError(fmt::format("{}: --certify takes a single value", name));
    if (values.size() == 1) arguments.record(name, values.front());
  };
  const auto forgets = [&](Forgetting kind) {
    return std::ranges::count(policies, kind, &Policy::forgetting) > 0;
  };
  take("--gamma", forgets(Forgetting::discount), sweep.gammas);
  take("--window", forgets(Forgetting::window), sweep.windows);
  take("--H", forgets(Forgetting::restart), sweep.epochs);
  take("--alpha", std::ranges::any_of(policies, &Policy::takes_alpha), sweep.alphas);
  return sweep;
}

/// A single value takes the place of the scenario's own, which is what a certificate or a checkpoint stores.
void settle_single_values(ContestRequest& request) {
  const auto settle = []<class T>(const std::vector<T>& values, std::optional<T>& setting) {
    if (values.size() == 1) setting = values.front();
  };
  settle(request.sweep.gammas, request.scenario.gamma);
  settle(request.sweep.windows, request.scenario.window);
  settle(request.sweep.epochs, request.scenario.epoch);
}

/// Records each memory that was not given, unless the policies tuned it differently.
template <class PolicyResult>
void record_memories(const Arguments& arguments, const std::vector<PolicyResult>& policies) {
  const auto record = [&](const char* name, const Value& value) {
    if (!arguments.given(name)) arguments.record(name, value);
  };
  std::set<Rational> gammas;
  for (const PolicyResult& result : policies) {
    const PolicySetup& setup = result.setup;
    if (setup.policy.forgetting == Forgetting::discount) gammas.insert(setup.gamma());
    if (setup.window() > 0) record("--window", std::get<Window>(setup.rule.memory).length);
    if (setup.epoch() > 0) record("--H", std::get<Restart>(setup.rule.memory).epoch);
  }
  if (gammas.size() == 1) record("--gamma", *gammas.begin());
}

Finding run_simulate(const Arguments& arguments, const Context& context) {
  arguments.at_most_one_of({"--certify", "--checkpoint"});
  arguments.at_most_one_of({"--certify", "--alpha"});
  const bool certify = arguments.flag("--certify");
  ContestRequest request{read_scenario(arguments), read_policies(arguments, certify),
                         arguments.get<Validity>("--valid-for")};
  request.sweep = read_sweep(arguments, request.policies);
  settle_single_values(request);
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
  return {{"policies", "differences", "bounds", "terms", "bias_and_noise", "regret_curves", "run_regrets"},
          {"regret_by_memory", "regret_by_alpha", "theta_plane", "regret", "theta_1", "theta_2"}};
}

}  // namespace

Command simulate_command() {
  return {
      .name = "simulate",
      .summary = "Run bandit policies on a scenario, and set their regret beside the bounds",
      .example = "abrupt --policy d-linucb,sw-ucb --runs 100",
      .options = with_model_options({
          {"SCENARIO", "A TOML file, or one of " + joined(built_in_scenarios()), option::input_file()},
          {"--policy",
           "Some of " + joined(policy_names()) + " (default the poster's four; d-linucb with --certify)",
           option::list(option::text("NAME"))},
          {"--runs", "Independent runs", option::count(1, max_runs), "100"},
          {"--certify", "Prove every choice; needs no noise and listed arms", option::flag()},
          {"--arms", "The number of arms, where they are drawn", option::count(1, max_arms)},
          {"--noise", "The law of the noise", option::one_of(names_of(NoiseLaw{}))},
          {"--gamma", "Discounts γ (default the scenario's, or tuned)", option::list(option::discount())},
          {"--window", "Lengths w of the window (default the scenario's, or tuned)",
           option::list(option::count(1))},
          {"--H", "Lengths of an epoch (default the scenario's, or tuned)", option::list(option::count(1))},
          {"--alpha", "Constants in place of the radius β", option::list(option::nonnegative())},
          validity_option(),
          checkpoint_option(),
      }),
      .run = run_simulate,
      .exhibits = simulate_exhibits};
}

}  // namespace driftcheck
