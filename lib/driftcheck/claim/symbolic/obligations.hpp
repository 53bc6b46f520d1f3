#pragma once

#include "driftcheck/claim/evaluate/instance.hpp"
#include "driftcheck/claim/symbolic/sequent.hpp"

namespace driftcheck::claims {

/// A link as facts about scalars. These are named `x`, `z[2]`, `v[1]`, `A[2,1]` or `X[3][1]`.
struct Obligations {
  Sequent given;              ///< follows from the hypotheses; its target is unused
  std::vector<Fact> defined;  ///< if these hold, the link is defined
  std::vector<Fact> holds;    ///< and if these do too, it is true
};

/// The sizes before the variable `next` have values. The others become whole variables, and a declaration or
/// an assumption that needs their values is left out. Nothing if the link needs one, or has an operation that
/// no Expr can express, or is past a limit.
std::optional<Obligations> obligations_of(const Link& link, const Sizes& sizes, int next,
                                          Count most_operations = max_operations);

namespace steps {

/// Leaves the sizes. A premise for each part, with the parts before it as facts. Every obligation must be a
/// part, or be evident from them; so a stored proof does not depend on the order of a tape.
struct Symbolic {
  std::vector<Fact> parts;
};

}  // namespace steps

Premises premises(const steps::Symbolic& step, const Obligations& link);

}  // namespace driftcheck::claims
