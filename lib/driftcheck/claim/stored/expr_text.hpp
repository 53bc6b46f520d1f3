#pragma once

#include "driftcheck/claim/symbolic/expr.hpp"

namespace driftcheck::claims {

/// Text that parse_expr reads back as the same tree. It has no semicolon or colon; see docs/proofs.md.
std::string to_text(const Expr& expr);
/// Such as `x - y >= 0`.
std::string to_text(const Fact& fact);

/// These throw InputError.
Expr parse_expr(std::string_view text);
Fact parse_fact(std::string_view text);

}  // namespace driftcheck::claims
