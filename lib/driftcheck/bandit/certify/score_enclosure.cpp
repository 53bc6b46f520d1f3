#include "driftcheck/bandit/certify/score_enclosure.hpp"

#include "driftcheck/matrix/linear_algebra.hpp"

namespace driftcheck {
namespace {

/// From V, Ṽ and b themselves, in any basis.
template <class T>
std::optional<ScoreParts<T>> parts_of(BonusNorm norm, const GramSums<T>& full, const Matrix<T>& arms) {
  const auto images = solve(full.gram, arms);
  if (!images) return std::nullopt;
  const Matrix<T> paired = norm == BonusNorm::inverse_gram ? arms : product(full.second_gram, *images);
  ScoreParts<T> parts{Vector<T>(arms.cols()), Vector<T>(arms.cols())};
  for (Eigen::Index k = 0; k < arms.cols(); ++k) {
    parts.means(k) = images->col(k).dot(full.b);
    parts.squared_widths(k) = images->col(k).dot(paired.col(k));
  }
  return parts;
}

template <class T>
GramSums<T> with_prior(const GramSums<T>& sums, const Rational& lambda) {
  return {regularised<T>(sums.gram, lambda), regularised<T>(sums.second_gram, lambda), sums.b};
}

}  // namespace

template <class T>
std::optional<ScoreParts<T>> score_parts(const PolicySetup& setup, const GramSums<T>& sums,
                                         const Matrix<T>& arms) {
  return parts_of(setup.norm(), with_prior(sums, setup.model.lambda), arms);
}

template std::optional<ScoreParts<Ball>> score_parts(const PolicySetup&, const GramSums<Ball>&,
                                                     const Matrix<Ball>&);
template std::optional<ScoreParts<Rational>> score_parts(const PolicySetup&, const GramSums<Rational>&,
                                                         const Matrix<Rational>&);

// Wide balls in an ill-conditioned V would lose everything. So the start and the slope are first moved,
// at full precision, to a basis in which V is near I and θ̂ is near 0, and only then combined with the
// range of u. Scores do not depend on the basis, so the basis and the centre need no proof.
std::optional<ScoreParts<Ball>> block_score_parts(const PolicySetup& setup, const StretchLine<Ball>& line,
                                                  Count first, Count last, const Matrix<Ball>& arms) {
  const auto from = line.position(first);
  const auto to = line.position(last);
  const StretchLine<Ball>::Position range{hull(from.first, to.first), hull(from.second, to.second)};
  const StretchLine<Ball>::Position centre{range.first.midpoint(), range.second.midpoint()};
  const GramSums<Ball> middle = with_prior(line.at(centre), setup.model.lambda);
  const GramSums<Ball>& slope = line.slope();

  const auto factor = cholesky(middle.gram);
  const auto inverse_factor =
      factor ? solve(*factor, Matrix<Ball>::Identity(arms.rows(), arms.rows())) : std::nullopt;
  if (!inverse_factor) return std::nullopt;
  const Matrix<Ball> basis = midpoints(*inverse_factor);
  const Matrix<Ball> transposed = basis.transpose();
  const Matrix<Ball> estimate = midpoints(product(transposed, product(basis, middle.b)));
  const auto moved = [&](const Matrix<Ball>& m) { return product(product(basis, m), transposed); };
  const auto residual = [&](const GramSums<Ball>& sums) {
    return product(basis, sums.b - product(sums.gram, estimate));
  };

  const Ball offset = range.first - centre.first;
  GramSums<Ball> block{.gram = moved(middle.gram) + moved(slope.gram) * offset,
                       .b = residual(middle) + residual(slope) * offset};
  if (setup.norm() != BonusNorm::inverse_gram) {
    block.second_gram = moved(middle.second_gram) + moved(slope.second_gram) * (range.second - centre.second);
  }
  auto parts = parts_of(setup.norm(), block, product(basis, arms));
  if (parts) parts->means += product(Matrix<Ball>(arms.transpose()), estimate);
  return parts;
}

}  // namespace driftcheck
