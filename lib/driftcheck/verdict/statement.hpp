#pragma once

#include <string>

#include "driftcheck/verdict/verdict.hpp"

namespace driftcheck {

/// A published statement in words.
struct Statement {
  std::string source;
  std::string formula;  ///< `_{…}` and `^{…}` mark subscripts and superscripts
  std::string hypotheses;
  std::string method;
  VerdictKind expected = Verdict::undecided;
};

}  // namespace driftcheck
