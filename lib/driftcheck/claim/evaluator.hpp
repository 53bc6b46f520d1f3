#pragma once

#include <limits>
#include <numbers>

#include "driftcheck/claim/floating.hpp"
#include "driftcheck/claim/tape.hpp"

namespace driftcheck::claims {

/// Runs a tape in one arithmetic: double to search, Proved at a point, Interval over a box.
/// In doubles a run allocates nothing. The others use the working precision of their construction.
template <class T>
class Evaluator {
 public:
  explicit Evaluator(const Tape& tape) : tape_(tape), values_(tape.steps.size()) {
    for (Slot slot = 0; slot < tape.size(); ++slot) {
      const Step& step = tape.steps[slot];
      if constexpr (std::same_as<T, double>) {
        if (step.op == Op::constant) values_[slot] = to_double(tape.constants[step.a]);
        if (step.op == Op::pi) values_[slot] = std::numbers::pi;
        if (step.op == Op::fail) values_[slot] = std::numeric_limits<double>::quiet_NaN();
      } else {
        if (step.op == Op::constant) values_[slot] = T(Proved(tape.constants[step.a]));
        if (step.op == Op::pi) values_[slot] = T(Proved::pi());
        if (step.op == Op::fail) values_[slot] = T(Proved::undefined());
      }
    }
  }

  void set_input(std::size_t number, T value) { values_[tape_.inputs[number]] = std::move(value); }

  void run() { run(0, tape_.size()); }
  void run(Slot begin, Slot end) {
    for (Slot slot = begin; slot < end; ++slot) {
      const Step& step = tape_.steps[slot];
      if (takes_scalars(step.op)) {
        values_[slot] = compute(step.op, values_[step.a], values_[step.b]);
      } else if (takes_matrix(step.op)) {
        matrix_.clear();
        for (const Slot entry : tape_.operands_of(step)) matrix_.push_back(values_[entry]);
        compute_matrix(step.op, step.b, std::span(matrix_),
                       std::span(values_).subspan(slot, step.op == Op::inverse ? matrix_.size() : 1));
      }
    }
  }

  const T& operator[](Slot slot) const { return values_[slot]; }
  [[nodiscard]] std::span<const T> values() const { return values_; }

 private:
  const Tape& tape_;
  std::vector<T> values_;
  std::vector<T> matrix_;
};

}  // namespace driftcheck::claims
