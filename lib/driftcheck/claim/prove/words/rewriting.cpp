#include <algorithm>

#include "driftcheck/claim/prove/words/tactics.hpp"

// The tactics that rewrite a goal, so that equal things inside functions come to look alike.
namespace driftcheck::claims::words {
namespace {

constexpr int most_rewritings = 10;

bool is_member(const Atom& atom) { return atom->kind == Kind::variable && atom->arguments.size() == 1; }

}  // namespace

std::vector<Atom> Tactics::atoms_in_play(Kind kind) const {
  std::vector<Atom> atoms = closed_atoms(target_, kind);
  if (atoms.empty()) return atoms;
  for (const Known& known : scope_.facts()) {
    if (!is_comparison(known.fact->kind)) continue;
    for (const Atom& atom : closed_atoms(known.fact, kind)) {
      if (std::ranges::count(atoms, atom) == 0) atoms.push_back(atom);
    }
  }
  return atoms;
}

Tactics::Result Tactics::after_rewriting(const Atom& from, const Poly& to, const Knowns& reason,
                                         Level level) {
  has_rewritten_ = true;
  Knowns facts(scope_.facts().begin(), scope_.facts().end());
  facts.insert(facts.end(), reason.begin(), reason.end());
  Goal goal = scope_.goal();
  goal.target = target_;
  for (const Known& known : facts) {
    goal = goal.with(known.fact);
    scope_.workshop().spend_on(known.fact, mentions(known.fact, from) ? 60 : 10);
  }
  const Step step{Rule::rewrite, {from, to}};
  Script script = steps_for(facts) + Script{step};
  const std::vector<Goal> open = premises(step, goal);
  const bool has_condition = !is_evident(equal(from, to));
  for (const Goal& premise : open) {
    const bool is_condition = has_condition && &premise == open.data();
    Result part = is_condition && goal.has(premise.target) ? Result(Script{{Rule::known}}) : std::nullopt;
    if (!part) {
      Scope inner(premise, scope_.workshop(), scope_.samples());
      part = prove(inner, premise.target, is_condition ? Level{level.columns, -1} : level);
    }
    if (!part) return {};
    script = std::move(script) + *part;
  }
  return script;
}

/// Each range is cut at the ends of the others, where their order is known.
Tactics::Result Tactics::by_cutting_sums(bool only_last_terms) {
  if (level_.rewritings == most_rewritings) return {};
  std::vector<Atom> sums = atoms_in_play(Kind::sum);
  std::ranges::stable_sort(sums, std::greater(), [](const Atom& sum) { return sum->height; });
  std::set<Atom> outermost;
  for (const auto& term : gap().terms()) {
    for (const OpenedSum& opened : sums_in(term.first.powers)) outermost.insert(opened.sum);
  }
  for (const Atom& sum : sums) {
    for (const Atom& other : sums) {
      const bool bears_on_target = mentions(target_, sum) || mentions(target_, other);
      const bool is_alike = body_at(sum, sum[2]) == body_at(other, sum[2]);
      if (sum == other || !bears_on_target ||
          !(is_alike || (outermost.contains(sum) && outermost.contains(other))))
        continue;
      for (const Poly& at : {other[2], other[1] - 1}) {
        if (at == sum[2] || at == sum[1] - 1) continue;
        if (only_last_terms && (at != sum[2] - 1 || !is_alike || !mentions(target_, sum) ||
                                !(level_.simplifies_first || mentions(target_, other))))
          continue;
        for (const Known& cut : scope_.infer({Rule::cut, {sum, at}})) {
          return after_rewriting(sum, Poly(sum) - cut.fact[0], {cut}, after_one_rewriting());
        }
      }
    }
  }
  return {};
}

/// A member of a recurrence gives way to its rule, if it is a start or follows another that is in play.
Tactics::Result Tactics::by_unfolding() {
  if (scope_.goal().lemma->program.sequences.empty()) return {};
  const std::vector<Atom> members = atoms_in_play(Kind::variable);
  for (const Atom& member : closed_atoms(target_, Kind::variable)) {
    if (!is_member(member)) continue;
    const auto is_earlier = [&](const Atom& other) {
      return is_member(other) && other->name == member->name && (member[0] - other[0]).is(Signs::positive);
    };
    if (!member[0].constant() && std::ranges::none_of(members, is_earlier)) continue;
    for (const Known& rule : scope_.infer({Rule::define, {member}})) {
      return after_rewriting(member, Poly(member) - rule.fact[0], {rule}, after_one_rewriting());
    }
  }
  return {};
}

/// A min or a max gives way to the argument that it is known to be.
Tactics::Result Tactics::by_choosing() {
  if (level_.rewritings == most_rewritings) return {};
  for (const Atom& atom : closed_atoms(target_)) {
    if (atom->kind != Kind::min && atom->kind != Kind::max) continue;
    for (const std::size_t first : {0, 1}) {
      for (const Known& choice :
           scope_.cite("min_and_max", atom->kind == Kind::min ? 4 : 5, {atom[first], atom[1 - first]})) {
        if (choice.fact->kind == Kind::zero)
          return after_rewriting(atom, Poly(atom) - choice.fact[0], {choice}, after_one_rewriting());
      }
    }
  }
  return {};
}

Tactics::Result Tactics::by_simplifying() {
  if (level_.rewritings == most_rewritings || scope_.workshop().side_depth > 1) return {};
  // Something that is shown to be positive stands beside its own positive part.
  const std::vector<Atom> positives = atoms_in_play(Kind::positive);
  for (const Atom& atom : closed_atoms(target_)) {
    if (atom->signs != Signs::nonnegative || !atom->dims.is_scalar() || atom->kind >= Kind::for_all ||
        positives.empty())
      continue;
    const Poly twin = as_positive(atom);
    const auto stands = [&](const Atom& positive) {
      return mentions(twin, positive) && !mentions(positive, atom);
    };
    if (std::ranges::none_of(positives, stands)) continue;
    const Knowns same = scope_.have(equal(atom, twin));
    if (same.empty()) continue;
    return after_rewriting(atom, twin, same, after_one_rewriting());
  }
  if (Result script = by_choosing(); script || has_rewritten_) return script;
  if (Result script = by_unfolding(); script || has_rewritten_) return script;
  return by_cutting_sums(level_.simplifies_first);
}

/// A norm of something that vanishes, or two norms of equal vectors.
Tactics::Result Tactics::by_equal_norms() {
  if (gap().terms().size() > 2) return {};
  std::vector<Atom> squares;
  each_atom(gap(), [&](const Atom& atom) {
    if (atom->kind == Kind::square && atom[0].dims().rows) squares.push_back(atom);
  });
  if (squares.size() != gap().terms().size() || squares.front()[1] != squares.back()[1]) return {};
  const Poly other = squares.size() == 2 ? squares[1][0] : 0 * squares[0][0];
  for (const Poly& same : std::set{other, -other}) {
    const Atom equation = equal(squares[0][0], same);
    const Result proof = prove(scope_, equation, lower());
    if (!proof) continue;
    const Known known = by_proof(equation, *proof);
    const Poly& matrix = squares[0][1];
    const Knowns forms =
        scope_.infer({Rule::instance, {equation, (squares[0][0] + same).transposed() * matrix}}, {known});
    std::vector<Line> lines;
    for (const Known& form : forms) lines.push_back({1, form});
    for (const Atom& square : squares) {
      for (const Known& definition : scope_.define_square(square))
        lines.push_back({square == squares[0] ? 1 : -1, definition});
    }
    return after_rewriting(squares[0], square(same, matrix), sum_of_equations(lines), lower());
  }
  return {};
}

}  // namespace driftcheck::claims::words
