#pragma once

#include "driftcheck/claim/kernel/proof.hpp"
#include "driftcheck/claim/kernel/rates/magnitudes.hpp"

// Proofs about a link f = O(g) or f = O~(g). docs/rates.md gives the arguments.
namespace driftcheck::claims::rates {

/// coefficient · n^exponent
struct PathTerm {
  Rational coefficient;
  Rational exponent;
};

/// A point of the domain for each whole n ≥ start, at which |f|/g grows like a power of n, log n or log log
/// n.
struct Path {
  std::map<std::string, std::vector<PathTerm>> values;  ///< of each variable, as a sum
  Integer start;
  int logarithms = 0;
  Rational power;
};

/// With no path, |f| ≤ constant · g · (1 + Σ|log v|)^log_power everywhere. Along one, growth ≤ constant ·
/// |f|/g.
struct Statement {
  Rational constant = 1;
  int log_power = 0;
  std::optional<Path> path;
};

/// One case of a statement: all that is known once its formulas are read as far as the decisions go.
struct Case {
  Case(const Link& link, const Statement& statement, std::vector<bool> decisions);

  Magnitudes known;
  std::vector<Signed> variables;
  bool is_settled = false;  ///< the statement holds here for a plain reason, or says nothing
  std::optional<Stop> stop;
  std::optional<Monomial> excess;  ///< the statement fails only if this is above 1
};

/// A step names sums, logarithms and facts by their text.
struct Step {
  enum class Kind {
    decide,   ///< two premises: the next comparison holds, or not
    share,    ///< two: the first part of a sum is at least `number` times the whole, or not
    compare,  ///< two: one logarithm is at least `number` times another, or not
    tangent,  ///< one, which has log m ≤ m^number / number
    settled,
    absurd,  ///< the product of facts, each to the power of its weight, is a constant that is too small
  };
  Kind kind = Kind::settled;
  Rational number;
  Names subjects;
  std::vector<Rational> weights;
};

/// How `absurd` names the fact that the statement fails.
inline constexpr std::string_view failure_name = "not shown";

inline constexpr std::size_t max_rate_steps = 5000;
inline constexpr std::size_t max_decisions = 100;
inline constexpr int max_log_power = 1000;

struct RateProof {
  Statement statement;
  std::vector<Step> steps;  ///< a tree in prefix order
};

/// Nothing if the step does not hold. The working precision must be set.
std::optional<std::vector<Case>> premises(const Link& link, const Statement& statement, const Case& goal,
                                          const Step& step);

/// `refuted` with a path, `certified` without, or else `undecided`. Only `certified` needs the example.
ProofCheck check_rate(const Link& link, const RateProof& proof, const std::optional<Witness>& example,
                      const Progress& progress = {});

}  // namespace driftcheck::claims::rates
