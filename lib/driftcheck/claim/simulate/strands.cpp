#include <algorithm>

#include "driftcheck/claim/simulate/formulas.hpp"
#include "driftcheck/claim/simulate/script_writer.hpp"

// The part of ScriptWriter that follows draws, recurrences and folds from round to round.
namespace driftcheck::claims {
namespace {

int phase_of_loop(int loop) { return 2 * loop + 1; }

/// Gives the counters back their values when it ends.
class KeptCounters {
 public:
  explicit KeptCounters(Unroller& unroller) : counters_(unroller.counters()), before_(counters_) {}
  ~KeptCounters() { counters_ = before_; }
  KeptCounters(const KeptCounters&) = delete;
  KeptCounters& operator=(const KeptCounters&) = delete;

 private:
  Unroller::Counters& counters_;
  Unroller::Counters before_;
};

std::optional<Op> fold_of(Operator op) {
  if (op == Operator::sum_over) return Op::add;
  if (op == Operator::product_over) return Op::multiply;
  if (op == Operator::min_over) return Op::min;
  return op == Operator::max_over ? std::optional(Op::max) : std::nullopt;
}

}  // namespace

bool ScriptWriter::moves(TermId id, std::uint32_t except) {
  const std::uint32_t counters = program_.terms[id].counters & ~except;
  for (int level = 0; counters >> level != 0; ++level) {
    if ((counters >> level & 1U) != 0 && Timeline::moving(unroller_.counters()[level])) return true;
  }
  return false;
}

Count ScriptWriter::round_in(TermId id) {
  const Term& term = program_.terms[id];
  if (!moves(id)) return unroller_.whole(id, "a subscript");
  if (term.op == Operator::counter) return unroller_.counters()[term.level];
  if (term.op != Operator::add && term.op != Operator::subtract) throw NotRolled();
  const bool second_moves = moves(term.operands[1]);
  if (second_moves && (term.op == Operator::subtract || moves(term.operands[0]))) throw NotRolled();
  const Count shift = round_in(term.operands[second_moves ? 0 : 1]);
  timeline_->look_back(std::abs(shift));
  return round_in(term.operands[second_moves ? 1 : 0]) + (term.op == Operator::add ? shift : -shift);
}

Slot ScriptWriter::counter_at(Count code) {
  const auto round = Timeline::moving(code);
  if (!round) return writer_.constant(code);
  const auto [counter, is_new] = round_counters_.try_emplace(round->loop);
  if (is_new) {
    counter->second = input(
        {Kind::carried, phase_of_loop(round->loop), writer_.constant(timeline_->loops()[round->loop].first)});
    script_.inputs.back().next = writer_.apply(Op::add, counter->second, one_slot);
  }
  return writer_.apply(Op::add, counter->second, writer_.constant(round->shift));
}

Block ScriptWriter::use(const Guarded& value) {
  writer_.require(value.need);
  return value.block;
}

Block ScriptWriter::block_of_draw(const Term& term) {
  const RandomVariable& variable = program_.random_variables[term.random_variable];
  std::vector<Count> subscripts;
  std::vector<Timeline::Loop> ranges;
  for (const auto& [first, last] : variable.ranges) {
    subscripts.push_back(round_in(term.operands[subscripts.size()]));
    ranges.push_back({round_in(first), round_in(last)});
  }
  const auto length = [](const Timeline::Loop& range) { return range.last - range.first; };
  const std::size_t axis = std::ranges::max_element(ranges, {}, length) - ranges.begin();
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    if (i != axis && Timeline::moving(subscripts[i])) throw NotRolled();
    if (i == axis && timeline_ != nullptr) {
      timeline_->mark(ranges[i].first);
      timeline_->mark(ranges[i].last);
    }
    const Count typical = timeline_ == nullptr ? subscripts[i] : timeline_->typical(subscripts[i]);
    if (typical < ranges[i].first || typical > ranges[i].last)
      throw NoValue{term.offset, "a subscript that is out of range"};
  }
  unroller_.parameters_of(variable);
  const Count round = ranges.empty() ? 0 : std::exchange(subscripts[axis], 0);
  const Strand strand{Strand::Kind::draws, term.random_variable, subscripts};
  outlines_.try_emplace(strand, Outline{variable.shape});
  return value_at(strand, round).block;
}

Block ScriptWriter::block_of_sequence(const Term& term) {
  const Strand strand{Strand::Kind::sequence, term.sequence};
  if (!outlines_.contains(strand)) {
    const Sequence& member = program_.sequences[term.sequence];
    const Count first = unroller_.first_round_of(member.recurrence) + member.shift;
    timeline_->mark(first);
    for (const StartingValue& start : program_.recurrences[member.recurrence].starts)
      timeline_->mark(round_in(start.subscript));
    outlines_.emplace(strand, Outline{term.shape, term.symmetric, first});
  }
  return use(value_at(strand, round_in(term.operands[0])));
}

std::optional<Block> ScriptWriter::block_of_loop(TermId id) {
  const Term& term = program_.terms[id];
  const Count first = round_in(term.operands[0]);
  const Count last = round_in(term.operands[1]);
  const bool is_fold = fold_of(term.op) || term.op == Operator::all_over;
  if (Timeline::moving(first)) {
    if (!is_fold || !Timeline::moving(last)) throw NotRolled();
    timeline_->look_back(last - first);
    std::optional<Guarded> window;
    for (Count counter = first; counter <= last; ++counter) window = fold_in(id, window, counter);
    return use(window ? *window : empty_fold(id));
  }
  const std::uint32_t own = 1U << term.level;
  const std::uint32_t outer =
      (program_.terms[term.operands[2]].counters & ~own) | program_.terms[term.operands[0]].counters;
  // Within a round, a loop whose terms depend on that round is not a loop over time.
  const bool may_roll = timeline_ != nullptr && is_fold && (term.random || term.counters != 0) &&
                        (outer == 0 || being_worked_out_.empty());
  if ((!may_roll || last - first < Timeline::shortest_loop) && id != watched_) {
    if (Timeline::moving(last)) throw NotRolled();
    return {};
  }
  if (last < first) return use(empty_fold(id));

  Strand strand{Strand::Kind::fold, id, std::vector<Count>(max_nested_sums)};
  for (int level = 0; level < max_nested_sums; ++level) {
    if ((outer >> level & 1U) != 0) strand.fixed[level] = unroller_.counters()[level];
  }
  writer_.move_to(term.offset);
  if (timeline_ == nullptr) writer_.keep_within(last - first + 1, max_sum_length, "terms");
  if (timeline_ != nullptr) timeline_->mark(first);
  outlines_.try_emplace(strand, Outline{term.shape, term.symmetric, first});
  Block block = use(value_at(strand, last));
  if (term.op != Operator::all_over) return block;
  if (id == watched_) script_.watch = {script_.outputs.size(), block.slots[1], first, last};
  return scalar_block(block.slots[0]);
}

ScriptWriter::Guarded ScriptWriter::undefined(Shape shape) {
  return {unroller_.filled(shape, zero_slot), writer_.failure("")};
}

/// That of `forall` holds its truth, and the number of rounds for which it has been true.
ScriptWriter::Guarded ScriptWriter::empty_fold(TermId id) {
  const Term& term = program_.terms[id];
  if (term.op == Operator::all_over) return {{2, 1, {one_slot, zero_slot}}};
  if (term.op == Operator::min_over || term.op == Operator::max_over) return undefined(term.shape);
  return {unroller_.filled(term.shape, term.op == Operator::product_over ? one_slot : zero_slot)};
}

ScriptWriter::Guarded ScriptWriter::fold_in(TermId id, const std::optional<Guarded>& so_far, Count counter) {
  const Term& term = program_.terms[id];
  const KeptCounters kept(unroller_);
  unroller_.counters()[term.level] = counter;
  if (term.op == Operator::all_over) {
    const Guarded before = so_far ? *so_far : empty_fold(id);
    const Guarded after = unroller_.and_then(before, term.operands[2]);
    const Slot truth = after.block.slots[0];
    return {{2, 1, {truth, writer_.apply(Op::add, before.block.slots[1], truth)}}, after.need};
  }
  Guarded next = unroller_.guarded(term.operands[2]);
  if (!so_far) return next;
  const Op op = fold_of(term.op).value();
  next.need = writer_.apart([&] {
    const Block before = use(*so_far);
    next.block =
        op == Op::multiply ? writer_.product(before, use(next)) : writer_.each(op, before, use(next));
  });
  return next;
}

ScriptWriter::Guarded ScriptWriter::draw_at(const Strand& strand, Count round) {
  const RandomVariable& variable = program_.random_variables[strand.number];
  const auto moving = Timeline::moving(round);
  const int written_phase = timeline_ == nullptr ? 0 : 2 * timeline_->loops_before(strand, round);
  const auto next = [&](Kind kind) {
    return input({.kind = kind,
                  .phase = moving ? phase_of_loop(moving->loop) : written_phase,
                  .variable = strand.number});
  };
  script_.horizon = std::max(script_.horizon, moving ? timeline_->loops()[moving->loop].last : round);
  Guarded drawn;
  writer_.apart([&] {
    drawn.block = write_draw(variable.law, unroller_.parameters_of(variable),
                             unroller_.extent(variable.shape.rows), next, writer_);
  });
  return drawn;
}

ScriptWriter::Guarded ScriptWriter::member_at(int sequence, Count subscript) {
  const Sequence& member = program_.sequences[sequence];
  for (const StartingValue& start : program_.recurrences[member.recurrence].starts) {
    if (start.sequence == sequence && round_in(start.subscript) == subscript)
      return unroller_.guarded(start.value);
  }
  if (timeline_->typical(subscript) < outlines_.at({Strand::Kind::sequence, sequence}).first)
    return undefined(member.shape);
  unroller_.counters()[0] = subscript - member.shift;
  return unroller_.guarded(member.rule);
}

ScriptWriter::Guarded ScriptWriter::work_out(const Strand& strand, Count round) {
  if (strand.kind == Strand::Kind::draws) return draw_at(strand, round);
  const KeptCounters kept(unroller_);
  if (strand.kind == Strand::Kind::sequence) return member_at(strand.number, round);
  std::ranges::copy(strand.fixed, unroller_.counters().begin());
  const Count first = outlines_.at(strand).first;
  if ((timeline_ == nullptr ? round : timeline_->typical(round)) < first) return empty_fold(strand.number);
  return fold_in(strand.number, round == first ? std::nullopt : std::optional(value_at(strand, round - 1)),
                 round);
}

ScriptWriter::Guarded ScriptWriter::inputs_for(const Strand& strand, Script::Input role) {
  const Outline& outline = outlines_.at(strand);
  const bool is_forall =
      strand.kind == Strand::Kind::fold && program_.terms[strand.number].op == Operator::all_over;
  Guarded inputs =
      is_forall ? empty_fold(strand.number) : Guarded{unroller_.filled(outline.shape, zero_slot)};
  for (Slot& entry : inputs.block.slots) entry = input(role);
  if (outline.symmetric && !is_forall) inputs.block = writer_.symmetric(inputs.block, true);
  if (strand.kind != Strand::Kind::draws) inputs.need = input(role);
  return inputs;
}

void ScriptWriter::connect(const Guarded& inputs, Slot Script::Input::* end, const Guarded& source) {
  const auto join = [&](Slot to, Slot from) { script_.inputs[writer_.tape().steps[to].index].*end = from; };
  for (std::size_t i = 0; i < inputs.block.slots.size(); ++i)
    join(inputs.block.slots[i], source.block.slots[i]);
  if (inputs.need != zero_slot) join(inputs.need, source.need);
}

const ScriptWriter::Guarded& ScriptWriter::value_at(const Strand& strand, Count round) {
  const std::pair key{strand, round};
  if (const auto known = values_.find(key); known != values_.end()) return known->second;
  const auto moving = Timeline::moving(round);
  if (moving && !timeline_->is_newest(strand, *moving)) {
    unconnected_.push_back(key);
    return values_[key] = inputs_for(strand, {Kind::carried, phase_of_loop(moving->loop)});
  }
  const bool has_rounds = strand.kind != Strand::Kind::draws || !strand.fixed.empty();
  const auto left =
      moving || timeline_ == nullptr || !has_rounds ? std::nullopt : timeline_->left_by_loop(strand, round);
  if (left) {
    const Guarded inputs = inputs_for(strand, {Kind::left, phase_of_loop(left->loop) + 1});
    connect(inputs, &Script::Input::next, value_at(strand, Timeline::code_of(*left)));
    return values_[key] = inputs;
  }
  // Earlier rounds come first, so that calls do not nest as deep as the horizon is long.
  const auto is_missing = [&](Count earlier) {
    return earlier >= outlines_.at(strand).first && !values_.contains({strand, earlier}) &&
           !being_worked_out_.contains({strand, earlier}) &&
           (timeline_ == nullptr || !timeline_->loop_with(strand, earlier));
  };
  Count from = round;
  while (!moving && strand.kind != Strand::Kind::draws && is_missing(from - 1)) --from;
  for (; from <= round; ++from) {
    if (values_.contains({strand, from})) continue;
    if (!being_worked_out_.emplace(strand, from).second) throw NotRolled();
    values_[{strand, from}] = work_out(strand, from);
    being_worked_out_.erase({strand, from});
  }
  return values_.at(key);
}

void ScriptWriter::close_loops() {
  while (!unconnected_.empty()) {
    const auto [strand, code] = unconnected_.back();
    unconnected_.pop_back();
    const Guarded& inputs = values_.at({strand, code});
    connect(inputs, &Script::Input::first, value_at(strand, timeline_->typical(code)));
    connect(inputs, &Script::Input::next, value_at(strand, code + 1));
  }
}

}  // namespace driftcheck::claims
