#pragma once

#include <optional>
#include <string>

#include "driftcheck/verdict/verdict.hpp"

namespace driftcheck {

/// A published statement in words.
struct Statement {
  std::string source;
  std::string formula;  ///< `_{…}` and `^{…}` mark subscripts and superscripts
  std::string hypotheses;
  std::string method;
  std::optional<VerdictKind> expected;
};

}  // namespace driftcheck
