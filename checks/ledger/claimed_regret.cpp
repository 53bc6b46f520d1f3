#include "checks/ledger/claimed_regret.hpp"

#include <algorithm>

#include "driftcheck/bandit/simulate/contest.hpp"
#include "driftcheck/bandit/simulate/simulation.hpp"
#include "driftcheck/stats/binomial.hpp"
#include "driftcheck/stats/confidence.hpp"

namespace driftcheck {
namespace {

bool is_deterministic(const Scenario& scenario, const Policy& policy) {
  const auto has_listed_arms = [](const Phase& phase) {
    return std::holds_alternative<FixedArms>(phase.arms);
  };
  return scenario.is_noiseless() && policy.scoring && std::ranges::all_of(scenario.phases, has_listed_arms);
}

void simulate_run(const RegretClaim& claim, const Scenario& scenario, const PolicySetup& setup,
                  const Context& context, ClaimedRun& run) {
  const double risk =
      2 * risk_on_each_side / static_cast<double>(claim.scenarios.size() * claim.policies.size());
  const double level = to_double(run.bound.value.value());
  const PolicyOutcome outcome =
      simulate({scenario, {{setup, {level}}}, claim.runs, 1}, context.execution).front();
  const Estimate& regret = outcome.regret();
  run.mean_regret = regret.mean;
  const bool is_upper = claim.bound.is_upper();
  // Runs of a kind that is this rare may all have been missed, and may have any regret up to the trivial
  // bound.
  const double unseen = is_deterministic(scenario, setup.policy) ? 0 : rate_limits(0, claim.runs, risk).hi;
  const double reach = is_upper ? regret.mean : to_double(trivial_bound(scenario.model, scenario.horizon()));
  bool is_broken =
      (is_upper ? regret.mean - level : level - regret.mean) >
      student_margin(claim.runs, risk) * regret.standard_error + unseen * reach + 1e-9 * std::abs(level);
  if (run.bound.failure) {
    run.failures = is_upper ? outcome.runs_above.front() : claim.runs - outcome.runs_above.front();
    is_broken = rate_limits(*run.failures, claim.runs, risk).lo > *run.bound.failure;
  }
  run.verdict = is_broken ? Verdict::rejected : Verdict::consistent;
}

}  // namespace

ClaimedRegretEvidence judge_regret_claim(const RegretClaim& claim, const Context& context) {
  ClaimedRegretEvidence evidence{Verdict::inapplicable, claim};
  std::vector<Verdict> verdicts;
  for (const Scenario& scenario : claim.scenarios) {
    for (const Policy& policy : claim.policies) {
      const PolicySetup setup = set_up(policy, scenario, claim.valid_for);
      ClaimedRun& run = evidence.runs.emplace_back(ClaimedRun{
          scenario.name, policy.name, scenario.horizon(), claim.bound.on(scenario, setup, context.digits)});
      run.verdict = run.bound.verdict_without_a_run;
      if (run.bound.value && claim.certifies && is_deterministic(scenario, policy) && policy.takes_alpha()) {
        const CertifiedPolicy played =
            certify_scenario(scenario, {setup}, certify_options(context, 0)).policies.front();
        Certificate certificate = regret_claim_certificate(claim.bound, scenario, played, context.digits);
        run.proved_regret = played.regret;
        run.verdict = certificate.verdict;
        if (run.verdict == Verdict::refuted) evidence.certificates.push_back(std::move(certificate));
      } else if (run.bound.value) {
        simulate_run(claim, scenario, setup, context, run);
      }
      if (run.verdict != Verdict::inapplicable) verdicts.push_back(run.verdict);
    }
  }
  if (!verdicts.empty()) evidence.verdict = all_together(verdicts);
  return evidence;
}

}  // namespace driftcheck
