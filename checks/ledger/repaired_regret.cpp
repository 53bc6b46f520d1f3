#include "checks/ledger/repaired_regret.hpp"

#include "counterexamples/regret/regret_instances.hpp"
#include "driftcheck/bandit/policy/catalogue/catalogue.hpp"
#include "driftcheck/bandit/simulate/simulation.hpp"
#include "driftcheck/stats/binomial.hpp"

namespace driftcheck {
namespace {

constexpr Count regret_runs = 100;

Scenario with_memory(Scenario scenario, Count length) {
  scenario.gamma = 1 - Rational(1, length);
  scenario.window = length;
  scenario.epoch = length;
  return scenario;
}

/// Each strains one factor of the bounds. All have drift and Gaussian noise.
std::vector<Scenario> straining_scenarios() {
  const auto point = [](const std::vector<Rational>& entries) { return vector_of(entries); };
  const Rational nearly_one(99, 100);
  const Scenario small_lambda{
      .name = "small λ",
      .model = {.lambda = {1, 10'000}, .sigma = {1, 1000}},
      .phases = {{2, {point({-1}), point({{-9999, 10'000}})}, FixedArms{point({1}), point({-nearly_one})}}}};
  const Scenario short_memory{
      .name = "short memory",
      .model = {.dim = 2},
      .phases = {{200, {point({1, 0}), point({nearly_one, {1, 10}})}, DrawnArms{ArmLaw::sphere, 4}}}};
  Scenario mirror{.name = "mirror design", .model = {.dim = 2, .sigma = {1, 10}}, .repeat = 2};
  for (const int sign : {1, -1}) {
    mirror.phases.push_back(
        {2000, ThetaPath::still(point({{sign, 10}, 0})), FixedArms{point({nearly_one, {sign, 40}})}});
  }
  return {with_memory(small_lambda, 2), with_memory(short_memory, 8), with_memory(mirror, 4000)};
}

std::vector<Scenario> poster_scenarios() { return {regret_instance("abrupt"), regret_instance("slow")}; }

Policy policy_of(RegretBound bound) {
  const Memory memory = memory_kind(bound);
  if (std::holds_alternative<Discount>(memory)) return policy_named("d-linucb");
  return policy_named(std::holds_alternative<Window>(memory) ? "sw-ucb" : "restart-ucb");
}

SimulatedBoundEvidence judge_by_simulation(RegretBound name, std::vector<Scenario> scenarios,
                                           const Context& context, const Tampering& tamper) {
  SimulatedBoundEvidence evidence{.runs = regret_runs};
  std::vector<Verdict> verdicts;
  for (Scenario& scenario : scenarios) {
    if (covers_one_epoch(name)) scenario.epoch = scenario.horizon();
    const PolicySetup setup = set_up(policy_of(name), scenario, radius_rule(name, {}).valid_for);
    const AppliedBound bound(name, scenario, setup);
    BoundTerms terms = bound.terms();
    if (tamper) tamper(terms, setup);
    const double total = to_double(terms.total());
    const PolicyOutcome outcome =
        simulate({scenario, {{setup, {total}}}, regret_runs, 1}, context.execution).front();
    const Count failures = outcome.runs_above.front();
    const double drift_share = outcome.bias / to_double(terms.drift + terms.forgetting);
    const double noise_share = outcome.widths / to_double(terms.noise);
    Verdict verdict = judge_rate(failures, regret_runs, bound.allowed_failure());
    if (!is_printed(name) && std::max(drift_share, noise_share) > 1) verdict = Verdict::rejected;
    if (bound.broken_hypothesis()) verdict = Verdict::inapplicable;
    verdicts.push_back(verdict);
    evidence.scenarios.push_back({scenario.name, scenario.horizon(), outcome.regret().mean, total, failures,
                                  drift_share, noise_share, verdict});
  }
  evidence.verdict = all_together(verdicts);
  return evidence;
}

}  // namespace

SimulatedBoundEvidence judge_repaired_bound(RegretBound bound, const Context& context,
                                            const Tampering& tamper) {
  std::vector<Scenario> scenarios = straining_scenarios();
  if (bound == RegretBound::discounted_repaired) {
    Scenario& trap = scenarios.emplace_back(theorem4_family(4000));
    trap.name = "a trap, with noise";
    trap.noise = NoiseLaw::gaussian;
  }
  scenarios.push_back(poster_scenarios().front());
  return judge_by_simulation(bound, std::move(scenarios), context, tamper);
}

SimulatedBoundEvidence judge_poster_experiments(const Context& context) {
  const auto scenarios = poster_scenarios();
  SimulatedBoundEvidence evidence = judge_by_simulation(RegretBound::discounted, scenarios, context, {});
  evidence.trivial_bound = trivial_bound(scenarios.front().model, scenarios.front().horizon());
  return evidence;
}

}  // namespace driftcheck
