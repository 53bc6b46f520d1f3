#pragma once

#include <array>
#include <map>
#include <tuple>

#include "driftcheck/claim/language/program.hpp"

namespace driftcheck::claims {

/// Adds terms to a program, each only once, and works out what they depend on. It checks no shapes.
class TermWriter {
 public:
  explicit TermWriter(Program& program);

  [[nodiscard]] const Term& operator[](TermId id) const { return program_.terms[id]; }
  [[nodiscard]] Shape shape(TermId id) const { return program_.terms[id].shape; }

  TermId add(Term term);
  /// A scalar or a condition, unless a shape is given.
  TermId apply(Operator op, std::vector<TermId> operands, Offset offset, Shape shape = scalar_shape);
  TermId constant(const Rational& value, Offset offset);
  TermId variable(int number, Offset offset, std::vector<TermId> subscripts = {});
  TermId draw(int number, Offset offset, std::vector<TermId> subscripts = {});
  TermId negation(TermId condition, Offset offset);
  TermId disjunction(TermId first, TermId second, Offset offset);

  /// A loop whose body is `body(counter)`. Only pick_over has a `picked`.
  template <class Body>
  TermId loop(Operator op, Subscripts range, Offset offset, const Body& body,
              std::optional<TermId> picked = {}) {
    const TermId counter = open_loop(offset);
    Term term{op, {range.first, range.last, body(counter)}, scalar_shape, offset};
    term.level = close_loop();
    term.shape = shape(term.operands.back());
    if (picked) term.operands.push_back(*picked);
    return add(std::move(term));
  }
  /// Returns the counter.
  TermId open_loop(Offset offset);
  /// Returns the level.
  int close_loop() { return --loops_; }

  /// The value of a term that is plain arithmetic on short constants.
  [[nodiscard]] std::optional<Rational> value_of(TermId id) const { return values_[id]; }
  /// Every term that a recurrence is defined by.
  [[nodiscard]] std::vector<TermId> definitions_of(int recurrence) const;

 private:
  void inherit(Term& term) const;
  [[nodiscard]] std::optional<Rational> fold(const Term& term) const;

  Program& program_;
  std::map<Rational, int> constants_;
  std::map<std::tuple<Operator, std::vector<TermId>, std::array<int, 7>>, TermId> known_;
  std::vector<std::optional<Rational>> values_;
  int loops_ = 0;
};

}  // namespace driftcheck::claims
