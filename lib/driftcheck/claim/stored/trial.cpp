#include "driftcheck/claim/stored/trial.hpp"

namespace driftcheck::claims {

Witness name_values(const Instance& instance, std::span<const Rational> entries) {
  const auto& variables = instance.link.program().variables;
  std::map<std::pair<int, std::vector<Count>>, Assignment> in_order;
  for (int number = 0; number < std::ssize(variables); ++number) {
    if (!variables[number].is_size || instance.sizes[number] == no_size) continue;
    in_order[{number, {}}] = {variables[number].name,
                              Matrix<Rational>::Constant(1, 1, instance.sizes[number]),
                              VariableKind::integer};
  }
  for (const auto* elements : {&instance.elements, &instance.fixed_elements}) {
    for (const Element& element : *elements) {
      Matrix<Rational> value(element.block.rows, element.block.columns);
      for (int i = 0; i < value.size(); ++i) {
        const Step& step = instance.tape.steps[element.block.slots[i]];
        value(i / value.cols(), i % value.cols()) =
            step.kind == StepKind::input ? entries[step.index] : instance.tape.constants[step.index];
      }
      in_order[{element.variable, element.subscripts}] = {instance.name_of(element), value,
                                                          instance.variable_of(element).kind};
    }
  }
  Witness witness;
  witness.reserve(in_order.size());
  for (auto& entry : in_order) witness.push_back(std::move(entry.second));
  return witness;
}

Witness name_values(const Link& link, const Trial& trial) {
  return name_values(instantiate(link, trial.sizes), trial.entries);
}

}  // namespace driftcheck::claims
