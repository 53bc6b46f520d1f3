#include "driftcheck/claim/check/edges.hpp"

#include <algorithm>

#include "driftcheck/claim/evaluate/exact.hpp"

namespace driftcheck::claims {
namespace {

/// A ratio must fall by this share to count as lower.
constexpr double least_fall = 1e-6;

bool is_constant(const Program& program, const std::optional<Bound>& end) {
  return end && !program.terms[end->value].varies;
}

bool size_rises_to_its_end(const Program& program, int variable, const Trial& worst, const Search& search) {
  const SizeRange range = size_range(program, variable, worst.sizes);
  const auto& ratios = search.ratios_by_size(variable);
  if (!is_constant(program, program.variables[variable].upper) || worst.sizes[variable] != range.upper)
    return false;
  if (!ratios.contains(range.upper) || ratios.size() < 2) return false;
  return std::ranges::all_of(ratios, [&](const auto& entry) {
    return entry.first >= range.upper || entry.second < ratios.at(range.upper) * (1 - least_fall);
  });
}

bool scalar_rises_to(const Instance& instance, const Element& element, bool is_upper,
                     const Evidence& evidence) {
  const auto fraction_at = [&](const std::optional<Slot>& slot) {
    const Quantity* value = slot ? instance.tape.fixed_value(*slot) : nullptr;
    return value != nullptr ? outer_fraction(*value, Rounding::down) : std::nullopt;
  };
  const auto end = fraction_at(is_upper ? element.upper : element.lower);
  const auto other_end = fraction_at(is_upper ? element.lower : element.upper);
  if (!end || end == other_end) return false;
  // A step is small beside the range, and beside the end too: a range may span many orders of magnitude.
  Rational step = (*end == 0 ? Rational(1) : abs(*end)) / 10;
  if (other_end) step = std::min(step, Rational(abs(*end - *other_end) / 10));
  if (instance.variable_of(element).kind == VariableKind::integer) step = round_up(step);
  std::vector<Rational> entries = evidence.worst->entries;
  Rational& value = entries[element.first_input];
  if (10 * abs(value - *end) > step) return false;
  value += is_upper ? -step : step;
  Evidence inside;
  inside.examine(instance, entries);
  return inside.worst && inside.worst_ratio < evidence.worst_ratio * (1 - least_fall);
}

}  // namespace

std::vector<RisingEdge> rising_edges(const Link& link, Search& search) {
  const Evidence& evidence = search.evidence();
  // At a ratio of 1 the link is tight, and the point found is one tie among many.
  if (!evidence.worst || evidence.worst_ratio > 1 - least_fall) return {};
  const Program& program = link.program();
  const Instance instance = instantiate(link, evidence.worst->sizes);
  std::vector<RisingEdge> edges;
  for (int number = 0; number < std::ssize(program.variables); ++number) {
    const Variable& variable = program.variables[number];
    if (variable.is_size && size_rises_to_its_end(program, number, *evidence.worst, search))
      edges.push_back({variable.name});
    const auto element = std::ranges::find(instance.elements, number, &Element::variable);
    if (element == instance.elements.end() || variable.is_array() || !variable.is_scalar()) continue;
    for (const bool is_upper : {false, true}) {
      if (is_constant(program, is_upper ? variable.upper : variable.lower) &&
          scalar_rises_to(instance, *element, is_upper, evidence)) {
        edges.push_back({variable.name, is_upper});
      }
    }
  }
  return edges;
}

}  // namespace driftcheck::claims
