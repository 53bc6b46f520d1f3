#include "driftcheck/claim/evaluate/unroller.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/container/static_vector.hpp>

namespace driftcheck::claims {

Block Unroller::unroll(TermId id) {
  const Term& term = program_.terms[id];
  boost::container::static_vector<Count, max_nested_sums> counters;
  for (int level = 0; term.counters >> level != 0; ++level) {
    if ((term.counters >> level & 1U) != 0) counters.push_back(counters_[level]);
  }
  Memo& memo = memos_[id];
  if (memo.value.block.slots.empty() || !std::ranges::equal(memo.counters, counters)) {
    Block block;
    const Slot need = writer_.apart([&] {
      auto other = interposer_ == nullptr ? std::nullopt : interposer_->block_of(id, *this);
      block = other ? *std::move(other) : unroll_afresh(id);
    });
    memo.value = {std::move(block), need};
    memo.counters.assign(counters.begin(), counters.end());
  }
  writer_.spend(1);
  writer_.require(memo.value.need);
  return memo.value.block;
}

Slot Unroller::undefined_by(const NoValue& slip) {
  if (!slip_) slip_ = slip;
  writer_.move_to(slip.offset);
  return writer_.failure(slip.reason);
}

Unroller::Guarded Unroller::guarded(TermId id) {
  Guarded value;
  try {
    value.need = writer_.apart([&] { value.block = unroll(id); });
  } catch (const NoValue& slip) {
    value = {filled(program_.terms[id].shape, zero_slot), undefined_by(slip)};
  }
  return value;
}

std::optional<Count> Unroller::size_in(Slot slot, Offset offset) {
  const Quantity* value = writer_.tape().fixed_value(slot);
  if (value != nullptr && value->is_undefined()) return {};
  const bool is_known = value != nullptr && value->is_known();
  writer_.move_to(offset);
  if (is_known && !certainly(abs(value->ball()) <= max_size))
    writer_.keep_within(max_size + 1, max_size, "for a size");
  const auto exact = is_known ? value->rational() : std::nullopt;
  if (exact) return is_whole(*exact) ? std::optional(numerator(*exact).convert_to<Count>()) : std::nullopt;
  if (is_known && arb_contains_int(value->ball().arb()) == 0) return {};
  program_.sources->refuse(offset, "this size cannot be worked out exactly; use a simpler formula");
}

Count Unroller::whole(TermId id, std::string_view role) {
  const Term& term = program_.terms[id];
  if (term.op == Operator::counter && interposer_ == nullptr) return counters_[term.level];
  std::optional<Count> size;
  const Slot need = writer_.apart([&] { size = size_in(unroll(id).slots[0], term.offset); });
  if (size && (need == zero_slot || size_in(writer_.apply(Op::both, need), term.offset))) return *size;
  throw NoValue{term.offset, fmt::format("{} that is not a whole number", role)};
}

int Unroller::extent(TermId id) {
  const Count dim = whole(id, "a dimension");
  if (dim < 1) throw NoValue{program_.terms[id].offset, "a dimension that is less than 1"};
  writer_.keep_within(dim, max_dim, "dimensions");
  return static_cast<int>(dim);
}

bool Unroller::each_round(const Term& loop, const std::function<bool(Count)>& visit) {
  const Count first = whole(loop.operands[0], "an end of a range");
  const Count last = whole(loop.operands[1], "an end of a range");
  writer_.move_to(loop.offset);
  writer_.keep_within(last - first + 1, max_sum_length, "terms");
  // A let has its own loops, whose levels may be those of the loops around its use.
  const Restorer outer_counter(counters_[loop.level]);
  for (Count value = first; value <= last; ++value) {
    counters_[loop.level] = value;
    if (!visit(value)) return false;
  }
  return true;
}

Block Unroller::unroll_variable(const Term& term) {
  const Variable& variable = program_.variables[term.variable];
  if (variable.is_size && sizes_[term.variable] != no_size)
    return scalar_block(writer_.constant(sizes_[term.variable]));
  std::vector<Count> subscripts;
  subscripts.reserve(term.operands.size());
  for (const TermId subscript : term.operands) subscripts.push_back(whole(subscript, "a subscript"));
  if (const auto member = members_.find({term.variable, subscripts}); member != members_.end())
    return member->second;
  throw NoValue{term.offset,
                fmt::format("{}[{}], which does not exist", variable.name, fmt::join(subscripts, ", "))};
}

Block Unroller::unroll_entry(const Term& term) {
  const bool is_unit = term.op == Operator::unit;
  const Block matrix = is_unit ? filled(term.shape, zero_slot) : unroll(term.operands[0]);
  const Count row = whole(term.operands[is_unit ? 0 : 1], "a subscript");
  const Count column = is_unit ? 1 : whole(term.operands[2], "a subscript");
  if (row < 1 || row > matrix.rows || column < 1 || column > matrix.columns) {
    throw NoValue{term.offset, "a subscript that is out of range"};
  }
  if (is_unit)
    return BlockWriter::make(matrix.rows, 1, [&](int i, int) { return i + 1 == row ? one_slot : zero_slot; });
  return scalar_block(matrix.at(static_cast<int>(row - 1), static_cast<int>(column - 1)));
}

Block Unroller::unroll_power(const Term& term) {
  const Term& base = program_.terms[term.operands[0]];
  const Block a = unroll(term.operands[0]);
  const Slot exponent = unroll(term.operands[1]).slots[0];
  const bool is_size = term.shape != scalar_shape && program_.terms[term.operands[1]].is_static();
  const auto times = is_size ? size_in(exponent, term.offset) : std::nullopt;
  writer_.move_to(term.offset);
  if (term.shape == scalar_shape) return scalar_block(writer_.apply(Op::power, a.slots[0], exponent));
  return times ? writer_.power(a, *times)
               : writer_.psd_power(writer_.symmetric(a, base.symmetric), exponent, base.nonnegative);
}

Block Unroller::unroll_choice(const Term& term) {
  const Slot condition = unroll(term.operands[0]).slots[0];
  if (condition == one_slot || condition == zero_slot)
    return unroll(term.operands[condition == one_slot ? 1 : 2]);
  const Guarded then = guarded(term.operands[1]);
  const Guarded otherwise = guarded(term.operands[2]);
  writer_.require(writer_.select(condition, then.need, otherwise.need));
  return writer_.select(condition, then.block, otherwise.block);
}

Block Unroller::unroll_fold(const Term& term, Op op) {
  std::optional<Block> total;
  each_round(term, [&](Count) {
    const Block next = unroll(term.operands[2]);
    writer_.move_to(term.offset);
    total =
        !total ? next : (op == Op::multiply ? writer_.product(*total, next) : writer_.each(op, *total, next));
    return true;
  });
  if (total) return *total;
  if (op == Op::min || op == Op::max) throw NoValue{term.offset, "a min or max of no terms"};
  return filled(term.shape, op == Op::multiply ? one_slot : zero_slot);
}

Block Unroller::unroll_argmax(const Term& term) {
  std::optional<Slot> best;
  Slot place = zero_slot;
  each_round(term, [&](Count counter) {
    const Slot next = unroll(term.operands[2]).slots[0];
    const Slot wins = best ? writer_.apply(Op::positive, writer_.apply(Op::subtract, next, *best)) : one_slot;
    place = writer_.select(wins, writer_.constant(counter), place);
    best = writer_.select(wins, next,
                          best.value_or(next));  // unlike a max, it keeps the slot, and so a later tie
    return true;
  });
  if (!best) throw NoValue{term.offset, "an argmin or argmax of no terms"};
  return scalar_block(place);
}

Block Unroller::unroll_pick(const Term& term) {
  const Slot index = unroll(term.operands[3]).slots[0];
  Guarded picked{filled(term.shape, zero_slot)};
  writer_.move_to(term.offset);
  picked.need = writer_.failure("a subscript that is out of range");
  const std::optional<NoValue> earlier_slip = slip_;  // what the index never picks is no slip
  each_round(term, [&](Count counter) {
    const Slot here = truth_of(compared(writer_, index, Relation::equal, writer_.constant(counter)));
    if (here == zero_slot) return true;
    const Guarded member = guarded(term.operands[2]);
    picked = {writer_.select(here, member.block, picked.block),
              writer_.select(here, member.need, picked.need)};
    return true;
  });
  slip_ = earlier_slip;
  writer_.require(picked.need);
  return picked.block;
}

Block Unroller::unroll_afresh(TermId id) {
  const Term& term = program_.terms[id];
  // Unrolls the first and the last operand, and then writes at the term's own place.
  const auto with_operands = [&](const auto& write) {
    const Block a = unroll(term.operands.front());
    const Block b = term.operands.size() > 1 ? unroll(term.operands.back()) : a;
    writer_.move_to(term.offset);
    return write(a, b);
  };
  const auto each = [&](Op op) {
    return with_operands([&](auto& a, auto& b) { return writer_.each(op, a, b); });
  };
  const auto of_matrix = [&](auto function) {
    return with_operands([&](auto& a, auto&) { return (writer_.*function)(a); });
  };
  const auto operand = [&]() -> const Term& { return program_.terms[term.operands[0]]; };
  switch (term.op) {
    case Operator::constant: return scalar_block(writer_.constant(program_.constants[term.constant]));
    case Operator::counter: return scalar_block(writer_.constant(counters_[term.level]));
    case Operator::pi: return scalar_block(writer_.pi());
    case Operator::variable: return unroll_variable(term);
    case Operator::sequence: return unroll_sequence(term);
    case Operator::draw: return unroll_draw(term);
    case Operator::expectation: return unroll_expectation(term);
    case Operator::add: return each(Op::add);
    case Operator::subtract: return each(Op::subtract);
    case Operator::multiply: return with_operands([&](auto& a, auto& b) { return writer_.product(a, b); });
    case Operator::divide: return each(Op::divide);
    case Operator::power: return unroll_power(term);
    case Operator::negate: return writer_.negate(unroll(term.operands[0]));
    case Operator::transpose: return of_matrix(&BlockWriter::transpose);
    case Operator::entry:
    case Operator::unit: return unroll_entry(term);
    case Operator::literal:
      return BlockWriter::make(
          extent(term.shape.rows), extent(term.shape.columns),
          [&, next = term.operands.begin()](int, int) mutable { return unroll(*next++).slots[0]; });
    case Operator::sqrt: return each(operand().nonnegative ? Op::root : Op::sqrt);
    case Operator::exp: return each(Op::exp);
    case Operator::log: return each(Op::log);
    case Operator::abs: return each(Op::abs);
    case Operator::floor: return each(Op::floor);
    case Operator::ceil: return scalar_block(writer_.ceil(unroll(term.operands[0]).slots[0]));
    case Operator::sin: return each(Op::sin);
    case Operator::cos: return each(Op::cos);
    case Operator::atan: return each(Op::atan);
    case Operator::erfc: return each(Op::erfc);
    case Operator::factorial: return each(Op::factorial);
    case Operator::min: return each(Op::min);
    case Operator::max: return each(Op::max);
    case Operator::identity: return filled(term.shape, one_slot);
    case Operator::inverse: return of_matrix(&BlockWriter::inverse);
    case Operator::determinant: return scalar_block(of_matrix(&BlockWriter::determinant));
    case Operator::trace: return scalar_block(of_matrix(&BlockWriter::trace));
    case Operator::norm: return scalar_block(of_matrix(&BlockWriter::norm));
    case Operator::eigmin: return scalar_block(writer_.eigmin(symmetric(term.operands[0])));
    case Operator::eigmax: return scalar_block(writer_.eigmax(symmetric(term.operands[0])));
    case Operator::spectral_radius:
      return scalar_block(writer_.spectral_radius(operand().symmetric ? symmetric(term.operands[0])
                                                                      : unroll(term.operands[0])));
    case Operator::choice: return unroll_choice(term);
    case Operator::negation: return scalar_block(writer_.opposite(unroll(term.operands[0]).slots[0]));
    case Operator::less:
    case Operator::at_most:
    case Operator::equal:
    case Operator::conjunction:
    case Operator::all_over: return scalar_block(unroll_condition(id));
    case Operator::sum_over: return unroll_fold(term, Op::add);
    case Operator::product_over: return unroll_fold(term, Op::multiply);
    case Operator::min_over: return unroll_fold(term, Op::min);
    case Operator::max_over: return unroll_fold(term, Op::max);
    case Operator::argmax_over: return unroll_argmax(term);
    case Operator::pick_over: break;
  }
  return unroll_pick(term);
}

}  // namespace driftcheck::claims
