#pragma once

#include "driftcheck/claim/evaluate/chance_tree.hpp"

namespace driftcheck::claims {

/// Works out a step that is an operation, on a Quantity or an Interval in each slot.
template <class T>
void run_step(const Tape& tape, Slot slot, std::span<T> values) {
  const Step& step = tape.steps[slot];
  if (step.kind == StepKind::scalar) {
    values[slot] = compute(step.op, values[step.a], values[step.b]);
  } else if (step.kind == StepKind::select) {
    values[slot] = select(values[step.condition], values[step.a], values[step.b]);
  } else if (step.kind == StepKind::matrix) {
    const MatrixStep& matrix = tape.matrices[step.index];
    std::vector<T> operands = gathered<T>(matrix.operands, values);
    compute_matrix(matrix.op, matrix.dim, std::span(operands), values.subspan(slot, matrix.results()));
  }
}

/// Runs a tape on a Quantity for each input, or an Interval. Keep the working precision of its construction.
template <class T>
class Evaluator {
 public:
  explicit Evaluator(const Tape& tape) : tape_(tape), values_(tape.steps.size()) {
    for (Slot slot = 0; slot < tape.size(); ++slot) {
      const Step& step = tape.steps[slot];
      if (step.kind == StepKind::constant) values_[slot] = T(Quantity(tape.constants[step.index]));
      if (step.kind == StepKind::pi) values_[slot] = T(Quantity(Ball::pi()));
      if (step.kind == StepKind::failure) values_[slot] = T(Quantity::undefined());
    }
  }

  void set_input(std::size_t number, T value) { values_[tape_.inputs[number]] = std::move(value); }

  void run() { run(0, tape_.size()); }
  void run(Slot begin, Slot end) {
    for (Slot slot = begin; slot < end; ++slot) {
      run_step<T>(tape_, slot, values_);
      if (tape_.steps[slot].kind != StepKind::expectation) continue;
      const Tree& tree = *tape_.trees[tape_.steps[slot].index];
      values_[slot] = expectation(tree, gathered<T>(tree.operands, values_), walked_);
    }
  }

  const T& operator[](Slot slot) const { return values_[slot]; }
  [[nodiscard]] std::span<const T> values() const { return values_; }
  [[nodiscard]] const Walked& walked() const { return walked_; }

 private:
  const Tape& tape_;
  std::vector<T> values_;
  Walked walked_;
};

}  // namespace driftcheck::claims
