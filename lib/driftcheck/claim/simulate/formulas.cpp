#include "driftcheck/claim/simulate/formulas.hpp"

namespace driftcheck::claims {

Block write_draw(Law law, std::span<const Slot> parameters, int dim,
                 const std::function<Slot(Script::Input::Kind)>& next, BlockWriter& writer) {
  using Kind = Script::Input::Kind;
  if (law == Law::sphere) {
    const Block gaussian = BlockWriter::make(dim, 1, [&](int, int) { return next(Kind::normal); });
    Slot scale = zero_slot;
    writer.apart([&] { scale = writer.apply(Op::divide, one_slot, writer.norm(gaussian)); });
    return dim > 1 ? writer.each(Op::multiply, gaussian, scalar_block(scale))
                   : write_draw(Law::rademacher, {}, 1, next, writer);
  }
  const Slot x = next(law == Law::normal ? Kind::normal : Kind::uniform);
  const auto is_below = [&](Slot p) { return writer.apply(Op::positive, writer.apply(Op::subtract, p, x)); };
  if (law == Law::bernoulli) return scalar_block(is_below(parameters[0]));
  if (law == Law::rademacher)
    return scalar_block(
        writer.select(is_below(writer.constant(Rational(1, 2))), writer.constant(-1), one_slot));
  if (law == Law::categorical) {
    Slot index = writer.constant(std::ssize(parameters));
    for (Slot total = zero_slot; const Slot p : parameters.first(parameters.size() - 1)) {
      total = writer.apply(Op::add, total, p);
      index = writer.apply(Op::subtract, index, is_below(total));
    }
    return scalar_block(index);
  }
  const Slot scale =
      law == Law::normal ? parameters[1] : writer.apply(Op::subtract, parameters[1], parameters[0]);
  return scalar_block(writer.apply(Op::add, parameters[0], writer.apply(Op::multiply, scale, x)));
}

PsdFactors::PsdFactors(const Block& s, BlockWriter& writer) : writer_(writer), lower_(s) {
  const int dim = s.rows;
  Block scaled = s;  // L·diag(pivots)
  writer.apart([&] {
    for (int j = 0; j < dim; ++j) {
      for (int i = j; i < dim; ++i) {
        Slot& entry = scaled.slots[i * dim + j];
        for (int k = 0; k < j; ++k) entry = less_product(entry, scaled.at(i, k), lower_.at(j, k));
      }
      // Below a pivot of zero, a psd matrix has only zeros, so 1 may stand in for it. It is added, not
      // chosen, so that later pivots still count as having a density.
      const Slot pivot = pivots_.emplace_back(scaled.at(j, j));
      const Slot vanishes = writer.opposite(writer.apply(Op::positive, pivot));
      inverse_pivots_.push_back(writer.apply(Op::divide, one_slot, writer.apply(Op::add, pivot, vanishes)));
      for (int i = j + 1; i < dim; ++i)
        lower_.slots[i * dim + j] = writer.apply(Op::multiply, scaled.at(i, j), inverse_pivots_[j]);
    }
  });
}

Slot PsdFactors::less_product(Slot from, Slot a, Slot b) {
  return writer_.apply(Op::subtract, from, writer_.apply(Op::multiply, a, b));
}

Slot PsdFactors::determinant() {
  Slot product = one_slot;
  for (const Slot pivot : pivots_) product = writer_.apply(Op::multiply, product, pivot);
  return product;
}

void PsdFactors::need_regular() {
  Slot least = pivots_[0];
  for (const Slot pivot : pivots_) least = writer_.apply(Op::min, least, pivot);
  writer_.require(
      writer_.select(writer_.apply(Op::positive, least), zero_slot, writer_.failure("a singular inverse")));
}

void PsdFactors::whiten(Block& right) {
  need_regular();
  for (int i = 0; i < right.rows; ++i) {
    for (int column = 0; column < right.columns; ++column) {
      Slot& entry = right.slots[i * right.columns + column];
      for (int k = 0; k < i; ++k) entry = less_product(entry, lower_.at(i, k), right.at(k, column));
    }
  }
}

Block PsdFactors::solve(Block right) {
  whiten(right);
  for (int i = right.rows - 1; i >= 0; --i) {
    for (int column = 0; column < right.columns; ++column) {
      Slot& entry = right.slots[i * right.columns + column];
      entry = writer_.apply(Op::multiply, entry, inverse_pivots_[i]);
      for (int k = i + 1; k < right.rows; ++k)
        entry = less_product(entry, lower_.at(k, i), right.at(k, column));
    }
  }
  return right;
}

Slot PsdFactors::inverse_form(Block x) {
  whiten(x);
  Slot sum = zero_slot;
  for (int i = 0; i < x.rows; ++i) {
    const Slot square = writer_.apply(Op::square, x.slots[i]);
    sum = writer_.apply(Op::add, sum, writer_.apply(Op::multiply, square, inverse_pivots_[i]));
  }
  return sum;
}

}  // namespace driftcheck::claims
