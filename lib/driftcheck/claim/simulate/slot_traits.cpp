#include "driftcheck/claim/simulate/slot_traits.hpp"

#include <algorithm>

namespace driftcheck::claims {
namespace {

class TraitFinder {
 public:
  explicit TraitFinder(const Script& script) : script_(script), tape_(script.tape) {}

  SlotTraits find() && {
    find_varying();
    find_densities();
    find_rounded();
    find_signs();
    find_snaps();
    return std::move(traits_);
  }

  std::vector<bool> varying() && {
    find_varying();
    return std::move(traits_.varies);
  }

 private:
  using Input = Script::Input::Kind;
  /// Whether a sum is traced back to its terms.
  enum class Sums { none, nonnegative };

  [[nodiscard]] std::vector<Slot> sources(Slot slot) const { return sources_of(slot, script_); }

  [[nodiscard]] bool is_any(Slot slot, std::initializer_list<Op> ops) const {
    return std::ranges::any_of(ops, [&](Op op) { return is_op(tape_.steps[slot], op); });
  }
  [[nodiscard]] bool is_input(Slot slot, Input kind) const {
    const Step& step = tape_.steps[slot];
    return step.kind == StepKind::input && script_.inputs[step.index].kind == kind;
  }
  [[nodiscard]] bool is_draw(Slot slot) const {
    return is_input(slot, Input::normal) || is_input(slot, Input::uniform);
  }
  /// An inner expectation, or a result of a matrix step.
  [[nodiscard]] bool is_opaque(Slot slot) const {
    const StepKind kind = tape_.steps[slot].kind;
    return is_input(slot, Input::given) || kind == StepKind::matrix || kind == StepKind::further_result;
  }

  void count_uses() {
    traits_.uses.resize(tape_.steps.size());
    for (std::vector<Slot> open = result_slots(script_); !open.empty();) {
      const Slot slot = open.back();
      open.pop_back();
      if (traits_.uses[slot]++ == 0) std::ranges::copy(sources(slot), std::back_inserter(open));
    }
  }

  /// The used slots that `starts` picks, and those that inherit from such a slot.
  [[nodiscard]] std::vector<bool> spread(const auto& starts, const auto& inherits_from) const {
    std::vector<bool> marks(tape_.steps.size());
    const auto is_marked = [&](Slot source) -> bool { return marks[source]; };
    for (std::vector<bool> before; before != marks;) {
      before = marks;
      for (Slot slot = 0; slot < tape_.size(); ++slot) {
        if (traits_.uses[slot] > 0 && !marks[slot])
          marks[slot] = starts(slot) || std::ranges::any_of(inherits_from(slot), is_marked);
      }
    }
    return marks;
  }

  /// As `spread`, but never into a step whose result is whole.
  [[nodiscard]] std::vector<bool> spread_among_reals(const auto& starts) const {
    return spread(starts, [&](Slot slot) {
      return is_any(slot, {Op::positive, Op::floor}) ? std::vector<Slot>() : sources(slot);
    });
  }

  void find_varying() {
    count_uses();
    traits_.varies =
        spread([&](Slot slot) { return is_draw(slot); }, [&](Slot slot) { return sources(slot); });
  }

  /// A choice, or a product with a discrete value, may give a continuous value an atom.
  void find_densities() {
    std::vector<bool>& has_density = traits_.has_density;
    has_density = spread_among_reals([&](Slot slot) { return is_draw(slot); });
    const std::vector<bool> has_atom = spread_among_reals([&](Slot slot) {
      const Step& step = tape_.steps[slot];
      const auto is_count = [&](Slot factor) { return traits_.varies[factor] && !has_density[factor]; };
      return has_density[slot] && (step.kind == StepKind::select || is_any(slot, {Op::max, Op::min}) ||
                                   (is_op(step, Op::multiply) && (is_count(step.a) || is_count(step.b))));
    });
    for (Slot slot = 0; slot < tape_.size(); ++slot) has_density[slot] = has_density[slot] && !has_atom[slot];
  }

  void find_rounded() {
    traits_.is_rounded = spread_among_reals([&](Slot slot) {
      if (const Quantity* fixed = tape_.fixed_value(slot)) {
        const auto exact = fixed->rational();
        return !exact || !is_whole(*exact);
      }
      if (tape_.steps[slot].kind != StepKind::scalar) return is_draw(slot) || is_opaque(slot);
      return !is_any(slot, {Op::add, Op::subtract, Op::multiply, Op::min, Op::max, Op::both, Op::square,
                            Op::abs, Op::floor, Op::positive});
    });
  }

  void find_signs() {
    const auto starts = [&](Slot slot) {
      if (const Quantity* fixed = tape_.fixed_value(slot))
        return !fixed->is_known() || !certainly(fixed->ball() >= 0);
      return is_input(slot, Input::normal) || is_opaque(slot) ||
             is_any(slot, {Op::subtract, Op::log, Op::sin, Op::cos});
    };
    traits_.may_be_negative = spread(starts, [&](Slot slot) -> std::vector<Slot> {
      const Step& step = tape_.steps[slot];
      if (tape_.fixed_value(slot) != nullptr ||
          is_any(slot,
                 {Op::square, Op::sqrt, Op::root, Op::exp, Op::abs, Op::positive, Op::erfc, Op::factorial}))
        return {};
      if (step.kind == StepKind::select) return {step.a, step.b};
      return is_op(step, Op::power) ? std::vector{step.a} : sources(slot);
    });
  }

  /// The sources whose zero may be a zero of this slot.
  [[nodiscard]] std::vector<Slot> factors_of(Slot slot, Sums sums) const {
    if (tape_.fixed_value(slot) != nullptr) return {};
    const Step& step = tape_.steps[slot];
    const bool is_size_of_matrix =
        step.kind == StepKind::matrix && tape_.matrices[step.index].op == MatrixOp::eigmax;
    if (step.kind == StepKind::input || is_size_of_matrix) return sources(slot);
    if (is_op(step, Op::subtract) && step.a == zero_slot) return {step.b};
    const bool is_traced_sum =
        sums == Sums::nonnegative && is_op(step, Op::add) && !traits_.may_be_negative[slot];
    if (is_traced_sum || step.kind == StepKind::select || is_any(slot, {Op::multiply, Op::min, Op::max}))
      return {step.a, step.b};
    if (is_any(slot, {Op::divide, Op::abs, Op::square, Op::root, Op::sqrt, Op::power})) return {step.a};
    return {};
  }

  /// These slots, their factors, and so on.
  [[nodiscard]] std::vector<bool> traced_back(std::vector<Slot> open, Sums sums) const {
    std::vector<bool> reached(tape_.steps.size());
    while (!open.empty()) {
      const Slot slot = open.back();
      open.pop_back();
      if (reached[slot]) continue;
      reached[slot] = true;
      std::ranges::copy(factors_of(slot, sums), std::back_inserter(open));
    }
    return reached;
  }

  /// A value snaps if something jumps, or stops being defined, where it is zero.
  void find_snaps() {
    std::vector<Slot> compared;
    std::vector<Slot> partial;
    for (Slot slot = 0; slot < tape_.size(); ++slot) {
      const Step& step = tape_.steps[slot];
      if (traits_.uses[slot] == 0 || tape_.fixed_value(slot) != nullptr) continue;
      if (is_op(step, Op::positive)) compared.push_back(step.a);
      if (is_op(step, Op::sqrt)) partial.push_back(step.a);
      if (is_op(step, Op::divide)) partial.push_back(step.b);
    }
    const std::vector<bool> feeds_a_domain = traced_back(partial, Sums::none);
    const std::vector<bool> feeds_a_comparison = traced_back(compared, Sums::nonnegative);
    // A sum of terms of one sign cannot cancel.
    for (Slot slot = 0; slot < tape_.size(); ++slot) {
      traits_.snaps.push_back(traits_.may_be_negative[slot] &&
                              (feeds_a_domain[slot] || feeds_a_comparison[slot]));
    }
  }

  const Script& script_;
  const Tape& tape_;
  SlotTraits traits_;
};

}  // namespace

SlotTraits slot_traits(const Script& script) { return TraitFinder(script).find(); }

std::vector<bool> varying_slots(const Script& script) { return TraitFinder(script).varying(); }

std::vector<Slot> result_slots(const Script& script) {
  std::vector<Slot> results;
  for (const Script::Output& output : script.outputs)
    results.insert(results.end(), {output.term.value, output.term.need});
  if (script.watch) results.push_back(script.watch->survived);
  return results;
}

std::vector<Slot> sources_of(Slot slot, const Script& script) {
  const Tape& tape = script.tape;
  const Step& step = tape.steps[slot];
  if (tape.fixed_value(slot) != nullptr) return {};
  if (step.kind == StepKind::matrix) return tape.matrices[step.index].operands;
  if (step.kind == StepKind::further_result) return {slot - 1};
  if (step.kind == StepKind::select) return {step.a, step.b, step.condition};
  if (step.kind == StepKind::scalar) return {step.a, step.b};
  const Script::Input& input = script.inputs[step.index];
  if (input.kind == Script::Input::Kind::carried) return {input.first, input.next};
  return input.kind == Script::Input::Kind::left ? std::vector{input.next} : std::vector<Slot>();
}

}  // namespace driftcheck::claims
