#include "driftcheck/claim/prove/words/closing.hpp"
#include "driftcheck/claim/prove/words/tactics.hpp"

// The tactics that take a target apart, by its logic or by cases.
namespace driftcheck::claims::words {

Tactics::Result Tactics::by(const Step& step, Level level) {
  Goal goal = scope_.goal();
  goal.target = target_;
  Script script{step};
  for (const Goal& premise : premises(step, goal)) {
    std::optional<Scope> inner;
    // What a premise gains from the one before it is seldom worth a new scope.
    const bool gains =
        premise.facts.size() > goal.facts.size() && (target_->kind != Kind::zero || step.rule != Rule::fix);
    const Result part = prove(gains ? inner.emplace(premise, scope_) : scope_, premise.target, level);
    if (!part) return {};
    script = std::move(script) + *part;
  }
  return script;
}

Tactics::Result Tactics::after(const Step& step, Level for_conditions, Level for_the_rest) {
  const Inference inference = inference_of(step, scope_.goal());
  Script script{step};
  if (scope_.samples().seem_to_break(inference.condition, *scope_.workshop().budget)) return {};
  for (const Atom& part : parts_of(inference.condition)) {
    const Result proof = is_evident(part) ? Script{} : prove(scope_, part, for_conditions);
    if (!proof) return {};
    script = std::move(script) + *proof;
  }
  Scope inner(scope_.goal().with(inference.conclusion), scope_);
  const Result rest = prove(inner, target_, for_the_rest);
  return rest ? Result(script + *rest) : rest;
}

/// The order of two matrices, as that of their quadratic forms. Those of the facts come along.
Tactics::Result Tactics::by_a_vector(const std::string& name) {
  const Poly v = Atom(Node{.name = name, .dims = {gap().dims().rows}});
  const Atom form = at_most(0, v.transposed() * gap() * v);
  Scope inner(scope_.goal(), scope_);
  for (const Known& known : scope_.facts()) {
    if (!is_comparison(known.fact->kind) || known.fact[0].dims() != gap().dims()) continue;
    const Poly& matrix = known.fact[0];
    if (known.fact->kind != Kind::zero) {
      inner.learn(inner.infer({Rule::instance, {known.fact, v}}, {known}));
    } else if (matrix == matrix.transposed()) {
      inner.learn(sum_of_equations({{v * v.transposed(), known}}));
    }
  }
  const Result proof = is_evident(form) ? Script{} : prove(inner, form, level_);
  return proof ? Result(Script{{Rule::fix, {}, name}} + *proof) : proof;
}

Tactics::Result Tactics::by_structure() {
  const Kind kind = target_->kind;
  if (kind == Kind::fails) {
    const Atom opposite = negation(target_);
    for (const Atom& det : closed_atoms(target_, Kind::determinant)) scope_.see(det);
    if (opposite->kind == Kind::zero) return close(scope_, target_, level_.columns, Opening::everything);
    return by({Rule::suppose}, level_);
  }
  if (is_comparison(kind) && !gap().dims().is_scalar()) scope_.prepare(target_);
  if (Result script = scope_.recall(target_)) return script;
  const std::string name = scope_.workshop().new_name(kind == Kind::for_all ? 't' : 'v');
  if (kind == Kind::at_least) return by_a_vector(name);
  if (Result script = by({Rule::fix, {}, name}, level_)) return script;
  return kind == Kind::for_all && level_.may_induct && level_.tactics > 0 ? by_induction() : std::nullopt;
}

Tactics::Result Tactics::by_cases() {
  const auto is_open = [&](const Atom& condition) {
    return !scope_.show(condition) && !scope_.show(negation(condition));
  };
  const auto weakly_open = [&](const Poly& a, const Poly& b) {
    return !scope_.show(at_most(a, b)) && !scope_.show(at_most(b, a));
  };
  for (const Atom& atom : closed_atoms(gap())) {
    std::optional<Atom> condition;
    if ((atom->kind == Kind::min || atom->kind == Kind::max) && weakly_open(atom[0], atom[1]))
      condition = at_most(atom[0], atom[1]);
    if (atom->kind == Kind::square && !atom[0].dims().rows) {
      const Poly& inside = atom[0] == 1 ? atom[1] : atom[0];
      if (weakly_open(0, inside)) condition = at_most(0, inside);
    }
    if (atom->kind >= Kind::for_all && is_open(atom)) condition = atom;
    if (condition) return by({Rule::cases, {*condition}}, lower());
  }
  // A range that may run backwards can be neither cut nor counted.
  for (const Atom& sum : closed_atoms(gap(), Kind::sum)) {
    const Atom has_terms = at_most(sum[1], sum[2]);
    if (!scope_.show(at_most(sum[1] - 1, sum[2])) && is_open(has_terms))
      return by({Rule::cases, {has_terms}}, lower());
  }
  // Asking may add to the facts.
  for (const auto& [fact, steps] : Knowns(scope_.facts().begin(), scope_.facts().end())) {
    if (fact->kind != Kind::implies || !is_comparison(as_proposition(fact[0])->kind)) continue;
    if (is_open(as_proposition(fact[0]))) return by({Rule::cases, {fact[0]}}, lower());
  }
  return {};
}

}  // namespace driftcheck::claims::words
