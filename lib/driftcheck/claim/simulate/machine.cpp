#include "driftcheck/claim/simulate/machine.hpp"

#include <algorithm>
#include <numeric>

#include "driftcheck/claim/simulate/slot_traits.hpp"

namespace driftcheck::claims {
namespace {

using Code = Machine::Code;
using InputKind = Script::Input::Kind;

constexpr int highest_whole_power = 16;
// Costs for one run, in operations on doubles.
constexpr double lane_operation = 0.125;
constexpr double shared_share = 1.0 / 64;
constexpr double start_of_a_run = 40;
constexpr double first_block_of_gaussians = 120;

/// An instruction on values, which are the slots of the tape and then some copies.
struct Node {
  Code code = Code::scalar;
  Op op = Op::add;
  Slot to = zero_slot;
  std::vector<Slot> operands;
  int index = 0;
  bool is_rounded = false;
};

double cost_of(const Node& node, const Tape& tape) {
  if (node.code == Code::normal) return 14 * lane_operation;
  if (node.code == Code::matrix) return 20 + 4 * std::pow(tape.matrices[node.index].dim, 3);
  if (node.code != Code::scalar)
    return (node.code == Code::uniform || node.code == Code::snapped ? 3 : 1) * lane_operation;
  if (node.op == Op::exp || node.op == Op::log) return 16 * lane_operation;
  if (node.op == Op::divide || node.op == Op::sqrt || node.op == Op::root) return 3 * lane_operation;
  return traits_of(node.op).cost > 1 || node.op == Op::same ? 20 : lane_operation;
}

/// Chooses the instructions for the steps that the outputs need, phase by phase.
class Selection {
 public:
  Selection(const Script& script, const SlotTraits& traits, Machine& machine)
      : phases(2 * script.rounds.size() + 1),
        results(result_slots(script)),
        varies(traits.varies),
        script_(script),
        tape_(script.tape),
        machine_(machine),
        traits_(traits),
        fused_(tape_.steps.size()),
        values_(tape_.size()) {
    for (Slot slot = 0; slot < tape_.size(); ++slot) {
      if (const auto product = traits_.uses[slot] > 0 ? product_in(slot) : std::nullopt)
        fused_[*product] = true;
    }
    for (Slot slot = 0; slot < tape_.size(); ++slot) {
      if (traits_.uses[slot] > 0 && !fused_[slot]) select(slot);
    }
    for (Slot slot = 0; slot < tape_.size(); ++slot) {
      if (traits_.uses[slot] > 0 && is_carried(slot)) carry(slot);
    }
    for (auto& [phase, node] : last_copies_) phases[phase].push_back(std::move(node));
    update_in_place();
  }

  std::vector<std::vector<Node>> phases;
  std::vector<Slot> results;
  std::vector<bool> varies;

 private:
  [[nodiscard]] bool is_carried(Slot slot) const {
    const Step& step = tape_.steps[slot];
    return step.kind == StepKind::input && script_.inputs[step.index].kind == InputKind::carried;
  }

  /// The product that an addition or a subtraction takes in.
  [[nodiscard]] std::optional<Slot> product_in(Slot slot) const {
    const Step& step = tape_.steps[slot];
    const auto fits = [&](Slot other) {
      return is_op(tape_.steps[other], Op::multiply) && traits_.uses[other] == 1 && varies[other] &&
             script_.phases[other] == script_.phases[slot];
    };
    if (traits_.snaps[slot] || (!is_op(step, Op::add) && !is_op(step, Op::subtract))) return {};
    if (fits(step.b)) return step.b;
    return step.op == Op::add && fits(step.a) ? std::optional(step.a) : std::nullopt;
  }

  Node constant(Slot slot, double value) {
    machine_.constants.push_back(value);
    return {.code = Code::constant, .to = slot, .index = static_cast<int>(machine_.constants.size()) - 1};
  }

  /// For the constant that comes next.
  void keep_if_vast(const Ball& value) {
    if (!certainly(abs(value) > 0)) return;
    machine_.vast_constants[static_cast<int>(machine_.constants.size())] = {certainly(value < 0),
                                                                            to_double(log(abs(value)))};
  }

  Node scalar(Slot slot) {
    const Step& step = tape_.steps[slot];
    if (const auto product = product_in(slot)) {
      const Step& factors = tape_.steps[*product];
      return {step.op == Op::add ? Code::plus_product : Code::less_product,
              step.op,
              slot,
              {factors.a, factors.b, *product == step.b ? step.a : step.b}};
    }
    const Quantity* exponent = step.op == Op::power ? tape_.fixed_value(step.b) : nullptr;
    const auto times = exponent == nullptr ? std::nullopt : exponent->rational();
    if (times && is_whole(*times) && *times > 0 && *times <= highest_whole_power)
      return {Code::whole_power, step.op, slot, {step.a}, numerator(*times).convert_to<int>()};
    if (step.op == Op::positive && traits_.has_density[step.a])
      return {Code::doubted, step.op, slot, {step.a}};
    const bool snaps =
        traits_.snaps[slot] && (step.op == Op::add || step.op == Op::subtract) && step.a != zero_slot;
    return {snaps ? Code::snapped : Code::scalar, step.op, slot, {step.a, step.b}};
  }

  /// A value that is safe to read after the carried ones have moved on.
  Slot steady(Slot slot) {
    if (!is_carried(slot)) return slot;
    varies.push_back(varies[slot]);
    phases[script_.phases[slot]].push_back({.code = Code::copy, .to = values_, .operands = {slot}});
    return values_++;
  }

  void select(Slot slot) {
    const Step& step = tape_.steps[slot];
    const auto emit = [&](Node node) { phases[script_.phases[slot]].push_back(std::move(node)); };
    if (const Quantity* fixed = tape_.fixed_value(slot)) {
      const auto exact = fixed->rational();
      const double value = exact ? to_double(*exact) : to_double(fixed->ball());
      if (!std::isnormal(value) && fixed->is_known()) keep_if_vast(fixed->ball());
      return emit(constant(slot, value));
    }
    if (step.kind == StepKind::scalar) {
      machine_.comparisons += step.op == Op::positive && varies[slot] ? 1 : 0;
      Node node = scalar(slot);
      node.is_rounded = traits_.is_rounded[step.a] || traits_.is_rounded[step.b];
      return emit(std::move(node));
    }
    if (step.kind == StepKind::select)
      return emit({.code = Code::select, .to = slot, .operands = sources_of(slot, script_)});
    if (step.kind == StepKind::matrix)
      return emit({Code::matrix, Op::add, slot, sources_of(slot, script_), step.index});
    if (step.kind != StepKind::input) return;
    const Script::Input& input = script_.inputs[step.index];
    machine_.draws_gaussians |= input.kind == InputKind::normal;
    if (input.kind == InputKind::normal || input.kind == InputKind::uniform) {
      emit({.code = input.kind == InputKind::normal ? Code::normal : Code::uniform,
            .to = slot,
            .index = static_cast<int>(machine_.variable_of_draw.size())});
      machine_.variable_of_draw.push_back(input.variable);
    }
    if (input.kind == InputKind::left)
      emit({.code = Code::copy, .to = slot, .operands = {steady(input.next)}});
    if (input.kind != InputKind::given) return;
    machine_.given[slot] = static_cast<int>(machine_.constants.size());
    emit(constant(slot, 0));
  }

  void carry(Slot slot) {
    const Script::Input& input = script_.inputs[tape_.steps[slot].index];
    last_copies_.emplace_back(input.phase - 1,
                              Node{.code = Code::copy, .to = slot, .operands = {input.first}});
    if (input.next != slot)
      last_copies_.emplace_back(input.phase,
                                Node{.code = Code::copy, .to = slot, .operands = {steady(input.next)}});
  }

  /// Where a round is done with a carried value before its successor is made, the successor is written
  /// straight over it, and needs no copy.
  void update_in_place() {
    std::vector<Slot> home(values_);
    std::iota(home.begin(), home.end(), 0);
    for (std::size_t loop = 1; loop < phases.size(); loop += 2) {
      std::map<Slot, std::size_t> made_at;
      std::map<Slot, std::size_t> last_read_at;
      for (std::size_t at = 0; const Node& node : phases[loop]) {
        for (const Slot operand : node.operands) last_read_at[operand] = at;
        if (node.code != Code::matrix) made_at[node.to] = at;
        ++at;
      }
      for (const Slot result : results) made_at.erase(result);
      for (const Node& node : phases[loop]) {
        if (node.to >= tape_.size() || !is_carried(node.to)) continue;
        const Slot next = node.operands[0];
        if (made_at.contains(next) && last_read_at[node.to] <= made_at[next] && home[next] == next &&
            varies[next] == varies[node.to])
          home[next] = node.to;
      }
    }
    for (std::vector<Node>& nodes : phases) {
      for (Node& node : nodes) {
        node.to = home[node.to];
        for (Slot& operand : node.operands) operand = home[operand];
      }
      std::erase_if(nodes,
                    [](const Node& node) { return node.code == Code::copy && node.to == node.operands[0]; });
    }
  }

  const Script& script_;
  const Tape& tape_;
  Machine& machine_;
  const SlotTraits& traits_;
  std::vector<bool> fused_;
  Slot values_;
  std::vector<std::pair<int, Node>> last_copies_;
};

/// Gives each value a register, which is free again after its last use.
class Allocation {
 public:
  Allocation(const Selection& selection, const Tape& tape, Machine& machine)
      : selection_(selection), tape_(tape), machine_(machine), registers_(selection.varies.size()) {
    find_last_uses();
    for (const std::vector<Node>& nodes : selection.phases) {
      Machine::Phase& phase = machine.phases.emplace_back();
      for (const Node& node : nodes) phase.instructions.push_back(place(node));
    }
  }

  [[nodiscard]] Machine::Register operator[](Slot value) const { return registers_[value].value(); }

 private:
  [[nodiscard]] int results_of(const Node& node) const {
    return node.code == Code::matrix ? tape_.matrices[node.index].results() : 1;
  }

  void find_last_uses() {
    constexpr Count never = -1;
    std::vector<Count> born(registers_.size(), never);
    std::vector<Count> last_use(registers_.size(), never);
    Count at = 0;
    for (bool is_loop = false; const std::vector<Node>& nodes : selection_.phases) {
      const Count begin = at;
      const Count last = begin + std::ssize(nodes) - 1;
      for (const Node& node : nodes) {
        std::vector<Slot> touched = node.operands;
        for (int i = 0; i < results_of(node); ++i) touched.push_back(node.to + i);
        for (const Slot value : touched) {
          if (born[value] == never) born[value] = at;
          last_use[value] = std::max(last_use[value], is_loop && born[value] < begin ? last : at);
        }
        ++at;
      }
      is_loop = !is_loop;
    }
    for (const Slot result : selection_.results) last_use[result] = never;
    for (Slot value = 0; value < std::ssize(last_use); ++value) {
      if (last_use[value] != never) ending_.emplace_back(last_use[value], value);
    }
    std::ranges::sort(ending_, std::greater());
  }

  Machine::Register take(Slot value) {
    if (registers_[value]) return *registers_[value];
    const bool varies = selection_.varies[value];
    std::vector<int>& free = varies ? free_varying_ : free_shared_;
    if (free.empty()) free.push_back(varies ? machine_.varying_registers++ : machine_.shared_registers++);
    registers_[value] = {free.back(), varies};
    free.pop_back();
    return *registers_[value];
  }

  Machine::Instruction place(const Node& node) {
    Machine::Instruction instruction{.code = node.code,
                                     .op = node.op,
                                     .to = take(node.to),
                                     .index = node.index,
                                     .is_rounded = node.is_rounded};
    std::vector<Machine::Register> operands(node.operands.size());
    std::ranges::transform(node.operands, operands.begin(), [&](Slot value) { return (*this)[value]; });
    if (node.code == Code::matrix) {
      const MatrixStep& step = tape_.matrices[node.index];
      instruction.index = static_cast<int>(machine_.matrices.size());
      auto& matrix = machine_.matrices.emplace_back(Machine::MatrixInstruction{step.op, step.dim, operands});
      for (int i = 0; i < step.results(); ++i) matrix.results.push_back(take(node.to + i));
    }
    operands.resize(3, instruction.to);
    std::tie(instruction.a, instruction.b, instruction.c) = std::tuple(operands[0], operands[1], operands[2]);
    for (; !ending_.empty() && ending_.back().first == placed_; ending_.pop_back()) {
      const Machine::Register freed = (*this)[ending_.back().second];
      (freed.varies ? free_varying_ : free_shared_).push_back(freed.number);
    }
    ++placed_;
    return instruction;
  }

  const Selection& selection_;
  const Tape& tape_;
  Machine& machine_;
  std::vector<std::optional<Machine::Register>> registers_;
  std::vector<std::pair<Count, Slot>> ending_;  ///< the first to end is at the back
  std::vector<int> free_varying_;
  std::vector<int> free_shared_;
  Count placed_ = 0;
};

}  // namespace

Count Machine::rounds() const {
  return std::transform_reduce(phases.begin(), phases.end(), Count{0}, std::plus(),
                               [](const Phase& phase) { return phase.rounds; });
}

Machine compile(const Script& script) {
  Machine machine;
  const SlotTraits traits = slot_traits(script);
  const Selection selection(script, traits, machine);
  const Allocation registers(selection, script.tape, machine);
  for (const Script::Output& output : script.outputs)
    machine.outputs.push_back({registers[output.term.value], registers[output.term.need],
                               !traits.may_be_negative[output.term.value],
                               output.part && !output.part->factor});
  if (script.watch) machine.survived = registers[script.watch->survived];

  machine.cost = start_of_a_run + (machine.draws_gaussians ? first_block_of_gaussians : 0) +
                 2 * static_cast<double>(machine.outputs.size());
  for (std::size_t i = 0; i < machine.phases.size(); ++i) {
    if (i % 2 == 1 && !selection.phases[i].empty()) machine.phases[i].rounds = script.rounds[i / 2];
    for (const Node& node : selection.phases[i]) {
      machine.cost += cost_of(node, script.tape) * (selection.varies[node.to] ? 1 : shared_share) *
                      static_cast<double>(machine.phases[i].rounds);
    }
  }
  return machine;
}

}  // namespace driftcheck::claims
