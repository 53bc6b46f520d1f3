#pragma once

#include <map>
#include <set>

#include "driftcheck/claim/evaluate/interval.hpp"
#include "driftcheck/claim/symbolic/expr.hpp"

namespace driftcheck::claims {

/// The target holds for all real values of the variables at which the facts do.
struct Sequent {
  std::vector<Fact> facts;
  Fact target;
  std::set<std::string> whole;  ///< the variables that take only whole values

  [[nodiscard]] Sequent with(const Fact& fact) const;
  [[nodiscard]] Sequent aiming_at(const Fact& other) const { return {facts, other, whole}; }
  /// Whether its shape shows that it takes only whole values.
  [[nodiscard]] bool is_whole(const Expr& expr) const;
};

/// The steps that meet a Sequent. Each has an overload of `premises`, which is all that check_proof needs.
namespace steps {

/// Two premises: the fact as the target; then the old target, with the fact.
struct Have {
  Fact fact;
};
/// Two premises: with the fact, and with its negation.
struct Cases {
  Fact fact;
};
/// For a whole expression e, two premises: with e ≤ 0, and with e − 1 ≥ 0.
struct Whole {
  Expr expr;
};
/// The conditions of `definition_of(expr)` as targets; then the old target, with its facts.
struct Define {
  Expr expr;
};
/// Two premises: from − to = 0; then the sequent with every `from` replaced.
struct Rewrite {
  Expr from;
  Expr to;
};
/// One premise, without each abs, min, max and positive whose branch is evident.
struct Simplify {};
/// No premise. The target is evident.
struct Evident {};
/// No premise. multiplier·target and `sum` have one normal form; but if the target failed, they would
/// evidently differ in sign. With the multiplier 0, it shows that the facts contradict each other.
struct Identity {
  Expr multiplier = 1;
  Expr sum;
};
/// No premise. Intervals show the target, over the ranges that `ranges_of` finds.
struct Intervals {
  std::int64_t bits = exact_bits;
};

}  // namespace steps

inline constexpr std::int64_t max_proof_bits = 1 << 16;

/// Nothing if the step does not apply. These throw PastLimit.
using Premises = std::optional<std::vector<Sequent>>;
Premises premises(const steps::Have& step, const Sequent& goal);
Premises premises(const steps::Cases& step, const Sequent& goal);
Premises premises(const steps::Whole& step, const Sequent& goal);
Premises premises(const steps::Define& step, const Sequent& goal);
Premises premises(const steps::Rewrite& step, const Sequent& goal);
Premises premises(const steps::Simplify& step, const Sequent& goal);
Premises premises(const steps::Evident& step, const Sequent& goal);
Premises premises(const steps::Identity& step, const Sequent& goal);
Premises premises(const steps::Intervals& step, const Sequent& goal);

/// What is taken on trust about the outermost function of an expression: the facts hold if the conditions do.
struct Definition {
  std::vector<Fact> conditions;
  std::vector<Fact> facts;
};
Definition definition_of(const Expr& expr);

/// Closed bounds on a variable.
struct Range {
  std::optional<Rational> lo;
  std::optional<Rational> hi;
};
/// From the facts that are linear in one variable, with rational coefficients.
std::map<std::string, Range> ranges_of(const Sequent& sequent);

/// At the working precision. It is unknown if a variable has no interval, or an operation may be undefined.
Interval enclose(const Expr& expr, const std::map<std::string, Interval>& variables);

}  // namespace driftcheck::claims
