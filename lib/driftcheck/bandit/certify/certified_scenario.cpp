#include "driftcheck/bandit/certify/certified_scenario.hpp"

namespace driftcheck {
namespace {

CertifiedPolicy certify_policy(const Scenario& scenario, const PolicySetup& setup,
                               const CertifyOptions& options) {
  CertifiedPolicy result{setup, certify_run(scenario, setup, options)};
  const CertifiedRun& run = result.run;
  result.regret = enclose_regret(run, options.digits);
  if (run.least_margin) result.least_margin = round_outward(run.least_margin->size, options.digits);
  for (const RegretBound bound : setup.policy.bounds)
    result.bounds.push_back(
        {AppliedBound(bound, scenario, setup).figures(options.digits), run.verdict_on(bound)});
  return result;
}

}  // namespace

CertifiedScenario certify_scenario(const Scenario& scenario, const std::vector<PolicySetup>& setups,
                                   const CertifyOptions& options) {
  scenario.validate();
  CertifiedScenario result{scenario, scenario_figures(scenario, options.digits)};
  std::vector<Verdict> choices;
  for (const PolicySetup& setup : setups) {
    result.policies.push_back(certify_policy(scenario, setup, options));
    choices.push_back(result.policies.back().run.choices);
  }
  result.choices = all_together(choices);
  return result;
}

}  // namespace driftcheck
