#pragma once

#include "driftcheck/claim/symbolic/sequent.hpp"

namespace driftcheck::claims {
namespace steps {

/// No premise. A Taylor model shows the target, on the box that `ranges_of` finds.
struct Taylor {
  int order = 1;  ///< the degree of its remainder
};

}  // namespace steps

inline constexpr int max_taylor_order = 16;
inline constexpr Count max_taylor_work = 1'000'000;

/// The products of balls that a model takes, at most.
Count taylor_work(const Expr& expr, std::size_t variables, int order);

/// The signs that `expr` may have on the box, which must bound each of its variables. Throws PastLimit.
Signs signs_by_taylor(const Expr& expr, const std::map<std::string, Range>& box, int order);

Premises premises(const steps::Taylor& step, const Sequent& goal);

}  // namespace driftcheck::claims
