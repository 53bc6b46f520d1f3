#include "driftcheck/claim/prove/words/tactics.hpp"

#include <algorithm>

#include "driftcheck/claim/prove/words/closing.hpp"

// The order in which the tactics are tried.
namespace driftcheck::claims::words {

constexpr Count first_columns = 20;

std::optional<Script> prove(Scope& scope, const Atom& target, Level level) {
  if (auto script = scope.recall(target)) return script;
  if (scope.samples().seem_to_break(target, *scope.workshop().budget)) return {};
  scope.workshop().spend_on(target, 10);
  try {
    return Tactics(scope, target, level).run();
  } catch (const PastLimit&) {
    return {};
  }
}

std::optional<Script> prove_by_induction(Scope& scope, const Atom& target, Level level) {
  if (target->kind != Kind::for_all || scope.samples().seem_to_break(target, *scope.workshop().budget))
    return {};
  return Tactics(scope, target, level).by_induction();
}

/// One tactic must not use up what the next needs.
Tactics::Result Tactics::attempt(std::initializer_list<Tactic> tactics) {
  Workshop& workshop = scope_.workshop();
  Result script;
  for (const Tactic tactic : tactics) {
    const Count left = workshop.budget->left();
    if (!script) workshop.within(left - left / 5, [&] { script = (this->*tactic)(); });
  }
  return script;
}

Tactics::Result Tactics::run() {
  const bool is_inequality = target_->kind == Kind::above || target_->kind == Kind::at_least;
  if (!is_inequality || !gap().dims().is_scalar()) {
    if (Result script = target_->kind == Kind::zero && level_.tactics > 0
                            ? attempt({&Tactics::by_equal_norms})
                            : std::nullopt)
      return script;
    return by_structure();
  }
  if (Result script = gap().is_whole() ? close(scope_, target_, 0, Opening::scalars) : std::nullopt)
    return script;
  scope_.prepare(gap());
  if (Result script = scope_.recall(target_)) return script;
  const bool may_rewrite = level_.tactics >= 0;
  if (Result script = may_rewrite ? attempt({&Tactics::by_expanding}) : std::nullopt) return script;
  if (may_rewrite && level_.simplifies_first) {
    if (Result script = by_subtracting(); script || has_rewritten_) return script;
    if (Result script = by_simplifying(); script || has_rewritten_) return script;
  } else if (may_rewrite && scope_.workshop().side_depth == 0) {
    if (Result script = attempt({&Tactics::by_choosing, &Tactics::by_peeling})) return script;
  }
  for (const Opening opening : {Opening::scalars, Opening::everything}) {
    if (Result script = close(scope_, target_, std::min(level_.columns, first_columns), opening))
      return script;
  }
  if (level_.tactics > 0) {
    if (Result script =
            attempt({&Tactics::by_both_signs, &Tactics::by_spectrum, &Tactics::by_squaring,
                     &Tactics::by_logarithms, &Tactics::by_signs_of_logarithms, &Tactics::by_a_tangent,
                     &Tactics::by_potential, &Tactics::by_terms, &Tactics::by_cases}))
      return script;
  }
  // A sum that stands only inside functions seldom needs an induction.
  const bool inducts_early = !ranges_in(gap()).empty() || !scope_.goal().lemma->program.sequences.empty();
  if (Result script =
          level_.tactics > 0 && inducts_early ? attempt({&Tactics::by_generalising}) : std::nullopt)
    return script;
  if (Result script = level_.columns > first_columns
                          ? close(scope_, target_, level_.columns, Opening::everything)
                          : std::nullopt)
    return script;
  if (level_.tactics > 0) {
    if (Result script = attempt({&Tactics::by_clearing, &Tactics::by_a_tail})) return script;
    if (Result script = inducts_early ? std::nullopt : attempt({&Tactics::by_generalising})) return script;
  }
  return may_rewrite && !level_.simplifies_first ? attempt({&Tactics::by_simplifying}) : std::nullopt;
}

}  // namespace driftcheck::claims::words
