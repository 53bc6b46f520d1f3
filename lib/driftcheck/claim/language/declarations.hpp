#pragma once

#include "driftcheck/claim/language/formulas.hpp"

namespace driftcheck::claims {

/// A value for a scalar variable. It overrides those ends of the declared range that are constants.
struct Override {
  std::string name;
  Rational value;
};

/// Declares each variable of an `int`, `real`, `vector`, `simplex` or `matrix` statement.
void read_declaration(const Syntax& line, const std::optional<Override>& replaced, Program& program,
                      Formulas& formulas);

}  // namespace driftcheck::claims
