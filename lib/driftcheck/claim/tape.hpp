#pragma once

#include <boost/container/small_vector.hpp>
#include <map>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "driftcheck/claim/proved.hpp"
#include "driftcheck/claim/source.hpp"

namespace driftcheck::claims {

/// The position of a step on a tape, and so of its value.
using Slot = int;

/// `a` and `b` are the operands, equal if there is one. For a constant, an input or a failure, `a` is its
/// number. For a matrix, `a` is where its entries start in Tape::entries, and `b` is its dimension.
struct Step {
  Op op;
  int a = 0;
  int b = 0;
};

/// Straight-line code on scalars, with no step done twice. No step is dropped for being unused: a formula
/// is defined only where all its steps are, which makes it safe to rewrite 0·x as 0.
struct Tape {
  std::vector<Step> steps;
  std::vector<Offset> offsets;  ///< of each step in the source
  std::vector<Rational> constants;
  std::vector<Slot> entries;
  std::vector<std::string> failures;
  std::vector<Slot> inputs;
  Count cost = 0;  ///< of one run, in operations on scalars

  [[nodiscard]] Slot size() const { return static_cast<Slot>(steps.size()); }
  [[nodiscard]] std::span<const Slot> operands_of(const Step& matrix_step) const {
    return std::span(entries).subspan(matrix_step.a, static_cast<std::size_t>(matrix_step.b) * matrix_step.b);
  }
};

/// A matrix of slots, row by row.
struct Block {
  int rows = 1;
  int columns = 1;
  boost::container::small_vector<Slot, 9> slots;

  [[nodiscard]] Slot at(int row, int column) const { return slots[row * columns + column]; }
  [[nodiscard]] bool is_scalar() const { return slots.size() == 1; }
};

inline Block scalar_block(Slot slot) { return {1, 1, {slot}}; }

template <class Entry>
Block make_block(int rows, int columns, const Entry& entry) {
  Block block{rows, columns};
  block.slots.reserve(static_cast<std::size_t>(rows) * columns);
  for (int i = 0; i < rows; ++i) {
    for (int j = 0; j < columns; ++j) block.slots.push_back(entry(i, j));
  }
  return block;
}

/// Writes a Tape. It works out constants exactly, and throws InputError past the limit on operations.
class TapeWriter {
 public:
  static constexpr Slot zero = 0;
  static constexpr Slot one = 1;

  explicit TapeWriter(const Source& source);

  /// The place in the source of the steps that follow.
  void move_to(Offset offset) { offset_ = offset; }
  void spend(Count operations);
  /// What the writing has cost so far, in operations on doubles.
  [[nodiscard]] Count work() const { return 30 * spent_ + 800 * exact_steps_; }

  Slot constant(const Rational& value);
  Slot input();
  Slot pi();
  Slot fail(std::string reason);
  Slot apply(Op op, Slot a, Slot b);
  Slot apply(Op op, Slot a) { return apply(op, a, a); }
  Slot negate(Slot a) { return apply(Op::subtract, zero, a); }
  Slot ceil(Slot a) { return negate(apply(Op::floor, negate(a))); }

  /// Entry by entry; a scalar goes with every entry of the other side.
  Block each(Op op, const Block& a, const Block& b);
  Block negate(const Block& a) { return each(Op::subtract, scalar_block(zero), a); }
  Block identity(int dim);
  Block transpose(const Block& a);
  Block product(const Block& a, const Block& b);
  Block power(Block a, Count exponent);
  Block inverse(const Block& a);
  Slot determinant(const Block& a);
  Slot eigmax(const Block& a);
  Slot eigmin(const Block& a) { return negate(eigmax(negate(a))); }
  Slot squared_norm(const Block& a);
  Slot norm(const Block& a);

  /// The value of a slot that depends on no input, or null.
  [[nodiscard]] const Proved* fixed_value(Slot slot) const;
  [[nodiscard]] const Tape& tape() const { return tape_; }
  Tape finish() { return std::move(tape_); }

 private:
  Slot push(Step step, std::optional<Proved> value = {});
  Slot apply_matrix(Op op, const Block& a);
  std::optional<Slot> simplified(Op op, Slot a, Slot b);

  const Source& source_;
  Tape tape_;
  Offset offset_ = 0;
  Count spent_ = 0;
  Count exact_steps_ = 0;
  std::vector<int> fixed_index_;  ///< for each slot, its place in fixed_, or -1
  std::vector<Proved> fixed_;
  std::map<Rational, Slot> constants_;
  std::unordered_map<std::uint64_t, Slot> steps_;
  std::map<std::pair<Op, std::vector<Slot>>, Slot> matrix_steps_;
  WorkingPrecision precision_{quick_bits + 16};  ///< keeps short fractions exact, and no more
};

}  // namespace driftcheck::claims
