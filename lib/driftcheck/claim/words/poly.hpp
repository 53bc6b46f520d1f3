#pragma once

#include <compare>
#include <map>
#include <optional>
#include <span>

#include "driftcheck/claim/symbolic/expr.hpp"

// Scalars, vectors and matrices of any dimension, in a normal form: a rational combination of (powers of
// scalar atoms) × (a word of matrix atoms). Every form has a value everywhere, and equal forms have equal
// values. docs/matrix-proofs.md lists what is taken on trust.
namespace driftcheck::claims::words {

/// Past one of these, an operation throws PastLimit.
inline constexpr std::size_t max_terms = 5000;
inline constexpr std::size_t max_word_length = 40;
inline constexpr Count max_atom_size = 20'000;
inline constexpr int max_atom_depth = 100;
inline constexpr int max_nested_loops = 6;
inline constexpr int max_power = 250;

/// Throws PastLimit: the normal form cannot hold what was asked for.
void require(bool condition, const char* what_is_wrong);

/// A comment lists the arguments, and then gives the value.
enum class Kind {
  variable,  // its subscripts
  counter,
  trace,
  square,    // v, M: max(vᵀMv, 0)
  positive,  // b: b if that is positive, and otherwise 1
  exp,
  log,  // of something evidently positive
  min,
  max,
  floor,
  unit,     // i, I: column i of I, or 0 if it has none
  inverse,  // 0 if there is none
  determinant,
  norm,    // the largest singular value
  eigmax,  // of the symmetric part
  // Loops: counter, first, last, body.
  sum,
  argmax,  // the first; 0 over an empty range
  family,  // it only carries its body
  // From here on an atom is a proposition, with the value 0 or 1.
  for_all,   // a loop
  above,     // p: p > 0, or for a matrix, vᵀpv > 0 for all v ≠ 0
  at_least,  // p: p ≥ 0, likewise
  zero,      // p: p = 0
  all,       // any number of propositions
  implies,
  fails,
};
constexpr bool is_loop(Kind kind) { return kind >= Kind::sum && kind <= Kind::for_all; }
constexpr bool is_comparison(Kind kind) { return kind >= Kind::above && kind <= Kind::zero; }

struct Node;
class Poly;

/// An immutable tree. The order of atoms depends only on their structure. Copies are cheap.
class Atom {
 public:
  /// Checks the arguments, and works out what their form shows. It simplifies nothing.
  explicit Atom(Node node);
  Atom(Kind kind, std::vector<Poly> arguments);

  const Node* operator->() const { return node_.get(); }
  const Node& operator*() const { return *node_; }
  const Poly& operator[](std::size_t argument) const;
  friend std::weak_ordering operator<=>(const Atom& a, const Atom& b);
  friend bool operator==(const Atom& a, const Atom& b) { return std::is_eq(a <=> b); }

 private:
  std::shared_ptr<const Node> node_;
};

/// A positive whole atom, or nothing for 1.
using Dim = std::optional<Atom>;
bool is_dimension(const Atom& atom);

struct Dims {
  Dim rows;
  Dim columns;

  [[nodiscard]] bool is_scalar() const { return !rows && !columns; }
  friend std::weak_ordering operator<=>(const Dims&, const Dims&) = default;
};

struct Letter {
  Atom atom;
  bool transposed = false;

  [[nodiscard]] Dims dims() const;
  [[nodiscard]] Letter mirrored() const;
  friend std::weak_ordering operator<=>(const Letter&, const Letter&) = default;
};

/// No row in it comes before a column: that would be a scalar. The empty word is the identity.
using Word = std::vector<Letter>;

/// In units of 1/whole_power.
using Exponent = std::int64_t;
inline constexpr Exponent whole_power = 50'400;

/// An exponent is negative only on a positive atom, and a fraction only on a nonnegative one.
using Powers = std::vector<std::pair<Atom, Exponent>>;

struct Monomial {
  Powers powers;  ///< sorted
  Word word;

  friend std::weak_ordering operator<=>(const Monomial&, const Monomial&) = default;
};

class Poly {
 public:
  Poly() = default;
  Poly(const Rational& value) : Poly({}, {}, value) {}
  Poly(int value) : Poly(Rational(value)) {}
  Poly(const Atom& atom);
  Poly(Dims dims, Monomial monomial, const Rational& coefficient = 1);

  static Poly zero(Dims dims);

  [[nodiscard]] const Dims& dims() const { return dims_; }
  [[nodiscard]] const std::map<Monomial, Rational>& terms() const { return terms_; }
  [[nodiscard]] bool is_zero() const { return terms_.empty(); }
  [[nodiscard]] std::optional<Rational> constant() const;
  [[nodiscard]] const Atom* atom() const;  ///< or null, if it is anything more

  /// What its form shows. The signs of a matrix are those of vᵀMv for v ≠ 0.
  [[nodiscard]] Signs signs() const;
  [[nodiscard]] bool is(Signs some) const { return within(signs(), some); }
  [[nodiscard]] bool is_whole() const;
  [[nodiscard]] Poly transposed() const;

  Poly& operator+=(const Poly& other);
  friend Poly operator-(Poly a);
  friend Poly operator*(const Poly& a, const Poly& b);
  friend std::weak_ordering operator<=>(const Poly&, const Poly&) = default;

 private:
  void add(Monomial monomial, Rational coefficient);

  Dims dims_;
  std::map<Monomial, Rational> terms_;
};

inline Poly operator+(Poly a, const Poly& b) {
  a += b;
  return a;
}
Poly operator-(Poly a);
Poly operator*(const Poly& a, const Poly& b);
inline Poly operator-(const Poly& a, const Poly& b) { return -b + a; }
inline Poly identity(const Dim& dim) { return {{dim, dim}, {}}; }

/// The variables that a proof fixes have names that begin with $, and share this bit among the counters.
inline constexpr std::uint64_t fixed_variables = 1;

struct Node {
  Kind kind = Kind::variable;
  std::vector<Poly> arguments;
  // A variable or a counter states these, and ranges only over values that fit them.
  std::string name;
  int number = 0;  ///< of a counter
  Dims dims;
  Signs signs = Signs::any;
  bool whole = false;
  bool symmetric = false;
  // The rest is always worked out.
  std::uint64_t counters = 0;  ///< a bit for each that is free in it
  int height = 0;              ///< the largest number of a counter that is bound in it
  Count size = 1;
  int depth = 1;
  std::uint64_t hash = 0;
};

/// Calls `visit` on each atom that stands directly in a form.
void each_atom(const Poly& poly, const std::function<void(const Atom&)>& visit);
std::uint64_t free_counters(const Poly& poly);

Powers merged(const Powers& a, const Powers& b);
Word mirrored(const Word& word);
Signs signs_of(std::span<const Letter> word);
/// The product of some letters, or 1 if there are none.
Poly product_of(std::span<const Letter> word);
/// The trace of a word that is not empty, as an atom.
Atom trace_of(Word cycle);

}  // namespace driftcheck::claims::words
