#include "checks/ledger/regret_evidence.hpp"

#include "checks/results/instance_certificates.hpp"
#include "driftcheck/bandit/policy/catalogue/catalogue.hpp"
#include "driftcheck/verdict/seal.hpp"

namespace driftcheck {

std::vector<JudgedRegret> judge_regret_witnesses(const std::vector<RegretWitness>& witnesses,
                                                 const Context& context, Finding& finding) {
  Table table{"instances",
              "Certified runs",
              {{"name", "instance"},
               {"horizon", "T"},
               {"proved_rounds", ""},
               {"regret", "regret"},
               {"bound", "printed bound"},
               {"D", ""},
               {"verdict", "verdict"},
               {"repaired_bound", "repaired bound"},
               {"repaired_verdict", "its verdict here"}},
              {},
              "With no noise, the repaired bound takes the policy's own radius."};
  std::vector<JudgedRegret> judged;
  std::vector<Certificate> certificates;
  finding.verdict = Seal::refuted();
  for (const auto& [scenario, policy, printed_name, repaired_name] : witnesses) {
    const PolicySetup setup = set_up(policy_named(policy), scenario);
    const AppliedBound printed(printed_name, scenario, setup);
    const AppliedBound repaired(repaired_name, scenario, setup);
    const auto value = [&](const AppliedBound& bound) {
      return enclose([&] { return bound.terms().total(); }, context.digits);
    };
    CertifiedRun run =
        certify_run(scenario, setup, certify_options(context, judged.empty() ? CertifyOptions{}.samples : 0));
    const Verdict verdict = run.verdict_on(printed_name);
    if (verdict != Verdict::refuted) finding.verdict = verdict;
    if (run.obstacle)
      table.caption +=
          " On " + scenario.name + ", the regret is that of the proved rounds: " + *run.obstacle + ".";
    table.rows.push_back({scenario.name, scenario.horizon(), run.proved_rounds,
                          enclose_regret(run, context.digits), value(printed), printed.lookback(), verdict,
                          value(repaired), run.verdict_on(repaired_name)});
    certificates.push_back(regret_certificate(scenario, policy, printed_name));
    certificates.back().derived = regret_derivation(policy, printed, run, context.digits);
    judged.push_back({std::move(run), verdict, value(printed)});
  }
  finding.tables.push_back(table);
  const Verdict derived = add_certificates(finding, certificates, context.digits);
  if (finding.verdict == Verdict::refuted) finding.verdict = derived;
  return judged;
}

}  // namespace driftcheck
