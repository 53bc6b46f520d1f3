#pragma once

#include "driftcheck/claim/evaluate/tape.hpp"

namespace driftcheck::claims {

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
      const Step& step = tape_.steps[slot];
      if (step.kind == StepKind::scalar) {
        values_[slot] = compute(step.op, values_[step.a], values_[step.b]);
      } else if (step.kind == StepKind::select) {
        values_[slot] = select(values_[step.condition], values_[step.a], values_[step.b]);
      } else if (step.kind == StepKind::matrix) {
        const MatrixStep& matrix = tape_.matrices[step.index];
        std::vector<T> operands;
        operands.reserve(matrix.operands.size());
        for (const Slot operand : matrix.operands) operands.push_back(values_[operand]);
        compute_matrix(matrix.op, matrix.dim, std::span(operands),
                       std::span(values_).subspan(slot, matrix.results()));
      }
    }
  }

  const T& operator[](Slot slot) const { return values_[slot]; }
  [[nodiscard]] std::span<const T> values() const { return values_; }

 private:
  const Tape& tape_;
  std::vector<T> values_;
};

}  // namespace driftcheck::claims
