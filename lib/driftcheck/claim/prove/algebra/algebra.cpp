#include "driftcheck/claim/prove/algebra/algebra.hpp"

#include <algorithm>

#include "driftcheck/claim/evaluate/exact.hpp"
#include "driftcheck/claim/prove/algebra/cases.hpp"
#include "driftcheck/claim/prove/algebra/solve.hpp"
#include "driftcheck/claim/prove/algebra/tangents.hpp"
#include "driftcheck/claim/symbolic/ring.hpp"

// From a sequent to a problem about polynomials.
namespace driftcheck::claims {
namespace {

constexpr Count refutation_work = 1'500'000;
constexpr Count work_per_denominator_term = 4000;
/// Of the fractions that bound a constant such as log 2.
constexpr std::array<int, max_effort + 1> constant_digits{4, 8, 14, 14};

bool is_piecewise(const Expr& expr) {
  return expr.is(Op::abs) || expr.is(Op::min) || expr.is(Op::max) || expr.is(Op::positive);
}

bool has_node(const Expr& expr, const std::function<bool(const Expr&)>& test) {
  return test(expr) ||
         std::ranges::any_of(expr.operands(), [&](const Expr& part) { return has_node(part, test); });
}

bool is_variable(const Expr& expr) { return expr.kind() == ExprKind::variable; }

/// Adds to a sequent what its atoms mean, and then clears its denominators.
class Translator {
 public:
  Translator(Sequent goal, int effort, Budget& budget)
      : goal_(std::move(goal)), effort_(effort), budget_(budget), ring_(goal_.facts) {}

  std::optional<Proof> run() {
    const bool is_evident = ring_.is_evident(goal_.target);
    spent();
    if (is_evident) return Proof{steps::Evident{}};
    for (int atom = 0; atom < ring_.atom_count(); ++atom) explain(Expr(ring_.atom(atom)));
    sharpen_whole_facts();
    if (goal_.is_whole(goal_.target.expr) && !within(goal_.target.signs, Signs::nonzero) &&
        goal_.target.signs != Signs::zero) {
      // A whole number that is above −1 is not negative.
      const Expr gap = goal_.target.signs == Signs::nonnegative ? goal_.target.expr : -goal_.target.expr;
      steps_.emplace_back(steps::Whole{gap + 1});
      const auto proof = finish({gap + 1, Signs::positive}, true);
      if (!proof) return {};
      append(steps_, *proof);
      steps_.emplace_back(steps::Evident{});
      return steps_;
    }
    const auto proof = finish(goal_.target, false);
    if (proof) append(steps_, *proof);
    return proof ? std::optional(steps_) : std::nullopt;
  }

 private:
  void spent() {
    const Count work = ring_.work() - charged_;
    charged_ = ring_.work();
    budget_.spend(work);
  }

  Fraction read(const Expr& expr) {
    Fraction form = ring_.read(expr).form;
    spent();
    return form;
  }

  void learn(const Fact& fact) {
    goal_ = goal_.with(fact);
    ring_.assume(fact);
  }

  void explain(const Expr& atom) {
    const bool is_root = atom.is(Op::power) && atom.b().constant() != nullptr;
    if (!has_node(atom, is_variable) && (!is_root || atom.a().constant() == nullptr)) bound_constant(atom);
    if (atom.is(Op::power) && !is_root) return;
    const Definition definition = definition_of(atom);
    if (definition.facts.empty() || std::ranges::find(goal_.facts, definition.facts[0]) != goal_.facts.end())
      return;
    Proof proof{steps::Define{atom}};
    for (const Fact& condition : definition.conditions) {
      std::optional<Proof> part;
      if (ring_.is_evident(condition)) part = {steps::Evident{}};
      if (!part)
        part = budget_.within(budget_.left() / 4, [&](Budget& share) {
          Translator inner(goal_.aiming_at(condition), std::min(effort_, 1), share);
          return inner.finish(condition, false);
        });
      if (!part) return;
      append(proof, *part);
    }
    append(steps_, proof);
    for (const Fact& fact : definition.facts) learn(fact);
  }

  void bound_constant(const Expr& atom) {
    const WorkingPrecision precision(exact_bits);
    const Interval value = enclose(atom, {});
    const auto lo = outer_fraction(value.lo, Rounding::down);
    const auto hi = outer_fraction(value.hi, Rounding::up);
    if (!lo || !hi) return;
    const Rational margin = (abs(*lo) + abs(*hi)) / power(Rational(10), constant_digits[effort_]);
    for (const Fact& fact : {Fact{atom - simplest_between(*lo - margin, *lo - margin / 1000)},
                             Fact{simplest_between(*hi + margin / 1000, *hi + margin) - atom}}) {
      if (ring_.is_evident(fact) || !premises(steps::Intervals{}, {{}, fact})) continue;
      append(steps_, {steps::Have{fact}, steps::Intervals{}});
      learn(fact);
    }
  }

  /// A whole number above 0 is at least 1.
  void sharpen_whole_facts() {
    for (const Fact& fact : std::vector(goal_.facts)) {
      if ((fact.signs != Signs::positive && fact.signs != Signs::negative) || !goal_.is_whole(fact.expr))
        continue;
      const Expr above = fact.signs == Signs::positive ? fact.expr : -fact.expr;
      if (ring_.is_evident({above - 1})) continue;
      append(steps_, {steps::Whole{above}, steps::Evident{}});
      learn({above - 1});
    }
  }

  /// A positive multiple of a denominator, and the polynomial by which it is one.
  static std::optional<std::pair<Known, Polynomial>> cleared(const Polynomial& bottom, Derivation& derivation,
                                                             int effort, Budget& budget) {
    std::pair<Known, Polynomial> result{{}, Rational(1)};
    if (bottom.is_constant()) return result;
    budget.spend(work_per_denominator_term * (10 + bottom.length()));
    for (const auto& [base, exponent] : factored(bottom).powers) {
      const auto known = derivation.have_nonzero(base, effort);
      if (!known) return {};
      result.first = result.first * known->to_the(known->is_strict() ? exponent : exponent + exponent % 2);
    }
    result.second = divided(result.first.value, std::array{bottom}).quotients[0];
    return result;
  }

  void add_fact(const Fact& fact, const Fraction& form, Derivation& derivation) {
    if (fact.signs == Signs::any || form.constant()) return;
    const bool flips = within(fact.signs, Signs::nonpositive) && fact.signs != Signs::zero;
    const Signs signs = flips ? -fact.signs : fact.signs;
    const Polynomial top = flips ? -form.top : form.top;
    if (form.bottom.is_constant()) {
      derivation.problem.facts.push_back(derivation.problem.stated(top, signs));
    } else if (const auto by = cleared(form.bottom, derivation, 0, budget_)) {
      derivation.problem.facts.push_back(
          {top * by->second, by->first.expr * (flips ? -fact.expr : fact.expr), signs});
    }
  }

  /// With `as_lemma`, it ends in a contradiction between `target` and a fact.
  std::optional<Proof> finish(const Fact& target, bool as_lemma) {
    const Fraction form = read(target.expr);
    std::vector<std::pair<Fact, Fraction>> facts;
    for (const Fact& fact : goal_.facts) {
      try {
        const Ring::Value value = ring_.read(fact.expr);
        facts.emplace_back(Fact{fact.expr, value.signs & fact.signs}, value.form);
      } catch (const PastLimit&) {
        continue;  // as the kernel does
      }
    }
    std::ranges::stable_sort(facts, {}, [](const auto& one) {
      return one.second.bottom.is_constant() ? 0 : one.first.expr.nesting();
    });
    Atoms atoms;
    for (int atom = 0; atom < ring_.atom_count(); ++atom) {
      atoms.exprs.push_back(ring_.atom(atom));
      atoms.whole.push_back(goal_.is_whole(ring_.atom(atom)));
    }
    Derivation derivation({&atoms}, effort_, budget_);
    for (const Expr& atom : atoms.exprs) {
      const Ring::Value value = ring_.read(atom);
      if (!is_variable(atom) && value.form.bottom.is_constant())
        add_fact({atom, value.signs}, value.form, derivation);
    }
    spent();
    for (const auto& [fact, its_form] : facts) add_fact(fact, its_form, derivation);
    const auto by = cleared(form.bottom, derivation, std::min(effort_, 1), budget_);
    if (!by) return {};
    auto proof = prove_signs(target, form.top * by->second, by->first.expr, derivation);
    if (proof && as_lemma) {
      proof->insert(proof->begin(), steps::Have{target});
      proof->emplace_back(steps::Evident{});
    }
    return proof;
  }

  /// Here multiplier·target = top.
  std::optional<Proof> prove_signs(const Fact& target, const Polynomial& top, const Expr& multiplier,
                                   Derivation& derivation) {
    const auto towards = [&](Signs signs) {
      const int side = within(signs, Signs::nonnegative) ? 1 : -1;
      const Problem& start = derivation.problem;
      return solve({start.atoms, start.facts, top * Rational(side), within(signs, Signs::nonzero),
                    target.expr, side == 1 ? multiplier : -multiplier},
                   effort_, budget_);
    };
    if (target.signs != Signs::zero && target.signs != Signs::nonzero)
      return derivation.then(towards(target.signs));
    if (target.signs == Signs::zero) {
      if (auto proof = by_equalities(top, multiplier, derivation)) return proof;
      for (const Signs side : {Signs::nonnegative, Signs::nonpositive}) {
        const auto proof = towards(side);
        if (!proof) return {};
        derivation.steps.emplace_back(steps::Have{{target.expr, side}});
        append(derivation.steps, *proof);
      }
      return derivation.then(Proof{steps::Evident{}});
    }
    budget_.spend(work_per_denominator_term * (10 + top.length()));
    Known product;
    for (const auto& [base, exponent] : factored(top).powers) {
      const auto known = derivation.have_nonzero(base, effort_);
      if (!known) return {};
      product = product * known->to_the(exponent);
    }
    if (top.is_zero()) return {};
    return derivation.then(
        Proof{steps::Identity{multiplier, top.coefficient() / product.value.coefficient() * product.expr}});
  }

  static std::optional<Proof> by_equalities(const Polynomial& top, const Expr& multiplier,
                                            const Derivation& derivation) {
    const std::vector<Known> equalities = derivation.problem.equalities();
    std::vector<Polynomial> divisors(equalities.size());
    std::ranges::transform(equalities, divisors.begin(), &Known::value);
    const auto [quotients, remainder] = divided(top, divisors);
    if (!remainder.is_zero()) return {};
    Expr sum;
    for (std::size_t i = 0; i < equalities.size(); ++i)
      sum = sum + derivation.problem.expr_of(quotients[i]) * equalities[i].expr;
    return derivation.then(Proof{steps::Identity{multiplier, sum}});
  }

  Sequent goal_;
  int effort_;
  Budget& budget_;
  Ring ring_;
  Count charged_ = 0;
  Proof steps_;
};

std::optional<Proof> by_polynomials(const Sequent& goal, int effort, Budget& budget, Count allowance) {
  const auto translated = [&](const Sequent& sequent, Count share) {
    return budget.within(share, [&](Budget& part) { return Translator(sequent, effort, part).run(); });
  };
  // Facts about roots that the target lacks, such as bounds on norms, are seldom needed and make much work.
  Sequent plain = goal;
  std::erase_if(plain.facts, [&](const Fact& fact) {
    return has_node(fact.expr, [&](const Expr& node) {
      const bool is_root =
          node.is(Op::power) && node.b().constant() != nullptr && !is_whole(*node.b().constant());
      return is_root && !has_node(goal.target.expr, [&](const Expr& other) { return other == node; });
    });
  });
  if (plain.facts.size() == goal.facts.size()) return translated(goal, allowance);
  const auto proof = translated(plain, allowance / 2);
  return proof ? proof : translated(goal, allowance / 2);
}

}  // namespace

std::optional<Proof> prove_by_algebra(const Sequent& goal, int effort, Budget& budget) {
  const LeafProver by_leaf = [&](const Sequent& leaf, Budget& share) {
    return by_polynomials(leaf, effort, share, share.left());
  };
  if (auto proof =
          budget.within(budget.left() / 3, [&](Budget& share) { return by_tangents(goal, share, by_leaf); }))
    return proof;
  const auto has_cases = [](const Fact& fact) { return has_node(fact.expr, is_piecewise); };
  if (!has_cases(goal.target) && std::ranges::none_of(goal.facts, has_cases))
    return by_polynomials(goal, effort, budget, budget.left());
  // The bounds that abs, min and max give may spare a great many cases.
  if (auto proof = by_polynomials(goal, std::max(effort - 1, 0), budget, budget.left() / 4)) return proof;
  return budget.within(budget.left(), [&](Budget& all) { return by_cases(goal, all, by_leaf); });
}

std::optional<Proof> refute_quickly(const Sequent& goal, Budget& budget) {
  Sequent others = goal.aiming_at(goal.facts.back().negated());
  others.facts.pop_back();
  auto proof = by_polynomials(others, 0, budget, std::min(refutation_work, budget.left() / 4));
  if (!proof || std::holds_alternative<steps::Evident>(proof->front())) return proof;
  proof->insert(proof->begin(), steps::Have{others.target});
  proof->emplace_back(steps::Evident{});
  return proof;
}

}  // namespace driftcheck::claims
