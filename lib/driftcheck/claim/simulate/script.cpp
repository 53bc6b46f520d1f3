#include <algorithm>

#include "driftcheck/claim/simulate/formulas.hpp"
#include "driftcheck/claim/simulate/parts.hpp"
#include "driftcheck/claim/simulate/script_writer.hpp"

namespace driftcheck::claims {
namespace {

constexpr int most_plans = 48;

}  // namespace

ScriptWriter::ScriptWriter(const Setting& setting, Timeline* timeline, Count most_operations)
    : program_(setting.instance.link.program()),
      timeline_(timeline),
      writer_(*program_.sources, most_operations),
      unroller_(program_, setting.instance.sizes, writer_, this) {
  const Tape& outer = setting.instance.tape;
  for (const auto* elements : {&setting.instance.elements, &setting.instance.fixed_elements}) {
    for (const Element& element : *elements) {
      Block block = element.block;
      for (Slot& entry : block.slots) {
        const Step& step = outer.steps[entry];
        entry = writer_.constant(step.kind == StepKind::input ? setting.entries[step.index]
                                                              : outer.constants[step.index]);
      }
      unroller_.bind(element.variable, element.subscripts, block);
    }
  }
}

Slot ScriptWriter::input(Script::Input role) {
  script_.inputs.resize(writer_.tape().inputs.size());
  script_.inputs.push_back(role);
  return writer_.input();
}

std::optional<Block> ScriptWriter::block_of_psd(const Term& term) {
  const auto psd_under = [&](const Term& holder, Operator op) -> std::optional<PsdFactors> {
    if (holder.op != op || !holder.random) return {};
    const Term& matrix = program_.terms[holder.operands[0]];
    if (!matrix.nonnegative || unroller_.extent(matrix.shape.rows) <= 2) return {};
    return PsdFactors(unroller_.unroll(holder.operands[0]), writer_);
  };
  if (auto factors = psd_under(term, Operator::determinant)) return scalar_block(factors->determinant());
  if (auto factors = psd_under(term, Operator::inverse))
    return writer_.symmetric(factors->solve(unroller_.filled(term.shape, one_slot)), true);
  if (term.op != Operator::multiply) return {};
  const Term& left = program_.terms[term.operands[0]];
  const Term& right = program_.terms[term.operands[1]];
  if (right.shape == scalar_shape) return {};
  if (auto factors = psd_under(left, Operator::inverse))
    return factors->solve(unroller_.unroll(term.operands[1]));
  const bool is_form = term.shape == scalar_shape && left.op == Operator::transpose &&
                       right.op == Operator::multiply && right.operands[1] == left.operands[0];
  if (auto factors = is_form ? psd_under(program_.terms[right.operands[0]], Operator::inverse) : std::nullopt)
    return scalar_block(factors->inverse_form(unroller_.unroll(left.operands[0])));
  return {};
}

std::optional<Block> ScriptWriter::block_of(TermId id, Unroller& /*unroller*/) {
  const Term& term = program_.terms[id];
  if (term.op == Operator::draw) return block_of_draw(term);
  if (term.op == Operator::sequence && timeline_ != nullptr) return block_of_sequence(term);
  if (term.op == Operator::counter) return scalar_block(counter_at(unroller_.counters()[term.level]));
  if (term.op >= Operator::all_over) return block_of_loop(id);
  if (term.op != Operator::expectation) return block_of_psd(term);
  if (moves(id)) throw NotRolled();
  return placeholder_for(id, program_, unroller_, script_.inner);
}

void ScriptWriter::write_outputs(const Wanted& wanted) {
  const Term& term = program_.terms[wanted.term];
  const Term& inside = program_.terms[term.operands[0]];
  const bool is_exists = inside.op == Operator::negation;
  const TermId quantified = is_exists ? inside.operands[0] : term.operands[0];
  if (script_.outputs.empty() && program_.terms[quantified].op == Operator::all_over) watched_ = quantified;

  unroller_.counters() = wanted.counters;
  const Guarded value = unroller_.guarded(term.operands[0]);
  if (script_.watch && watched_) script_.watch->is_exists = is_exists;
  watched_.reset();
  for (const Slot entry : value.block.slots)
    script_.outputs.push_back({{entry, value.need}, inside.is_condition, term.offset});
}

/// A value may leave its loop only as an input that says so, and none may be used before it is known.
void ScriptWriter::find_phases() {
  const Tape& tape = script_.tape;
  std::vector<int>& phases = script_.phases;
  for (const Step& step : tape.steps) {
    std::vector<Slot> operands{step.a, step.b, step.condition};
    if (step.kind == StepKind::matrix) operands = tape.matrices[step.index].operands;
    if (step.kind == StepKind::further_result) operands = {static_cast<Slot>(phases.size()) - 1};
    if (step.kind == StepKind::constant) operands = {};
    int phase = step.kind == StepKind::input ? script_.inputs[step.index].phase : 0;
    for (const Slot operand : operands) phase = std::max(phase, phases[operand]);
    for (const Slot operand : operands) {
      if (phases[operand] % 2 == 1 && phases[operand] != phase) throw NotRolled();
    }
    phases.push_back(phase);
  }
  for (const auto& [kind, phase, first, next, variable] : script_.inputs) {
    if (kind == Kind::carried && (phases[first] >= phase || phases[next] > phase)) throw NotRolled();
    if (kind == Kind::left && phases[next] >= phase) throw NotRolled();
  }
}

Script ScriptWriter::write(std::span<const Wanted> wanted) && {
  for (const Wanted& one : wanted) write_outputs(one);
  close_loops();
  script_.inputs.resize(writer_.tape().inputs.size());
  script_.tape = writer_.finish();
  if (timeline_ != nullptr) {
    for (const auto& [first, last] : timeline_->loops()) script_.rounds.push_back(last - first + 1);
  }
  find_phases();
  add_parts(script_);
  return std::move(script_);
}

Script write_script(const Setting& setting, std::span<const Wanted> wanted, Count most_operations) {
  Timeline timeline;
  for (int plan = 0; plan < most_plans; ++plan) {
    try {
      return ScriptWriter(setting, &timeline, most_operations).write(wanted);
    } catch (const Replanned&) {
      continue;
    } catch (const NotRolled&) {
      break;
    } catch (const InputError&) {
      break;  // a moving round stood where a size must. If the file is at fault, it shows again below
    }
  }
  return ScriptWriter(setting, nullptr, most_operations).write(wanted);
}

}  // namespace driftcheck::claims
