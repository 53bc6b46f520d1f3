#include "driftcheck/claim/prove/words/scope.hpp"

#include <algorithm>

namespace driftcheck::claims::words {
namespace {

/// The columns for a side condition, by how deep it lies.
constexpr std::array<Count, 4> side_columns{30, 20, 12, 6};
constexpr std::array<Count, side_columns.size()> side_work{20'000'000, 5'000'000, 1'500'000, 500'000};
constexpr Count work_per_atom = 120;
constexpr Count work_per_inference = 40'000;
constexpr int rounds_of_instances = 3;
constexpr std::size_t most_instances = 6;

/// Values of a loop's counter at which something in its body is one of these atoms, going by one argument.
void match(const Poly& pattern, const Atom& counter, const std::vector<Atom>& atoms,
           std::vector<Poly>& values) {
  each_atom(pattern, [&](const Atom& part) {
    if ((part->counters & counter->counters) == 0) return;
    for (std::size_t i = 0; i < part->arguments.size(); ++i) {
      match(part[i], counter, atoms, values);
      if (!part[i].is_whole() || (part->kind != Kind::variable && part->kind != Kind::sum)) continue;
      const Poly shift = part[i] - counter;
      if (free_counters(shift) > fixed_variables) continue;
      for (const Atom& atom : atoms) {
        const bool alike = atom->kind == part->kind && atom->name == part->name && atom->dims == part->dims &&
                           atom->arguments.size() == part->arguments.size();
        if (alike && std::ranges::count(values, atom[i] - shift) == 0) values.push_back(atom[i] - shift);
      }
    }
  });
}

}  // namespace

Script steps_for(const Knowns& facts) {
  Script script;
  std::set<const Script*> taken;
  for (const Known& known : facts) {
    for (const auto& piece : known.pieces) {
      if (taken.insert(piece.get()).second) script.insert(script.end(), piece->begin(), piece->end());
    }
  }
  return script;
}

Known by_proof(const Atom& fact, const Script& proof) {
  return {fact, {std::make_shared<const Script>(Script{{Rule::have, {fact}}} + proof)}};
}

Known by_contradiction(const Atom& inequality, const std::vector<Line>& lines) {
  Knowns facts;
  Step last{Rule::absurd, {1, negation(inequality)}};
  for (const auto& [weight, known] : lines) {
    facts.push_back(known);
    last.formulas.insert(last.formulas.end(), {weight, known.fact});
  }
  const Script own =
      is_evident(inequality) ? Script{} : Script{{Rule::have, {inequality}}, {Rule::suppose}, last};
  return {inequality, {std::make_shared<const Script>(steps_for(facts) + own)}};
}

Knowns sum_of_equations(const std::vector<Line>& lines) {
  Poly sum;
  Knowns facts;
  for (const auto& [weight, known] : lines) {
    sum += trace(weight * known.fact[0]);
    facts.push_back(known);
  }
  if (sum.is_zero()) return {};
  const Atom equation = equal(sum, 0);
  Script script = steps_for(facts) + Script{{Rule::have, {equation}}, {Rule::fix}};
  for (const Atom& side : parts_of(between(0, sum, 0))) {
    Step last{Rule::absurd, {1, negation(side)}};
    for (const auto& [weight, known] : lines)
      last.formulas.insert(last.formulas.end(), {side[0] == sum ? weight : -weight, known.fact});
    script = std::move(script) + Script{{Rule::suppose}, last};
  }
  return {{equation, {std::make_shared<const Script>(std::move(script))}}};
}

bool Workshop::within(Count allowance, const std::function<void()>& work) {
  const Restorer whole_budget(budget);
  const Restorer outer_depth(side_depth);
  const auto finished = budget->within(allowance, [&](Budget& share) {
    budget = &share;
    work();
    return std::optional(Proof());
  });
  return finished.has_value();
}

void Workshop::spend_on(const Poly& poly, Count times) {
  Count size = 4;
  each_atom(poly, [&](const Atom& atom) { size += 4 + std::min<Count>(atom->size, 60); });
  budget->spend(work_per_atom * size * times);
}

Scope::Scope(const Goal& goal, Workshop& workshop) : Scope(goal, workshop, Samples(goal, *workshop.budget)) {}

Scope::Scope(Goal goal, Workshop& workshop, Samples samples)
    : goal_(std::move(goal)), workshop_(workshop), samples_(std::move(samples)) {
  for (const Atom& fact : goal_.facts) learn({{fact}});
}

Scope::Scope(Goal goal, const Scope& outer)
    : goal_(std::move(goal)),
      workshop_(outer.workshop_),
      samples_(outer.samples_, std::span(goal_.facts).subspan(outer.goal_.facts.size()), *workshop_.budget),
      shown_(outer.shown_) {
  for (const Known& known : outer.facts_) learn({known});
  inherited_ = outer.facts_.size();
  // What failed outside may succeed in one of two cases, but hardly for one more index.
  const auto added = std::span(goal_.facts).subspan(outer.goal_.facts.size());
  if (std::ranges::all_of(
          added, [](const Atom& fact) { return fact->kind == Kind::at_least && fact[0].is_whole(); }))
    tried_ = outer.tried_;
  for (const Atom& fact : goal_.facts) learn({{fact}});
}

std::optional<Script> Scope::recall(const Atom& proposition) const {
  const auto found = std::ranges::find(facts_, proposition, &Known::fact);
  if (found == facts_.end()) return {};
  return steps_for({*found}) + Script{{Rule::known}};
}

bool Scope::is_untried(const Atom& target, Count columns, bool opens) {
  Count& most = closings_[{target, facts_.size(), opens}];
  if (workshop_.side_depth > 0) return true;
  return std::exchange(most, std::max(most, columns)) < columns;
}

void Scope::learn(const Knowns& facts) {
  for (const Known& known : facts) {
    workshop_.budget->spend(10 * work_per_atom);
    if (std::ranges::count(facts_, known.fact, &Known::fact) > 0) continue;
    facts_.push_back(known);
    add_sources({known}, 0);
    if (is_comparison(known.fact->kind)) note_norms(known.fact[0]);
  }
}

void Scope::add_sources(const Knowns& facts, int cost) {
  for (const Known& known : facts) {
    if (is_comparison(known.fact->kind) && source_facts_.insert(known.fact).second)
      sources_.push_back({known, cost});
  }
}

std::optional<Script> Scope::show(const Atom& proposition) {
  Script script;
  for (const Atom& part : parts_of(proposition)) {
    if (is_evident(part)) continue;
    std::optional<Script> proof = shown_.contains(part) ? shown_.at(part) : recall(part);
    const int depth = workshop_.side_depth;
    if (!proof) {
      if (depth == std::ssize(side_columns) || (failed_.contains(part) && failed_.at(part) <= depth))
        return {};
      failed_[part] = depth;
      const bool simplifies = depth == 0 && (!is_comparison(part->kind) || !part[0].is_whole());
      workshop_.within(side_work[depth], [&] {
        ++workshop_.side_depth;
        proof = prove(*this, part, {side_columns[depth], simplifies ? 0 : -1, false});
      });
      // A failure for want of the caller's budget is no reason to give up later.
      if (workshop_.budget->left() == 0) failed_.erase(part);
      workshop_.budget->spend(1);
      if (!proof) return {};
      shown_.emplace(part, *proof);
    }
    script = std::move(script) + *proof;
  }
  return script;
}

Knowns Scope::infer(const Step& step, const Knowns& given, std::optional<Level> level) {
  std::optional<Inference> inference;
  try {
    workshop_.budget->spend(work_per_inference);
    for (const Poly& formula : step.formulas) workshop_.spend_on(formula, 8);
    inference = inference_of(step, goal_);
  } catch (const PastLimit&) {
    return {};
  }
  Script script{step};
  for (const Atom& part : parts_of(inference->condition)) {
    const bool is_given = !is_evident(part) && std::ranges::count(given, part, &Known::fact) > 0;
    auto proof = is_given ? Script{{Rule::known}} : show(part);
    if (!proof && level) proof = prove(*this, part, *level);
    if (proof && level && !is_given) shown_.emplace(part, *proof);
    if (!proof) return {};
    script = std::move(script) + *proof;
  }
  decltype(Known::pieces) pieces;
  for (const Known& known : given) pieces.insert(pieces.end(), known.pieces.begin(), known.pieces.end());
  pieces.push_back(std::make_shared<const Script>(std::move(script)));
  Knowns found;
  for (const Atom& part : parts_of(inference->conclusion)) {
    const Known known{part, pieces};
    const Knowns more =
        part->kind == Kind::implies ? infer({Rule::instance, {part}}, {known}, level) : Knowns{};
    found.insert(found.end(), more.begin(), more.end());
    if (more.empty() && !is_evident(part)) found.push_back(known);
  }
  return found;
}

Knowns Scope::cite(std::string_view lemma, std::size_t link, std::vector<Poly> values) {
  return infer({Rule::cite, std::move(values), std::string(textbook_prefix).append(lemma), link});
}

bool Scope::instantiate(const Known& general, const std::vector<Atom>& atoms) {
  const Atom& fact = general.fact;
  std::vector<Poly> values;
  match(fact[3], *fact[0].atom(), atoms, values);
  for (const Atom& atom : atoms) {
    const bool is_index = atom->whole && (atom->name.starts_with('$') || atom->kind == Kind::argmax);
    if (is_index && values.empty()) values.emplace_back(atom);
  }
  values.resize(std::min(values.size(), most_instances));
  const std::size_t before = facts_.size();
  for (const Poly& value : values) {
    if (tried_.emplace(fact, value).second) learn(infer({Rule::instance, {fact, value}}, {general}));
  }
  return facts_.size() > before;
}

void Scope::prepare(const Poly& target) {
  note_norms(target);
  const std::vector<Atom> atoms = closed_atoms(target);
  // A comparison of whole variables needs no more than the facts at hand.
  const auto is_plain = [](const Atom& atom) {
    return atom->arguments.empty() || atom->kind > Kind::for_all;
  };
  if (workshop_.side_depth > 0 && std::ranges::all_of(atoms, is_plain)) return;
  for (const Atom& atom : atoms) {
    if (atom->kind == Kind::argmax && tried_.emplace(atom, 0).second) learn(infer({Rule::define, {atom}}));
  }
  for (int round = 0, grew = 1; round < rounds_of_instances && grew != 0; ++round) {
    grew = 0;
    for (std::size_t i = 0, count = facts_.size(); i < count; ++i) {
      const Known known = facts_[i];
      workshop_.budget->spend(work_per_atom * known.fact->size);
      if (known.fact->kind == Kind::for_all && instantiate(known, atoms)) ++grew;
      if (known.fact->kind == Kind::implies && tried_.emplace(known.fact, 0).second)
        learn(infer({Rule::instance, {known.fact}}, {known}));
      if (facts_.size() > count) ++grew;
    }
  }
}

std::pair<Scope&, Poly> Scope::inside(const Poly& first, const Poly& last) {
  auto& [scope, index] = insides_[{first, last}];
  if (!scope) {
    index = Atom(Node{.name = workshop_.new_name('s'), .signs = first.signs(), .whole = true});
    scope = std::make_unique<Scope>(goal_.with(between(first, index, last)), *this);
  }
  for (; scope->inherited_ < facts_.size(); ++scope->inherited_) scope->learn({facts_[scope->inherited_]});
  return {*scope, index};
}

}  // namespace driftcheck::claims::words
