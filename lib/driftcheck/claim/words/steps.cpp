#include "driftcheck/claim/words/steps.hpp"

#include <algorithm>
#include <array>

#include "driftcheck/base/files.hpp"

namespace driftcheck::claims::words {
namespace {

constexpr std::size_t max_facts = 2000;
constexpr std::array textbook_files{
#include "embedded/textbook.inc"
};

const Poly& formula(const Step& step, std::size_t place) {
  require(place < step.formulas.size(), "a formula is missing");
  return step.formulas[place];
}

const Atom& atom_in(const Poly& poly) {
  require(poly.atom() != nullptr, "an atom is needed");
  return *poly.atom();
}

/// Whatever was known of an earlier variable of that name is forgotten.
Poly fresh(Node variable, Goal& goal) {
  const Atom atom(std::move(variable));
  require(atom->counters == fixed_variables && !mentions(goal.target, atom), "a variable is not new");
  std::erase_if(goal.facts, [&](const Atom& fact) { return mentions(fact, atom); });
  return atom;
}

std::vector<Goal> fix(const Step& step, Goal goal) {
  const Atom target = goal.target;
  if (target->kind == Kind::implies)
    return goal.with(as_proposition(target[0])).aiming_at(as_proposition(target[1]));
  if (target->kind == Kind::for_all) {
    const Poly k = fresh({.name = step.name, .signs = target[1].signs(), .whole = true}, goal);
    Goal inner = goal.with(between(target[1], k, target[2]));
    if (step.rule == Rule::induct)
      inner = inner.with(for_all(target[1], k - 1, [&](const Poly& j) { return body_at(target, j); }));
    return inner.aiming_at(as_proposition(body_at(target, k)));
  }
  require(is_comparison(target->kind), "there is nothing to fix");
  const auto& [rows, columns] = target[0].dims();
  if (!rows && !columns)
    return goal.aiming_at(target->kind == Kind::zero ? between(0, target[0], 0) : target);
  const auto vector = [&](const std::string& name, const Dim& dim) {
    return fresh({.name = name, .dims = {dim}}, goal);
  };
  const Poly u = vector(step.name, rows);
  // uᵀMv ≥ 0 for all u and v only if M = 0.
  if (target->kind == Kind::zero)
    return goal.aiming_at(
        at_most(0, u.transposed() * target[0] * (columns ? vector(step.name + "_", columns) : 1)));
  const Goal inner = target->kind == Kind::above ? goal.with(less(0, u.transposed() * u)) : goal;
  return inner.aiming_at(proposition(target->kind, {u.transposed() * target[0] * u}));
}

/// The facts, times their weights, sum to something that cannot have the sign which they give it.
bool is_absurd(const Step& step, const Goal& goal) {
  Poly sum;
  Signs signs = Signs::zero;
  for (std::size_t i = 0; i < step.formulas.size(); i += 2) {
    const Poly& weight = formula(step, i);
    const Atom fact = as_proposition(formula(step, i + 1));
    require(is_comparison(fact->kind) && goal.has(fact), "a known comparison is needed");
    sum += fact->kind == Kind::zero ? trace(weight * fact[0]) : weight * fact[0];
    if (fact->kind != Kind::zero) {
      require(weight.dims().is_scalar(), "a weight must be a scalar");
      signs = signs + weight.signs() * (fact->kind == Kind::above ? Signs::positive : Signs::nonnegative);
    }
  }
  return (signs & sum.signs()) == Signs::none;
}

Inference instance_of(const Atom& fact, const Step& step) {
  if (fact->kind == Kind::implies) return {all_of({fact, fact[0]}), as_proposition(fact[1])};
  const Poly& value = formula(step, 1);
  if (fact->kind == Kind::for_all)
    return {all_of({fact, between(fact[1], value, fact[2])}), as_proposition(body_at(fact, value))};
  if (fact->kind == Kind::zero) return {fact, proposition(Kind::zero, {value * fact[0]})};
  require(is_comparison(fact->kind), "this fact has no instances");
  const Poly form = value.transposed() * fact[0] * value;
  return {fact, at_most(0 * form, form)};
}

Inference product_of_facts(const Atom& a, const Atom& b) {
  for (const Atom& fact : {a, b})
    require(fact->kind == Kind::above || fact->kind == Kind::at_least, "not an inequality");
  const Kind kind = a->kind == b->kind ? a->kind : Kind::at_least;
  if (a[0].dims().is_scalar()) return {all_of({a, b}), proposition(kind, {a[0] * b[0]})};
  return {all_of({a, b, equal(a[0], a[0].transposed())}), proposition(kind, {trace(a[0] * b[0])})};
}

Inference total_of(const Atom& family) {
  require(family->kind == Kind::family && is_comparison(as_proposition(family[3])->kind),
          "comparisons are needed");
  const Atom& comparison = *family[3].atom();
  const Poly sum = loop(Kind::sum, family[1], family[2],
                        [&](const Poly& s) { return replaced(comparison[0], {{*family[0].atom(), s}}); });
  return {for_all(family[1], family[2], [&](const Poly& s) { return body_at(family, s); }),
          proposition(comparison->kind == Kind::zero ? Kind::zero : Kind::at_least, {sum})};
}

Inference cut_of(const Atom& sum, const Poly& at) {
  require(sum->kind == Kind::sum, "a sum is needed");
  const Body term = [&](const Poly& s) { return body_at(sum, s); };
  return {between(sum[1] - 1, at, sum[2]),
          equal(sum, loop(Kind::sum, sum[1], at, term) + loop(Kind::sum, at + 1, sum[2], term))};
}

Inference definition_of(const Atom& atom, const Goal& goal) {
  if (atom->kind >= Kind::for_all) return {atom, equal(atom, 1)};
  if (atom->kind == Kind::positive) return {less(0, atom[0]), equal(atom, atom[0])};
  if (atom->kind == Kind::square) {
    const Poly form = atom[0].transposed() * atom[1] * atom[0];
    return {at_most(0, form), equal(atom, form)};
  }
  if (atom->kind != Kind::argmax) return goal.reader->rule_for(atom);
  const Poly best = body_at(atom, atom);
  return {at_most(atom[1], atom[2]),
          all_of({between(atom[1], atom, atom[2]), for_all(atom[1], atom[2], [&](const Poly& s) {
                    return at_most(body_at(atom, s), best);
                  })})};
}

Inference vanishing_of(const Atom& atom) {
  const Atom vanishes = proposition(Kind::zero, {atom});
  if (atom->kind >= Kind::for_all) return {negation(atom), vanishes};
  if (atom->kind == Kind::sum) return {less(atom[2], atom[1]), vanishes};
  require(atom->kind == Kind::square, "this atom does not vanish");
  return {at_most(atom[0].transposed() * atom[1] * atom[0], 0), vanishes};
}

}  // namespace

bool Goal::has(const Atom& proposition) const {
  return std::ranges::all_of(parts_of(proposition), [&](const Atom& part) {
    return is_evident(part) || std::ranges::count(facts, part) > 0;
  });
}

Goal Goal::with(const Atom& fact) const {
  Goal goal = *this;
  for (const Atom& part : parts_of(fact)) {
    if (!goal.has(part)) goal.facts.push_back(part);
  }
  require(goal.facts.size() <= max_facts, "there are too many facts");
  return goal;
}

std::vector<Goal> Goal::aiming_at(const Atom& proposition) const {
  std::vector<Goal> open;
  for (Goal next = *this; const Atom& part : parts_of(proposition)) {
    next.target = part;
    if (!is_evident(part)) open.push_back(next);
    next = next.with(part);
  }
  return open;
}

const Claim& textbook() {
  static const Claim facts = Claim::parse(textbook_files[0].text, "textbook");
  return facts;
}

Link cited_by(const Step& step, const Lemma& from) {
  const Lemma* lemma = &from;
  if (step.name.starts_with(textbook_prefix)) {
    lemma =
        textbook().links().back().lemma->called(std::string_view(step.name).substr(textbook_prefix.size()));
  } else if (!step.name.empty()) {
    lemma = from.called(step.name);
  }
  require(
      lemma != nullptr && step.link < lemma->program.links.size() && !lemma->program.links[step.link].rate,
      "there is no such link to cite");
  return {lemma, &lemma->program.links[step.link]};
}

std::vector<Goal> goals_of(const Link& link) {
  const auto reader = std::make_shared<Reader>(link.program());
  const Goal start{
      link.lemma, reader, {}, all_of({reader->enough_for_meaning(), reader->enough_for(*link.assertion)})};
  return start.with(reader->following_from_hypotheses())
      .with(reader->squares_before(link.assertion->condition))
      .aiming_at(start.target);
}

Inference inference_of(const Step& step, const Goal& goal) {
  if (step.rule == Rule::cite) {
    const Link link = cited_by(step, *goal.lemma);
    if (step.name.empty()) return {all_of({}), goal.reader->following_from(*link.assertion)};
    Reader reader(link.program(), step.formulas);
    const Atom condition = reader.enough_for_hypotheses();
    return {condition, reader.following_from(*link.assertion)};
  }
  const Atom& first = atom_in(formula(step, 0));
  switch (step.rule) {
    case Rule::have: return {as_proposition(first), first};
    case Rule::instance: return instance_of(first, step);
    case Rule::product: return product_of_facts(first, atom_in(formula(step, 1)));
    case Rule::total: return total_of(first);
    case Rule::cut: return cut_of(first, formula(step, 1));
    case Rule::define: return definition_of(first, goal);
    case Rule::vanish: return vanishing_of(first);
    default: throw PastLimit("this step does not apply here");
  }
}

std::vector<Goal> premises(const Step& step, const Goal& goal) {
  for (const Poly& any : step.formulas)
    require(free_counters(any) <= fixed_variables, "a counter stands outside its loop");
  const auto both = [](std::vector<Goal> first, const std::vector<Goal>& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
  };
  const auto given = [&](const Atom& fact) { return goal.with(fact).aiming_at(goal.target); };
  if (step.rule == Rule::fix || step.rule == Rule::induct) return fix(step, goal);
  if (step.rule == Rule::suppose) return goal.with(negation(goal.target)).aiming_at(at_most(1, 0));
  if (step.rule == Rule::known || step.rule == Rule::absurd) {
    require(step.rule == Rule::known ? goal.has(goal.target) : is_absurd(step, goal), "the goal is not met");
    return {};
  }
  if (step.rule == Rule::cases) {
    const Atom condition = as_proposition(formula(step, 0));
    return both(given(condition), given(negation(condition)));
  }
  if (step.rule == Rule::rewrite) {
    const std::map<Atom, Poly> change{{atom_in(formula(step, 0)), formula(step, 1)}};
    Goal changed{goal.lemma, goal.reader, {}, as_proposition(replaced(goal.target, change))};
    for (const Atom& fact : goal.facts) changed = changed.with(as_proposition(replaced(fact, change)));
    return both(goal.aiming_at(equal(step.formulas[0], step.formulas[1])), changed.aiming_at(changed.target));
  }
  const Inference inference = inference_of(step, goal);
  return both(goal.aiming_at(inference.condition), given(inference.conclusion));
}

}  // namespace driftcheck::claims::words
