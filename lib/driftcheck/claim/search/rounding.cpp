#include "driftcheck/claim/search/rounding.hpp"

#include <algorithm>

#include "driftcheck/claim/evaluate/evaluator.hpp"
#include "driftcheck/claim/evaluate/exact.hpp"
#include "driftcheck/matrix/linear_algebra.hpp"

namespace driftcheck::claims {
namespace {

using End = std::optional<Rational>;

/// Above this dimension an exact test of a matrix with long entries takes seconds.
constexpr Eigen::Index largest_exact_test = 8;

Rational round_scalar(double value, Grain grain, const End& lower, const End& upper) {
  Rational x = to_grain(Rational(value), grain);
  if (lower && x < *lower) x = to_grain(*lower, grain, Rounding::up);
  if (upper && x > *upper) x = to_grain(*upper, grain, Rounding::down);
  return lower && x < *lower ? *lower : x;
}

bool is_definite(const Matrix<Rational>& m, bool strictly) {
  if (m.rows() > 2 && cholesky(as<Ball>(m))) return true;
  return m.rows() <= largest_exact_test && is_positive_semidefinite(m) && (!strictly || determinant(m) != 0);
}

bool fits(const Matrix<Rational>& m, const End& norm, const Variable& variable) {
  if (variable.is_psd() && !is_definite(m, variable.constraint == Constraint::pd)) return false;
  return !norm ||
         is_definite(regularised<Rational>(-product(Matrix<Rational>(m.transpose()), m), *norm * *norm),
                     false);
}

/// Rounds to nearest if that fits the domain, and otherwise backs away from its boundary.
Matrix<Rational> round_block(const Matrix<double>& m, Grain grain, const End& norm,
                             const Variable& variable) {
  Matrix<Rational> rounded = m.unaryExpr([&](double x) { return to_grain(Rational(x), grain); });
  if (fits(rounded, norm, variable)) return rounded;
  const double top = m.cwiseAbs().maxCoeff();
  const double unit = grain.kind == Grain::Kind::significant_digits ? 1 : top;
  const double step = std::max(1e-15, std::pow(10.0, -grain.digits) / unit);
  for (double retreat = 0; retreat < 0.4; retreat = std::max(step, 3 * retreat)) {
    Matrix<double> inner = m * (1 - 2 * retreat);
    if (variable.is_psd()) inner.diagonal().array() += retreat * top;
    rounded = inner.unaryExpr(
        [&](double x) { return to_grain(Rational(x), grain, x < 0 ? Rounding::up : Rounding::down); });
    if (fits(rounded, norm, variable)) return rounded;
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

Matrix<Rational> round_on_simplex(const Matrix<double>& p, Grain grain) {
  Matrix<Rational> rounded = p.unaryExpr([&](double x) { return to_grain(Rational(x), grain); });
  Eigen::Index largest = 0;
  p.col(0).maxCoeff(&largest);
  rounded(largest, 0) += 1 - rounded.sum();
  return rounded;
}

bool is_assumed_equality(const Condition& condition) {
  return condition.relation == Relation::equal && condition.assumption != nullptr;
}

}  // namespace

Rational to_grain(const Rational& x, Grain grain, Rounding rounding) {
  if (grain.kind == Grain::Kind::significant_digits) return to_decimal(x, grain.digits, rounding).exact();
  const Rational unit = power(10, -grain.digits);
  if (grain.kind == Grain::Kind::simplest_fraction) {
    const Rational slack = unit * std::max(abs(x), Rational(1));
    return simplest_between(rounding == Rounding::up ? x : x - slack,
                            rounding == Rounding::down ? x : x + slack);
  }
  const Rational units = rounding == Rounding::nearest ? x / unit + Rational(1, 2) : x / unit;
  return unit * Rational(rounding == Rounding::up ? round_up(units) : round_down(units));
}

bool assumes_equality(const Instance& instance) {
  return std::ranges::any_of(instance.hypotheses, is_assumed_equality);
}

void solve_equalities(const Instance& instance, std::vector<Rational>& entries, Count& work) {
  constexpr int most_tries = 24;
  const WorkingPrecision precision(exact_bits);
  Evaluator<Quantity> values(instance.tape);
  const auto residual = [&](const Condition& equality) { return values[equality.gap]; };
  const auto set = [&](std::size_t input, const Rational& value) {
    values.set_input(input, Quantity(value));
    values.run(0, instance.link_begin);
    work += cost_at(exact_bits) * instance.link_begin;
  };
  for (std::size_t i = 0; i < entries.size(); ++i) values.set_input(i, Quantity(entries[i]));
  std::vector<std::size_t> pivots;
  for (const Element& element : instance.elements) {
    if (instance.variable_of(element).kind == VariableKind::integer) continue;
    for (int i = 0; i < element.input_count; ++i) pivots.push_back(element.first_input + i);
  }
  if (pivots.empty()) return;
  std::ranges::reverse(pivots);
  for (const Condition& equality : instance.hypotheses) {
    if (!is_assumed_equality(equality)) continue;
    set(0, entries[0]);
    const Quantity before = residual(equality);
    const auto still_met = [&](const Condition& other) {
      const bool comes_later = is_assumed_equality(other) && &other > &equality;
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
      values.set_input(pivot, Quantity(entries[pivot]));
    }
  }
}

void solve_along_chord(const Instance& instance, std::span<const Rational> known,
                       std::vector<Rational>& entries, Count& work) {
  const WorkingPrecision precision(exact_bits);
  const Condition& equality = *std::ranges::find_if(instance.hypotheses, is_assumed_equality);
  Evaluator<Quantity> values(instance.tape);
  const auto along = [&](const Rational& t, std::size_t i) {
    return Rational(known[i] + t * (entries[i] - known[i]));
  };
  const auto residual_at = [&](const Rational& t) {
    for (std::size_t i = 0; i < entries.size(); ++i) values.set_input(i, Quantity(along(t, i)));
    values.run(0, instance.link_begin);
    work += cost_at(exact_bits) * instance.link_begin;
    return values[equality.gap].rational();
  };
  // The residual is αt + βt², so it vanishes again at −α/β.
  const auto ahead = residual_at(1);
  const auto behind = residual_at(-1);
  if (!ahead || !behind || *ahead + *behind == 0) return;
  const Rational t = (*behind - *ahead) / (*ahead + *behind);
  for (std::size_t i = 0; i < entries.size(); ++i) entries[i] = along(t, i);
}

std::optional<std::vector<Rational>> round_entries(const Instance& instance, std::span<const double> entries,
                                                   Grain grain, Count& work) {
  if (!std::ranges::all_of(entries, [](double x) { return std::isfinite(x); })) return {};
  const WorkingPrecision precision(exact_bits);
  const bool has_equality = assumes_equality(instance);
  work += 10 * cost_at(exact_bits) * std::ssize(entries);
  std::vector<Rational> exact(entries.size());
  Evaluator<Quantity> values(instance.tape);
  Slot done = 0;
  for (const Element& element : instance.elements) {
    // A domain may depend on earlier variables, so it is worked out from their rounded values.
    const Slot needed = std::max({done, element.lower.value_or(0) + 1, element.upper.value_or(0) + 1});
    values.run(done, needed);
    done = needed;
    const End lower = element.lower ? outer_fraction(values[*element.lower], Rounding::up) : End();
    const End upper = element.upper ? outer_fraction(values[*element.upper], Rounding::down) : End();

    const Variable& variable = instance.variable_of(element);
    const int first = element.first_input;
    if (variable.is_scalar()) {
      const bool whole = variable.kind == VariableKind::integer;
      exact[first] =
          round_scalar(entries[first], whole ? Grain{0, Grain::Kind::places} : grain, lower, upper);
      if (whole) exact[first] = Rational(round_down(exact[first]));
    } else {
      Matrix<double> m(element.block.rows, element.block.columns);
      const auto each_entry = [&](const auto& visit) {
        for (int i = 0; i < m.rows(); ++i) {
          for (int j = 0; j < m.cols(); ++j) visit(i, j, input_of(instance, element, i, j));
        }
      };
      each_entry([&](int i, int j, int input) { m(i, j) = entries[input]; });
      auto rounded = has_equality && m.cols() == 1 ? round_on_sphere(m, grain) : std::nullopt;
      if (variable.constraint == Constraint::simplex) rounded = round_on_simplex(m, grain);
      if (!rounded) rounded = round_block(m, grain, upper, variable);
      each_entry([&](int i, int j, int input) { exact[input] = (*rounded)(i, j); });
    }
    for (int i = first; i < first + element.input_count; ++i) values.set_input(i, Quantity(exact[i]));
  }
  if (has_equality) solve_equalities(instance, exact, work);
  return exact;
}

}  // namespace driftcheck::claims
