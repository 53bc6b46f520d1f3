#pragma once

#include "driftcheck/claim/prove/algebra/problem.hpp"

namespace driftcheck::claims {

/// Tries each tactic in turn. Nothing if all fail, or the budget runs out.
std::optional<Proof> solve(const Problem& problem, int effort, Budget& budget);

/// A proof of a problem, written a lemma at a time. What a lemma shows is a fact from then on.
class Derivation {
 public:
  Derivation(Problem start, int effort, Budget& budget)
      : problem(std::move(start)), effort_(effort), budget_(budget) {}

  /// p ≥ 0, or p > 0.
  std::optional<Known> have(const Polynomial& p, bool strict) { return have(p, strict, effort_); }
  std::optional<Known> have(const Polynomial& p, bool strict, int effort);
  /// The same for p or −p.
  std::optional<Known> have_sign(const Polynomial& p, bool strict, int effort);
  /// For an irreducible p: ±p > 0, or else p ≠ 0.
  std::optional<Known> have_nonzero(const Polynomial& p, int effort);
  /// Adds a fact by the steps of its proof.
  Known add(const Polynomial& p, Signs signs, const Proof& proof);

  /// The lemmas, and then `rest`.
  [[nodiscard]] std::optional<Proof> then(const std::optional<Proof>& rest) const;
  /// The lemmas, and then by·gap = sum.
  [[nodiscard]] std::optional<Proof> close(const Known& by, const Known& sum) const {
    return then(problem.closed(by.expr, sum.expr));
  }

  Problem problem;
  Proof steps;

 private:
  int effort_;
  Budget& budget_;
};

using Tactic = std::optional<Proof> (*)(const Problem&, int effort, Budget&);

/// Splits on p > 0, or on p ≥ 0, and goes on by `next` in both cases.
std::optional<Proof> by_sign_of(const Polynomial& p, bool strict, Tactic next, const Problem& problem,
                                int effort, Budget& budget);

}  // namespace driftcheck::claims
