#include <algorithm>

#include "driftcheck/claim/words/reading.hpp"

// The part of Reader that reads declarations and recurrences.
namespace driftcheck::claims::words {
namespace {

/// It is safe to know less.
void if_expressible(const std::function<void()>& learn) {
  try {
    learn();
  } catch (const PastLimit&) {
    return;
  }
}

Atom family_in(const Poly& value) {
  require(value.atom() != nullptr && (*value.atom())->kind == Kind::family, "an array needs a family");
  return *value.atom();
}

Rational fixed_whole(const Reading& reading) {
  require(reading.value.constant() && reading.value.is_whole() && is_evident(reading.need),
          "a recurrence starts at a subscript that is not constant");
  return *reading.value.constant();
}

}  // namespace

std::string Reader::unique(std::string name) {
  while (!names_.insert(name).second) name += '#';
  return name;
}

Reader::Reader(const Program& program) : program_(program), values_(program.variables.size()) {
  for (std::size_t i = 0; i < values_.size(); ++i) {
    const Variable& variable = program.variables[i];
    if_expressible([&] { values_[i] = declared(variable, {.name = unique(variable.name)}); });
  }
}

Reader::Reader(const Program& program, std::span<const Poly> values)
    : program_(program), values_(values.begin(), values.end()) {
  const auto is_fixed = [](const Variable& variable) { return !variable.fixed.empty(); };
  require(values.size() == program.variables.size() && program.sequences.empty() &&
              std::ranges::none_of(program.variables, is_fixed),
          "each variable of a lemma needs a value, and the lemma may have no recurrence or fixed value");
}

const Poly& Reader::value_of(int variable) const {
  require(values_[variable].has_value(), "a declaration cannot be expressed");
  return *values_[variable];
}

/// Outside its subscripts an array is extended, by values that have the signs of the others.
Poly Reader::declared(const Variable& variable, Node member) {
  if (member.arguments.size() < variable.ranges.size()) {
    const auto& [first, last] = variable.ranges[member.arguments.size()];
    return loop(Kind::family, read(first).value, read(last).value, [&](const Poly& subscript) {
      member.arguments.push_back(subscript);
      return declared(variable, member);
    });
  }
  std::vector<Poly> needs;
  member.dims = {dim(variable.shape.rows, needs), dim(variable.shape.columns, needs)};
  member.whole = variable.kind == VariableKind::integer;
  member.symmetric = variable.is_symmetric() && !member.dims.is_scalar();
  if (variable.is_psd())
    member.signs = variable.constraint == Constraint::pd ? Signs::positive : Signs::nonnegative;
  if_expressible([&] {
    if (!variable.lower || !is_evident(read(variable.lower->value).need)) return;
    member.signs = read(variable.lower->value).value.signs() +
                   (variable.lower->open ? Signs::positive : Signs::nonnegative);
  });
  return Atom(member);
}

Atom Reader::domain_of(const Variable& variable, const Poly& value, Role role, std::size_t subscript) {
  std::vector<Poly> needs;
  std::vector<Poly> facts;
  if (subscript < variable.ranges.size()) {
    const Poly first = needed(variable.ranges[subscript].first, needs);
    const Poly last = needed(variable.ranges[subscript].last, needs);
    require(family_in(value)[1] == first, "a family begins at the wrong subscript");
    facts.emplace_back(for_all(first, last, [&](const Poly& counter) {
      return domain_of(variable, body_at(family_in(value), counter), role, subscript + 1);
    }));
  } else {
    const Dim rows = dim(variable.shape.rows, needs);
    require(value.dims() == Dims{rows, dim(variable.shape.columns, needs)} &&
                (variable.kind != VariableKind::integer || value.is_whole()),
            "a value has the wrong shape, or may not be whole");
    const auto add = [&](bool open, const Poly& a, const Poly& b) {
      facts.emplace_back(open ? less(a, b) : at_most(a, b));
    };
    if (variable.is_symmetric()) facts.emplace_back(equal(value, value.transposed()));
    if (variable.is_psd()) add(variable.constraint == Constraint::pd, 0 * value, value);
    if (variable.constraint == Constraint::simplex) {
      const auto entry = [&](const Poly& i) {
        return rows ? value.transposed() * applied(Kind::unit, {i, identity(rows)}) : value;
      };
      facts.insert(facts.end(),
                   {for_all(1, extent(rows), [&](const Poly& i) { return at_most(0, entry(i)); }),
                    equal(loop(Kind::sum, 1, extent(rows), entry), 1)});
    }
    if (variable.lower) add(variable.lower->open, needed(variable.lower->value, needs), value);
    const Poly upper = variable.upper ? needed(variable.upper->value, needs) : 0;
    if (variable.upper && variable.is_scalar()) {
      add(variable.upper->open, value, upper);
    } else if (variable.upper && variable.is_symmetric()) {
      for (const Poly& side : {value, -value}) add(false, side, upper * identity(rows));
    } else if (variable.upper) {
      add(false, norm(value), upper);
      if (role == Role::following && !value.dims().columns)
        add(false, square(value, identity(rows)), upper * upper);
    }
  }
  if (role == Role::meaning)
    return all_of({all_of(needs), subscript < variable.ranges.size() ? facts[0] : Poly(all_of({}))});
  return role == Role::enough ? all_of({all_of(needs), all_of(facts)})
                              : implies(all_of(needs), all_of(facts));
}

Atom Reader::enough_for_hypotheses() {
  std::vector<Poly> parts;
  parts.reserve(values_.size() + program_.assumptions.size());
  for (int i = 0; i < std::ssize(values_); ++i)
    parts.emplace_back(domain_of(program_.variables[i], value_of(i), Role::enough));
  for (const Assertion& assumption : program_.assumptions) parts.emplace_back(enough_for(assumption));
  return all_of(parts);
}

Atom Reader::enough_for_meaning() {
  std::vector<Poly> parts(values_.size());
  for (int i = 0; i < std::ssize(values_); ++i)
    parts[i] = domain_of(program_.variables[i], value_of(i), Role::meaning);
  return all_of(parts);
}

Atom Reader::following_from_hypotheses() {
  std::vector<Poly> parts;
  for (int i = 0; i < std::ssize(values_); ++i)
    if_expressible(
        [&] { parts.emplace_back(domain_of(program_.variables[i], value_of(i), Role::following)); });
  for (const Assertion& assumption : program_.assumptions)
    if_expressible([&] { parts.emplace_back(following_from(assumption)); });
  return all_of(parts);
}

Atom Reader::squares_before(TermId end) {
  std::vector<Poly> parts;
  for (TermId id = 0; id < end; ++id) {
    const Term& term = program_.terms[id];
    if (!term.nonnegative || term.counters != 0 || term.recursive ||
        (term.op != Operator::multiply && term.op != Operator::power))
      continue;
    if_expressible(
        [&] { parts.emplace_back(implies(read(id).need, proposition(Kind::at_least, {read(id).value}))); });
  }
  return all_of(parts);
}

/// Only a recurrence whose starting values all come just before its first round is read.
Reader::Beginning Reader::beginning_of(int sequence) {
  std::map<int, std::set<Rational>> rounds;
  const auto& starts = program_.recurrences[program_.sequences[sequence].recurrence].starts;
  for (const StartingValue& start : starts) {
    require(!program_.terms[start.value].recursive &&
                rounds[start.sequence]
                    .insert(fixed_whole(read(start.subscript)) - program_.sequences[start.sequence].shift)
                    .second,
            "a starting value is given twice, or by another");
  }
  const Rational first = starts.empty() ? 1 : *rounds.begin()->second.rbegin() + 1;
  for (const auto& [member, own] : rounds)
    require(*own.rbegin() + 1 == first && *own.begin() + own.size() == first,
            "starting values are scattered");
  return {first - rounds[sequence].size() + program_.sequences[sequence].shift, first};
}

/// By induction: whether its starts are evidently positive, and its rule evidently keeps that.
/// A rule such as bᵗ·x[t − 1] is so only where its need, b > 0, is met. That is sound just because each
/// reading of a member carries the needs of all earlier rounds.
bool Reader::stays_positive(int sequence) const {
  Reader trial = *this;
  trial.sequences_.at(sequence).signs = Signs::positive;
  const auto gives_positive = [&](const Poly& subscript) {
    const Poly member = trial.member_of(sequence, subscript);
    return (member - trial.rule_for(*member.atom()).conclusion[0]).is(Signs::positive);
  };
  const auto is_positive = [&](const StartingValue& start) {
    return start.sequence != sequence || gives_positive(trial.read(start.subscript).value);
  };
  return std::ranges::all_of(program_.recurrences[program_.sequences[sequence].recurrence].starts,
                             is_positive) &&
         gives_positive(Atom(Node{.name = "@round", .whole = true}));
}

/// A member that has no value is taken to have some value with the signs of the others.
Poly Reader::member_of(int sequence, const Poly& subscript) {
  const Sequence& own = program_.sequences[sequence];
  const auto term = std::ranges::find(program_.terms, sequence, &Term::sequence);
  const bool is_used = term != program_.terms.end();
  require(subscript.is_whole(), "a subscript may not be whole");
  if (!sequences_.contains(sequence)) {
    std::vector<Poly> needs;
    const Dims dims{dim(own.shape.rows, needs), dim(own.shape.columns, needs)};
    const bool has_start = std::ranges::count(program_.recurrences[own.recurrence].starts, sequence,
                                              &StartingValue::sequence) > 0;
    sequences_[sequence] = {.name = unique(own.name),
                            .dims = dims,
                            .signs = is_used && term->nonnegative ? Signs::nonnegative : Signs::any,
                            .whole = program_.terms[own.rule].op == Operator::argmax_over && !has_start,
                            .symmetric = is_used && term->symmetric && !dims.is_scalar()};
    if (is_used && term->nonnegative && stays_positive(sequence))
      sequences_[sequence].signs = Signs::positive;
  }
  Node member = sequences_.at(sequence);
  member.arguments = {subscript};
  return Atom(member);
}

Inference Reader::rule_for(const Atom& member) {
  const auto known =
      std::ranges::find(sequences_, member->name, [](auto& entry) { return entry.second.name; });
  require(known != sequences_.end() && member->arguments.size() == 1, "not a member of a recurrence");
  const int sequence = known->first;
  const Poly value = member_of(sequence, member[0]);
  const Poly round = member[0] - Rational(program_.sequences[sequence].shift);
  for (const StartingValue& start : program_.recurrences[program_.sequences[sequence].recurrence].starts) {
    if (start.sequence == sequence && Poly(fixed_whole(read(start.subscript))) == member[0])
      return {read(start.value).need, equal(value, read(start.value).value)};
  }
  const Restorer outer_rule(rule_);
  rule_ = {sequence, round};
  const Reading rule = read_at(program_.sequences[sequence].rule, {round});
  return {all_of({at_most(beginning_of(sequence).round, round), rule.need}), equal(value, rule.value)};
}

Poly Reader::value_of_member(const Term& term, std::vector<Poly>& needs) {
  dim(term.shape.rows, needs);
  if (term.op == Operator::variable) {
    Poly value = value_of(term.variable);
    for (auto subscript = term.operands.begin();
         const auto& [first, last] : program_.variables[term.variable].ranges) {
      const Poly place = needed(*subscript++, needs);
      needs.emplace_back(between(needed(first, needs), place, needed(last, needs)));
      value = body_at(family_in(value), place);
    }
    return value;
  }
  const Recurrence& recurrence = program_.recurrences[program_.sequences[term.sequence].recurrence];
  const Poly subscript = needed(term.operands[0], needs);
  const Poly round = subscript - Rational(program_.sequences[term.sequence].shift);
  const Beginning beginning = beginning_of(term.sequence);
  Poly member = member_of(term.sequence, subscript);
  needs.emplace_back(at_most(beginning.subscript, subscript));
  if (term.recursive) {
    require(rule_.has_value(), "a member is used outside its rule");
    const auto place_of = [&](int sequence) { return std::ranges::find(recurrence.sequences, sequence); };
    needs.emplace_back(
        at_most(round + (place_of(term.sequence) < place_of(rule_->first) ? 0 : 1), rule_->second));
    return member;
  }
  for (const StartingValue& start : recurrence.starts) needed(start.value, needs);
  for (const int other : recurrence.sequences) {
    needs.emplace_back(for_all(beginning.round, round, [&](const Poly& earlier) {
      return rule_for(*member_of(other, earlier + Rational(program_.sequences[other].shift)).atom())
          .condition;
    }));
  }
  return member;
}

}  // namespace driftcheck::claims::words
