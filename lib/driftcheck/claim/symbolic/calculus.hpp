#pragma once

#include "driftcheck/claim/symbolic/sequent.hpp"

// The steps that know about derivatives, exp and log. docs/proofs.md gives the arguments.
namespace driftcheck::claims {
namespace steps {

/// The mean value theorem, for a target f ≥ 0 or f > 0. The premises: x − base has the signs `side`; the
/// target at the base; what makes f continuous on the segment from there to x, and smooth inside it; and that
/// f′ has the sign of x − base there. If target and side are strict, so is f′, and f may be 0 at the base.
struct Monotone {
  std::string variable;
  Expr base;
  Signs side = Signs::nonnegative;
};
/// The same from infinity. In place of the first two premises: f + slack/|x| ≥ 0 far out, which comes last.
struct Tail {
  std::string variable;
  bool upward = true;
  Expr slack;
};
/// Replaces an exp or a power by Π base^exponent, or a log by Σ exponent·log(base). The premises: each base
/// is positive; the logarithms agree, or for a log its argument is that product; and the new sequent.
struct Unfold {
  Expr from;
  std::vector<std::pair<Expr, Expr>> factors;
};
/// The conditions of `law_of(expr, at)` as targets; then the old target, with its facts.
struct Law {
  Expr expr;
  Expr at;
};

}  // namespace steps

Premises premises(const steps::Monotone& step, const Sequent& goal);
Premises premises(const steps::Tail& step, const Sequent& goal);
Premises premises(const steps::Unfold& step, const Sequent& goal);
Premises premises(const steps::Law& step, const Sequent& goal);

/// What is taken on trust about the outermost function: for exp and log, the tangent at `at` from either end.
Definition law_of(const Expr& expr, const Expr& at);

bool mentions(const Expr& expr, const std::string& variable);

struct Derivative {
  Expr slope;
  std::vector<Fact> continuous;  ///< where these hold, the function is continuous in the variable
  std::vector<Fact> smooth;      ///< and where these do, `slope` is its derivative
};
/// Nothing if the variable stands under a function with a kink or a jump.
std::optional<Derivative> derivative_of(const Expr& expr, const std::string& variable);

}  // namespace driftcheck::claims
