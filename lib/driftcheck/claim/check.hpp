#pragma once

#include <optional>
#include <span>
#include <vector>

#include "driftcheck/claim/claim.hpp"
#include "driftcheck/finding/finding.hpp"
#include "driftcheck/parallel/execution.hpp"

namespace driftcheck {

inline constexpr Count default_claim_budget = 10'000'000;
inline constexpr Count max_claim_budget = 1'000'000'000'000;

struct CheckOptions {
  /// Evaluations for the whole file. One of a large instance, or in exact arithmetic, counts as several.
  Count budget = default_claim_budget;
  Context context;
};

/// A point, and what is proved there.
struct JudgedPoint {
  Witness values;
  PointJudgement judgement;
};

struct LinkResult {
  std::string text;
  int line = 0;
  Verdict verdict = Verdict::undecided;
  std::optional<JudgedPoint> witness;   ///< if refuted
  std::optional<JudgedPoint> obstacle;  ///< if undecided: a point where it is undefined or out of reach
  std::optional<JudgedPoint> worst;     ///< the highest ratio found; if refuted, the witness
  Count evaluations = 0;
};

/// Searches for a witness against each link, and tries to prove it. The results are in file order, and
/// depend on the seed but not on the threads.
std::vector<LinkResult> check(const Claim& claim, const CheckOptions& options = {});
/// The same for one link, which gets the whole budget.
LinkResult check_link(const Claim& claim, std::size_t link, const CheckOptions& options = {});
/// The result of one link at a stored point, with no search. `certified` then speaks of that point alone.
LinkResult check_link_at(const Claim& claim, std::size_t link, const Witness& witness,
                         int digits = default_digits);

/// Refuted if any link is; otherwise the weakest verdict among them.
Verdict overall_verdict(std::span<const LinkResult> links);

/// The verdicts, with the table `links` and each witness as text and LaTeX. It has failed if one is refuted.
Finding to_finding(const Claim& claim, std::span<const LinkResult> links);

}  // namespace driftcheck
