#pragma once

#include <variant>

#include "driftcheck/base/progress.hpp"
#include "driftcheck/claim/kernel/point.hpp"
#include "driftcheck/claim/symbolic/calculus.hpp"
#include "driftcheck/claim/symbolic/obligations.hpp"
#include "driftcheck/claim/symbolic/taylor.hpp"
#include "driftcheck/claim/words/steps.hpp"

namespace driftcheck::claims {

/// Each step meets one goal, "the link is defined and true wherever the hypotheses hold in this region", and
/// leaves some premises as new goals. The first region is everything.
namespace steps {

/// A premise for each value of the next size, smallest first.
struct EachSize {};
/// Once all sizes have values: one premise, a box around the domains; or none, if they are empty.
struct Enclose {};
/// Two premises: the box up to `at` along one input, and the rest of it.
struct Split {
  std::size_t input = 0;
  Rational at;
};
/// Intervals show that a hypothesis fails throughout the box.
struct Outside {
  std::int64_t bits = quick_bits;
};
/// Intervals show that the link holds throughout the box.
struct Bound {
  std::int64_t bits = quick_bits;
  bool by_slopes = false;
};
/// The box has few points, and each is judged.
struct Points {};

}  // namespace steps

using ProofStep =
    std::variant<steps::EachSize, steps::Enclose, steps::Split, steps::Outside, steps::Bound, steps::Points,
                 steps::Symbolic, steps::Have, steps::Cases, steps::Whole, steps::Define, steps::Rewrite,
                 steps::Simplify, steps::Evident, steps::Identity, steps::Intervals, steps::Monotone,
                 steps::Tail, steps::Unfold, steps::Law, steps::Taylor, words::Step>;

/// A tree in prefix order: each step is followed by the proofs of its premises.
using Proof = std::vector<ProofStep>;

inline constexpr std::size_t max_points_in_a_step = 64;

struct ProofCheck {
  /// `certified`; `inapplicable` if the proof shows that no point meets the hypotheses; or else `undecided`.
  Verdict verdict;
  std::string fault;  ///< why it is `undecided`
};

/// Checks each step once, with no search. `example` must meet the hypotheses.
ProofCheck check_proof(const Link& link, const Proof& proof, const std::optional<Witness>& example,
                       const Progress& progress = {});

}  // namespace driftcheck::claims
