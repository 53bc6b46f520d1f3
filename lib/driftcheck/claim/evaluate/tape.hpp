#pragma once

#include <array>
#include <boost/container_hash/hash.hpp>
#include <map>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "driftcheck/base/error.hpp"
#include "driftcheck/claim/evaluate/quantity.hpp"
#include "driftcheck/claim/evaluate/restorer.hpp"
#include "driftcheck/claim/language/limits.hpp"
#include "driftcheck/claim/language/source.hpp"

namespace driftcheck::claims {

/// The position of a step on a tape, and so of its value.
using Slot = int;
inline constexpr Slot zero_slot = 0;
inline constexpr Slot one_slot = 1;
/// Steps that depend on a draw are written apart, and numbered from here. None is on a finished tape.
inline constexpr Slot first_random_slot = 1 << 28;
constexpr bool is_random(Slot slot) { return slot >= first_random_slot; }

enum class StepKind : std::uint8_t {
  scalar,
  select,          ///< `a` where `condition` is 1, and `b` where it is 0
  matrix,          ///< its first result
  further_result,  ///< of the matrix step before it, row by row
  constant,
  input,
  pi,
  failure,  ///< always undefined, like a subscript out of range
  draw,
  expectation,  ///< over a Tree
};

struct Step {
  StepKind kind;
  Op op = Op::add;
  Slot a = zero_slot;
  Slot b = zero_slot;  ///< equal to `a` if the operation has one operand
  Slot condition = zero_slot;
  int index =
      0;  ///< in the tape's list for its kind: matrices, constants, inputs, failures or trees; or among draws
};

struct MatrixStep {
  MatrixOp op;
  int dim = 0;
  std::vector<Slot> operands;  ///< the entries row by row, and then the exponent of a power

  [[nodiscard]] int results() const {
    return op == MatrixOp::inverse || op == MatrixOp::power ? dim * dim : 1;
  }
};

struct Tree;

/// Straight-line code on scalars, with no step done twice. A formula has two slots: its value, and its
/// *need*, which is defined just where the formula is. That makes it safe to rewrite 0·x as 0.
struct Tape {
  std::vector<Step> steps;
  std::vector<Offset> offsets;  ///< of each step in the source
  std::vector<MatrixStep> matrices;
  std::vector<Rational> constants;
  std::vector<Slot> inputs;
  std::vector<std::string> failures;
  std::vector<std::shared_ptr<const Tree>> trees;
  std::vector<int> fixed_index;  ///< for each slot, its place in `fixed`, or -1
  std::vector<Quantity> fixed;
  Count cost = 0;       ///< of one run, in operations on scalars
  Count tree_cost = 0;  ///< the part of that which trees take if no paths merge

  [[nodiscard]] Slot size() const { return static_cast<Slot>(steps.size()); }
  /// The value of a slot that was worked out while the tape was written, or null.
  [[nodiscard]] const Quantity* fixed_value(Slot slot) const {
    return is_random(slot) || fixed_index[slot] < 0 ? nullptr : &fixed[fixed_index[slot]];
  }
};

/// The sizes are too large to work with.
struct PastLimit : InputError {
  using InputError::InputError;
};

/// An expectation has no exact value that can be worked out.
struct NotExact : PastLimit {
  using PastLimit::PastLimit;
};

/// Writes a Tape, and works out constants exactly.
class TapeWriter {
 public:
  TapeWriter(const Sources& sources, Count most_operations);

  /// The place in the source of the steps that follow.
  void move_to(Offset offset) { offset_ = offset; }
  void spend(Count operations);
  /// Throws PastLimit if `count` is above `limit`.
  void keep_within(Count count, Count limit, std::string_view what) const;
  /// What the writing has cost so far, in operations on doubles.
  [[nodiscard]] Count work() const { return 30 * spent_ + 800 * exact_steps_; }

  Slot constant(const Rational& value);
  Slot input();
  Slot pi();
  Slot failure(std::string reason);
  Slot draw(int number);
  Slot expectation(std::shared_ptr<const Tree> tree, Count cost);
  Slot apply(Op op, Slot a, Slot b);
  Slot apply(Op op, Slot a) { return apply(op, a, a); }
  Slot apply(MatrixStep step);
  Slot select(Slot condition, Slot then, Slot otherwise);
  Slot negate(Slot a) { return apply(Op::subtract, zero_slot, a); }
  Slot ceil(Slot a) { return negate(apply(Op::floor, negate(a))); }
  Slot opposite(Slot condition) { return apply(Op::subtract, one_slot, condition); }

  /// Makes the formula being written undefined wherever this slot is.
  void require(Slot need);
  /// Runs `write`, and returns the need of what it wrote, without requiring it.
  template <class Write>
  Slot apart(const Write& write) {
    const Restorer outer_need(need_);
    need_ = zero_slot;
    write();
    return need_;
  }

  [[nodiscard]] const Tape& tape() const { return tape_; }
  /// Its step i has the slot first_random_slot + i.
  [[nodiscard]] const Tape& random_tape() const { return random_tape_; }
  [[nodiscard]] const Step& step_at(Slot slot) const {
    return is_random(slot) ? random_tape_.steps[slot - first_random_slot] : tape_.steps[slot];
  }
  Tape finish() { return std::move(tape_); }

 private:
  Slot push(Step step, std::optional<Quantity> value = {});
  Slot push_random(Step step);
  Slot once(const Step& step);
  std::optional<Slot> simplified(Op op, Slot a, Slot b);

  const Sources& sources_;
  Count most_operations_;
  Tape tape_;
  Tape random_tape_;
  Offset offset_ = 0;
  Slot need_ = zero_slot;
  Count spent_ = 0;
  Count exact_steps_ = 0;
  std::map<Rational, Slot> constants_;
  std::unordered_map<std::array<int, 4>, Slot, boost::hash<std::array<int, 4>>> steps_;
  std::map<std::pair<MatrixOp, std::vector<Slot>>, Slot> matrix_steps_;
  WorkingPrecision precision_{quick_bits + 16};  ///< keeps short fractions exact, and no more
};

}  // namespace driftcheck::claims
