#include <fmt/format.h>

#include <algorithm>

#include "checks/ledger/present/presenters.hpp"
#include "driftcheck/certificate/claim_certificates.hpp"
#include "driftcheck/present/certificate/certificates.hpp"
#include "driftcheck/present/claim/typeset.hpp"

namespace driftcheck {
namespace {

std::string account_of_runs(const ClaimedRegretEvidence& evidence) {
  const auto& runs = evidence.runs;
  const ClaimedRun& run = *std::ranges::find(runs, VerdictKind(evidence.verdict), &ClaimedRun::verdict);
  const std::string where = fmt::format("On {}, {}", run.scenario, run.policy);
  if (!run.bound.value) return fmt::format("{} cannot be judged: {}.", where, run.bound.obstacle);
  const std::string bound = to_text(*run.bound.value, 6);
  if (evidence.verdict == Verdict::refuted)
    return fmt::format("{} has a proved regret of {}, where the bound is {}.", where,
                       to_text(run.proved_regret, 9), bound);
  if (evidence.verdict == Verdict::rejected && run.failures)
    return fmt::format("{} broke the bound of {} in {} of {} runs.", where, bound, *run.failures,
                       evidence.claim.runs);
  if (evidence.verdict == Verdict::rejected)
    return fmt::format("{} has a mean regret of {:.6g}, where the bound is {}.", where,
                       run.mean_regret.value(), bound);
  if (evidence.verdict == Verdict::undecided)
    return fmt::format("{} makes a choice that could not be proved.", where);
  return fmt::format(
      "The bound holds wherever its hypotheses are met, in {} of {} settings. That is not a proof.",
      std::ranges::count(runs, Verdict::consistent, &ClaimedRun::verdict), runs.size());
}

}  // namespace

Finding present(const ClaimedRegretEvidence& evidence) {
  const ClaimedBound& bound = evidence.claim.bound;
  const auto any = [&](auto member) {
    return std::ranges::any_of(evidence.runs,
                               [&](const ClaimedRun& run) { return (run.*member).has_value(); });
  };
  Table table{"runs",
              "The bound against runs",
              {{"scenario", "scenario"},
               {"policy", "policy"},
               {"horizon", "T"},
               {"proved_regret", any(&ClaimedRun::proved_regret) ? "proved regret" : ""},
               {"mean_regret", any(&ClaimedRun::mean_regret) ? "mean regret" : ""},
               {"failures", any(&ClaimedRun::failures) ? "runs that break it" : ""},
               {"bound", "bound"},
               {"verdict", "verdict"},
               {"obstacle"}}};
  if (any(&ClaimedRun::mean_regret))
    table.caption = fmt::format("Each mean is of {} simulated runs.", evidence.claim.runs);
  for (const ClaimedRun& run : evidence.runs) {
    table.rows.push_back({run.scenario, run.policy, run.horizon, run.proved_regret, run.mean_regret,
                          run.failures, run.bound.value, run.verdict,
                          run.bound.value ? Value() : Value(run.bound.obstacle)});
    if (!run.bound.value)
      table.caption += fmt::format(" For {} on {}, {}.", run.policy, run.scenario, run.bound.obstacle);
  }
  Finding finding{.verdict = evidence.verdict,
                  .summary = {account_of_runs(evidence)},
                  .facts = {{"claim_text", "", bound.claim().text()},
                            {"included", "", included_record(bound.claim().texts())},
                            {"failure", "", bound.failure()},
                            {"valid_for", "", name_of(evidence.claim.valid_for)}},
                  .tables = {table}};
  finding.typeset = typeset(bound.claim(), {});
  std::ranges::find(finding.typeset, TypesetLine::Role::link, &TypesetLine::role)->verdict = evidence.verdict;
  add_certificates(finding, evidence.certificates);
  return finding;
}

}  // namespace driftcheck
