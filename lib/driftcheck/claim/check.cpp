#include "driftcheck/claim/check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/base/error.hpp"
#include "driftcheck/claim/proof.hpp"
#include "driftcheck/claim/search.hpp"
#include "driftcheck/verdict/seal.hpp"

namespace driftcheck {
namespace {

LinkResult blank_result(const Claim& claim, std::size_t link) {
  const claims::Program& program = claim.program();
  return {.text = claim.link_text(link), .line = program.source.line(program.links[link].offset)};
}

}  // namespace

LinkResult check_link(const Claim& claim, std::size_t link, const CheckOptions& options) {
  using namespace claims;
  if (options.budget < 1 || options.budget > max_claim_budget) {
    throw InputError(fmt::format("the budget must be from 1 to {}", max_claim_budget));
  }
  LinkResult result = blank_result(claim, link);
  const Program& program = claim.program();
  const Execution& execution = options.context.execution;
  const Count work = options.budget * operations_per_evaluation;
  Search search(program, link, Aim::violation, execution.seed);
  Evidence& evidence = search.evidence();
  const auto report = [&] {
    execution.progress(fmt::format("link {} of {}", link + 1, claim.link_count()),
                       std::min(1.0, static_cast<double>(evidence.work) / static_cast<double>(work)));
  };

  // Most false claims fall to the first look. After a proof, the search only sharpens the worst ratio.
  search.explore(std::min(work, default_claim_budget * operations_per_evaluation) / 50, report);
  const bool proved = !evidence.witness && prove(program, link, evidence, evidence.work + work / 2);
  if (!proved) search.explore(work, report);
  if (evidence.witness) search.shrink(evidence.work + work / 3);
  result.evaluations = evidence.work / operations_per_evaluation;

  // Whatever is reported is judged again from its names and values, just as a reader would.
  const auto judged = [&](const std::optional<Trial>& trial) -> std::optional<JudgedPoint> {
    if (!trial) return {};
    const Witness values = name_values(program, link, *trial);
    return JudgedPoint{values, judge(claim, link, values, options.context.digits)};
  };
  auto point = judged(evidence.witness ? evidence.witness : evidence.undefined);
  if (!point && !proved) point = judged(evidence.unsettled);
  if (point && point->judgement.verdict == Verdict::refuted) {
    result.verdict = Seal::refuted();
    result.witness = result.worst = point;
    return result;
  }
  result.worst = judged(evidence.worst);
  if (point && point->judgement.verdict != Verdict::certified) {
    result.obstacle = point;
  } else if (evidence.hypotheses_met) {
    result.verdict = proved ? Seal::certified() : Verdict::consistent;
  } else if (proved) {
    result.verdict = Verdict::inapplicable;
  }
  return result;
}

std::vector<LinkResult> check(const Claim& claim, const CheckOptions& options) {
  std::vector<LinkResult> results;
  const auto links = static_cast<Count>(claim.link_count());
  Count left = options.budget;
  for (Count link = 0; link < links; ++link) {
    // What a link leaves unspent goes to those after it.
    const Count share =
        std::max({left / (links - link), options.budget / links, std::min<Count>(options.budget, 1)});
    results.push_back(check_link(claim, link, {share, options.context}));
    left -= results.back().evaluations;
  }
  return results;
}

LinkResult check_link_at(const Claim& claim, std::size_t link, const Witness& witness, int digits) {
  const JudgedPoint point{witness, judge(claim, link, witness, digits)};
  LinkResult result = blank_result(claim, link);
  result.verdict = point.judgement.verdict;
  if (result.verdict == Verdict::refuted) result.witness = point;
  (result.verdict == Verdict::refuted || result.verdict == Verdict::certified ? result.worst
                                                                              : result.obstacle) = point;
  return result;
}

Verdict overall_verdict(std::span<const LinkResult> links) {
  std::vector<Verdict> verdicts;
  for (const LinkResult& link : links) verdicts.push_back(link.verdict);
  return all_together(verdicts);
}

}  // namespace driftcheck
