#pragma once

#include <span>

#include "driftcheck/claim/evaluate/evaluator.hpp"
#include "driftcheck/claim/evaluate/instance.hpp"

namespace driftcheck::claims {

/// What is proved about a link at one point.
enum class Outcome {
  outside,        ///< a hypothesis fails or is undefined
  maybe_outside,  ///< a hypothesis could not be settled
  undefined,      ///< here and below, every hypothesis is proved
  maybe_undefined,
  too_close,  ///< the sides could be neither separated nor proved equal
  holds,
  fails,
};

struct Judgement {
  Outcome outcome = Outcome::maybe_outside;
  /// The smaller and the larger side of each goal that was reached. If the link fails, it is by the last.
  std::vector<std::pair<Quantity, Quantity>> sides;
  std::optional<Condition> hypothesis;  ///< the one at fault
  Offset place = 0;                     ///< of what is, or may be, undefined
  std::string failure;                  ///< and what that is
  bool is_coarse = false;               ///< a tree was too large, so more precision would not help
  Count cost = 0;                       ///< in operations on doubles

  [[nodiscard]] bool meets_hypotheses() const {
    return outcome != Outcome::outside && outcome != Outcome::maybe_outside;
  }
  [[nodiscard]] bool is_settled() const {
    return outcome != Outcome::maybe_outside && outcome != Outcome::maybe_undefined &&
           outcome != Outcome::too_close;
  }
};

/// The precisions to try in turn.
struct Precisions {
  std::int64_t first = quick_bits;
  std::int64_t last = 16 * exact_bits;
};

/// Whether `gap`, the larger side less the smaller, satisfies the relation.
Truth satisfies(Relation relation, const Quantity& gap);

/// The work of one operation on quantities, in operations on doubles.
Count cost_at(std::int64_t bits);

/// Judges the point whose inputs are set in `values`, and whose steps before the link have been run.
Judgement judge_values(const Instance& instance, Evaluator<Quantity>& values);

/// Proves the hypotheses and decides the link at a point. Every refutation comes from here.
Judgement judge(const Instance& instance, std::span<const Rational> entries, Precisions precisions = {});

}  // namespace driftcheck::claims
