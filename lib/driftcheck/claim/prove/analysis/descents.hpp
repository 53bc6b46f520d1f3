#pragma once

#include "driftcheck/claim/prove/analysis/forms.hpp"
#include "driftcheck/claim/prove/analysis/samples.hpp"

namespace driftcheck::claims::analysis {

/// What a log in the derivative adds to the difficulty; more than anything else does.
inline constexpr int per_logarithm = 3000;

/// A way to show that a polynomial in atoms is not negative: divided by `divisor`, it only rises as the
/// variable moves away from the base.
struct Descent {
  Expr divisor;  ///< positive
  std::string variable;
  std::optional<Expr> base;  ///< or else infinity
  Signs side = Signs::any;   ///< of variable − base, at the samples
  bool starts_at_zero = false;
  int difficulty = 0;  ///< of what is then left to prove
};

/// Those that the samples bear out, the easiest first. The divisors isolate a log or an exp, so that the
/// derivative lacks it; `denominators` gives more of them.
std::vector<Descent> find_descents(const Sequent& goal, const std::vector<Expr>& denominators,
                                   const std::vector<Rational>& touching, const Samples& samples,
                                   Budget& budget);

}  // namespace driftcheck::claims::analysis
