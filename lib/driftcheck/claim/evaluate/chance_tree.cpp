#include "driftcheck/claim/evaluate/chance_tree.hpp"

#include <numeric>
#include <ranges>
#include <set>

#include "driftcheck/claim/evaluate/chance_walk.hpp"

namespace driftcheck::claims {
namespace {

constexpr Count least_paths = 256;
/// A tree within these is written out as a formula, which every prover can read.
constexpr double most_leaves_written = 256;
constexpr double most_steps_written = 20'000;

std::vector<Slot> operands_of(const Tape& tape, const Step& step, Slot slot) {
  if (step.kind == StepKind::matrix) return tape.matrices[step.index].operands;
  if (step.kind == StepKind::further_result) return {slot - 1};
  return {step.a, step.b, step.condition};
}

/// Arranges a term with its draws in a given order.
class TreeBuilder {
 public:
  TreeBuilder(const RandomTerm& term, std::span<const Draw> draws, const TapeWriter& writer)
      : term_(term), draws_(draws), writer_(writer), steps_(random_steps_of(term, writer)) {}

  [[nodiscard]] std::vector<Slot> draws_as_written() const {
    std::vector<Slot> slots;
    std::ranges::copy_if(steps_, std::back_inserter(slots),
                         [&](Slot slot) { return writer_.step_at(slot).kind == StepKind::draw; });
    return slots;
  }
  [[nodiscard]] const Draw& draw_at(Slot slot) const { return draws_[writer_.step_at(slot).index]; }

  Tree build(const std::vector<Slot>& order) {
    tree_ = {};
    places_.clear();
    std::unordered_map<Slot, int> stage_of;
    for (const Slot draw : order) stage_of.emplace(draw, static_cast<int>(stage_of.size()));
    for (const Slot slot : {zero_slot, one_slot, term_.value, term_.need}) take_if_operand(slot);
    std::vector<std::vector<Slot>> by_stage(order.size());
    for (const Slot slot : steps_) {
      int& stage = stage_of[slot];
      for (const Slot operand : operands_at(slot)) {
        take_if_operand(operand);
        if (is_random(operand)) stage = std::max(stage, stage_of.at(operand));
      }
      by_stage[stage].push_back(slot);
    }
    for (const Slot draw : order) {
      Tree::Stage& stage = tree_.stages.emplace_back();
      for (const Branch& branch : draw_at(draw).branches)
        stage.branches.push_back({take_if_operand(branch.value), take_if_operand(branch.probability)});
    }
    for (std::size_t i = 0; i < order.size(); ++i) {
      tree_.stages[i].draw = tree_.body.size();
      for (const Slot slot : by_stage[i]) copy(slot);
      tree_.stages[i].end = tree_.body.size();
    }
    tree_.result = {places_.at(term_.value), places_.at(term_.need)};
    return std::move(tree_);
  }

 private:
  [[nodiscard]] std::vector<Slot> operands_at(Slot slot) const {
    return operands_of(writer_.random_tape(), writer_.step_at(slot), slot);
  }

  Slot take_if_operand(Slot slot) {
    if (is_random(slot)) return slot;
    const auto [place, is_new] = places_.try_emplace(slot, tree_.body.size());
    if (is_new) {
      tree_.operands.push_back(slot);
      tree_.body.steps.push_back({StepKind::input});
      tree_.body.offsets.push_back(0);
    }
    return place->second;
  }

  void copy(Slot slot) {
    Step step = writer_.step_at(slot);
    for (Slot* operand : {&step.a, &step.b, &step.condition}) *operand = places_.at(*operand);
    if (step.kind == StepKind::matrix) {
      MatrixStep& matrix = tree_.body.matrices.emplace_back(writer_.random_tape().matrices[step.index]);
      for (Slot& operand : matrix.operands) operand = places_.at(operand);
      step.index = static_cast<int>(tree_.body.matrices.size()) - 1;
    }
    places_[slot] = tree_.body.size();
    tree_.body.steps.push_back(step);
    tree_.body.offsets.push_back(writer_.random_tape().offsets[slot - first_random_slot]);
  }

  const RandomTerm& term_;
  std::span<const Draw> draws_;
  const TapeWriter& writer_;
  std::vector<Slot> steps_;
  Tree tree_;
  std::unordered_map<Slot, Slot> places_;
};

/// Returns the cost of one path, or nothing if that is past all a walk may take.
std::optional<Count> find_kept(Tree& tree) {
  std::set<Slot> used{tree.result.value, tree.result.need};
  Count cost = 0;
  for (auto stage = tree.stages.rbegin(); stage != tree.stages.rend(); ++stage) {
    used.erase(used.lower_bound(stage->end), used.end());
    stage->kept.assign(used.lower_bound(static_cast<Slot>(tree.operands.size())), used.end());
    cost += std::ssize(stage->branches) * cost_of_a_path(*stage);
    if (cost > work_of_a_walk / 16) return {};
    for (Slot slot = stage->draw; slot < stage->end; ++slot) {
      for (const Slot operand : operands_of(tree.body, tree.body.steps[slot], slot)) used.insert(operand);
    }
  }
  return cost;
}

/// The gates are the links of the chain of `and` that gives the result.
void guess_roles(Tree& tree) {
  using enum Tree::Role;
  const auto& steps = tree.body.steps;
  const auto is_and = [&](Slot slot) {
    return steps[slot].kind == StepKind::select && steps[slot].b == zero_slot;
  };
  tree.roles.assign(steps.size(), gated);
  tree.roles[tree.result.value] = tree.roles[tree.result.need] = plain;
  Slot link = tree.result.value;
  if (steps[link].kind == StepKind::scalar && steps[link].op == Op::subtract) link = steps[link].b;
  while (is_and(link)) {
    tree.roles[link] = tree.roles[steps[link].condition] = gate;
    link = steps[link].condition;
  }
  for (Slot slot = tree.body.size() - 1; slot >= 0; --slot) {
    if (tree.roles[slot] == gated || (is_and(slot) && tree.roles[steps[slot].condition] == gate)) continue;
    for (const Slot operand : operands_of(tree.body, steps[slot], slot)) {
      if (tree.roles[operand] == gated) tree.roles[operand] = plain;
    }
  }
}

/// Walking in slots writes the tree out. Paths merge only where their states are the same formulas.
struct WalkInSlots {
  using Value = Slot;
  TapeWriter* writer;

  void run(const Tape& tape, Slot slot, std::span<Slot> values) const {
    const Step& step = tape.steps[slot];
    writer->move_to(tape.offsets[slot]);
    if (step.kind == StepKind::scalar) values[slot] = apply(step.op, values[step.a], values[step.b]);
    if (step.kind == StepKind::select)
      values[slot] = writer->select(values[step.condition], values[step.a], values[step.b]);
    if (step.kind == StepKind::further_result) values[slot] = values[slot - 1] + 1;
    if (step.kind != StepKind::matrix) return;
    const MatrixStep& matrix = tape.matrices[step.index];
    values[slot] = writer->apply({matrix.op, matrix.dim, gathered<Slot>(matrix.operands, values)});
  }
  [[nodiscard]] Slot apply(Op op, Slot a, Slot b) const { return writer->apply(op, a, b); }
  static bool is_zero(Slot x) { return x == zero_slot; }
  static double place(Slot x) { return x; }
  static bool alike(Slot a, Slot b) { return a == b; }
  static Slot join(Slot a, Slot /*the_same*/) { return a; }
  static Slot forgotten(Slot x) { return x; }
};

Slot write_out(Tree tree, TapeWriter& writer) {
  tree.most_paths = std::numeric_limits<Count>::max();
  Walked walked;
  std::vector<Walk<WalkInSlots>::Leaf> leaves;
  writer.apart([&] { leaves = Walk(tree, WalkInSlots{&writer}, walked).leaves(tree.operands); });
  if (walked.is_coarse) throw NotExact("the tree of outcomes is too large");
  Slot mean = zero_slot;
  for (const auto& leaf : leaves) {
    Slot share = writer.apply(Op::multiply, leaf.probability, leaf.value);
    if (const Slot need = writer.apart([&] { writer.require(leaf.need); }); need != zero_slot) {
      const Slot happens = writer.apply(Op::positive, leaf.probability);
      writer.require(writer.select(happens, need, zero_slot));
      share = writer.select(happens, share, zero_slot);
    }
    mean = writer.apply(Op::add, mean, share);
  }
  return mean;
}

}  // namespace

std::vector<Slot> random_steps_of(const RandomTerm& term, const TapeWriter& writer) {
  const Tape& tape = writer.random_tape();
  std::set<Slot> found;
  for (std::vector open{term.value, term.need}; !open.empty();) {
    const Slot slot = open.back();
    open.pop_back();
    if (!is_random(slot) || !found.insert(slot).second) continue;
    const Step& step = writer.step_at(slot);
    std::ranges::copy(operands_of(tape, step, slot), std::back_inserter(open));
    if (step.kind == StepKind::matrix) open.push_back(slot + tape.matrices[step.index].results() - 1);
  }
  return {found.begin(), found.end()};
}

Slot write_finite_expectation(const RandomTerm& term, std::span<const Draw> draws, TapeWriter& writer) {
  TreeBuilder builder(term, draws, writer);
  std::vector<Slot> order = builder.draws_as_written();
  Tree tree = builder.build(order);
  auto cost = find_kept(tree);
  std::ranges::stable_sort(order, {}, [&](Slot draw) -> auto& { return builder.draw_at(draw).subscripts; });
  Tree by_time = builder.build(order);
  if (const auto other = find_kept(by_time); other && (!cost || *other < *cost)) {
    tree = std::move(by_time);
    cost = other;
  }
  writer.spend(4 * Count{tree.body.size()});
  if (!cost) throw NotExact("the tree of outcomes is too large");
  guess_roles(tree);
  tree.most_paths = std::max(work_of_a_walk / *cost, least_paths);

  double leaves = 1;
  Count most_cost = 0;
  for (const Tree::Stage& stage : tree.stages) {
    const auto paths = static_cast<Count>(std::min(leaves, static_cast<double>(tree.most_paths)));
    most_cost += paths * std::ssize(stage.branches) * cost_of_a_path(stage);
    leaves *= static_cast<double>(stage.branches.size());
  }
  if (leaves <= most_leaves_written && leaves * tree.body.size() <= most_steps_written)
    return write_out(std::move(tree), writer);
  return writer.expectation(std::make_shared<const Tree>(std::move(tree)), most_cost);
}

}  // namespace driftcheck::claims
