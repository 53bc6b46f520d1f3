#include "driftcheck/claim/rounding.hpp"

#include <algorithm>

#include "driftcheck/claim/evaluator.hpp"
#include "driftcheck/claim/fractions.hpp"
#include "driftcheck/matrix/linear_algebra.hpp"

namespace driftcheck::claims {
namespace {

Rational to_grain(const Rational& x, Grain grain, Rounding rounding = Rounding::nearest) {
  if (grain.significant) return to_decimal(x, grain.digits, rounding).exact();
  const Rational unit = power(10, -grain.digits);
  const Rational units = rounding == Rounding::nearest ? x / unit + Rational(1, 2) : x / unit;
  return unit * Rational(rounding == Rounding::up ? round_up(units) : round_down(units));
}

Rational round_scalar(double value, Grain grain, const Rational& lower, const Rational& upper) {
  Rational x = to_grain(Rational(value), grain);
  if (x < lower) x = to_grain(lower, grain, Rounding::up);
  if (x > upper) x = to_grain(upper, grain, Rounding::down);
  return x < lower ? lower : x;
}

bool fits(const Matrix<Rational>& m, const Rational& norm, Symmetry symmetry) {
  if (symmetry == Symmetry::psd && !is_positive_semidefinite(m)) return false;
  return is_positive_semidefinite(
      regularised<Rational>(-product(Matrix<Rational>(m.transpose()), m), norm * norm));
}

/// Rounds to nearest if that fits the domain, and otherwise backs away from its boundary.
Matrix<Rational> round_block(const Matrix<double>& m, Grain grain, const Rational& norm, Symmetry symmetry) {
  Matrix<Rational> rounded = m.unaryExpr([&](double x) { return to_grain(Rational(x), grain); });
  if (fits(rounded, norm, symmetry)) return rounded;
  const double top = m.cwiseAbs().maxCoeff();
  const double step = std::max(1e-15, std::pow(10.0, -grain.digits) / (grain.significant ? 1 : top));
  for (double retreat = 0; retreat < 0.4; retreat = std::max(step, 3 * retreat)) {
    Matrix<double> inner = m * (1 - 2 * retreat);
    if (symmetry == Symmetry::psd) inner.diagonal().array() += retreat * top;
    rounded = inner.unaryExpr(
        [&](double x) { return to_grain(Rational(x), grain, x < 0 ? Rounding::up : Rounding::down); });
    if (fits(rounded, norm, symmetry)) return rounded;
  }
  return Matrix<Rational>::Zero(m.rows(), m.cols());
}

/// If the norm of x is a short decimal, a rational point near x with just that norm, by stereographic
/// projection.
std::optional<Matrix<Rational>> round_on_sphere(const Matrix<double>& x, Grain grain) {
  const double length = x.norm();
  if (length == 0 || !std::isfinite(length)) return {};
  const Rational radius = to_grain(Rational(length), {3});
  if (std::abs(to_double(radius) - length) > 1e-7 * length) return {};
  Eigen::Index pole = 0;
  const double height = length + x.col(0).cwiseAbs().maxCoeff(&pole);
  Matrix<Rational> point =
      x.unaryExpr([&](double entry) { return to_grain(Rational(entry / height), grain); });
  point(pole, 0) = 0;
  Rational square = 0;
  for (const Rational& entry : point.reshaped()) square += entry * entry;
  point(pole, 0) = (x(pole, 0) < 0 ? square - 1 : 1 - square) / 2;
  for (Rational& entry : point.reshaped()) entry *= 2 * radius / (1 + square);
  return point;
}

bool is_equality(const Condition& condition) { return condition.relation == Relation::equal; }

/// Meets each assumed equality in turn by solving it for one entry in which it is linear.
void solve_equalities(const Instance& instance, std::vector<Rational>& entries, Count& work) {
  constexpr int most_tries = 24;
  Evaluator<Proved> values(instance.tape);
  const auto residual = [&](const Condition& equality) {
    return values[equality.larger] - values[equality.smaller];
  };
  const auto set = [&](std::size_t input, const Rational& value) {
    values.set_input(input, Proved(value));
    values.run(0, instance.link_begin);
    work += cost_at(exact_bits) * instance.link_begin;
  };
  for (std::size_t i = 0; i < entries.size(); ++i) values.set_input(i, Proved(entries[i]));
  std::vector<std::size_t> pivots;
  for (const Element& element : instance.elements) {
    if (instance.variable_of(element).kind == VariableKind::integer) continue;
    for (int i = 0; i < element.input_count; ++i) pivots.push_back(element.first_input + i);
  }
  if (pivots.empty()) return;
  std::ranges::reverse(pivots);
  for (const Condition& equality : instance.hypotheses) {
    if (!is_equality(equality)) continue;
    set(0, entries[0]);
    const Proved before = residual(equality);
    const auto still_met = [&](const Condition& other) {
      const bool comes_later = is_equality(other) && &other > &equality;
      return comes_later || certainly(satisfies(other.relation, residual(other)));
    };
    if (certainly(is_zero(before))) continue;
    int tries = 0;
    for (const std::size_t pivot : pivots) {
      if (++tries > most_tries + std::ssize(pivots) / 2) break;
      set(pivot, entries[pivot] + 1);
      if (const auto shift = (before / (before - residual(equality))).rational()) {
        set(pivot, entries[pivot] + *shift);
        if (std::ranges::all_of(instance.hypotheses, still_met)) {
          entries[pivot] += *shift;
          break;
        }
      }
      values.set_input(pivot, Proved(entries[pivot]));
    }
  }
}

}  // namespace

std::optional<std::vector<Rational>> round_entries(const Instance& instance, std::span<const double> entries,
                                                   Grain grain, Count& work) {
  if (!std::ranges::all_of(entries, [](double x) { return std::isfinite(x); })) return {};
  const WorkingPrecision precision(exact_bits);
  const bool has_equality = std::ranges::any_of(instance.hypotheses, is_equality);
  work += 10 * cost_at(exact_bits) * std::ssize(entries);
  std::vector<Rational> exact(entries.size());
  Evaluator<Proved> values(instance.tape);
  Slot done = 0;
  for (const Element& element : instance.elements) {
    // A domain may depend on earlier variables, so it is worked out from their rounded values.
    const Slot needed = std::max({done, element.lower + 1, element.upper + 1});
    values.run(std::exchange(done, needed), needed);
    const auto lower = outer_fraction(values[element.lower], Rounding::up);
    const auto upper = outer_fraction(values[element.upper], Rounding::down);
    if (!lower || !upper) return {};

    const Variable& variable = instance.variable_of(element);
    const int first = element.first_input;
    if (variable.is_scalar()) {
      const bool whole = variable.kind == VariableKind::integer;
      exact[first] = round_scalar(entries[first], whole ? Grain{0, false} : grain, *lower, *upper);
      if (whole) exact[first] = Rational(round_down(exact[first]));
    } else {
      Matrix<double> m(element.block.rows, element.block.columns);
      const auto each_entry = [&](const auto& visit) {
        for (int i = 0; i < m.rows(); ++i) {
          for (int j = 0; j < m.cols(); ++j) visit(i, j, instance.input_of(element, i, j));
        }
      };
      each_entry([&](int i, int j, int input) { m(i, j) = entries[input]; });
      auto rounded = has_equality && m.cols() == 1 ? round_on_sphere(m, grain) : std::nullopt;
      if (!rounded) rounded = round_block(m, grain, *upper, variable.symmetry);
      each_entry([&](int i, int j, int input) { exact[input] = (*rounded)(i, j); });
    }
    for (int i = first; i < first + element.input_count; ++i) values.set_input(i, Proved(exact[i]));
  }
  if (has_equality) solve_equalities(instance, exact, work);
  return exact;
}

void shorten(const Instance& instance, std::vector<Rational> entries, Evidence& evidence, Count work_limit) {
  const auto replace = [&](int input, Rational value) {
    if (evidence.work > work_limit) return false;
    std::swap(entries[input], value);
    if (evidence.examine(instance, entries) == Outcome::fails) return true;
    entries[input] = std::move(value);
    return false;
  };
  const auto lower_whole = [&](int input) {
    for (Integer step = numerator(entries[input]); step != 0 && evidence.work <= work_limit;) {
      const bool overshoots = abs(step) > abs(numerator(entries[input]));
      if (overshoots || !replace(input, entries[input] - Rational(step))) step /= 2;
    }
  };
  const auto shorten_real = [&](int input) {
    const Rational& x = entries[input];
    std::vector<Rational> shorter{0, 1, -x};
    for (int digits = 1; digits <= 16; ++digits) {
      for (const Rounding rounding : {Rounding::nearest, Rounding::down, Rounding::up}) {
        const Rational y = to_grain(x, {digits}, rounding);
        if (std::ranges::count(shorter, y) == 0) shorter.push_back(y);
      }
    }
    const auto length = to_text(x).size();
    return std::ranges::any_of(
        shorter, [&](const Rational& y) { return to_text(y).size() < length && replace(input, y); });
  };
  for (bool changed = true; std::exchange(changed, false);) {
    for (const Element& element : instance.elements) {
      const bool whole = instance.variable_of(element).kind == VariableKind::integer;
      if (whole) lower_whole(element.first_input);
      for (int i = 0; !whole && i < element.input_count; ++i)
        changed |= shorten_real(element.first_input + i);
    }
  }
}

}  // namespace driftcheck::claims
