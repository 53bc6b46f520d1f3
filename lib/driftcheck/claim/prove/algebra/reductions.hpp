#pragma once

#include "driftcheck/claim/prove/algebra/solve.hpp"

// The tactics that bring a gap down to simpler lemmas.
namespace driftcheck::claims {

/// Sets aside squares, and the factors whose signs are easy.
std::optional<Proof> by_factors(const Problem& problem, int effort, Budget& budget);

/// a·x² + b·x + c ≥ 0 if a, c and 4ac − b² are.
std::optional<Proof> by_discriminant(const Problem& problem, int effort, Budget& budget);

/// Puts an atom in which the gap is linear at a bound that a fact gives, as Fourier and Motzkin do.
std::optional<Proof> by_bounding(const Problem& problem, int effort, Budget& budget);

}  // namespace driftcheck::claims
