#pragma once

#include <boost/container/small_vector.hpp>

#include "driftcheck/claim/evaluate/tape.hpp"

namespace driftcheck::claims {

/// A matrix of slots, row by row.
struct Block {
  int rows = 1;
  int columns = 1;
  boost::container::small_vector<Slot, 9> slots;

  [[nodiscard]] Slot at(int row, int column) const { return slots[row * columns + column]; }
  [[nodiscard]] bool is_scalar() const { return slots.size() == 1; }
};

inline Block scalar_block(Slot slot) { return {1, 1, {slot}}; }

/// Writes linear algebra as steps on scalars.
class BlockWriter : public TapeWriter {
 public:
  using TapeWriter::negate;
  using TapeWriter::select;
  using TapeWriter::TapeWriter;

  template <class Entry>
  static Block make(int rows, int columns, Entry entry) {
    Block block{rows, columns};
    block.slots.reserve(static_cast<std::size_t>(rows) * columns);
    for (int i = 0; i < rows * columns; ++i) block.slots.push_back(entry(i / columns, i % columns));
    return block;
  }

  /// Entry by entry; a scalar goes with every entry of the other side.
  Block each(Op op, const Block& a, const Block& b);
  Block negate(const Block& a) { return each(Op::subtract, scalar_block(zero_slot), a); }
  Block select(Slot condition, const Block& then, const Block& otherwise);
  /// `value` along the diagonal, and zero elsewhere.
  Block diagonal(int rows, int columns, Slot value);
  Block transpose(const Block& a);
  /// The same matrix with mirrored entries in one slot. Unless it is `known` to be, it must be symmetric.
  Block symmetric(const Block& a, bool known);
  Block product(const Block& a, const Block& b);
  Block power(Block a, Count exponent);
  Block inverse(const Block& a);
  Slot determinant(const Block& a);
  Slot trace(const Block& a);
  Slot spectral_radius(const Block& a);
  Slot squared_norm(const Block& a);
  Slot norm(const Block& a);

  // These take a result of `symmetric`.
  Slot eigmax(const Block& s);
  Slot eigmin(const Block& s) { return negate(eigmax(negate(s))); }
  /// Unless it is `known` to be, the matrix must be psd.
  Block psd_power(const Block& s, Slot exponent, bool known);

 private:
  Slot of_entries(MatrixOp op, const Block& a) {
    return apply({op, a.rows, {a.slots.begin(), a.slots.end()}});
  }
};

}  // namespace driftcheck::claims
