#include "driftcheck/claim/search/floating.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "driftcheck/claim/evaluate/chance_walk.hpp"
#include "driftcheck/claim/search/floating_matrix.hpp"
#include "driftcheck/claim/search/floating_ops.hpp"

namespace driftcheck::claims {
namespace {

/// Values that agree to this many bits are one state.
constexpr int bits_of_a_state = 36;

struct WalkInDoubles {
  using Value = double;

  static void run(const Tape& tape, Slot slot, std::span<double> values) {
    const Step& step = tape.steps[slot];
    if (step.kind == StepKind::scalar) values[slot] = compute_double(step.op, values[step.a], values[step.b]);
    if (step.kind == StepKind::select) values[slot] = values[values[step.condition] > 0 ? step.a : step.b];
    if (step.kind != StepKind::matrix) return;
    const MatrixStep& matrix = tape.matrices[step.index];
    std::vector<double> operands = gathered<double>(matrix.operands, values);
    compute_matrix(matrix.op, matrix.dim, std::span(operands), values.subspan(slot, matrix.results()));
  }
  static double apply(Op op, double a, double b) { return compute_double(op, a, b); }
  static bool is_zero(double x) { return x == 0; }
  static double place(double x) {
    const double scaled = x * (std::ldexp(1, std::numeric_limits<double>::digits - bits_of_a_state) + 1);
    return scaled - (scaled - x);
  }
  static bool alike(double /*a*/, double /*at_the_same_place*/) { return true; }
  static double join(double a, double b) { return a / 2 + b / 2; }
  static double forgotten(double /*x*/) { return 0; }
};

/// The derivatives of `value` = a op b by a and by b.
std::pair<double, double> partials(Op op, double a, double b, double value) {
  switch (op) {
    case Op::add: return {1, 1};
    case Op::subtract: return {1, -1};
    case Op::multiply: return {b, a};
    case Op::divide: return {1 / b, -value / b};
    case Op::power: return {a == 0 ? 0 : b * value / a, a > 0 ? value * std::log(a) : 0};
    case Op::min:
    case Op::max: return {value == a ? 1 : 0, value == a ? 0 : 1};
    case Op::same: return {1, 0};
    case Op::square: return {2 * a, 0};
    case Op::sqrt:
    case Op::root: return {value > 0 ? 0.5 / value : 0, 0};
    case Op::exp: return {value, 0};
    case Op::log: return {1 / a, 0};
    case Op::abs: return {std::copysign(1.0, a), 0};
    case Op::sin: return {std::cos(a), 0};
    case Op::cos: return {-std::sin(a), 0};
    case Op::atan: return {1 / (1 + a * a), 0};
    case Op::erfc: return {-2 * std::numbers::inv_sqrtpi * std::exp(-a * a), 0};
    case Op::both:
    case Op::floor:
    case Op::positive:
    case Op::factorial: break;
  }
  return {0, 0};
}

bool is_step(const Step& step, Op op) { return step.kind == StepKind::scalar && step.op == op; }

}  // namespace

FloatingRun::FloatingRun(const Instance& instance)
    : tape_(instance.tape), values_(tape_.steps.size()), cost_(tape_.cost - tape_.tree_cost) {
  for (Slot slot = 0; slot < tape_.size(); ++slot) {
    const Step& step = tape_.steps[slot];
    if (const Quantity* fixed = tape_.fixed_value(slot)) {
      values_[slot] =
          step.kind == StepKind::constant ? to_double(tape_.constants[step.index]) : to_double(fixed->ball());
      cost_ -= traits_of(step.op).cost;
    } else if (step.kind != StepKind::input && step.kind != StepKind::further_result) {
      live_.push_back({step, slot});
    }
  }
  std::vector<bool> is_logic(tape_.steps.size());
  for (const auto* conditions : {&instance.hypotheses, &instance.goals}) {
    for (const Condition& condition : *conditions) {
      if (condition.sides == Sides::one_and_truth) is_logic[condition.larger] = true;
    }
  }
  for (Slot slot = tape_.size() - 1; slot >= 0; --slot) {
    if (!is_logic[slot]) continue;
    logic_.push_back(slot);
    const Step& step = tape_.steps[slot];
    if (is_step(step, Op::positive)) continue;
    for (const Slot operand : {step.a, step.b, step.condition}) is_logic[operand] = true;
  }
  std::ranges::reverse(logic_);
  if (!logic_.empty()) margins_.resize(tape_.steps.size());
  cost_ += 4 * std::ssize(logic_);
}

void FloatingRun::run_matrix(const LiveStep& live) {
  const MatrixStep& matrix = tape_.matrices[live.step.index];
  matrix_.clear();
  for (const Slot operand : matrix.operands) matrix_.push_back(values_[operand]);
  compute_matrix(matrix.op, matrix.dim, std::span(matrix_),
                 std::span(values_).subspan(live.slot, matrix.results()));
}

void FloatingRun::run_tree(const LiveStep& live) {
  constexpr Count cost_of_a_walked_step = 6;
  const Tree& tree = *tape_.trees[live.step.index];
  Walked walked;
  const auto leaves = Walk(tree, WalkInDoubles(), walked).leaves(gathered<double>(tree.operands, values_));
  values_[live.slot] = leaves.empty() ? std::numeric_limits<double>::quiet_NaN() : 0;
  for (const auto& leaf : leaves) values_[live.slot] += leaf.probability * leaf.value + 0 * leaf.need;
  walking_cost_ += cost_of_a_walked_step * walked.cost;
}

void FloatingRun::run(std::span<const double> inputs) {
  walking_cost_ = 0;
  double* const values = values_.data();
  for (std::size_t i = 0; i < inputs.size(); ++i) values[tape_.inputs[i]] = inputs[i];
  for (const LiveStep& live : live_) {
    const Step& step = live.step;
    if (step.kind == StepKind::scalar) {
      values[live.slot] = compute_double(step.op, values[step.a], values[step.b]);
    } else if (step.kind == StepKind::select) {
      values[live.slot] = values[values[step.condition] > 0 ? step.a : step.b];
    } else if (step.kind == StepKind::expectation) {
      run_tree(live);
    } else {
      run_matrix(live);
    }
  }
  find_margins();
}

void FloatingRun::find_margins() {
  const auto opposite = [](const Margin& margin) {
    return Margin{-margin.size, {margin.sides.larger, margin.sides.smaller}};
  };
  const auto by_size = [](const Margin& a, const Margin& b) { return a.size < b.size; };
  constexpr double certain = std::numeric_limits<double>::max();
  for (const Slot slot : logic_) {
    const Step& step = tape_.steps[slot];
    if (step.kind == StepKind::select) {
      const Margin& taken = margins_[step.condition];
      margins_[slot] = std::max(std::min(taken, margins_[step.a], by_size),
                                std::min(opposite(taken), margins_[step.b], by_size), by_size);
    } else if (is_step(step, Op::subtract)) {
      margins_[slot] = opposite(margins_[step.b]);
    } else if (is_step(step, Op::positive) && !std::isnan(values_[step.a])) {
      const Step& gap = tape_.steps[step.a];
      margins_[slot] = {
          values_[step.a] > 0 ? values_[step.a] : values_[step.a] - std::numeric_limits<double>::min(),
          is_step(gap, Op::subtract) ? Comparison{gap.b, gap.a} : Comparison{zero_slot, step.a}};
    } else {
      margins_[slot] = values_[slot] > 0 ? Margin{certain, {zero_slot, one_slot}}
                                         : Margin{-certain, {one_slot, zero_slot}};
    }
  }
}

void Gradient::pass_through_matrix(Slot slot, std::span<const double> values) {
  const MatrixStep& matrix = tape_.matrices[tape_.steps[slot].index];
  const auto by_result = std::span(slopes_).subspan(slot, matrix.results());
  if (std::ranges::all_of(by_result, [](double slope) { return slope == 0; })) return;
  matrix_.clear();
  for (const Slot operand : matrix.operands) matrix_.push_back(values[operand]);
  by_operand_.assign(matrix_.size(), 0);
  differentiate_matrix(matrix.op, matrix.dim, matrix_,
                       {values.subspan(slot, matrix.results()), by_result, by_operand_});
  for (std::size_t i = 0; i < by_operand_.size(); ++i) slopes_[matrix.operands[i]] += by_operand_[i];
}

void Gradient::run(std::span<const double> values, std::initializer_list<Weight> sum) {
  std::ranges::fill(slopes_, 0.0);
  Slot last = 0;
  for (const auto& [slot, weight] : sum) {
    slopes_[slot] += weight;
    last = std::max(last, slot);
  }
  for (Slot slot = last; slot >= 0; --slot) {
    const Step& step = tape_.steps[slot];
    if (step.kind == StepKind::matrix) pass_through_matrix(slot, values);
    const double slope = slopes_[slot];
    if (slope == 0) continue;
    if (step.kind == StepKind::select) slopes_[values[step.condition] > 0 ? step.a : step.b] += slope;
    if (step.kind != StepKind::scalar || tape_.fixed_index[slot] >= 0) continue;
    const auto [by_a, by_b] = partials(step.op, values[step.a], values[step.b], values[slot]);
    slopes_[step.a] += slope * by_a;
    slopes_[step.b] += slope * by_b;
  }
}

double Gradient::rounding_error(std::span<const double> values) const {
  double sum = 0;
  for (Slot slot = 0; slot < tape_.size(); ++slot) {
    if (slopes_[slot] == 0) continue;
    double size = std::abs(values[slot]);
    const Step& step = tape_.steps[slot];
    if (step.kind == StepKind::matrix && tape_.matrices[step.index].op == MatrixOp::eigmax) {
      for (const Slot entry : tape_.matrices[step.index].operands) size += std::abs(values[entry]);
    }
    sum += std::abs(slopes_[slot]) * size;
  }
  return std::numeric_limits<double>::epsilon() * sum + std::numeric_limits<double>::min();
}

}  // namespace driftcheck::claims
