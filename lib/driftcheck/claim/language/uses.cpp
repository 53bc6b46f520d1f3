#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/base/text.hpp"
#include "driftcheck/claim/language/claim.hpp"
#include "driftcheck/claim/language/formulas.hpp"

// The part of Formulas that reads a `use` statement.
namespace driftcheck::claims {

TermId Formulas::read_given_value(const Variable& wanted, const Syntax* equation, const Syntax& use_line) {
  const auto shared = std::ranges::find(program_.variables, wanted.offset, &Variable::offset);
  if (equation == nullptr && shared == program_.variables.end())
    refuse(use_line.parts[0], fmt::format("this needs a value for {}", wanted.name));
  const std::span subscripts = equation != nullptr && equation->parts.size() == 3
                                   ? std::span(equation->parts[1].parts)
                                   : std::span<const Syntax>();
  std::optional<int> whole_array;
  if (equation == nullptr) {
    whole_array = static_cast<int>(shared - program_.variables.begin());
  } else if (const Syntax& value = equation->parts.back(); subscripts.empty() && value.form == Form::name) {
    if (const auto meaning = scopes_.look_up(value)) whole_array = meaning->array;
  }
  const std::size_t given = whole_array ? program_.variables[*whole_array].ranges.size() : subscripts.size();
  if (given != wanted.ranges.size() ||
      std::ranges::any_of(subscripts, [](auto& s) { return s.form != Form::name; })) {
    refuse(*equation, wanted.is_array() ? fmt::format("{0} is an array; give another, or write {0}[{1}] = …",
                                                      wanted.name, wanted.ranges.size() == 1 ? "s" : "s, t")
                                        : fmt::format("{} is not an array", wanted.name));
  }
  std::vector<TermId> counters(given);
  for (TermId& counter : counters) counter = terms_.open_loop(use_line.offset);
  for (std::size_t i = 0; i < subscripts.size(); ++i)
    scopes_.locals().emplace_back(subscripts[i].text, counters[i]);
  const TermId value =
      whole_array ? terms_.variable(*whole_array, use_line.offset, counters) : read(equation->parts.back());
  scopes_.locals().resize(scopes_.locals().size() - subscripts.size());
  for (std::size_t i = 0; i < given; ++i) terms_.close_loop();
  const bool fits = wanted.is_scalar()
                        ? shape(value) == scalar_shape
                        : shape(value).columns == (wanted.kind == VariableKind::vector ? scalar_shape.columns
                                                                                       : shape(value).rows);
  if (!fits)
    refuse(equation->parts.back(), fmt::format("{} cannot be {}", wanted.name, describe(shape(value))));
  return value;
}

Use Formulas::read_use(const Syntax& use_line, const Lemma* previous) {
  const Syntax& name = use_line.parts[0];
  const Lemma* lemma = previous == nullptr ? nullptr : previous->called(name.text);
  const bool is_later = lemma != nullptr && lemma->offset > name.offset &&
                        &program_.sources->at(lemma->offset) == &program_.sources->at(name.offset);
  if (lemma == nullptr || is_later)
    refuse(name, fmt::format("no lemma {} comes before this one", in_quotes(name.text)));
  if (!lemma->program.sequences.empty())
    refuse(name, "a lemma with a seq cannot be used; state it for an array, and assume the rule");
  Use use{std::string(name.text), program_.links.size()};
  std::span equations = std::span(use_line.parts).subspan(1);
  if (!equations.empty() && equations.back().form == Form::range) {
    use.range = read_range(equations.back());
    scopes_.locals().emplace_back(equations.back().parts[0].text, terms_.open_loop(use_line.offset));
    equations = equations.first(equations.size() - 1);
  }
  const std::vector<Variable>& variables = lemma->program.variables;
  std::map<std::string_view, const Syntax*> by_name;
  for (const Syntax& equation : equations) {
    const std::string_view given = equation.parts[0].text;
    if (std::ranges::count(variables, given, &Variable::name) == 0)
      refuse(equation, fmt::format("{} has no variable {}", name.text, in_quotes(given)));
    if (!by_name.emplace(given, &equation).second)
      refuse(equation, fmt::format("{} already has a value", given));
  }
  for (const Variable& variable : variables)
    use.values.push_back(read_given_value(variable, by_name[variable.name], use_line));
  if (use.range) {
    scopes_.locals().pop_back();
    terms_.close_loop();
  }
  return use;
}

}  // namespace driftcheck::claims
