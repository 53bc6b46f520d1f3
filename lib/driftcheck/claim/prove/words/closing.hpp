#pragma once

#include "driftcheck/claim/prove/words/columns.hpp"

namespace driftcheck::claims::words {

/// Supposes that a target fails, and seeks multiples of the facts that cancel it, by a linear program.
std::optional<Script> close(Scope& scope, const Atom& target, Count most_columns, Opening opening);

/// The terms of a comparison of scalars that work against it, and that the facts do not cancel.
std::vector<Poly> unbounded_terms(Scope& scope, const Atom& target, Count most_columns);

}  // namespace driftcheck::claims::words
