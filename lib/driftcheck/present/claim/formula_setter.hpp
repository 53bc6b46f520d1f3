#pragma once

#include <set>
#include <span>
#include <vector>

#include "driftcheck/claim/language/syntax.hpp"
#include "driftcheck/finding/math.hpp"

namespace driftcheck {

/// Typesets the syntax from which a claim's terms are made. That has no brackets, so they are put back
/// wherever the structure needs them.
class FormulaSetter {
 public:
  using Syntax = claims::Syntax;

  /// The places of the relations that are the Loewner order.
  std::set<claims::Offset> loewner_signs;
  /// The names in force, which hide built-in functions.
  std::vector<std::string_view> declared;

  Math set(const Syntax& syntax);
  /// The comparison of a chain whose relation is its part `i`.
  Math comparison(const Syntax& chain, std::size_t i);
  static Math relation(const Syntax& sign, bool is_loewner = false);
  Math span(const Syntax& first, const Syntax& last);
  /// `∀t ∈ {1, …, T}:`, whose counter is then declared.
  Math quantifier(const Syntax& quantified);

 private:
  Math bracketed(const Syntax& syntax);
  /// As the base of a script.
  Math atom(const Syntax& syntax);
  Math factor(const Syntax& syntax, bool is_first, bool is_last);
  Math product(const Syntax& factors);
  Math sum(const Syntax& terms);
  Math logic(const Syntax& syntax);
  Math suffixed(const Syntax& syntax);
  Math call(const Syntax& call);
  Math loop(const Syntax& call);
  std::optional<Math> special_call(std::string_view function, std::span<const Syntax> arguments);

  [[nodiscard]] bool calls(const Syntax& syntax, std::initializer_list<std::string_view> functions) const;
  [[nodiscard]] bool is_loop(const Syntax& syntax) const;
};

}  // namespace driftcheck
