#include "driftcheck/claim/ruling.hpp"

#include <fmt/format.h>

#include "driftcheck/claim/evaluator.hpp"

namespace driftcheck::claims {
namespace {

Truth opposite(Truth truth) {
  if (truth == Truth::unknown) return truth;
  return certainly(truth) ? Truth::no : Truth::yes;
}

Truth holds_at(const Condition& condition, const Evaluator<Proved>& values) {
  const Proved& larger = values[condition.larger];
  if (condition.smaller == condition.larger && larger.is_known())
    return satisfies(condition.relation, Proved());
  return satisfies(condition.relation, larger - values[condition.smaller]);
}

/// Whether the steps in [begin, end) are all defined. If not, `culprit` is the first at fault.
Truth all_defined(const Evaluator<Proved>& values, Slot begin, Slot end, Slot& culprit) {
  Truth defined = Truth::yes;
  for (Slot slot = begin; slot < end; ++slot) {
    if (values[slot].is_known()) continue;
    if (values[slot].is_undefined() || certainly(defined)) culprit = slot;
    if (values[slot].is_undefined()) return Truth::no;
    defined = Truth::unknown;
  }
  return defined;
}

Ruling rule_once(const Instance& instance, std::span<const Rational> entries) {
  Evaluator<Proved> values(instance.tape);
  for (std::size_t i = 0; i < entries.size(); ++i) values.set_input(i, Proved(entries[i]));
  values.run(0, instance.link_begin);

  Ruling ruling;
  Truth met = all_defined(values, 0, instance.link_begin, ruling.step);
  for (const Condition& hypothesis : instance.hypotheses) {
    const Truth truth = holds_at(hypothesis, values);
    if (certainly_not(truth)) return {.outcome = Outcome::outside, .condition = &hypothesis};
    if (truth < met) ruling.condition = &hypothesis;
    met = std::min(met, truth);
  }
  if (!certainly(met)) {
    ruling.outcome = certainly_not(met) ? Outcome::outside : Outcome::maybe_outside;
    return ruling;
  }

  values.run(instance.link_begin, instance.tape.size());
  const Truth defined = all_defined(values, instance.link_begin, instance.tape.size(), ruling.step);
  if (!certainly(defined)) {
    ruling.outcome = certainly_not(defined) ? Outcome::undefined : Outcome::maybe_undefined;
    return ruling;
  }
  const Truth truth = holds_at(instance.link, values);
  ruling.outcome = Outcome::too_close;
  if (truth != Truth::unknown) ruling.outcome = certainly(truth) ? Outcome::holds : Outcome::fails;
  ruling.smaller = values[instance.link.smaller];
  ruling.larger = values[instance.link.larger];
  return ruling;
}

std::string failure_of(const Tape& tape, Slot slot) {
  switch (const Step& step = tape.steps[slot]; step.op) {
    case Op::fail: return tape.failures[step.a];
    case Op::divide: return "a division by zero or a singular inverse";
    case Op::inverse: return "a singular inverse";
    case Op::sqrt: return "the root of a negative number";
    case Op::log: return "the logarithm of a number that is not positive";
    case Op::power: return "a negative power of zero, or a fractional power of a negative number";
    case Op::same: return "eigmin or eigmax of a matrix that is not symmetric";
    default: return "a number out of range";
  }
}

}  // namespace

Truth satisfies(Relation relation, const Proved& gap) {
  if (relation == Relation::equal) return is_zero(gap);
  return relation == Relation::less ? is_positive(gap) : opposite(is_negative(gap));
}

Count cost_at(std::int64_t bits) { return bits <= quick_bits ? 100 : 400 + bits; }

Ruling rule(const Instance& instance, std::span<const Rational> entries, Precisions precisions) {
  Count cost = 0;
  for (auto bits = precisions.first;; bits *= bits <= quick_bits ? 2 : 4) {
    const WorkingPrecision precision(bits);
    Ruling ruling = rule_once(instance, entries);
    ruling.cost = cost += cost_at(bits) * (instance.tape.cost + std::ssize(instance.hypotheses));
    bool settled = ruling.outcome == Outcome::outside || ruling.outcome == Outcome::undefined ||
                   ruling.outcome >= Outcome::holds;
    if (ruling.has_sides() && instance.link.relation != Relation::equal &&
        certainly(is_positive(ruling.smaller)) && certainly(is_positive(ruling.larger))) {
      const Ball ratio = ruling.smaller.ball() / ruling.larger.ball();
      if (ratio.accurate_bits() < 50) {
        settled = false;
      } else if (std::isfinite(to_double(ratio))) {
        ruling.ratio = to_double(ratio);
      }
    }
    if (settled || bits >= precisions.last) return ruling;
  }
}

std::string explain(const Instance& instance, const Ruling& ruling) {
  const Program& program = *instance.program;
  const bool proved = ruling.outcome == Outcome::outside || ruling.outcome == Outcome::undefined;
  if (const Condition* condition = ruling.condition) {
    const std::string hypothesis = condition->comparison != nullptr
                                       ? "the assumption " + condition->comparison->text
                                       : "the domain of " + program.variables[condition->variable].name;
    return hypothesis + (proved ? " is not met" : " could be neither proved nor disproved");
  }
  if (ruling.step >= 0) {
    const Offset offset = instance.tape.offsets[ruling.step];
    return fmt::format("line {}, column {} {} {}", program.source.line(offset), program.source.column(offset),
                       proved ? "has" : "is out of reach of the precision, and may have",
                       failure_of(instance.tape, ruling.step));
  }
  return ruling.outcome == Outcome::too_close ? "the sides could be neither separated nor proved equal" : "";
}

}  // namespace driftcheck::claims
