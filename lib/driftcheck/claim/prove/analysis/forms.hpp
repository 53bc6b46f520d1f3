#pragma once

#include "driftcheck/claim/prove/provers.hpp"
#include "driftcheck/claim/symbolic/ring.hpp"

namespace driftcheck::claims::analysis {

/// Whether the outermost operation is exp, log, a wave, erfc, or a power that algebra would find hard.
bool is_transcendental(const Expr& node);
bool is_algebraic(const Expr& expr);
/// Whether it is a power whose exponent is a fraction and not whole.
bool is_root(const Expr& node);

struct Factor {
  Polynomial base;
  int power = 1;  ///< negative in a denominator
};

struct Factored {
  Rational constant;
  std::vector<Factor> factors;
};

/// Normal forms under a goal's facts, taken apart.
class Forms {
 public:
  Forms(const Sequent& goal, Budget& budget);

  Fraction read(const Expr& expr);
  bool is_evident(const Fact& fact);
  Factored factored(const Fraction& form);

  [[nodiscard]] const Expr& atom(int number) const { return ring_.atom(number); }
  /// With `folds_roots`, a square root that is squared becomes its radicand.
  [[nodiscard]] Expr written(const Polynomial& form, bool folds_roots = false) const;
  [[nodiscard]] Expr written(const Fraction& form, bool folds_roots = false) const;

 private:
  void pay();

  Ring ring_;
  Budget& budget_;
  Count paid_ = 0;
};

/// The degree in each atom that occurs.
std::map<int, int> degrees_in(const Polynomial& form);
Polynomial coefficient_of(const Polynomial& form, int atom, int degree);
/// A term, without its coefficient.
Polynomial monomial_of(const Polynomial& form, Count term);

}  // namespace driftcheck::claims::analysis
