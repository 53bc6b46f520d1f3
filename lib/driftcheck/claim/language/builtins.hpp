#pragma once

#include <span>
#include <string_view>

#include "driftcheck/claim/language/terms.hpp"

namespace driftcheck::claims {

/// Writes formulas at one place in the source, so that a definition reads like its mathematics.
class Notation {
 public:
  Notation(TermWriter& terms, Offset offset) : terms_(terms), offset_(offset) {}

  [[nodiscard]] TermWriter& terms() const { return terms_; }
  [[nodiscard]] TermId number(int value) const { return terms_.constant(value, offset_); }
  template <class... Operands>
  TermId operator()(Operator op, Operands... operands) const {
    return terms_.apply(op, {operands...}, offset_);
  }
  /// A loop from 1 to `last`.
  template <class Body>
  [[nodiscard]] TermId over(Operator op, TermId last, const Body& body) const {
    return terms_.loop(op, {number(1), last}, offset_, body);
  }

 private:
  TermWriter& terms_;
  Offset offset_;
};

/// What a built-in function takes.
enum class Signature {
  scalars,  ///< `arity` of them
  extreme,  ///< two or more scalars, or a range and a scalar
  loop,     ///< a range and a term
  count,    ///< a range and a condition
  square_matrix,
  any_shape,
  extent,
  norm,
  choice,
  divergence,
  unit,
  probability,
  expectation,
};

struct Builtin {
  using Definition = TermId (*)(const Notation&, std::span<const TermId> arguments);

  std::string_view name;
  Signature signature;
  std::string_view usage;
  Operator op = Operator::constant;  ///< that it stands for, unless it has a definition
  Definition definition = nullptr;
  std::size_t arity = 1;
};

/// Null if there is none of that name.
const Builtin* find_builtin(std::string_view name);

/// 1 − Φ(z) as Φ(−z), which loses no digits in the tail. Nothing if `term` is not of the form Φ(z).
std::optional<TermId> upper_tail(const Notation& write, TermId term);

/// p·log(p/q), with 0·log 0 = 0. It is undefined unless p ≥ 0 and q ≥ 0, and where q = 0 < p.
TermId relative_entropy(const Notation& write, TermId p, TermId q);

}  // namespace driftcheck::claims
