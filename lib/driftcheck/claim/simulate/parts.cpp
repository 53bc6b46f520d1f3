#include "driftcheck/claim/simulate/parts.hpp"

#include <algorithm>
#include <cmath>

#include "driftcheck/claim/simulate/slot_traits.hpp"

namespace driftcheck::claims {
namespace {

constexpr std::size_t most_parts = 16;

/// The parts of a sum that are not constant, each with its factor.
std::vector<std::pair<Slot, double>> summands_of(Slot sum, const Tape& tape) {
  const auto constant = [&](Slot slot) {
    const Quantity* value = tape.fixed_value(slot);
    return value != nullptr && value->is_known() ? std::optional(to_double(value->ball())) : std::nullopt;
  };
  std::vector<std::pair<Slot, double>> parts;
  for (std::vector open{std::pair(sum, 1.0)}; !open.empty();) {
    const auto [slot, factor] = open.back();
    open.pop_back();
    if (tape.fixed_value(slot) != nullptr) continue;
    const Step& step = tape.steps[slot];
    const bool splits = step.kind == StepKind::scalar && parts.size() + open.size() + 1 < most_parts;
    if (splits && (step.op == Op::add || step.op == Op::subtract)) {
      open.insert(open.end(), {{step.a, factor}, {step.b, step.op == Op::add ? factor : -factor}});
    } else if (const auto a = constant(step.a); splits && step.op == Op::multiply && a) {
      open.emplace_back(step.b, factor * *a);
    } else if (const auto b = constant(step.b);
               splits && b && (step.op == Op::multiply || step.op == Op::divide)) {
      open.emplace_back(step.a, step.op == Op::multiply ? factor * *b : factor / *b);
    } else {
      parts.emplace_back(slot, factor);
    }
  }
  return parts;
}

/// Those whose large values can make the result large, and be lost in the noise of another.
std::vector<Slot> operands_with_tails(Slot slot, const Tape& tape) {
  const Step& step = tape.steps[slot];
  if (step.kind != StepKind::scalar) return {};
  if (step.op == Op::divide || step.op == Op::abs || step.op == Op::square) return {step.a};
  const bool is_clipped = tape.fixed_value(step.a) != nullptr || tape.fixed_value(step.b) != nullptr;
  const bool is_arithmetic = step.op == Op::add || step.op == Op::subtract || step.op == Op::multiply;
  if (is_arithmetic || ((step.op == Op::max || step.op == Op::min) && !is_clipped)) return {step.a, step.b};
  return {};
}

/// The outermost first. Constants and single draws hide nothing.
std::vector<Slot> operands_within(std::vector<Slot> found, const Script& script) {
  const Tape& tape = script.tape;
  const auto is_plain = [&](Slot slot) {
    const Step& step = tape.steps[slot];
    return tape.fixed_value(slot) != nullptr ||
           (step.kind == StepKind::input && script.inputs[step.index].kind != Script::Input::Kind::left);
  };
  const std::size_t outer = found.size();
  for (std::size_t i = 0; i < found.size() && found.size() < outer + most_parts; ++i) {
    for (const Slot operand : operands_with_tails(found[i], tape)) {
      if (!is_plain(operand) && std::ranges::count(found, operand) == 0) found.push_back(operand);
    }
  }
  return {found.begin() + static_cast<std::ptrdiff_t>(outer), found.end()};
}

}  // namespace

void add_parts(Script& script) {
  const std::size_t wanted = script.outputs.size();
  if (wanted > most_parts || std::ranges::all_of(script.outputs, &Script::Output::is_probability)) return;
  const std::vector<bool> varies = varying_slots(script);
  for (std::size_t whole = 0; whole < wanted; ++whole) {
    const Script::Output output = script.outputs[whole];
    if (output.is_probability) continue;
    const auto add = [&](Slot slot, std::optional<double> factor) {
      if (!varies[slot]) return;
      script.outputs.push_back(
          {.term = {slot, output.term.need}, .place = output.place, .part = Script::Part{whole, factor}});
    };
    const auto summands = summands_of(output.term.value, script.tape);
    std::vector<Slot> slots;
    for (const auto& [slot, factor] : summands) {
      if (summands.size() > 1) add(slot, factor);
      slots.push_back(slot);
    }
    for (const Slot slot : operands_within(slots, script)) add(slot, std::nullopt);
  }
}

void allow_for_summands(std::span<const Script::Output> outputs, std::span<MeanLimits> means) {
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    const std::optional<Script::Part>& part = outputs[i].part;
    if (!part || !part->factor) continue;
    const MeanLimits& summand = means[i];
    MeanLimits& whole = means[part->whole];
    if (!summand.is_thin || !whole.is_approximate) continue;
    const auto shift = [&, factor = *part->factor](double limit) {
      const double scaled = factor * (limit - summand.mean);
      return std::abs(limit) >= no_limit ? std::copysign(2 * no_limit, scaled) : scaled;
    };
    const auto [down, up] = std::minmax({shift(summand.limits.lo), shift(summand.limits.hi)});
    whole.limits = {std::max(whole.limits.lo + down, -no_limit), std::min(whole.limits.hi + up, no_limit)};
  }
}

void allow_for_inner_parts(std::span<const Script::Output> outputs, std::span<const Span> ranges,
                           Numbers numbers, std::span<MeanLimits> means) {
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    const std::optional<Script::Part>& part = outputs[i].part;
    if (!part || part->factor) continue;
    const MeanLimits& operand = means[i];
    // A branch that no run took is left to the probes. A wide number may be 0 only as a double.
    const bool is_switched_off = operand.mean == 0 && numbers == Numbers::doubles;
    if (!operand.is_thin || !operand.is_approximate || is_switched_off) continue;
    Span& limits = means[part->whole].limits;
    if (ranges[part->whole].lo == -no_limit) limits.lo = -no_limit;
    if (ranges[part->whole].hi == no_limit) limits.hi = no_limit;
  }
}

}  // namespace driftcheck::claims
