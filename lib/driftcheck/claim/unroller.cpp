#include "driftcheck/claim/unroller.hpp"

#include <fmt/format.h>

#include <boost/container/static_vector.hpp>

namespace driftcheck::claims {

Unroller::Unroller(const Program& program, const Sizes& sizes, TapeWriter& writer)
    : program_(program),
      sizes_(sizes),
      writer_(writer),
      members_(program.variables.size()),
      memos_(program.terms.size()) {}

void Unroller::bind(int variable, Count first, std::vector<Block> members) {
  members_[variable] = {first, std::move(members)};
}

Block Unroller::unroll(TermId id) {
  const Term& term = program_.terms[id];
  boost::container::static_vector<Count, max_nested_sums> counters;
  for (int level = 0; term.counters >> level != 0; ++level) {
    if ((term.counters >> level & 1U) != 0) counters.push_back(counters_[level]);
  }
  Memo& memo = memos_[id];
  if (memo.block.slots.empty() || !std::ranges::equal(memo.counters, counters)) {
    memo.block = unroll_afresh(term);
    memo.counters.assign(counters.begin(), counters.end());
  }
  writer_.spend(1);
  return memo.block;
}

Slot Unroller::scalar(TermId id) {
  try {
    return unroll(id).slots[0];
  } catch (NoValue& failure) {
    writer_.move_to(failure.offset);
    return writer_.fail(std::move(failure.reason));
  }
}

std::optional<Count> Unroller::size_in(Slot slot, Offset offset) {
  const Proved* value = writer_.fixed_value(slot);
  if (value != nullptr && value->is_undefined()) return {};
  if (value != nullptr && value->is_known() && !certainly(abs(value->ball()) <= max_size)) {
    program_.source.refuse(offset, fmt::format("this size is past the limit of {}", max_size));
  }
  const auto exact = value == nullptr ? std::nullopt : value->rational();
  if (exact) return is_whole(*exact) ? std::optional(numerator(*exact).convert_to<Count>()) : std::nullopt;
  if (value != nullptr && value->is_known() && arb_contains_int(value->ball().arb()) == 0) return {};
  program_.source.refuse(offset, "this size cannot be worked out exactly; use a simpler formula");
}

Count Unroller::whole(TermId id, std::string_view role) {
  const Term& term = program_.terms[id];
  if (term.op == Operator::counter) return counters_[term.number];
  if (const auto size = size_in(unroll(id).slots[0], term.offset)) return *size;
  throw NoValue{term.offset, fmt::format("{} is not a whole number", role)};
}

int Unroller::extent(TermId id) {
  const Count dim = whole(id, "a dimension");
  const Offset offset = program_.terms[id].offset;
  if (dim < 1) throw NoValue{offset, "a dimension is less than 1"};
  if (dim > max_dim) {
    program_.source.refuse(offset, fmt::format("a dimension of {} is past the limit of {}", dim, max_dim));
  }
  return static_cast<int>(dim);
}

Block Unroller::unroll_variable(const Term& term) {
  const Variable& variable = program_.variables[term.number];
  if (variable.is_size) return scalar_block(writer_.constant(sizes_[term.number]));
  const auto& [first, blocks] = members_[term.number];
  const Count subscript = variable.is_array ? whole(term.operands[0], "a subscript") : first;
  if (subscript < first || subscript - first >= std::ssize(blocks)) {
    throw NoValue{term.offset, fmt::format("there is no {}[{}]", variable.name, subscript)};
  }
  return blocks[subscript - first];
}

Block Unroller::unroll_entry(const Term& term) {
  const Block matrix = unroll(term.operands[0]);
  const Count row = whole(term.operands[1], "a subscript");
  const Count column = whole(term.operands[2], "a subscript");
  if (row < 1 || row > matrix.rows || column < 1 || column > matrix.columns) {
    throw NoValue{term.offset, "a subscript is out of range"};
  }
  return scalar_block(matrix.at(static_cast<int>(row - 1), static_cast<int>(column - 1)));
}

Block Unroller::unroll_loop(const Term& term) {
  const Count first = whole(term.operands[0], "an end of a range");
  const Count last = whole(term.operands[1], "an end of a range");
  if (last - first >= max_sum_length) {
    program_.source.refuse(
        term.offset, fmt::format("{} terms are past the limit of {}", last - first + 1, max_sum_length));
  }
  if (last < first) {
    if (term.op >= Operator::min_over) throw NoValue{term.offset, "min or max of no terms"};
    const int rows = extent(term.shape.rows);
    if (term.op == Operator::product_over) return writer_.identity(rows);
    const int columns = extent(term.shape.columns);
    writer_.spend(Count{rows} * columns);
    return make_block(rows, columns, [](int, int) { return TapeWriter::zero; });
  }
  // A let has its own loops, whose levels may be those of the loops around its use.
  Count& counter = counters_[term.number];
  const Count outer = std::exchange(counter, first);
  Block total = unroll(term.operands[2]);
  for (Count next = first + 1; next <= last; ++next) {
    counter = next;
    const Block member = unroll(term.operands[2]);
    writer_.move_to(term.offset);
    total = apply(term.op, total, member);
  }
  counter = outer;
  return total;
}

Block Unroller::apply(Operator op, const Block& a, const Block& b) {
  const auto each = [&](Op scalar_op) { return writer_.each(scalar_op, a, b); };
  switch (op) {
    case Operator::add:
    case Operator::sum_over: return each(Op::add);
    case Operator::subtract: return each(Op::subtract);
    case Operator::multiply:
    case Operator::product_over: return writer_.product(a, b);
    case Operator::divide: return each(Op::divide);
    case Operator::power: return each(Op::power);
    case Operator::min:
    case Operator::min_over: return each(Op::min);
    case Operator::max:
    case Operator::max_over: return each(Op::max);
    case Operator::sqrt: return each(Op::sqrt);
    case Operator::exp: return each(Op::exp);
    case Operator::log: return each(Op::log);
    case Operator::abs: return each(Op::abs);
    case Operator::floor: return each(Op::floor);
    case Operator::ceil: return scalar_block(writer_.ceil(a.slots[0]));
    case Operator::negate: return writer_.negate(a);
    case Operator::transpose: return writer_.transpose(a);
    case Operator::inverse: return writer_.inverse(a);
    case Operator::determinant: return scalar_block(writer_.determinant(a));
    case Operator::eigmin: return scalar_block(writer_.eigmin(a));
    case Operator::eigmax: return scalar_block(writer_.eigmax(a));
    case Operator::norm: return scalar_block(writer_.norm(a));
    default: break;
  }
  Slot trace = TapeWriter::zero;
  for (int i = 0; i < a.rows; ++i) trace = writer_.apply(Op::add, trace, a.at(i, i));
  return scalar_block(trace);
}

Block Unroller::unroll_afresh(const Term& term) {
  if (term.op >= Operator::sum_over) return unroll_loop(term);
  switch (term.op) {
    case Operator::constant: return scalar_block(writer_.constant(program_.constants[term.number]));
    case Operator::counter: return scalar_block(writer_.constant(counters_[term.number]));
    case Operator::pi: return scalar_block(writer_.pi());
    case Operator::variable: return unroll_variable(term);
    case Operator::entry: return unroll_entry(term);
    case Operator::identity: return writer_.identity(extent(term.operands[0]));
    case Operator::literal:
      return make_block(static_cast<int>(term.operands.size()) / term.number, term.number,
                        [&](int i, int j) { return unroll(term.operands[i * term.number + j]).slots[0]; });
    default: break;
  }
  const Block a = unroll(term.operands[0]);
  if (term.op == Operator::power && term.shape != scalar_shape) {
    const Count exponent = whole(term.operands[1], "the exponent of a matrix");
    writer_.move_to(term.offset);
    return writer_.power(a, exponent);
  }
  const Block b = term.operands.size() > 1 ? unroll(term.operands[1]) : a;
  writer_.move_to(term.offset);
  return apply(term.op, a, b);
}

}  // namespace driftcheck::claims
