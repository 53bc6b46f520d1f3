#pragma once

#include <map>

#include "driftcheck/claim/prove/algebra/problem.hpp"

namespace driftcheck::claims {

/// A polynomial in the coordinates of a Cone: multiplier·original = scale·Σ terms. It is homogeneous in each
/// group of coordinates.
struct ConeForm {
  std::map<Monomial, Integer> terms;
  Rational scale = 1;
  Expr multiplier = 1;
  Known original;

  [[nodiscard]] bool has(int sign) const;
};

/// A region, as a product of simplicial cones. Its coordinates are polynomials that are ≥ 0 there: x − a and
/// 1 for a half-line, or x − a and b − x for an interval.
struct Cone {
  struct Coordinate {
    Known known;
    int group = 0;
    std::vector<double> ray;  ///< in the first coordinates of its group
  };

  std::vector<Coordinate> coordinates;
  ConeForm gap;
  std::optional<ConeForm> unit;  ///< of 1 with the gap's multiplier, if the target is strict
  std::vector<ConeForm> others;  ///< of the facts that the coordinates do not express

  /// The part where coordinate `larger` is at least `smaller`; their difference takes its place.
  void cut(int larger, int smaller, const Known& difference);
  /// Doubles a coordinate.
  void stretch(int coordinate);
};

/// The terms in the coordinates that Cone::cut gives.
std::map<Monomial, Integer> after_cut(const std::map<Monomial, Integer>& terms, int larger, int smaller);

/// A cone around the region, or else an atom that has no bound.
std::variant<Cone, int> cone_around(const Problem& problem, Budget& budget);

}  // namespace driftcheck::claims
