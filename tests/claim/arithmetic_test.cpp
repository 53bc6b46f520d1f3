#include "driftcheck/claim/evaluate/interval.hpp"
#include "driftcheck/claim/kernel/judgement.hpp"
#include "driftcheck/claim/search/floating.hpp"
#include "driftcheck/random/stream.hpp"
#include "tests/claim/claim_support.hpp"

namespace driftcheck::test {
namespace {

using claims::Evaluator, claims::Interval, claims::Op, claims::Quantity, claims::Slot;

bool may_lie_in(const Quantity& x, const Interval& range) {
  return !certainly(is_negative(x - range.lo)) && !certainly(is_negative(range.hi - x));
}

/// A box on which one operation is tried: often a point, or with an end at a small whole number.
std::array<Rational, 2> random_ends(Stream& stream) {
  const Rational lo =
      stream.uniform() < 0.5 ? Rational(stream.below(7) - 3) : Rational(stream.below(801) - 400, 100);
  return {lo,
          lo + (stream.uniform() < 0.3 ? Rational(0) : Rational(1 + stream.below(8), 1 << stream.below(6)))};
}

/// Every value lies in the interval, and every difference quotient among the slopes. Returns whether the
/// operation was defined on the box.
bool expect_containment(const claims::Tape& tape, Slot result, Stream& stream) {
  const std::array box{random_ends(stream), random_ends(stream)};
  Evaluator<Interval> ranges(tape);
  for (std::size_t i = 0; i < 2; ++i) ranges.set_input(i, {Quantity(box[i][0]), Quantity(box[i][1])});
  ranges.run();
  const auto slopes =
      ranges[result].is_known() ? slopes_over_box(tape, ranges.values(), result) : std::vector<Interval>();
  const auto value_at = [&](std::array<Count, 2> eighths) {
    Evaluator<Quantity> values(tape);
    for (std::size_t i = 0; i < 2; ++i)
      values.set_input(i, Quantity(box[i][0] + (box[i][1] - box[i][0]) * Rational(eighths[i], 8)));
    values.run();
    return values[result];
  };
  for (int trial = 0; trial < 6; ++trial) {
    const std::array point{stream.below(9), stream.below(9)};
    const Quantity value = value_at(point);
    EXPECT_FALSE(ranges[result].is_undefined() && value.is_known());
    if (!ranges[result].is_known()) continue;
    EXPECT_FALSE(value.is_undefined());
    EXPECT_TRUE(may_lie_in(value, ranges[result]));
    const std::size_t input = trial % 2;
    auto other = point;
    other[input] = (point[input] + 1 + stream.below(8)) % 9;
    const Quantity run((box[input][1] - box[input][0]) * Rational(other[input] - point[input], 8));
    EXPECT_TRUE(!slopes[input].is_known() || may_lie_in((value_at(other) - value) / run, slopes[input]));
  }
  return ranges[result].is_known();
}

TEST(ClaimArithmetic, IntervalsAndSlopesContainEveryOperation) {
  claims::Sources sources;
  sources.add("", "");
  Stream stream(1, 0, Purpose::search);
  constexpr int operations = static_cast<int>(Op::factorial) + 1;
  for (int number = 0; number <= operations; ++number) {
    claims::TapeWriter writer(sources, claims::max_operations);
    const Slot a = writer.input();
    const Slot b = writer.input();
    const auto op = static_cast<Op>(number % operations);
    const Slot result = number == operations
                            ? writer.select(writer.apply(Op::positive, a), b, writer.apply(Op::square, a))
                            : writer.apply(op, a, op <= Op::both ? b : a);
    const claims::Tape tape = writer.finish();
    SCOPED_TRACE(number);
    int defined = 0;
    for (int trial = 0; trial < 200; ++trial) {
      const WorkingPrecision precision(trial % 2 == 0 ? claims::quick_bits : claims::exact_bits);
      defined += expect_containment(tape, result, stream) ? 1 : 0;
    }
    EXPECT_GT(defined, op == Op::same ? -1 : 5);
  }
}

TEST(ClaimArithmetic, DoublesAgreeWithBallsAndGradientsWithDifferences) {
  const Claim claim = Claim::parse(
      "matrix A dim 4 norm 9 let S = A * A' + I(4) show norm(inv(A + 3 * I(4)) * A) + det(A) / eigmin(S) "
      "+ (S^(A[4, 4] / 2))[1, 2] + spectral_radius(A + 5 * unit(1, 4) * unit(1, 4)') + if(A[1, 1] > 0, "
      "sin(A[1, 3]), cos(A[1, 3])) "
      "<= log(trace(inv(S)) + 1)^A[1, 2] * max(exp(A[2, 2]), abs(A[3, 1])) + atan(A[2, 1]) * Phi(A[2, 3]) + "
      "cos(A[3, 3])");
  const auto instance = claims::instantiate(claim.link(0), {0});
  Stream stream(2, 0, Purpose::search);
  std::vector<double> inputs(16);
  for (double& input : inputs) input = 2 * stream.uniform() - 1;
  std::vector<Rational> point(inputs.begin(), inputs.end());
  const auto exact_gap = [&] {
    const auto [smaller, larger] = claims::judge(instance, point, {claims::exact_bits}).sides.at(0);
    return larger.ball() - smaller.ball();
  };
  claims::FloatingRun values(instance);
  values.run(inputs);
  const Ball gap = exact_gap();
  EXPECT_NEAR(values[instance.goals[0].gap], to_double(gap), 1e-11);
  claims::Gradient gradient(instance.tape);
  gradient.run(values.values(), {{instance.goals[0].gap, 1}});
  const Rational step = exactly("1e-10");
  for (std::size_t i = 0; i < 16; ++i) {
    point[i] += step;
    EXPECT_NEAR(gradient.by_input(i), to_double((exact_gap() - gap) / step), 1e-7) << i;
    point[i] -= step;
  }
}

TEST(ClaimStructure, SymmetryAndSignAreReadFromTheForm) {
  const auto structure_of = [](const std::string& term) {
    const Claim claim = Claim::parse(
        "int d >= 1 real c real g > 0 vector x, y dim d matrix A, B dim d matrix S dim d symmetric matrix P, "
        "Q dim d psd "
        "seq V[0] = P, W[0] = P, N[0] = P, V[t] = g * V[t - 1] + x * x', W[t] = W[t - 1] - V[t], N[t] = N[t "
        "- 1] * Q show " +
        term + " == 0");
    const auto& terms = claim.link(0).program().terms;
    const claims::Term& side = terms[terms[claim.link(0).assertion->condition].operands[0]];
    return std::string(side.nonnegative ? "psd" : (side.symmetric ? "symmetric" : "neither"));
  };
  for (const auto* term :
       {"exp(c) * x * x'", "A' * P * A", "inv(P + g * I(d))", "S * S", "S^2", "(c * x)' * P * (c * x)", "P^c",
        "sum(i in 1..3, A^i * (A^i)')", "inv(V[3]) * Q * inv(V[3])", "if(c > 0, P, Q) / g"}) {
    EXPECT_EQ(structure_of(term), "psd") << term;
  }
  for (const auto* term :
       {"c * x * x'", "A + A'", "x * y' + y * x'", "P - Q", "-P", "P * S * P", "S^3", "P * Q + Q * P", "W[2]",
        "x' * P * y", "x' * P * Q * x", "trace(P * Q * S)", "P / c", "[c, 1; 1, c]", "x' * S * x"}) {
    EXPECT_EQ(structure_of(term), "symmetric") << term;
  }
  for (const auto* term : {"A * A", "P * Q", "A - A'", "x * y'", "A * P * B'", "N[2]", "inv(A)",
                           "prod(i in 1..2, P + i * Q)", "[1, 2; 3, 1]", "if(c > 0, P, A)"}) {
    EXPECT_EQ(structure_of(term), "neither") << term;
  }
}

}  // namespace
}  // namespace driftcheck::test
