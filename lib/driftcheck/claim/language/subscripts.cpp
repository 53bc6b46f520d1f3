#include <algorithm>
#include <array>

#include "driftcheck/claim/language/formulas.hpp"

// The part of Formulas that reads subscripts: members of arrays and recurrences, and entries.
namespace driftcheck::claims {

TermId Formulas::read_index(const Syntax& syntax) {
  const TermId index = read_scalar(syntax, "a subscript");
  if (terms_[index].real_valued) {
    refuse(syntax, "a subscript may depend only on ints, on argmin or argmax, on counts, and on finite laws");
  }
  if (terms_[index].is_static()) make_size(index, syntax, "a subscript");
  return index;
}

TermId Formulas::at_subscripts(std::vector<TermId> subscripts, std::span<const Subscripts> ranges,
                               Offset offset, const Member& member) {
  for (std::size_t i = 0; i < subscripts.size(); ++i) {
    const TermId index = subscripts[i];
    if (terms_[index].is_static()) continue;
    const auto at_counter = [&](TermId counter) {
      subscripts[i] = counter;
      return at_subscripts(subscripts, ranges, offset, member);
    };
    return terms_.loop(Operator::pick_over, ranges[i], offset, at_counter, index);
  }
  return member(std::move(subscripts));
}

TermId Formulas::read_entry(TermId matrix, const Syntax& subscript) {
  const Shape of = shape(matrix);
  std::vector<TermId> place;
  place.reserve(2);
  for (const Syntax& index : subscript.parts) place.push_back(read_index(index));
  const TermId one = scalar_shape.rows;
  if (place.size() == 1 && (of.columns == one || of.rows == one)) {
    place.insert(of.columns == one ? place.end() : place.begin(), one);
  }
  if (place.size() != 2) refuse(subscript, "wrong number of subscripts for " + describe(of));
  const std::array ranges{Subscripts{one, of.rows}, Subscripts{one, of.columns}};
  return at_subscripts(place, ranges, subscript.offset, [&](const std::vector<TermId>& at) {
    return terms_.apply(Operator::entry, {matrix, at[0], at[1]}, subscript.offset);
  });
}

std::vector<Subscripts> Formulas::read_ranges(const Syntax& declared) {
  constexpr std::size_t parts_with_two_subscripts = 5;
  if (declared.parts.size() > parts_with_two_subscripts)
    refuse(declared, "an array is past the limit of two subscripts");
  std::vector<Subscripts> ranges;
  for (std::size_t i = 1; i < declared.parts.size(); i += 2) {
    ranges.push_back(
        {read_size(declared.parts[i], "a subscript"), read_size(declared.parts[i + 1], "a subscript")});
  }
  return ranges;
}

const std::vector<Subscripts>& Formulas::ranges_of(const Meaning& array) const {
  return array.array ? program_.variables[*array.array].ranges
                     : program_.random_variables[*array.random_array].ranges;
}

TermId Formulas::read_member(const Meaning& array, const Syntax& suffixed, std::size_t& next_part) {
  const std::vector<Subscripts> ranges = ranges_of(array);
  const auto& parts = suffixed.parts;
  std::vector<TermId> place;
  while (place.size() < ranges.size() && next_part < parts.size() &&
         parts[next_part].form == Form::subscript) {
    for (const Syntax& index : parts[next_part++].parts) place.push_back(read_index(index));
  }
  if (place.size() != ranges.size()) return read_name(parts[0]);  // which says how many it needs
  return at_subscripts(place, ranges, suffixed.offset, [&](std::vector<TermId> at) {
    return array.array ? terms_.variable(*array.array, suffixed.offset, std::move(at))
                       : terms_.draw(*array.random_array, suffixed.offset, std::move(at));
  });
}

Subscripts Formulas::range_of_index(TermId index, const Syntax& at) {
  const Term term = terms_[index];
  if (term.is_static()) {
    make_size(index, at, "a subscript");
    return {index, index};
  }
  if (term.op == Operator::argmax_over) return {term.operands[0], term.operands[1]};
  if (term.op == Operator::pick_over) {
    const Operator picked = terms_[term.operands[2]].op;
    if (picked == Operator::variable || picked == Operator::draw) return range_of_index(term.operands[2], at);
  }
  if (term.op == Operator::draw) {
    const RandomVariable& drawn = program_.random_variables[term.random_variable];
    const TermId one = scalar_shape.rows;
    if (drawn.law == Law::categorical) return {one, shape(drawn.parameters[0]).rows};
    return {terms_.constant(drawn.law == Law::bernoulli ? 0 : -1, at.offset), one};
  }
  if (term.op == Operator::variable) {
    const Variable variable = program_.variables[term.variable];
    if (variable.lower && variable.upper) {
      for (const TermId end : {variable.lower->value, variable.upper->value})
        make_size(end, at, "a subscript");
      return {terms_.apply(Operator::ceil, {variable.lower->value}, at.offset),
              terms_.apply(Operator::floor, {variable.upper->value}, at.offset)};
    }
  }
  if ((term.op == Operator::add || term.op == Operator::subtract) && terms_[term.operands[1]].is_static()) {
    const auto [first, last] = range_of_index(term.operands[0], at);
    const TermId shift = range_of_index(term.operands[1], at).first;
    return {terms_.apply(term.op, {first, shift}, at.offset),
            terms_.apply(term.op, {last, shift}, at.offset)};
  }
  if (term.op == Operator::sequence && !term.recursive) {
    const Sequence& sequence = program_.sequences[term.sequence];
    const bool has_start = std::ranges::count(program_.recurrences[sequence.recurrence].starts, term.sequence,
                                              &StartingValue::sequence) > 0;
    const Subscripts range = has_start ? Subscripts{} : range_of_index(sequence.rule, at);
    if (!has_start && (terms_[range.first].counters | terms_[range.last].counters) == 0) return range;
  }
  refuse(at, "the range of this subscript is not known; a seq takes an argmin, an argmax or a bounded int");
}

TermId Formulas::read_sequence_member(int sequence, const Syntax& name, const Syntax& subscript) {
  if (subscript.form != Form::subscript || subscript.parts.size() != 1) return read_name(name);
  const auto pending = pending_.find(sequence);
  const TermId index = read_index(subscript.parts[0]);
  if (pending != pending_.end() && !pending->second.has_shape) {
    // A member with no start may look back at itself, as an arm's count of pulls does. It is then a scalar.
    const bool looks_back = terms_[index].op != Operator::counter || terms_[index].level != 0;
    pending->second.has_shape = looks_back && std::ranges::count(rules_being_read_, sequence) > 0;
    if (!pending->second.has_shape) read_rule(sequence);
  }
  const std::array ranges{range_of_index(index, subscript.parts[0])};
  return at_subscripts({index}, ranges, name.offset, [&](std::vector<TermId> at) {
    return terms_.add({.op = Operator::sequence,
                       .operands = std::move(at),
                       .shape = program_.sequences[sequence].shape,
                       .offset = name.offset,
                       .sequence = sequence,
                       .recursive = pending != pending_.end()});
  });
}

TermId Formulas::read_suffixed(const Syntax& syntax) {
  const auto& parts = syntax.parts;
  const auto meaning = parts[0].form == Form::name ? scopes_.look_up(parts[0]) : std::nullopt;
  std::size_t next = 1;
  TermId term = 0;
  if (meaning && (meaning->array || meaning->random_array)) {
    term = read_member(*meaning, syntax, next);
  } else if (meaning && meaning->sequence) {
    term = read_sequence_member(*meaning->sequence, parts[0], parts[next++]);
  } else {
    term = read(parts[0]);
  }
  for (const Syntax& suffix : std::span(parts).subspan(next)) {
    term = suffix.form == Form::subscript ? read_entry(term, suffix)
                                          : terms_.apply(Operator::transpose, {term}, suffix.offset,
                                                         {shape(term).columns, shape(term).rows});
  }
  return term;
}

}  // namespace driftcheck::claims
