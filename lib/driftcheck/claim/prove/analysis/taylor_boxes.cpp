#include "driftcheck/claim/prove/analysis/taylor_boxes.hpp"

#include <algorithm>

#include "driftcheck/claim/evaluate/exact.hpp"
#include "driftcheck/claim/prove/analysis/samples.hpp"
#include "driftcheck/claim/symbolic/taylor.hpp"

namespace driftcheck::claims::analysis {
namespace {

/// By the number of variables.
constexpr std::array orders{1, 8, 4, 3, 2};
constexpr int most_halvings = 28;  ///< of one side
constexpr Count work_per_product = 150;
constexpr Count work_per_interval_node = 1500;

using Ranges = std::map<std::string, Range>;

class TaylorProver {
 public:
  TaylorProver(const Sequent& goal, const Variables& names, Budget& budget)
      : order_(orders[names.size()]), budget_(budget), aims_{goal.target} {
    for (const Fact& fact : goal.facts) {
      const bool is_range = !ranges_of({{fact}}).empty();
      if (!is_range && std::ranges::includes(names, variables_of(fact.expr))) aims_.push_back(fact.negated());
    }
  }

  /// Whether the target or the negation of a fact is strictly true at a point, which a model then may show.
  bool has_margin(const Sample& point) {
    return std::ranges::any_of(aims_, [&](const Fact& aim) { return has_margin(aim, point); });
  }

  bool prove(const Ranges& box, std::size_t depth) {
    Sample centre;
    for (const auto& [name, range] : box) centre[name] = Rational((*range.lo + *range.hi) / 2);
    bool has_hope = false;
    for (const Fact& aim : aims_) {
      if (!has_margin(aim, centre)) continue;
      has_hope = true;
      const auto step = closing_step(aim, box);
      if (!step) continue;
      append(proof,
             &aim == aims_.data() ? Proof{*step} : Proof{steps::Have{aim}, *step, contradiction_in(aim)});
      return true;
    }
    if (!has_hope || depth >= most_halvings * box.size()) return false;
    const auto& [name, range] = *std::next(box.begin(), static_cast<std::ptrdiff_t>(depth % box.size()));
    const Rational eighth = (*range.hi - *range.lo) / 8;
    const Rational at = simplest_between(*range.lo + 3 * eighth, *range.hi - 3 * eighth);
    Ranges upper = box;
    Ranges lower = box;
    upper[name].lo = at;
    lower[name].hi = at;
    proof.emplace_back(steps::Cases{{Expr::variable(name) - at}});
    return prove(upper, depth + 1) && prove(lower, depth + 1);
  }

  Proof proof;

 private:
  bool has_margin(const Fact& aim, const Sample& point) {
    return (sign_of(value_at(aim.expr, point, budget_)) & aim.signs & Signs::nonzero) != Signs::none;
  }

  std::optional<ProofStep> closing_step(const Fact& aim, const Ranges& box) {
    budget_.spend(work_per_product * taylor_work(aim.expr, box.size(), order_) +
                  work_per_interval_node * aim.expr.size());
    if (within(signs_by_taylor(aim.expr, box, order_), aim.signs)) return steps::Taylor{order_};
    std::map<std::string, Interval> intervals;
    for (const auto& [name, range] : box) intervals[name] = {Quantity(*range.lo), Quantity(*range.hi)};
    const Interval values = enclose(aim.expr, intervals);
    const bool is_shown = (certainly(is_positive(values.lo)) && within(Signs::positive, aim.signs)) ||
                          (certainly(is_negative(values.hi)) && within(Signs::negative, aim.signs));
    return is_shown ? std::optional<ProofStep>(steps::Intervals{}) : std::nullopt;
  }

  int order_;
  Budget& budget_;
  std::vector<Fact> aims_;  ///< the target first
};

}  // namespace

ProofStep contradiction_in(const Fact& fact) { return steps::Identity{0, fact.expr + -fact.expr}; }

std::optional<Proof> prove_by_taylor(const Sequent& goal, Budget& budget) {
  const WorkingPrecision precision(exact_bits);
  const Variables names = variables_of(goal.target.expr);
  if (names.empty() || names.size() >= orders.size()) return {};
  Ranges ranges = ranges_of(goal);
  Ranges box;
  std::vector<Sample> corners(1);
  for (const std::string& name : names) {
    const Range& range = box[name] = ranges[name];
    if (!range.lo || !range.hi || *range.lo > *range.hi) return {};
    for (std::size_t i = corners.size(); i-- > 0;) {
      corners[i][name] = *range.lo;
      corners.emplace_back(Sample(corners[i]))[name] = *range.hi;
    }
  }
  TaylorProver prover(goal, names, budget);
  if (!std::ranges::all_of(corners, [&](const Sample& corner) { return prover.has_margin(corner); }))
    return {};
  return prover.prove(box, 0) ? std::optional(std::move(prover.proof)) : std::nullopt;
}

}  // namespace driftcheck::claims::analysis
