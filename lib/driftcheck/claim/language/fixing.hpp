#pragma once

#include "driftcheck/claim/language/formulas.hpp"

namespace driftcheck::claims {

/// Restricts a program to an equation such as `n = 3`, `z = [1, 1, 2]` or `X[2] = [1; 0]`. The domains
/// still apply. Returns false if the program has no variable of that name.
bool fix_variable(const Syntax& equation, Program& program, Formulas& formulas);

}  // namespace driftcheck::claims
