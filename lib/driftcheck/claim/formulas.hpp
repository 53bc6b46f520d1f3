#pragma once

#include <map>
#include <string_view>
#include <tuple>

#include "driftcheck/claim/program.hpp"
#include "driftcheck/claim/syntax.hpp"

namespace driftcheck::claims {

/// Turns the syntax of formulas into the terms of a Program, checking names and shapes.
class Formulas {
 public:
  explicit Formulas(Program& program);

  TermId read(const Syntax& syntax);
  /// `role` says what must be a scalar, for the message.
  TermId read_scalar(const Syntax& syntax, std::string_view role);
  /// A scalar that depends on plain ints alone. Those become sizes.
  TermId read_size(const Syntax& syntax, std::string_view role);
  /// A size that does not change within a loop, in the form by which shapes are compared.
  TermId read_extent(const Syntax& syntax);

  TermId constant(const Rational& value, Offset offset);
  TermId variable(int number, Offset offset, std::vector<TermId> subscript = {});

  void declare(const Syntax& name, Variable variable);
  void define(const Syntax& let_line);

 private:
  struct Meaning {
    std::optional<TermId> term;
    std::optional<int> array;
    const Syntax* function = nullptr;
    Offset since = 0;  ///< it is known from here on
  };
  using Locals = std::vector<std::pair<std::string_view, TermId>>;

  [[noreturn]] void refuse(const Syntax& at, std::string_view message) const;
  [[nodiscard]] Shape shape(TermId term) const { return program_.terms[term].shape; }
  [[nodiscard]] std::string describe(Shape shape) const;
  [[nodiscard]] std::optional<Meaning> look_up(const Syntax& name) const;
  void introduce(const Syntax& name, Meaning meaning);
  void check_names(const Syntax& syntax);
  void make_size(TermId term, const Syntax& at, std::string_view role);
  void need_square(TermId term, const Syntax& at, std::string_view role) const;

  TermId add(Operator op, std::vector<TermId> operands, Shape shape, Offset offset, int number = 0);
  TermId read_form(const Syntax& syntax);
  TermId read_name(const Syntax& name);
  TermId read_rows(const Syntax& rows);
  TermId read_power(const Syntax& power);
  TermId read_suffixed(const Syntax& syntax);
  TermId read_entry(TermId matrix, const Syntax& subscript);
  TermId combine(TermId left, const Syntax& sign, TermId right);
  TermId read_call(const Syntax& call);
  TermId read_builtin(const Syntax& call);
  TermId read_loop(const Syntax& call, Operator op);
  TermId read_weighted_norm(const Syntax& call);
  [[noreturn]] void refuse_unknown(const Syntax& name) const;

  Program& program_;
  std::map<std::string_view, Meaning> globals_;
  Locals locals_;
  std::map<Rational, int> constants_;
  std::map<std::tuple<Operator, int, std::vector<TermId>>, TermId> known_;
  std::map<TermId, std::string> extent_names_;
  std::vector<bool> is_size_;
  int loops_ = 0;
  int depth_ = 0;
  int visits_ = 0;
};

}  // namespace driftcheck::claims
