#pragma once

#include "driftcheck/claim/prove/words/scope.hpp"

namespace driftcheck::claims::words {

/// The ways to meet one target. Each gives nothing if it does not apply, or fails.
class Tactics {
 public:
  using Result = std::optional<Script>;

  Tactics(Scope& scope, Atom target, Level level)
      : scope_(scope), target_(std::move(target)), level_(level) {}

  Result run();
  Result by_induction();

 private:
  using Tactic = Result (Tactics::*)();

  Result attempt(std::initializer_list<Tactic> tactics);
  /// Takes a step, and proves its premises.
  Result by(const Step& step, Level level);
  /// Takes a step whose conditions get the full effort, and goes on with what it concludes.
  Result after(const Step& step, Level for_conditions, Level for_the_rest);
  /// Takes away a multiple of one of the facts, so that no hard term is left.
  Result after_subtracting(const Knowns& facts, const std::function<bool(const Powers&)>& is_hard);
  Result after_rewriting(const Atom& from, const Poly& to, const Knowns& reason, Level level);
  [[nodiscard]] Level lower() const { return {level_.columns, level_.tactics - 1, level_.may_induct}; }
  [[nodiscard]] Level after_one_rewriting() const {
    return {level_.columns, level_.tactics, level_.may_induct, level_.simplifies_first,
            level_.rewritings + 1};
  }
  [[nodiscard]] const Poly& gap() const { return target_[0]; }
  /// The terms that are subtracted, and the others.
  [[nodiscard]] std::array<Poly, 2> sides() const;
  /// The atoms of the target, and of the facts that share a sum or a member with it.
  [[nodiscard]] std::vector<Atom> atoms_in_play(Kind kind) const;

  Result by_structure();
  Result by_a_vector(const std::string& name);
  Result by_simplifying();
  Result by_cutting_sums(bool only_last_terms);
  Result by_peeling() { return by_cutting_sums(true); }
  Result by_unfolding();
  Result by_choosing();
  Result by_equal_norms();
  Result by_terms();
  Result by_spectrum();
  Result by_squaring();
  Result by_both_signs();
  /// The target holds −weight·|v|, where `square` is that of v.
  Result with_both_signs(const Atom& square, const Poly& weight);
  Result by_clearing();
  /// The same, where what is left is evident.
  Result by_expanding() { return Tactics(scope_, target_, {0, -1}).by_clearing(); }
  Result by_subtracting();
  Result by_a_tangent();
  Result by_logarithms();
  Result by_signs_of_logarithms();
  Result by_cases();
  Result by_generalising();
  Result by_a_tail();
  Result by_potential();
  /// Proves `statement(k)` for each k of a range by induction, and brings in the last.
  Knowns at_the_end(const Poly& first, const Poly& last, const Body& statement);
  /// Proves the target from these facts too.
  Result given(const Knowns& facts, Level level);

  Scope& scope_;
  Atom target_;
  Level level_;
  bool has_rewritten_ = false;
};

}  // namespace driftcheck::claims::words
