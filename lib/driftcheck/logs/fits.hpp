#pragma once

#include "driftcheck/base/span.hpp"
#include "driftcheck/logs/comparison.hpp"

namespace driftcheck {

/// A change to the policy under which the whole trace replays.
struct Fit {
  enum class Kind {
    batches,       ///< it learns at other times, and nothing else
    without_root,  ///< the bonus has ‖x‖² for ‖x‖
    untrained_inverse,
    inverted_lambda,  ///< V⁻¹ starts at λI, and is updated from there
    constant,         ///< a constant in place of β
    scaled,           ///< a multiple of β
  };

  Kind kind = Kind::batches;
  Implementation implementation;
  std::optional<Span>
      range;  ///< of the fitted number, which is the shortest decimal in it. It may have no end
};

inline Names names_of(Fit::Kind /*tag*/) {
  return {"batches",         "bonus-without-root", "inverse-starts-wrong",
          "inverted-lambda", "constant-alpha",     "scaled-bonus"};
}

/// Fits the bonus to a trace of so many rounds, with the stated batch and then with others. It returns the
/// fits of the first batch that has any.
std::vector<Fit> fit_trace(const Trace& trace, Count rounds, const Implementation& stated,
                           const ComparisonPlan& plan);

}  // namespace driftcheck
