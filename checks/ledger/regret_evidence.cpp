#include "checks/ledger/regret_evidence.hpp"

#include <cmath>

#include "checks/ledger/rates.hpp"
#include "counterexamples/regret/regret_instances.hpp"
#include "driftcheck/bandit/policy/catalogue/catalogue.hpp"
#include "driftcheck/bandit/simulate/contest.hpp"

namespace driftcheck {
namespace {

RegretInstance play_instance(RegretBound bound, const std::string& policy, const Scenario& scenario,
                             const CertifyOptions& options) {
  const CertifiedPolicy played =
      certify_scenario(scenario, {set_up(policy_named(policy), scenario)}, options).policies.front();
  return {scenario, played, judged_bound(scenario, played, bound, options.digits),
          judged_bound(scenario, played, repair_of(bound), options.digits)};
}

}  // namespace

RegretEvidence judge_regret_bound(RegretBound bound, const std::string& policy,
                                  const std::vector<Scenario>& scenarios, const Context& context) {
  RegretEvidence evidence;
  for (const Scenario& scenario : scenarios) {
    const CertifyOptions options =
        evidence.instances.empty() ? certify_options(context) : certify_options(context, 0);
    const RegretInstance& instance =
        evidence.instances.emplace_back(play_instance(bound, policy, scenario, options));
    evidence.certificates.push_back(regret_certificate(scenario, instance.played, bound, context.digits));
  }
  evidence.verdict = verdict_from(evidence.certificates);
  for (const Certificate& certificate : evidence.certificates) {
    if (certificate.verdict != Verdict::refuted) evidence.verdict = certificate.verdict;
  }
  return evidence;
}

TrapFamilyEvidence judge_trap_family(const Context& context) {
  TrapFamilyEvidence evidence;
  std::vector<Growth> ratios;
  bool proved = true;
  for (Count H = 10'000; H <= 1'000'000'000'000; H *= 10) {
    const Scenario scenario = theorem4_family(H);
    const RegretInstance instance =
        play_instance(RegretBound::discounted, "d-linucb", scenario, certify_options(context, 0));
    const CertifiedRun& run = instance.played.run;
    proved = proved && run.choices == Verdict::certified && !instance.bound.figures.broken_hypothesis &&
             certainly(scenario.path_length() <= theorem4_budget(H));
    const Ball T = scenario.horizon();
    const auto rate = [&] {
      return pow(square(scenario.model.dim * T) * theorem4_budget(H), Rational(1, 3));
    };
    const Enclosure ratio = enclose([&] { return run.regret() / rate(); }, context.digits);
    ratios.push_back({to_double(T), to_double(ratio)});
    evidence.sizes.push_back({H, instance, to_double(run.regret() / T), ratio});
    evidence.certificates.push_back(
        regret_certificate(scenario, instance.played, RegretBound::discounted_repaired, context.digits));
  }
  const auto keeps_pace = [](const Growth& earlier, const Growth& later) {
    return !outgrows(earlier, later, 0);
  };
  const bool always_outgrows = std::ranges::adjacent_find(ratios, keeps_pace) == ratios.end();
  if (proved) evidence.verdict = always_outgrows ? Verdict::rejected : Verdict::consistent;
  evidence.growth_exponent = std::log(ratios.back().value / ratios.front().value) /
                             std::log(ratios.back().size / ratios.front().size);
  return evidence;
}

}  // namespace driftcheck
