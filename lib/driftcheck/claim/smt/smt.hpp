#pragma once

#include "driftcheck/claim/language/claim.hpp"

namespace driftcheck {

/// An SMT-LIB script that is unsatisfiable if the link is defined and true wherever its hypotheses hold.
/// Nothing if the link needs the value of a size, or the spectrum of a matrix larger than 2×2.
///
/// It is a second opinion only. Functions that SMT-LIB lacks, such as exp, are left uninterpreted, and so
/// `sat` speaks against a link only if it has none of those; the script says so in a comment.
std::optional<std::string> to_smt(const Link& link);

}  // namespace driftcheck
