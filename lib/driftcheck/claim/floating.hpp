#pragma once

#include <cmath>
#include <initializer_list>
#include <span>
#include <vector>

#include "driftcheck/claim/tape.hpp"

// The arithmetic of the search. Nothing computed here is trusted.
namespace driftcheck::claims {

[[gnu::always_inline]] inline double compute(Op op, double a, double b) {
  switch (op) {
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return a * b;
    case Op::divide: return a / b;
    case Op::power: return std::pow(a, b);
    case Op::min: return std::min(a, b);
    case Op::max: return std::max(a, b);
    case Op::same: return std::abs(a - b) <= 1e-6 * std::abs(a) + 1e-9 ? a : std::nan("");
    case Op::square: return a * a;
    case Op::sqrt: return std::sqrt(a);
    case Op::root: return std::sqrt(std::max(a, 0.0));
    case Op::exp: return std::exp(a);
    case Op::log: return std::log(a);
    case Op::abs: return std::abs(a);
    default: return std::floor(a);
  }
}

/// Overwrites `entries`.
void compute_matrix(Op op, int dim, std::span<double> entries, std::span<double> results);

/// The derivative of a weighted sum of slots by every slot, in one backward pass over the tape.
class Gradient {
 public:
  struct Weight {
    Slot slot;
    double weight;
  };

  explicit Gradient(const Tape& tape) : tape_(tape), slopes_(tape.steps.size()) {}

  void run(std::span<const double> values, std::initializer_list<Weight> sum);
  [[nodiscard]] double by_input(std::size_t number) const { return slopes_[tape_.inputs[number]]; }
  /// To first order, how far rounding at every step can move the sum.
  [[nodiscard]] double rounding_error(std::span<const double> values) const;

 private:
  void pass_through_matrix(Slot slot, std::span<const double> values);

  const Tape& tape_;
  std::vector<double> slopes_;
  std::vector<double> matrix_;
  std::vector<double> other_;
};

}  // namespace driftcheck::claims
