#include "driftcheck/claim/evaluate/tape.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/claim/evaluate/exact.hpp"

namespace driftcheck::claims {
namespace {

/// Exact work on constants counts as this many operations.
constexpr Count folding_cost = 10;

}  // namespace

TapeWriter::TapeWriter(const Sources& sources, Count most_operations)
    : sources_(sources), most_operations_(most_operations) {
  constant(0);
  constant(1);
}

void TapeWriter::keep_within(Count count, Count limit, std::string_view what) const {
  if (count <= limit) return;
  throw PastLimit(sources_.at(offset_).complaint(
      offset_, fmt::format("this is past the limit of {} {}; lower the sizes", limit, what)));
}

void TapeWriter::spend(Count operations) {
  spent_ += operations;
  keep_within(spent_, most_operations_, "operations in one evaluation");
}

Slot TapeWriter::push(Step step, std::optional<Quantity> value) {
  const int cost = traits_of(step.op).cost;
  spend(std::min(cost, 1));
  tape_.cost += cost;
  tape_.steps.push_back(step);
  tape_.offsets.push_back(offset_);
  tape_.fixed_index.push_back(value ? static_cast<int>(tape_.fixed.size()) : -1);
  if (value) tape_.fixed.push_back(*std::move(value));
  return tape_.size() - 1;
}

Slot TapeWriter::push_random(Step step) {
  spend(1);
  random_tape_.steps.push_back(step);
  random_tape_.offsets.push_back(offset_);
  return first_random_slot + random_tape_.size() - 1;
}

Slot TapeWriter::draw(int number) { return push_random({.kind = StepKind::draw, .index = number}); }

Slot TapeWriter::expectation(std::shared_ptr<const Tree> tree, Count cost) {
  tape_.cost += cost;
  tape_.tree_cost += cost;
  tape_.trees.push_back(std::move(tree));
  const Slot slot = push({.kind = StepKind::expectation, .index = static_cast<int>(tape_.trees.size()) - 1});
  require(slot);
  return slot;
}

Slot TapeWriter::constant(const Rational& value) {
  const auto [place, is_new] = constants_.try_emplace(value, tape_.size());
  if (!is_new) return place->second;
  ++exact_steps_;
  tape_.constants.push_back(value);
  return push({.kind = StepKind::constant, .index = static_cast<int>(tape_.constants.size()) - 1},
              Quantity(value));
}

Slot TapeWriter::input() {
  tape_.inputs.push_back(push({.kind = StepKind::input, .index = static_cast<int>(tape_.inputs.size())}));
  return tape_.inputs.back();
}

Slot TapeWriter::pi() { return push({StepKind::pi}, Quantity(Ball::pi())); }

Slot TapeWriter::failure(std::string reason) {
  tape_.failures.push_back(std::move(reason));
  return push({.kind = StepKind::failure, .index = static_cast<int>(tape_.failures.size()) - 1},
              Quantity::undefined());
}

std::optional<Slot> TapeWriter::simplified(Op op, Slot a, Slot b) {
  const auto is = [&](Slot slot, Op other) {
    return step_at(slot).kind == StepKind::scalar && step_at(slot).op == other;
  };
  const auto is_two = [&](const Step& step) {
    return step.kind == StepKind::constant && tape_.constants[step.index] == 2;
  };
  if (op == Op::add && a == zero_slot) return b;
  if (op == Op::subtract && b == zero_slot) return a;
  if (op == Op::subtract && a == b) return zero_slot;
  if (op == Op::subtract && a == zero_slot && is(b, op) && step_at(b).a == zero_slot) return step_at(b).b;
  if (op == Op::multiply && (a == zero_slot || a == one_slot)) return a == zero_slot ? a : b;
  if ((op == Op::multiply && a == b) || (op == Op::power && is_two(step_at(b)))) return apply(Op::square, a);
  if ((op == Op::divide || op == Op::power) && b == one_slot) return a;
  if (op == Op::square && (is(a, Op::sqrt) || is(a, Op::root))) return step_at(a).a;
  if ((op == Op::min || op == Op::max || op == Op::same) && a == b) return a;
  return {};
}

Slot TapeWriter::once(const Step& step) {
  const bool is_scalar = step.kind == StepKind::scalar;
  const auto [place, is_new] =
      steps_.try_emplace({is_scalar ? static_cast<int>(step.op) : -1, step.a, step.b, step.condition});
  if (!is_new) return place->second;
  if (is_random(std::max({step.a, step.b, step.condition}))) return place->second = push_random(step);
  std::optional<Quantity> value;
  if (is_scalar && tape_.fixed_value(step.a) != nullptr && tape_.fixed_value(step.b) != nullptr) {
    spend(folding_cost);
    ++exact_steps_;
    value = compute(step.op, *tape_.fixed_value(step.a), *tape_.fixed_value(step.b));
  }
  const auto exact = value ? value->rational() : std::nullopt;
  place->second = exact ? constant(*exact) : push(step, std::move(value));
  return place->second;
}

Slot TapeWriter::apply(Op op, Slot a, Slot b) {
  spend(1);
  if (traits_of(op).commutes && b < a) std::swap(a, b);
  if (const auto slot = simplified(op, a, b)) return *slot;
  const Slot slot = once({StepKind::scalar, op, a, b});
  if (op == Op::divide && is_random(a) && !is_random(b)) {
    apply(op, one_slot, b);  // for its need, which is the same and not random
    return slot;
  }
  const Quantity* divisor = op == Op::divide ? tape_.fixed_value(b) : nullptr;
  if (!traits_of(op).undefined_for.empty() && (divisor == nullptr || !certainly_not(is_zero(*divisor))))
    require(slot);
  return slot;
}

Slot TapeWriter::select(Slot condition, Slot then, Slot otherwise) {
  spend(1);
  if (condition == one_slot || then == otherwise) return then;
  return condition == zero_slot ? otherwise : once({StepKind::select, Op::add, then, otherwise, condition});
}

void TapeWriter::require(Slot need) {
  const Quantity* value = tape_.fixed_value(need);
  // Otherwise paths would have to remember this value, and could not merge.
  if (is_random(need) && step_at(need).op != Op::both) need = once({StepKind::scalar, Op::both, need, need});
  if (need == need_ || (value != nullptr && value->is_known())) return;
  need_ = need_ == zero_slot
              ? need
              : once({StepKind::scalar, Op::both, std::min(need_, need), std::max(need_, need)});
}

Slot TapeWriter::apply(MatrixStep step) {
  spend(std::ssize(step.operands));
  const auto [place, is_new] = matrix_steps_.try_emplace({step.op, step.operands});
  const bool eliminates = step.op == MatrixOp::inverse || step.op == MatrixOp::determinant;
  const bool is_partial = step.op == MatrixOp::inverse || step.op == MatrixOp::power;
  if (is_new) {
    const Count passes = eliminates ? 1 : (step.op == MatrixOp::eigmax ? 8 : 40);
    const Count cost = passes * step.dim * step.dim * step.dim;
    spend(cost / 8);
    const bool random = std::ranges::any_of(step.operands, is_random);
    Tape& tape = random ? random_tape_ : tape_;
    const auto write = [&](const Step& next) { return random ? push_random(next) : push(next); };
    tape.cost += cost;
    place->second = write({.kind = StepKind::matrix, .index = static_cast<int>(tape.matrices.size())});
    for (int i = 1; i < step.results(); ++i) write({StepKind::further_result});
    tape.matrices.push_back(std::move(step));
  }
  if (is_partial) require(place->second);
  return place->second;
}

}  // namespace driftcheck::claims
