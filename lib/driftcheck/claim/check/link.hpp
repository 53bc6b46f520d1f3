#pragma once

#include "driftcheck/claim/prove/words/words.hpp"
#include "driftcheck/parallel/execution.hpp"

namespace driftcheck {

inline constexpr Count default_claim_budget = 10'000'000;
inline constexpr Count max_claim_budget = 1'000'000'000'000;

struct Effort {
  /// In evaluations. One of a large instance, or in exact arithmetic, counts as several.
  Count budget = default_claim_budget;
  /// Without a search for a counterexample, a false claim reaches the provers.
  bool search = true;
  /// What the links after this one have left, on which a proof may draw.
  Count reserve = 0;
  /// For the verdict on a simulated link. Without it, as many as the budget pays for.
  std::optional<Count> runs;
};

/// Searches for a witness against one link, and tries to prove it. The result depends on the seed, but not on
/// the threads.
LinkResult check_link(const Claim& claim, std::size_t index, const Effort& effort = {},
                      const Context& context = {}, const claims::ProvedLinks& proved = {});

/// The result of one link at a given point, with no search.
LinkResult check_link_at(const Claim& claim, std::size_t index, const Witness& witness,
                         int digits = default_digits);

/// Refuted if any link is; otherwise the weakest verdict among them.
Verdict overall_verdict(std::span<const LinkResult> links);

/// Throws InputError if the link is past a limit with each size at its largest, or its least if it has no
/// end.
void check_limits(const Link& link);

}  // namespace driftcheck
