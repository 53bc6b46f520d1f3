#include <fmt/format.h>

#include <ranges>

#include "driftcheck/claim/evaluate/unroller.hpp"

// The part of Unroller that runs a `seq`, round by round, as far as it is used.
namespace driftcheck::claims {

void Unroller::work_out(int sequence, Count subscript, TermId value) {
  Run& run = runs_[program_.sequences[sequence].recurrence];
  run.working_on = {sequence, subscript};
  std::variant<Guarded, NoValue> result;
  try {
    Block block;
    const Slot need = writer_.apart([&] { block = unroll(value); });
    result = Guarded{block, need};
  } catch (const NoValue& slip) {
    result = slip;  // which matters only if this member is used
  }
  sequence_values_.emplace(*run.working_on, std::move(result));
  run.working_on.reset();
}

Count Unroller::first_round_of(int recurrence) {
  std::map<int, Count> next_round;
  for (const StartingValue& start : program_.recurrences[recurrence].starts) {
    const Count round = whole(start.subscript, "a subscript") + 1 - program_.sequences[start.sequence].shift;
    next_round[start.sequence] = std::max(next_round.try_emplace(start.sequence, round).first->second, round);
  }
  return next_round.empty() ? 1 : std::ranges::min(next_round | std::views::values);
}

void Unroller::start(int recurrence) {
  const Count first_round = first_round_of(recurrence);
  for (const StartingValue& start : program_.recurrences[recurrence].starts) {
    const Sequence& member = program_.sequences[start.sequence];
    const Count subscript = whole(start.subscript, "a subscript");
    if (sequence_values_.contains({start.sequence, subscript})) {
      program_.sources->refuse(member.offset,
                               fmt::format("{}[{}] has two starting values", member.name, subscript));
    }
    work_out(start.sequence, subscript, start.value);
  }
  runs_[recurrence].first_round = first_round;
}

Block Unroller::unroll_sequence(const Term& term) {
  const Sequence& wanted = program_.sequences[term.sequence];
  const std::pair key{term.sequence, whole(term.operands[0], "a subscript")};
  const std::vector<int>& members = program_.recurrences[wanted.recurrence].sequences;
  Run& run = runs_[wanted.recurrence];
  if (!run.first_round && !run.working_on) start(wanted.recurrence);
  const Count round = key.second - wanted.shift;
  while (!sequence_values_.contains(key)) {
    if (run.first_round && round < *run.first_round) {
      throw NoValue{term.offset,
                    fmt::format("{}[{}], which comes before the start", wanted.name, key.second)};
    }
    if (run.working_on) {
      program_.sources->refuse(
          term.offset, fmt::format("{}[{}] needs {}[{}], which is not yet worked out: this is a cycle, "
                                   "or the members are in the wrong order",
                                   program_.sequences[run.working_on->first].name, run.working_on->second,
                                   wanted.name, key.second));
    }
    writer_.keep_within(round - *run.first_round + 1, max_rounds, "rounds of a recurrence");
    const int next = members[run.steps % std::ssize(members)];
    const Count outer = std::exchange(counters_[0], *run.first_round + run.steps++ / std::ssize(members));
    const Count subscript = counters_[0] + program_.sequences[next].shift;
    if (!sequence_values_.contains({next, subscript}))
      work_out(next, subscript, program_.sequences[next].rule);
    counters_[0] = outer;
  }
  const auto& value = sequence_values_.at(key);
  if (const auto* slip = std::get_if<NoValue>(&value)) throw NoValue(*slip);
  writer_.require(std::get<Guarded>(value).need);
  return std::get<Guarded>(value).block;
}

}  // namespace driftcheck::claims
