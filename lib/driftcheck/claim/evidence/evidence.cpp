#include "driftcheck/claim/evidence/evidence.hpp"

#include <algorithm>

#include "driftcheck/claim/evaluate/exact.hpp"
#include "driftcheck/claim/evidence/ties.hpp"

namespace driftcheck::claims {
namespace {

constexpr double ratio_resolution = 1e-9;

Length length_of(const Instance& instance, const std::vector<Rational>& entries) {
  Length length{total_of(instance.sizes)};
  for (const Element& element : instance.elements) {
    if (instance.variable_of(element).kind == VariableKind::integer)
      length.ints += abs(entries[element.first_input]);
  }
  for (const Rational& entry : entries) length.characters += driftcheck::to_text(entry).size();
  return length;
}

enum class Tie { within_rounding, past_range, real };

Tie kind_of_tie(const Instance& instance, const std::vector<Rational>& entries, std::int64_t bits) {
  const WorkingPrecision precision(bits);
  Evaluator<Quantity> values(instance.tape);
  for (std::size_t i = 0; i < entries.size(); ++i) values.set_input(i, Quantity(entries[i]));
  values.run();
  if (has_extreme_value(instance.tape, values)) return Tie::past_range;
  return holds_but_for_rounding(instance, values) ? Tie::within_rounding : Tie::real;
}

}  // namespace

Count total_of(const Sizes& sizes) {
  Count total = 0;
  for (const Count size : sizes) total += size == no_size ? 0 : std::abs(size);
  return total;
}

std::optional<Ball> ratio_in(const Instance& instance, const Judgement& judgement) {
  std::optional<Ball> greatest;
  for (std::size_t i = 0; i < judgement.sides.size(); ++i) {
    const Condition& goal = instance.goals[i];
    const auto& [smaller, larger] = judgement.sides[i];
    if (goal.relation == Relation::equal || goal.sides != Sides::as_written) continue;
    if (smaller.sign() != 1 || larger.sign() != 1) continue;
    const Ball ratio = smaller.ball() / larger.ball();
    greatest = max(greatest.value_or(ratio), ratio);
  }
  return greatest;
}

void Evidence::extend_reach(int variable, const Rational& value) {
  Reach& known = reach.try_emplace(variable, Reach{"", value, value}).first->second;
  if (value < known.least) known.least = value;
  if (value > known.most) known.most = value;
}

void Evidence::note_pass(const Instance& instance, std::span<const Rational> entries) {
  has_passed = true;
  const auto& variables = instance.link.program().variables;
  for (int number = 0; number < std::ssize(variables); ++number) {
    if (variables[number].is_size) extend_reach(number, instance.sizes[number]);
  }
  for (const Element& element : instance.elements) {
    if (element.lower && element.upper) continue;
    const bool is_scalar = instance.variable_of(element).is_scalar();
    Rational largest;
    for (const Rational& entry : entries.subspan(element.first_input, element.input_count))
      largest = std::max(largest, abs(entry));
    extend_reach(element.variable, is_scalar ? entries[element.first_input] : largest);
  }
}

void Evidence::note_doubt(Trial trial, Obstacle reason) {
  if (unsettled) return;
  unsettled = std::move(trial);
  doubt = reason;
}

Outcome Evidence::examine(const Instance& instance, const std::vector<Rational>& entries) {
  Precisions precisions;
  for (const Rational& entry : entries) precisions.last = std::max(precisions.last, bit_length(entry));
  Judgement judgement = judge(instance, entries, precisions);
  work += judgement.cost;
  if (!judgement.meets_hypotheses()) return judgement.outcome;

  const Trial trial{instance.sizes, entries};
  const Outcome outcome = judgement.outcome;
  if (!example) example = trial;
  if (outcome == Outcome::holds) note_pass(instance, entries);
  if (outcome == Outcome::undefined && !undefined) undefined = trial;
  if (outcome == Outcome::fails) {
    if (Length length = length_of(instance, entries); !witness || length < witness_length) {
      witness = trial;
      witness_length = std::move(length);
    }
  }
  if (!judgement.is_settled() && judgement.is_coarse) {
    if (!past_range) past_range = trial;
  } else if (!judgement.is_settled()) {
    constexpr std::int64_t bits = 4 * exact_bits;
    work += cost_at(bits) * instance.tape.cost;
    const Tie tie = kind_of_tie(instance, entries, bits);
    if (tie == Tie::within_rounding) note_pass(instance, entries);
    if (tie == Tie::past_range && !past_range) past_range = trial;
    if (tie == Tie::real) note_doubt(trial, Obstacle::at_the_point);
  }

  auto ratio = ratio_in(instance, judgement);
  if (ratio && ratio->accurate_bits() < ratio_bits && judgement.is_settled() && !judgement.is_coarse) {
    judgement = judge(instance, entries, {4 * exact_bits, 4 * exact_bits});
    work += judgement.cost;
    ratio = ratio_in(instance, judgement);
  }
  const double figure = ratio && ratio->accurate_bits() >= ratio_bits ? to_double(*ratio) : 0;
  if (std::isfinite(figure) && figure > worst_ratio * (1 + ratio_resolution)) {
    worst_ratio = figure;
    worst = trial;
  }
  return outcome;
}

void Evidence::merge(const Evidence& other) {
  if (other.witness && (!witness || other.witness_length < witness_length)) {
    witness = other.witness;
    witness_length = other.witness_length;
  }
  if (other.unsettled) note_doubt(*other.unsettled, other.doubt);
  for (const auto first : {&Evidence::undefined, &Evidence::past_range, &Evidence::example}) {
    if (!(this->*first)) this->*first = other.*first;
  }
  if (other.worst_ratio > worst_ratio * (1 + ratio_resolution)) {
    worst_ratio = other.worst_ratio;
    worst = other.worst;
  }
  has_passed |= other.has_passed;
  for (const auto& [variable, range] : other.reach) {
    extend_reach(variable, range.least);
    extend_reach(variable, range.most);
  }
  work += other.work;
}

std::optional<Sizes> choose_sizes(const Program& program,
                                  const std::function<Count(int, const SizeRange&)>& choose) {
  Sizes sizes(program.variables.size());
  for (int variable = 0; variable < std::ssize(sizes); ++variable) {
    if (!program.variables[variable].is_size) continue;
    const SizeRange range = size_range(program, variable, sizes);
    if (range.upper < range.lower) return {};
    sizes[variable] = range.lower == range.upper
                          ? range.lower
                          : std::clamp(choose(variable, range), range.lower, range.upper);
  }
  return sizes;
}

Count smallest_size(const SizeRange& range) {
  return range.lower == -max_size ? std::min<Count>(0, range.upper) : range.lower;
}

}  // namespace driftcheck::claims
