#pragma once

#include "driftcheck/claim/kernel/judgement.hpp"
#include "driftcheck/matrix/matrix.hpp"
#include "driftcheck/number/enclosure.hpp"

namespace driftcheck {

/// The exact value of a variable (`lambda`) or of one member of an array (`X[2]`, `loss[3, 1]`).
struct Assignment {
  std::string name;
  Matrix<Rational> value;                                  ///< 1×1 for a scalar, one column for a vector
  claims::VariableKind kind = claims::VariableKind::real;  ///< only affects how it is written
};

/// A value for every variable of a lemma.
using Witness = std::vector<Assignment>;

/// A point, and what it shows about one link.
struct JudgedPoint {
  Witness values;
  /// `refuted`; `consistent` if the link holds there; `inapplicable` if a hypothesis does not; or
  /// `undecided`.
  Verdict verdict;
  claims::Judgement judgement;
  /// Of the comparison that fails, as written. They may be wider than the digits asked for.
  std::optional<Enclosure> left;
  std::optional<Enclosure> right;
  claims::Sides sides = claims::Sides::as_written;
  claims::Relation relation = claims::Relation::at_most;
};

/// Judges a link at a given point, with no search. Domains and assumptions are proved too.
/// Throws InputError if a value is missing, is not asked for, or has the wrong shape.
JudgedPoint judge(const Link& link, const Witness& witness, int digits = default_digits);

}  // namespace driftcheck
