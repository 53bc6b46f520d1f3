#pragma once

#include "driftcheck/claim/prove/analysis/descents.hpp"
#include "driftcheck/claim/prove/analysis/unfolding.hpp"

namespace driftcheck::claims::analysis {

/// How far a goal is from the first.
struct Depth {
  int steps = 0;
  int derivatives = 0;
  int splits = 0;
  bool is_far_out = false;  ///< crude bounds will do, as in the last premise of a tail
};

/// Each tactic adds a whole proof of its goal and returns true, or adds nothing. They are defined in
/// prover.cpp, which prepares a goal, and tactics.cpp, which does the calculus.
class Prover {
 public:
  Prover(int effort, Budget& budget) : effort_(effort), budget_(budget) {}

  bool solve(const Sequent& goal, Depth depth);

  Proof proof;

 private:
  using Tactic = std::function<bool(const Sequent&)>;

  /// `last` proves the last premise, and `others` each of those before it.
  template <class Step>
  bool take(const Step& step, const Sequent& goal, const Tactic& others, const Tactic& last) {
    constexpr Count work_per_fact = 10'000;
    budget_.spend(work_per_fact * (1 + std::ssize(goal.facts)));
    const Premises open = premises(step, goal);
    if (!open) return false;
    const std::size_t before = proof.size();
    proof.emplace_back(step);
    for (const Sequent& premise : *open) {
      if ((&premise == &open->back() ? last : others)(premise)) continue;
      proof.resize(before);
      return false;
    }
    return true;
  }
  template <class Step>
  bool close(const Step& step, const Sequent& goal) {
    return take(step, goal, {}, {});
  }
  bool adopt(const std::optional<Proof>& found);
  Tactic solver(Depth depth);

  bool by_algebra(const Sequent& goal);
  bool by_facts(const Sequent& goal, const Samples& samples, Depth depth);
  bool by_narrower_range(const Sequent& goal, const Samples& samples, Depth depth);
  bool by_normal_form(const Sequent& goal, Forms& forms, const Samples& samples, Depth depth);
  bool by_factors(const Sequent& goal, Forms& forms, const Samples& samples, Depth depth);

  /// These take a target that is an irreducible polynomial in atoms, and is to be positive or not negative.
  bool analyse(const Sequent& goal, const std::vector<Expr>& denominators, Depth depth);
  bool by_descent(const Sequent& goal, const Descent& descent, Depth depth);
  bool by_law(const Sequent& goal, const Samples& samples, Depth depth);
  bool by_split(const Sequent& goal, const Fact& fact, Depth depth);

  int effort_;
  Budget& budget_;
};

/// The variables of the target, if its one variable's own range suffices, and otherwise all.
Samples samples_for(const Sequent& goal, Budget& budget);
/// A simple point well inside a range.
Rational middle_of(const Range& range);

}  // namespace driftcheck::claims::analysis
