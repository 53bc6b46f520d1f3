#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "driftcheck/number/ball.hpp"

namespace driftcheck::claims::rates {

/// A product of powers of positive numbers. Each of those is known by its name, which is its formula.
struct Monomial {
  std::map<std::string, Rational> powers;

  friend bool operator==(const Monomial&, const Monomial&) = default;
};

Monomial operator*(Monomial a, const Monomial& b);
Monomial raised(const Monomial& a, const Rational& exponent);
inline Monomial operator/(const Monomial& a, const Monomial& b) { return a * raised(b, -1); }
std::string to_text(const Monomial& a);

struct Signed {
  int sign = 0;
  Monomial size;  ///< means nothing if the sign is 0
};

inline Signed operator-(const Signed& a) { return {-a.sign, a.size}; }
inline Signed operator*(const Signed& a, const Signed& b) { return {a.sign * b.sign, a.size * b.size}; }

/// larger ≥ 1, or larger > 1. In logarithms it is linear.
struct Fact {
  Monomial larger;
  bool strict = false;
};

/// whole = first + second
struct Sum {
  std::string name;
  Monomial whole, first, second;
};

/// value = log(argument) > 0
struct Logarithm {
  Monomial argument, value;
};

/// Why a formula has no value here.
enum class Stop { needs_decision, undefined, unsupported };

/// Real arithmetic within one case, which fixes the outcome of each comparison. Every value is then 0 or
/// ± a monomial, and what a name stands for is told by facts. The operations throw Stop.
class Magnitudes {
 public:
  explicit Magnitudes(std::vector<bool> decisions);

  Signed number(const Rational& value);
  /// A positive number. `value` is finite only for a constant.
  Monomial named(const std::string& name, const Ball& value, bool whole = false);
  /// A number of any sign.
  Signed unknown(const std::string& name, bool whole);

  bool exceeds(const Signed& a, const Signed& b);
  Signed add(const Signed& a, const Signed& b);
  Signed power(const Signed& base, const Signed& exponent);
  Signed log(const Signed& a);
  Signed exp(const Signed& a);
  Signed floor(const Signed& a);
  void know_logarithm(const Monomial& argument, const Monomial& value);

  [[nodiscard]] bool is_whole(const Signed& a) const;
  /// Not finite unless the monomial is a constant.
  [[nodiscard]] Ball log_of(const Monomial& a) const;
  [[nodiscard]] Ball value_of(const Monomial& a) const { return driftcheck::exp(log_of(a)); }
  [[nodiscard]] const std::vector<bool>& decisions() const { return decisions_; }

  std::vector<Fact> facts;
  std::vector<Sum> sums;
  std::vector<Logarithm> logarithms;

 private:
  struct Atom {
    Ball logarithm;
    bool whole = false;
  };

  bool decide();
  Monomial add_sizes(const Monomial& a, const Monomial& b, int sign);

  std::vector<bool> decisions_;
  std::size_t decided_ = 0;
  std::map<std::string, Atom> atoms_;
};

/// Stands for the value of what is not a constant.
Ball varying();

}  // namespace driftcheck::claims::rates
