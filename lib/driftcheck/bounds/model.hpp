#pragma once

#include "driftcheck/number/rational.hpp"

// "The poster" is Russac, Vernade and Cappé, Weighted Linear Bandits for Non-Stationary Environments.
// "The note" is Zhao and Zhang, Non-stationary Linear Bandits Revisited.
namespace driftcheck {

/// The constants that both papers assume known.
struct Model {
  int dim = 1;
  Rational lambda = 1;    ///< regulariser
  Rational sigma = 1;     ///< the noise is σ-subgaussian (the note's R)
  Rational delta{1, 20};  ///< allowed probability of failure
  Rational L = 1;         ///< ‖x‖ ≤ L
  Rational S = 1;         ///< ‖θ‖ ≤ S

  /// Throws InputError, naming the constant that is out of range.
  void validate() const;
  /// Every constant, as text.
  [[nodiscard]] std::string describe() const;
};

}  // namespace driftcheck
