#include "driftcheck/claim/language/fixing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/claim/language/builtins.hpp"

namespace driftcheck::claims {
namespace {

/// Numbers in nested lists, the last subscript running fastest.
struct Tensor {
  std::vector<Count> extents;
  std::vector<Rational> numbers;
};

class Fixer {
 public:
  Fixer(const Syntax& equation, Variable& variable, Program& program, Formulas& formulas)
      : equation_(equation),
        variable_(variable),
        program_(program),
        formulas_(formulas),
        write_(formulas.terms(), equation.offset) {}

  void run() {
    const bool names_member = equation_.parts.size() == 3;
    const std::size_t own_rank = variable_.is_scalar() ? 0 : (variable_.kind == VariableKind::vector ? 1 : 2);
    const std::size_t listed = names_member ? 0 : variable_.ranges.size();
    const Tensor tensor = read(equation_.parts.back(), listed + own_rank);
    if (variable_.kind == VariableKind::integer && !std::ranges::all_of(tensor.numbers, is_whole)) {
      refuse(equation_, variable_.name + " is an int, so its value must be whole");
    }
    if (variable_.is_size && !names_member) return narrow(variable_, tensor.numbers[0]);

    const Count rows = own_rank > 0 ? tensor.extents[listed] : 1;
    const Count columns = own_rank > 1 ? tensor.extents[listed + 1] : 1;
    if (own_rank > 0) require_equal(variable_.shape.rows, number(rows));
    if (own_rank > 1) require_equal(variable_.shape.columns, number(columns));
    for (std::size_t i = 0; i < listed; ++i) require_length(variable_.ranges[i], tensor.extents[i]);
    for (Count member = 0; member * rows * columns < std::ssize(tensor.numbers); ++member) {
      std::vector<TermId> entries;
      for (const Rational& entry :
           std::span(tensor.numbers).subspan(member * rows * columns, rows * columns)) {
        entries.push_back(number(entry));
      }
      const TermId value =
          write_.terms().apply(Operator::literal, entries, equation_.offset, {number(rows), number(columns)});
      variable_.fixed.push_back({names_member ? named_subscripts() : nth_subscripts(member, tensor), value});
    }
  }

 private:
  [[noreturn]] void refuse(const Syntax& at, std::string_view message) const {
    program_.sources->refuse(at.offset, message);
  }
  [[nodiscard]] TermId number(const Rational& value) const {
    return write_.terms().constant(value, equation_.offset);
  }

  Tensor read(const Syntax& syntax, std::size_t rank) {
    if (syntax.form != Form::rows) {
      const auto value = write_.terms().value_of(formulas_.read(syntax));
      if (!value) refuse(syntax, "a value must be a decimal or a fraction");
      return {std::vector<Count>(rank, 1), {*value}};
    }
    const auto rows = std::ssize(syntax.parts);
    const auto columns = std::ssize(syntax.parts[0].parts);
    const bool is_nested = syntax.parts[0].parts[0].form == Form::rows;
    const bool is_list = (rows == 1 || columns == 1) && (rank == 1 || is_nested);
    Tensor tensor{is_list ? std::vector{rows * columns} : std::vector{rows, columns}};
    if (tensor.extents.size() > rank) refuse(syntax, "this has too many levels for " + variable_.name);
    std::optional<std::vector<Count>> inner;
    for (const Syntax& row : syntax.parts) {
      for (const Syntax& entry : row.parts) {
        const Tensor part = read(entry, rank - tensor.extents.size());
        if (std::ssize(row.parts) != columns || inner.value_or(part.extents) != part.extents) {
          refuse(entry, "this is not as long as the first");
        }
        inner = part.extents;
        tensor.numbers.insert(tensor.numbers.end(), part.numbers.begin(), part.numbers.end());
      }
    }
    tensor.extents.insert(tensor.extents.end(), inner->begin(), inner->end());
    return tensor;
  }

  void narrow(Variable& size, const Rational& value) const {
    const TermId end = number(value);
    size.lower = Bound{size.lower ? write_(Operator::max, size.lower->value, end) : end};
    size.upper = Bound{size.upper ? write_(Operator::min, size.upper->value, end) : end};
  }

  void require(TermId condition) {
    program_.assumptions.push_back(
        {condition, false, equation_.offset, "that the sizes fit " + variable_.name});
  }

  void require_equal(TermId size, TermId value) {
    const TermWriter& terms = write_.terms();
    if (terms[size].op == Operator::variable && terms.value_of(value)) {
      narrow(program_.variables[terms[size].variable], Rational(*terms.value_of(value)));
    } else {
      require(write_(Operator::equal, size, value));
    }
  }

  void require_length(const Subscripts& range, Count length) {
    require_equal(range.last, write_(Operator::add, range.first, number(length - 1)));
  }

  std::vector<TermId> named_subscripts() {
    const Syntax& named = equation_.parts[1];
    if (named.parts.size() != variable_.ranges.size()) {
      refuse(named, fmt::format("{} has {} subscript(s)", variable_.name, variable_.ranges.size()));
    }
    std::vector<TermId> subscripts;
    for (std::size_t i = 0; i < named.parts.size(); ++i) {
      const Rational place = read(named.parts[i], 0).numbers[0];
      if (!is_whole(place)) refuse(named.parts[i], "a subscript must be whole");
      subscripts.push_back(number(place));
      require(write_(Operator::at_most, variable_.ranges[i].first, subscripts.back()));
      require(write_(Operator::at_most, subscripts.back(), variable_.ranges[i].last));
    }
    if (std::ranges::count(variable_.fixed, subscripts, &FixedValue::subscripts) > 0)
      refuse(named, "this member already has a value");
    return subscripts;
  }

  std::vector<TermId> nth_subscripts(Count member, const Tensor& tensor) {
    std::vector<TermId> subscripts(variable_.ranges.size());
    for (std::size_t i = subscripts.size(); i-- > 0; member /= tensor.extents[i]) {
      subscripts[i] = write_(Operator::add, variable_.ranges[i].first, number(member % tensor.extents[i]));
    }
    return subscripts;
  }

  const Syntax& equation_;
  Variable& variable_;
  Program& program_;
  Formulas& formulas_;
  Notation write_;
};

}  // namespace

bool fix_variable(const Syntax& equation, Program& program, Formulas& formulas) {
  const auto variable = std::ranges::find(program.variables, equation.parts[0].text, &Variable::name);
  if (variable == program.variables.end()) return false;
  Fixer(equation, *variable, program, formulas).run();
  return true;
}

}  // namespace driftcheck::claims
