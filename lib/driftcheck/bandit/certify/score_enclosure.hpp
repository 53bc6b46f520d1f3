#pragma once

#include <optional>

#include "driftcheck/bandit/certify/stretch_sums.hpp"

namespace driftcheck {

/// For each arm, ⟨x, θ̂⟩ and the square of its norm in the bonus.
template <class T>
struct ScoreParts {
  Vector<T> means;
  Vector<T> squared_widths;
};

/// The arms are the columns of `arms`. Nothing if, in balls, V cannot be inverted.
template <class T>
std::optional<ScoreParts<T>> score_parts(const PolicySetup& setup, const GramSums<T>& sums,
                                         const Matrix<T>& arms);

/// Encloses the parts in every round j of a stretch with 1 ≤ first ≤ j ≤ last.
std::optional<ScoreParts<Ball>> block_score_parts(const PolicySetup& setup, const StretchLine<Ball>& line,
                                                  Count first, Count last, const Matrix<Ball>& arms);

}  // namespace driftcheck
