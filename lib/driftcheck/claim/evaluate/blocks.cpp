#include "driftcheck/claim/evaluate/blocks.hpp"

namespace driftcheck::claims {

Block BlockWriter::each(Op op, const Block& a, const Block& b) {
  const Block& shape = a.is_scalar() ? b : a;
  return make(shape.rows, shape.columns, [&](int i, int j) {
    return apply(op, a.is_scalar() ? a.slots[0] : a.at(i, j), b.is_scalar() ? b.slots[0] : b.at(i, j));
  });
}

Block BlockWriter::select(Slot condition, const Block& then, const Block& otherwise) {
  return make(then.rows, then.columns,
              [&](int i, int j) { return select(condition, then.at(i, j), otherwise.at(i, j)); });
}

Block BlockWriter::diagonal(int rows, int columns, Slot value) {
  spend(Count{rows} * columns);
  return make(rows, columns, [&](int i, int j) { return i == j ? value : zero_slot; });
}

Block BlockWriter::transpose(const Block& a) {
  spend(std::ssize(a.slots));
  return make(a.columns, a.rows, [&](int i, int j) { return a.at(j, i); });
}

Block BlockWriter::symmetric(const Block& a, bool known) {
  return make(a.rows, a.rows, [&](int i, int j) {
    const Slot upper = a.at(std::min(i, j), std::max(i, j));
    return known ? upper : apply(Op::same, upper, a.at(std::max(i, j), std::min(i, j)));
  });
}

Block BlockWriter::product(const Block& a, const Block& b) {
  if (a.is_scalar() || b.is_scalar()) return each(Op::multiply, a, b);
  return make(a.rows, b.columns, [&](int i, int j) {
    Slot sum = zero_slot;
    for (int k = 0; k < a.columns; ++k)
      sum = apply(Op::add, sum, apply(Op::multiply, a.at(i, k), b.at(k, j)));
    return sum;
  });
}

Block BlockWriter::power(Block a, Count exponent) {
  if (exponent < 0) a = inverse(a);
  Block result = diagonal(a.rows, a.rows, one_slot);
  for (Count rest = std::abs(exponent); rest > 0; rest /= 2) {
    if (rest % 2 == 1) result = product(result, a);
    if (rest > 1) a = product(a, a);
  }
  return result;
}

// Up to 2×2, closed forms are faster, keep square roots exact, and have derivatives for branch and bound.

Block BlockWriter::inverse(const Block& a) {
  if (a.rows <= 2) {
    const Block adjugate =
        a.is_scalar() ? scalar_block(one_slot)
                      : Block{2, 2, {a.at(1, 1), negate(a.at(0, 1)), negate(a.at(1, 0)), a.at(0, 0)}};
    return each(Op::divide, adjugate, scalar_block(determinant(a)));
  }
  const Slot first = of_entries(MatrixOp::inverse, a);
  const bool mirrored = a.slots == transpose(a).slots;
  return make(a.rows, a.rows,
              [&](int i, int j) { return first + (mirrored && j < i ? j * a.rows + i : i * a.rows + j); });
}

Slot BlockWriter::determinant(const Block& a) {
  if (a.is_scalar()) return a.slots[0];
  if (a.rows > 2) return of_entries(MatrixOp::determinant, a);
  const Slot along = apply(Op::multiply, a.at(0, 0), a.at(1, 1));
  return apply(Op::subtract, along, apply(Op::multiply, a.at(0, 1), a.at(1, 0)));
}

Slot BlockWriter::trace(const Block& a) {
  Slot sum = zero_slot;
  for (int i = 0; i < a.rows; ++i) sum = apply(Op::add, sum, a.at(i, i));
  return sum;
}

Slot BlockWriter::spectral_radius(const Block& a) {
  if (a.slots == transpose(a).slots) return apply(Op::max, eigmax(a), eigmax(negate(a)));
  if (a.rows > 2) return of_entries(MatrixOp::spectral_radius, a);
  // The eigenvalues are m ± √(m² − det). If they are not real, their magnitude √det is above |m|.
  const Slot mean = apply(Op::multiply, constant(Rational(1, 2)), trace(a));
  const auto root = [&](Slot x) { return apply(Op::root, apply(Op::max, x, zero_slot)); };
  const Slot spread = root(apply(Op::subtract, apply(Op::square, mean), determinant(a)));
  return apply(Op::max, apply(Op::add, apply(Op::abs, mean), spread), root(determinant(a)));
}

Slot BlockWriter::eigmax(const Block& s) {
  if (s.is_scalar()) return s.slots[0];
  if (s.rows > 2) return of_entries(MatrixOp::eigmax, s);
  if (s.at(0, 1) == zero_slot) return apply(Op::max, s.at(0, 0), s.at(1, 1));
  const Slot half = constant(Rational(1, 2));
  const Slot mean = apply(Op::multiply, half, apply(Op::add, s.at(0, 0), s.at(1, 1)));
  const Slot spread = apply(Op::multiply, half, apply(Op::subtract, s.at(0, 0), s.at(1, 1)));
  return apply(Op::add, mean, norm({2, 1, {spread, s.at(0, 1)}}));
}

Slot BlockWriter::squared_norm(const Block& a) {
  return eigmax(a.rows < a.columns ? product(a, transpose(a)) : product(transpose(a), a));
}

Slot BlockWriter::norm(const Block& a) {
  return a.is_scalar() ? apply(Op::abs, a.slots[0]) : apply(Op::root, squared_norm(a));
}

Block BlockWriter::psd_power(const Block& s, Slot exponent, bool known) {
  if (!known) apply(Op::sqrt, eigmin(s));  // for its need alone
  const auto on_diagonal = [&](const auto& entry) {
    return make(s.rows, s.rows, [&](int i, int j) { return i == j ? entry(s.at(i, i)) : zero_slot; });
  };
  if (s.slots == on_diagonal([](Slot x) { return x; }).slots) {
    return on_diagonal([&](Slot x) { return apply(Op::power, x, exponent); });
  }
  MatrixStep step{MatrixOp::power, s.rows, {s.slots.begin(), s.slots.end()}};
  step.operands.push_back(exponent);
  const Slot first = apply(std::move(step));
  return make(s.rows, s.rows, [&](int i, int j) { return first + std::min(i, j) * s.rows + std::max(i, j); });
}

}  // namespace driftcheck::claims
