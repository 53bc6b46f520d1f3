#pragma once

#include "driftcheck/claim/prove/analysis/forms.hpp"
#include "driftcheck/claim/prove/analysis/samples.hpp"
#include "driftcheck/claim/symbolic/calculus.hpp"

namespace driftcheck::claims::analysis {

using Unfolding = std::variant<steps::Unfold, steps::Rewrite>;

/// A step towards a target whose atoms are unrelated, so that what is equal has one normal form. It splits
/// an exp or a log only where it shares a part with another, or undoes one.
std::optional<Unfolding> next_unfolding(const Expr& target, Forms& forms, const Samples& samples);

}  // namespace driftcheck::claims::analysis
