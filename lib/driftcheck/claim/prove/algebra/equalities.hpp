#pragma once

#include "driftcheck/claim/prove/algebra/solve.hpp"

// The tactics that use up an equality.
namespace driftcheck::claims {

/// Drops facts that say nothing, and finds the equalities among the rest. A proof, if that shows a
/// contradiction.
std::optional<Proof> tidy_up(Derivation& derivation);

/// With a fact form = constant, brings every term to the same degree, and drops the fact.
std::optional<Proof> by_homogenising(const Problem& problem, int effort, Budget& budget);

/// Solves an equality for an atom in which it is linear.
std::optional<Proof> by_elimination(const Problem& problem, int effort, Budget& budget);

/// Isolates a root on one side, and raises both to its degree.
std::optional<Proof> by_squaring(const Problem& problem, int effort, Budget& budget);

}  // namespace driftcheck::claims
