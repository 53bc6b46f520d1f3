#pragma once

#include "driftcheck/claim/kernel/rates/rate.hpp"
#include "driftcheck/claim/prove/rates/linear_program.hpp"

namespace driftcheck::claims::rates {

using Row = Affine<double>;
using Point = std::vector<double>;

double value_at(const Row& row, const Point& point);
Row scaled(Row row, double factor, double added = 0);
/// The simplest fraction that is within rounding of x.
Rational nearby_fraction(double x);

/// The facts of a case as linear constraints on the logarithms of its names. It adds what it spends to
/// `work`.
class Relaxation {
 public:
  Relaxation(const Case& goal, Count& work);

  [[nodiscard]] Row logarithm(const Monomial& a) const;
  [[nodiscard]] Row constraint(const Fact& fact) const;
  [[nodiscard]] bool allows(std::initializer_list<Row> more) const;
  /// Infinite if there is no bound, and NaN if there is no point.
  [[nodiscard]] double greatest(const Row& objective) const;
  /// The point nearest to 0 in the 1-norm, of those that meet these constraints too.
  [[nodiscard]] std::optional<Point> least_point(std::initializer_list<Row> more) const;

  struct Closing {
    Step step;
    double log_constant = 0;  ///< the least that the step needs
  };
  /// An exact `absurd` step from the facts alone, or else one that bounds the excess.
  [[nodiscard]] std::optional<Closing> closing(bool by_excess) const;

  std::vector<Row> rows;  ///< one for each fact, at first

 private:
  [[nodiscard]] Solution<double> solve(const Point& objective, const std::vector<Row>& constraints) const;
  [[nodiscard]] std::vector<Rational> exact_slopes(const Monomial& a) const;

  const Case& goal_;
  Count& work_;
  std::map<std::string, std::size_t> unknowns_;
  mutable std::vector<Point>
      points_found_;  ///< by `allows`; most later questions are answered by one of them
};

}  // namespace driftcheck::claims::rates
