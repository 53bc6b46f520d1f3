#include "driftcheck/claim/prove/algebra/cases.hpp"

#include "driftcheck/claim/prove/algebra/algebra.hpp"

namespace driftcheck::claims {
namespace {

constexpr Count work_per_simplified_node = 6000;
constexpr int max_case_depth = 40;

/// The comparison that decides an innermost abs, min, max or condition.
std::optional<Fact> deciding_fact(const Expr& expr) {
  for (const Expr& operand : expr.operands()) {
    if (auto inner = deciding_fact(operand)) return inner;
  }
  if (expr.is(Op::min) || expr.is(Op::max)) return Fact{expr.a() - expr.b()};
  if (expr.is(Op::abs)) return Fact{expr.a()};
  return expr.is(Op::positive) ? std::optional(Fact{expr.a(), Signs::positive}) : std::nullopt;
}

std::optional<Fact> deciding_fact(const std::vector<Fact>& facts) {
  for (const Fact& fact : facts) {
    if (auto found = deciding_fact(fact.expr)) return found;
  }
  return {};
}

/// Where the cases have made the target a false constant, some fact must contradict the others.
std::optional<Proof> close_case(const Sequent& goal, Budget& budget, const LeafProver& leaf) {
  if (auto proof = leaf(goal, budget); proof || goal.target.expr.constant() == nullptr) return proof;
  for (Count left = std::ssize(goal.facts); left > 0; --left) {
    Sequent others = goal.aiming_at(goal.facts[left - 1].negated());
    others.facts.erase(others.facts.begin() + left - 1);
    auto proof = budget.within(budget.left() / left, [&](Budget& part) { return leaf(others, part); });
    if (!proof) continue;
    proof->insert(proof->begin(), steps::Have{others.target});
    proof->emplace_back(steps::Evident{});
    return proof;
  }
  return {};
}

std::optional<Proof> split_cases(Sequent goal, Budget& budget, const LeafProver& leaf, int depth) {
  if (!deciding_fact(goal.target.expr) && !deciding_fact(goal.facts)) return close_case(goal, budget, leaf);
  Count size = goal.target.expr.size();
  for (const Fact& fact : goal.facts) size += fact.expr.size();
  budget.spend(2 * work_per_simplified_node * size);
  if (premises(steps::Evident{}, goal)) return Proof{steps::Evident{}};

  Proof proof;
  Sequent simpler = premises(steps::Simplify{}, goal).value().front();
  if (simpler.target != goal.target || simpler.facts != goal.facts) proof.emplace_back(steps::Simplify{});
  goal = std::move(simpler);
  auto decider = deciding_fact(goal.target.expr);
  if (!decider) {
    decider = deciding_fact(goal.facts);
    const auto rest = budget.within(budget.left() / (decider ? 2 : 1),
                                    [&](Budget& part) { return close_case(goal, part, leaf); });
    if (rest) append(proof, *rest);
    if (rest) return proof;
  }
  if (!decider || depth == max_case_depth) return {};

  proof.emplace_back(steps::Cases{*decider});
  for (const Fact& side : {*decider, decider->negated()}) {
    const Sequent there = goal.with(side);
    auto part = refute_quickly(there, budget);
    if (!part) part = split_cases(there, budget, leaf, depth + 1);
    if (!part) return {};
    append(proof, *part);
  }
  return proof;
}

}  // namespace

std::optional<Proof> by_cases(const Sequent& goal, Budget& budget, const LeafProver& leaf) {
  return split_cases(goal, budget, leaf, 0);
}

}  // namespace driftcheck::claims
