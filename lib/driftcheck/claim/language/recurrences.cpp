#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/base/text.hpp"
#include "driftcheck/claim/language/formulas.hpp"
#include "driftcheck/claim/language/limits.hpp"

// The part of Formulas that reads a `seq` statement.
namespace driftcheck::claims {
namespace {

const Syntax& subscript_of(const Syntax& equation) { return equation.parts[1].parts[0]; }

/// The t of `x[t]`, `x[t + 1]` or `x[t - 1]`; null for any other subscript.
const Syntax* counter_of(const Syntax& equation) {
  const Syntax& subscript = subscript_of(equation);
  if (subscript.form == Form::name) return &subscript;
  const auto& parts = subscript.parts;
  const bool is_shifted = subscript.form == Form::terms && parts.size() == 3 && parts[0].form == Form::name &&
                          parts[2].form == Form::number;
  return is_shifted ? parts.data() : nullptr;
}

/// Of a member's equations, the one whose counter is a new name, or else the last that has a counter.
const Syntax* rule_among(const Syntax& seq_line, std::string_view member, const Scopes& scopes) {
  const Syntax* rule = nullptr;
  for (const Syntax& equation : seq_line.parts) {
    if (equation.parts[0].text != member || counter_of(equation) == nullptr) continue;
    rule = &equation;
    if (!scopes.look_up(*counter_of(equation))) break;
  }
  return rule;
}

}  // namespace

void Formulas::give_shape(int sequence, TermId value, const Syntax& at) {
  Sequence& member = program_.sequences[sequence];
  if (pending_[sequence].has_shape && member.shape != shape(value)) {
    refuse(at, fmt::format(
                   "{} starts as {}, but this is {}; give it a starting value of that shape, such as 0 * …",
                   member.name, describe(member.shape), describe(shape(value))));
  }
  member.shape = shape(value);
  pending_[sequence].has_shape = true;
}

void Formulas::read_rule(int sequence) {
  Pending& pending = pending_[sequence];
  if (pending.is_read) return;
  const Syntax& rule = *pending.rule;
  if (const auto again = std::ranges::find(rules_being_read_, sequence); again != rules_being_read_.end()) {
    Names cycle;
    for (const int member : std::span(again, rules_being_read_.end()))
      cycle.push_back(program_.sequences[member].name);
    cycle.push_back(cycle.front());
    refuse(rule,
           fmt::format("these definitions form a cycle with no starting value: {}", joined(cycle, " → ")));
  }
  rules_being_read_.push_back(sequence);
  // A rule may be read from within another, whose counters it must not see.
  const TermId round = terms_.add({.op = Operator::counter, .offset = rule.offset, .level = 0});
  Scopes::Locals own{{counter_of(rule)->text, round}};
  std::swap(scopes_.locals(), own);
  terms_.open_loop(rule.offset);
  const TermId value = read(rule.parts[2]);
  terms_.close_loop();
  std::swap(scopes_.locals(), own);
  rules_being_read_.pop_back();

  give_shape(sequence, value, rule.parts[2]);
  program_.sequences[sequence].rule = value;
  pending.is_read = true;
  const auto& shifted = subscript_of(rule).parts;
  if (shifted.empty()) return;
  const Rational step = *terms_.value_of(read(shifted[2]));
  if (!is_whole(step) || step > max_rounds) {
    refuse(shifted[2], fmt::format("this must be a whole number, within the limit of {}", max_rounds));
  }
  program_.sequences[sequence].shift =
      (shifted[1].form == Form::minus ? -1 : 1) * numerator(step).convert_to<Count>();
}

void Formulas::define_recurrence(const Syntax& seq_line) {
  const auto number = static_cast<int>(program_.recurrences.size());
  program_.recurrences.emplace_back();
  std::map<std::string_view, int> members;
  for (const Syntax& equation : seq_line.parts) {
    const Syntax& name = equation.parts[0];
    if (equation.parts[1].parts.size() != 1) refuse(equation.parts[1], "a seq has one subscript");
    const auto sequence = static_cast<int>(program_.sequences.size());
    if (!members.emplace(name.text, sequence).second) continue;
    pending_[sequence].rule = rule_among(seq_line, name.text, scopes_);
    if (pending_[sequence].rule == nullptr) {
      refuse(name, fmt::format("{0} needs a rule, written for {0}[t] or {0}[t + 1]", name.text));
    }
    program_.sequences.push_back(
        {.name = std::string(name.text), .recurrence = number, .offset = name.offset});
    scopes_.introduce(name, {.sequence = sequence, .since = seq_line.offset});
  }
  Recurrence recurrence;
  for (const Syntax& equation : seq_line.parts) {
    const int sequence = members.at(equation.parts[0].text);
    if (&equation == pending_[sequence].rule) {
      recurrence.sequences.push_back(sequence);
      continue;
    }
    const Syntax* counter = counter_of(equation);
    if (counter != nullptr && !scopes_.look_up(*counter)) {
      refuse(equation, fmt::format("{} already has a rule", equation.parts[0].text));
    }
    const TermId subscript = read_size(subscript_of(equation), "the subscript of a starting value");
    recurrence.starts.push_back({sequence, subscript, read(equation.parts[2])});
    give_shape(sequence, recurrence.starts.back().value, equation.parts[2]);
  }
  for (const int sequence : recurrence.sequences) read_rule(sequence);
  program_.recurrences[number] = std::move(recurrence);
  pending_.clear();
}

}  // namespace driftcheck::claims
