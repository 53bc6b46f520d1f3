#include "driftcheck/claim/tape.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/claim/limits.hpp"

namespace driftcheck::claims {
namespace {

/// Exact work on constants counts as this many operations.
constexpr Count folding_cost = 10;

bool is_short(const Rational& value) {
  return mpz_size(mpq_numref(value.backend().data())) + mpz_size(mpq_denref(value.backend().data())) <= 8;
}

}  // namespace

TapeWriter::TapeWriter(const Source& source) : source_(source) {
  constant(0);
  constant(1);
}

void TapeWriter::spend(Count operations) {
  spent_ += operations;
  if (spent_ <= max_operations) return;
  source_.refuse(offset_, fmt::format("one evaluation is past the limit of {} operations; lower the sizes",
                                      max_operations));
}

Slot TapeWriter::push(Step step, std::optional<Proved> value) {
  spend(1);
  tape_.steps.push_back(step);
  tape_.offsets.push_back(offset_);
  tape_.cost += step.op == Op::power || step.op == Op::exp || step.op == Op::log ? 8 : 1;
  fixed_index_.push_back(value ? static_cast<int>(fixed_.size()) : -1);
  if (value) fixed_.push_back(*std::move(value));
  return tape_.size() - 1;
}

const Proved* TapeWriter::fixed_value(Slot slot) const {
  return fixed_index_[slot] < 0 ? nullptr : &fixed_[fixed_index_[slot]];
}

Slot TapeWriter::constant(const Rational& value) {
  const auto [place, is_new] = constants_.try_emplace(value, tape_.size());
  if (!is_new) return place->second;
  ++exact_steps_;
  tape_.constants.push_back(value);
  return push({Op::constant, static_cast<int>(tape_.constants.size()) - 1}, Proved(value));
}

Slot TapeWriter::input() {
  tape_.inputs.push_back(push({Op::input, static_cast<int>(tape_.inputs.size())}));
  return tape_.inputs.back();
}

Slot TapeWriter::pi() { return push({Op::pi}, Proved::pi()); }

Slot TapeWriter::fail(std::string reason) {
  tape_.failures.push_back(std::move(reason));
  return push({Op::fail, static_cast<int>(tape_.failures.size()) - 1}, Proved::undefined());
}

std::optional<Slot> TapeWriter::simplified(Op op, Slot a, Slot b) {
  const Step first = tape_.steps[a];
  switch (op) {
    case Op::add:
      if (a == zero) return b;
      break;
    case Op::subtract:
      if (b == zero) return a;
      if (a == b) return zero;
      if (const Step second = tape_.steps[b]; a == zero && second.op == op && second.a == zero)
        return second.b;
      break;
    case Op::multiply:
      if (a == zero) return zero;
      if (a == one) return b;
      if (a == b) return apply(Op::square, a);
      break;
    case Op::divide:
      if (b == one) return a;
      break;
    case Op::power:
      if (b == one) return a;
      if (const Step second = tape_.steps[b]; second.op == Op::constant && tape_.constants[second.a] == 2) {
        return apply(Op::square, a);
      }
      break;
    case Op::square:
      if (first.op == Op::sqrt || first.op == Op::root) return first.a;
      break;
    case Op::min:
    case Op::max:
    case Op::same:
      if (a == b) return a;
      break;
    default: break;
  }
  return {};
}

Slot TapeWriter::apply(Op op, Slot a, Slot b) {
  spend(1);
  if ((op == Op::add || op == Op::multiply || op == Op::min || op == Op::max) && b < a) std::swap(a, b);
  if (const auto slot = simplified(op, a, b)) return *slot;
  static_assert(max_operations < 1 << 28);
  const auto key = std::uint64_t(op) << 56 | std::uint64_t(a) << 28 | std::uint64_t(b);
  if (const auto known = steps_.find(key); known != steps_.end()) return known->second;

  std::optional<Proved> value;
  if (fixed_value(a) != nullptr && fixed_value(b) != nullptr) {
    spend(folding_cost);
    ++exact_steps_;
    value = compute(op, *fixed_value(a), *fixed_value(b));
    if (const auto exact = value->rational(); exact && is_short(*exact))
      return steps_[key] = constant(*exact);
  }
  return steps_[key] = push({op, a, b}, std::move(value));
}

Slot TapeWriter::apply_matrix(Op op, const Block& a) {
  spend(std::ssize(a.slots));
  const auto [place, is_new] =
      matrix_steps_.try_emplace({op, {a.slots.begin(), a.slots.end()}}, tape_.size());
  if (!is_new) return place->second;
  const Count cost = (op == Op::eigmax ? 8 : 1) * std::ssize(a.slots) * a.rows;
  spend(cost / 8);
  tape_.cost += cost;
  push({op, static_cast<int>(tape_.entries.size()), a.rows});
  tape_.entries.insert(tape_.entries.end(), a.slots.begin(), a.slots.end());
  for (std::size_t i = 1; op == Op::inverse && i < a.slots.size(); ++i) push({Op::result});
  return place->second;
}

Block TapeWriter::each(Op op, const Block& a, const Block& b) {
  const Block& shape = a.is_scalar() ? b : a;
  return make_block(shape.rows, shape.columns, [&](int i, int j) {
    return apply(op, a.is_scalar() ? a.slots[0] : a.at(i, j), b.is_scalar() ? b.slots[0] : b.at(i, j));
  });
}

Block TapeWriter::identity(int dim) {
  spend(Count{dim} * dim);
  return make_block(dim, dim, [](int i, int j) { return i == j ? one : zero; });
}

Block TapeWriter::transpose(const Block& a) {
  spend(std::ssize(a.slots));
  return make_block(a.columns, a.rows, [&](int i, int j) { return a.at(j, i); });
}

Block TapeWriter::product(const Block& a, const Block& b) {
  if (a.is_scalar() || b.is_scalar()) return each(Op::multiply, a, b);
  return make_block(a.rows, b.columns, [&](int i, int j) {
    Slot sum = zero;
    for (int k = 0; k < a.columns; ++k)
      sum = apply(Op::add, sum, apply(Op::multiply, a.at(i, k), b.at(k, j)));
    return sum;
  });
}

Block TapeWriter::power(Block a, Count exponent) {
  if (exponent < 0) a = inverse(a);
  Block result = identity(a.rows);
  for (Count rest = std::abs(exponent); rest > 0; rest /= 2) {
    if (rest % 2 == 1) result = product(result, a);
    if (rest > 1) a = product(a, a);
  }
  return result;
}

// Up to 2×2, closed forms are faster, keep square roots exact, and have derivatives for branch and bound.

Block TapeWriter::inverse(const Block& a) {
  if (a.rows <= 2) {
    const Block adjugate =
        a.is_scalar() ? scalar_block(one)
                      : Block{2, 2, {a.at(1, 1), negate(a.at(0, 1)), negate(a.at(1, 0)), a.at(0, 0)}};
    return each(Op::divide, adjugate, scalar_block(determinant(a)));
  }
  const Slot first = apply_matrix(Op::inverse, a);
  const bool symmetric = a.slots == transpose(a).slots;
  return make_block(a.rows, a.rows, [&](int i, int j) {
    return first + (symmetric && j < i ? j * a.rows + i : i * a.rows + j);
  });
}

Slot TapeWriter::determinant(const Block& a) {
  if (a.is_scalar()) return a.slots[0];
  if (a.rows > 2) return apply_matrix(Op::determinant, a);
  const Slot diagonal = apply(Op::multiply, a.at(0, 0), a.at(1, 1));
  return apply(Op::subtract, diagonal, apply(Op::multiply, a.at(0, 1), a.at(1, 0)));
}

Slot TapeWriter::eigmax(const Block& a) {
  if (a.is_scalar()) return a.slots[0];
  const Block s = make_block(a.rows, a.rows, [&](int i, int j) {
    return apply(Op::same, a.at(std::min(i, j), std::max(i, j)), a.at(std::max(i, j), std::min(i, j)));
  });
  if (s.rows > 2) return apply_matrix(Op::eigmax, s);
  if (s.at(0, 1) == zero) return apply(Op::max, s.at(0, 0), s.at(1, 1));
  const Slot half = constant(Rational(1, 2));
  const Slot mean = apply(Op::multiply, half, apply(Op::add, s.at(0, 0), s.at(1, 1)));
  const Slot spread = apply(Op::multiply, half, apply(Op::subtract, s.at(0, 0), s.at(1, 1)));
  return apply(Op::add, mean, norm({2, 1, {spread, s.at(0, 1)}}));
}

Slot TapeWriter::squared_norm(const Block& a) {
  return eigmax(a.rows < a.columns ? product(a, transpose(a)) : product(transpose(a), a));
}

Slot TapeWriter::norm(const Block& a) {
  return a.is_scalar() ? apply(Op::abs, a.slots[0]) : apply(Op::root, squared_norm(a));
}

}  // namespace driftcheck::claims
