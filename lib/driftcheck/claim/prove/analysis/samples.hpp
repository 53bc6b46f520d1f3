#pragma once

#include "driftcheck/claim/prove/provers.hpp"

// A prover looks at numbers before it tries a step, so that it seldom sets out to prove what is false.
namespace driftcheck::claims::analysis {

using Variables = std::set<std::string>;
using Sample = std::map<std::string, Ball>;

Variables variables_of(const Expr& expr);
/// Every operation in the tree, each once, the inner ones first.
std::vector<Expr> nodes_of(const Expr& expr);

/// Not finite where it is undefined.
Ball value_at(const Expr& expr, const Sample& sample, Budget& budget);
/// `zero` if the sign is in doubt, and `none` if the ball is not finite.
Signs sign_of(const Ball& value);

/// Points of a goal's region, as far as the facts about some variables describe it. With one variable they
/// are in rising order, and only the facts that are linear in it count.
class Samples {
 public:
  Samples(const Sequent& goal, const Variables& variables, Budget& budget);

  /// The signs seen.
  [[nodiscard]] Signs signs(const Expr& expr) const;
  /// Whether no point shows the wrong sign. What seems to be 0 passes.
  [[nodiscard]] bool allow(const Fact& fact) const;

  Variables names;
  std::vector<Sample> points;

 private:
  Budget& budget_;
};

/// The simple fractions inside the range of the one variable at which `expr` has a minimum of 0. Nothing if
/// it falls below 0 between the samples.
std::optional<std::vector<Rational>> touching_points(const Expr& expr, const Samples& samples,
                                                     Budget& budget);

}  // namespace driftcheck::claims::analysis
