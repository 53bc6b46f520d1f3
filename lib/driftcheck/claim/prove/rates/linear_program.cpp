#include "driftcheck/claim/prove/rates/linear_program.hpp"

#include <algorithm>
#include <optional>

namespace driftcheck::claims::rates {
namespace {

/// Every unknown is kept within this, which gives a first basis. An optimum that leans on it is unbounded.
constexpr int box = 1'000'000;
constexpr int greedy_pivots = 100;  ///< after these, Bland's rule, which cannot cycle
constexpr int most_pivots = 1000;

/// The dual program, whose columns are the constraints and then the sides of the box. The last row holds
/// the slack of each at the present point, and the last column the weights in the basis.
template <class T>
class Tableau {
 public:
  Tableau(const std::vector<T>& objective, const std::vector<Affine<T>>& constraints)
      : unknowns_(objective.size()),
        given_(constraints.size()),
        columns_(given_ + 2 * unknowns_),
        rows_(unknowns_ + 1, std::vector<T>(columns_ + 1)),
        basis_(unknowns_) {
    for (std::size_t i = 0; i < columns_; ++i) rows_.back()[i] = i < given_ ? constraints[i].offset : T(box);
    for (std::size_t j = 0; j < unknowns_; ++j) {
      for (std::size_t i = 0; i < given_; ++i) rows_[j][i] = constraints[i].slopes[j];
      rows_[j][given_ + 2 * j] = 1;
      rows_[j][given_ + 2 * j + 1] = -1;
      rows_[j].back() = -objective[j];
      pivot(j, given_ + 2 * j + (objective[j] > 0 ? 1 : 0));
    }
  }

  Solution<T> solve() {
    for (int pivots = 0; pivots < most_pivots; ++pivots) {
      const auto slacks = rows_.back().begin();
      const auto entering =
          pivots < greedy_pivots
              ? std::min_element(slacks, slacks + columns_)
              : std::find_if(slacks, slacks + columns_, [&](const T& x) { return x < -tolerance_; });
      if (entering == slacks + columns_ || *entering >= -tolerance_) return solution({});
      const std::size_t column = entering - slacks;
      const auto row = leaving(column);
      if (!row) return solution(column);
      pivot(*row, column);
    }
    return {.work = work_};
  }

 private:
  [[nodiscard]] std::optional<std::size_t> leaving(std::size_t column) const {
    std::optional<std::size_t> best;
    T least{};
    for (std::size_t j = 0; j < unknowns_; ++j) {
      if (rows_[j][column] <= tolerance_) continue;
      const T ratio = rows_[j].back() / rows_[j][column];
      if (best && (ratio > least || (ratio == least && basis_[j] > basis_[*best]))) continue;
      best = j;
      least = ratio;
    }
    return best;
  }

  void pivot(std::size_t row, std::size_t column) {
    const T scale = rows_[row][column];
    for (T& entry : rows_[row]) entry /= scale;
    for (std::size_t j = 0; j <= unknowns_; ++j) {
      const T factor = rows_[j][column];
      if (j == row || factor == 0) continue;
      for (std::size_t i = 0; i <= columns_; ++i) {
        if (rows_[row][i] != 0) rows_[j][i] -= factor * rows_[row][i];
      }
      work_ += static_cast<Count>(columns_);
    }
    basis_[row] = column;
  }

  /// With a column that nothing stops, the constraints contradict each other.
  [[nodiscard]] Solution<T> solution(std::optional<std::size_t> endless) const {
    Solution<T> result{endless ? Solved::infeasible : Solved::bounded, std::vector<T>(columns_), {}, work_};
    if (endless) result.weights[*endless] = 1;
    for (std::size_t j = 0; j < unknowns_; ++j) {
      const T weight = endless ? T(-rows_[j][*endless]) : rows_[j].back();
      if (weight > tolerance_) result.weights[basis_[j]] = weight;
      result.point.push_back(rows_.back()[given_ + 2 * j] - box);
    }
    if (std::any_of(result.weights.begin() + given_, result.weights.end(), [](const T& x) { return x != 0; }))
      result.status = endless ? Solved::stalled : Solved::unbounded;
    result.weights.resize(given_);
    return result;
  }

  T tolerance_ = std::is_floating_point_v<T> ? T(1e-8) : T(0);
  std::size_t unknowns_;
  std::size_t given_;
  std::size_t columns_;
  std::vector<std::vector<T>> rows_;
  std::vector<std::size_t> basis_;
  Count work_ = 0;
};

}  // namespace

template <class T>
Solution<T> maximise(const std::vector<T>& objective, const std::vector<Affine<T>>& constraints) {
  return Tableau<T>(objective, constraints).solve();
}

template Solution<double> maximise(const std::vector<double>&, const std::vector<Affine<double>>&);
template Solution<Rational> maximise(const std::vector<Rational>&, const std::vector<Affine<Rational>>&);

}  // namespace driftcheck::claims::rates
