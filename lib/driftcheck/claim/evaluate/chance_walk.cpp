#include "driftcheck/claim/evaluate/chance_walk.hpp"

#include "driftcheck/claim/evaluate/evaluator.hpp"

namespace driftcheck::claims {
namespace {

struct WalkInQuantities {
  using Value = Quantity;

  static void run(const Tape& tape, Slot slot, std::span<Quantity> values) { run_step(tape, slot, values); }
  static Quantity apply(Op op, const Quantity& a, const Quantity& b) { return compute(op, a, b); }
  static bool is_zero(const Quantity& x) { return x.sign() == 0; }
  static Quantity forgotten(const Quantity& /*x*/) { return Quantity::unknown(); }

  static double place(const Quantity& x) {
    if (x.surd() != nullptr && !x.surd()->radicand) return mpq_get_d(x.surd()->factor.backend().data());
    const Ball ball = x.ball();
    return ball.is_finite() ? to_double(ball) : std::numeric_limits<double>::infinity();
  }

  static bool are_one_number(const Quantity& a, const Quantity& b) {
    if (a.surd() != nullptr && b.surd() != nullptr)
      return a.surd()->factor == b.surd()->factor && a.surd()->radicand == b.surd()->radicand;
    return certainly(claims::is_zero(a - b));
  }

  static bool alike(const Quantity& a, const Quantity& b) {
    if (a.surd() != nullptr && b.surd() != nullptr) return are_one_number(a, b);
    return a.is_undefined() == b.is_undefined() && !certainly_not(claims::is_zero(a - b));
  }

  static Quantity join(const Quantity& a, const Quantity& b) {
    if ((a.is_undefined() && b.is_undefined()) || are_one_number(a, b)) return a;
    return a.is_known() && b.is_known() ? Quantity(hull(a.ball(), b.ball())) : Quantity::unknown();
  }
};

}  // namespace

Quantity expectation(const Tree& tree, std::vector<Quantity> operands, Walked& walked) {
  const auto leaves = Walk(tree, WalkInQuantities(), walked).leaves(std::move(operands));
  Quantity mean = leaves.empty() ? Quantity::unknown() : Quantity();
  for (const auto& [probability, value, need] : leaves) {
    if (need.is_undefined() && certainly(is_positive(probability))) return Quantity::undefined();
    mean = need.is_known() && value.is_known() && probability.is_known() ? mean + probability * value
                                                                         : Quantity::unknown();
  }
  return mean;
}

Interval expectation(const Tree& tree, const std::vector<Interval>& operands, Walked& walked) {
  std::vector<Quantity> enclosures(operands.size());
  std::ranges::transform(operands, enclosures.begin(),
                         [](const Interval& x) { return WalkInQuantities::join(x.lo, x.hi); });
  const Quantity mean = expectation(tree, std::move(enclosures), walked);
  return mean.inexact() != nullptr ? Interval::around(mean) : Interval(mean);
}

}  // namespace driftcheck::claims
