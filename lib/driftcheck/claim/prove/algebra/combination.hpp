#pragma once

#include <unordered_map>

#include "driftcheck/claim/prove/algebra/problem.hpp"
#include "driftcheck/claim/prove/solvers/linear.hpp"

namespace driftcheck::claims {

/// A product of facts, and perhaps of the negated gap.
struct Generator {
  Known facts;
  bool has_gap = false;
  Polynomial value;
  Terms<double> terms;
  bool is_strict = false;

  Generator(const Problem& problem, Known product, bool with_gap = false);
};

/// generator·monomial·root². The monomial is not negative, unless the generator is an equality.
struct Column {
  const Generator* generator = nullptr;
  Monomial monomial{};
  Polynomial root = Rational(1);

  [[nodiscard]] Polynomial value() const;
};

/// The linear program that closes a problem. It seeks weights ≥ 0 with which the columns sum to zero, though
/// one that is strictly positive takes part. Doubles choose the columns, and exact arithmetic weighs them.
class Combination {
 public:
  /// Sums are taken modulo the equalities in `modulo`.
  explicit Combination(const Problem& problem, std::vector<Known> modulo = {});

  void add(const Column& column, Budget& budget);
  /// With its value at hand, if there is no modulus.
  void add(const Column& column, const Terms<double>& terms);
  std::optional<Proof> solve(Budget& budget);

  [[nodiscard]] int column_count() const { return static_cast<int>(columns_.size()); }
  /// Every monomial so far, with what the last solve left over of it.
  [[nodiscard]] Terms<double> residuals() const;
  [[nodiscard]] bool has_row(const Monomial& monomial) const { return rows_.contains(monomial); }
  /// Whether the column would lessen what is left over.
  [[nodiscard]] bool would_help(const Column& column, const Terms<double>& terms) const;
  [[nodiscard]] const MonomialSigns& signs() const { return signs_; }
  [[nodiscard]] Polynomial reduced(const Polynomial& p) const { return divided(p, divisors_).remainder; }

 private:
  [[nodiscard]] bool is_strict(const Column& column) const;
  int row_of(const Monomial& monomial);
  [[nodiscard]] Proof written_out(const std::vector<Rational>& weights) const;

  const Problem& problem_;
  std::vector<Known> modulo_;
  std::vector<Polynomial> divisors_;
  MonomialSigns signs_;
  std::vector<Column> columns_;
  std::unordered_map<Monomial, int, MonomialHash> rows_;  ///< from 1; row 0 counts the strict columns
  std::vector<Monomial> monomials_;
  ConeSolver solver_;
};

/// 1, the inequalities that are not signs of atoms, and products of up to `most_factors` of them.
std::vector<Known> fact_products(const Problem& problem, int most_factors, bool with_atoms, std::size_t most);

/// Chooses columns best first: each monomial that is left over asks for the multiples of facts, and the
/// squares of two terms, that would cancel it.
std::optional<Proof> by_combination(const Problem& problem, int effort, Budget& budget);

}  // namespace driftcheck::claims
