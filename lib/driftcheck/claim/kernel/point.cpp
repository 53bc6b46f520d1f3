#include "driftcheck/claim/kernel/point.hpp"

#include <fmt/format.h>

#include "driftcheck/base/text.hpp"
#include "driftcheck/claim/evaluate/exact.hpp"
#include "driftcheck/verdict/seal.hpp"

namespace driftcheck {
namespace {

using namespace claims;

/// Hands out each value of a witness once.
class WitnessValues {
 public:
  explicit WitnessValues(const Witness& witness) {
    for (const auto& assignment : witness) {
      if (values_.emplace(replaced(assignment.name, " ", ""), &assignment.value).second) continue;
      throw InputError("the witness gives " + in_quotes(assignment.name) + " twice");
    }
  }

  const Matrix<Rational>& take(const std::string& name, int rows, int columns) {
    const auto found = values_.extract(replaced(name, " ", ""));
    if (found.empty()) throw InputError("the witness has no value for " + name);
    const Matrix<Rational>& value = *found.mapped();
    if (value.rows() == rows && value.cols() == columns) return value;
    throw InputError(fmt::format("in the witness, {} must be {}×{}, not {}×{}", name, rows, columns,
                                 value.rows(), value.cols()));
  }

  void expect_no_more() const {
    if (values_.empty()) return;
    throw InputError("the witness gives " + in_quotes(values_.begin()->first) + ", which the claim lacks");
  }

 private:
  std::map<std::string, const Matrix<Rational>*> values_;
};

std::optional<Enclosure> enclosure_of(const Quantity& side, int digits) {
  if (const auto exact = side.rational()) return enclose(*exact, digits);
  return side.ball().is_finite() ? std::optional(round_outward(side.ball(), digits)) : std::nullopt;
}

/// Puts a value among the entries. Returns false if it breaks what the tape takes for granted.
bool enter(const Instance& instance, const Element& element, const Matrix<Rational>& value,
           std::vector<Rational>& entries) {
  const Variable& variable = instance.variable_of(element);
  if (variable.kind == VariableKind::integer && !is_whole(value(0, 0))) return false;
  if (variable.is_symmetric() && value != value.transpose()) return false;
  for (int i = 0; i < value.size(); ++i) {
    const Step& step = instance.tape.steps[element.block.slots[i]];
    const Rational& entry = value(i / value.cols(), i % value.cols());
    if (step.kind == StepKind::input) entries[step.index] = entry;
    if (step.kind == StepKind::constant && instance.tape.constants[step.index] != entry) return false;
  }
  return true;
}

JudgedPoint judge_entries(const Instance& instance, const std::vector<Rational>& entries, int digits) {
  std::int64_t longest = 0;
  for (const Rational& entry : entries) longest = std::max(longest, bit_length(entry));
  const std::int64_t first = exact_bits + 4 * std::int64_t{digits};
  JudgedPoint point{.judgement =
                        judge(instance, entries, {first, std::max({first, 64 * exact_bits, 4 * longest})})};
  const Outcome outcome = point.judgement.outcome;
  if (outcome == Outcome::outside) point.verdict = Verdict::inapplicable;
  if (outcome == Outcome::holds) point.verdict = Verdict::consistent;
  if (outcome == Outcome::fails) point.verdict = Seal::refuted();
  const auto& sides = point.judgement.sides;
  if (sides.empty()) return point;
  point.sides = instance.goals[sides.size() - 1].sides;
  point.relation = instance.goals[sides.size() - 1].relation;
  if (point.sides == Sides::one_and_truth) return point;
  const WorkingPrecision precision(first);
  point.left = enclosure_of(sides.back().first, digits);
  point.right = enclosure_of(sides.back().second, digits);
  if (instance.link.assertion->swapped) std::swap(point.left, point.right);
  return point;
}

}  // namespace

JudgedPoint judge(const Link& link, const Witness& witness, int digits) {
  const Program& program = link.program();
  const auto outside_domain = [&](int variable) {
    return JudgedPoint{witness,
                       Verdict::inapplicable,
                       {.outcome = Outcome::outside, .hypothesis = Condition{.variable = variable}}};
  };
  WitnessValues values(witness);
  Sizes sizes(program.variables.size());
  for (int number = 0; number < std::ssize(sizes); ++number) {
    if (!program.variables[number].is_size) continue;
    const SizeRange range = size_range(program, number, sizes);
    const Rational value =
        range.lower == no_size ? Rational(no_size) : values.take(program.variables[number].name, 1, 1)(0, 0);
    if (range.unbounded && abs(value) > max_size)
      throw PastLimit(fmt::format("a size is past the limit of {}", max_size));
    if (!is_whole(value) || value < range.lower || value > range.upper) return outside_domain(number);
    sizes[number] = numerator(value).convert_to<Count>();
  }
  const Instance instance = instantiate(link, sizes);
  std::vector<Rational> entries(instance.tape.inputs.size());
  for (const auto* elements : {&instance.elements, &instance.fixed_elements}) {
    for (const Element& element : *elements) {
      const auto& value = values.take(instance.name_of(element), element.block.rows, element.block.columns);
      if (!enter(instance, element, value, entries)) return outside_domain(element.variable);
    }
  }
  values.expect_no_more();
  JudgedPoint point = judge_entries(instance, entries, digits);
  point.values = witness;
  return point;
}

}  // namespace driftcheck
