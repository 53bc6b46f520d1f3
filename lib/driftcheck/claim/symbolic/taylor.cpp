#include "driftcheck/claim/symbolic/taylor.hpp"

#include <algorithm>
#include <numeric>

#include "driftcheck/claim/symbolic/calculus.hpp"

#if __has_include(<flint/arb_hypgeom.h>)
#include <flint/arb_hypgeom.h>
#include <flint/arb_poly.h>
#else
#include <arb_hypgeom.h>
#include <arb_poly.h>
#endif

namespace driftcheck::claims {
namespace {

constexpr std::size_t max_taylor_variables = 6;
constexpr int max_whole_power = 1000;

using Degrees = std::array<int, max_taylor_variables>;
/// The Taylor coefficients of a function, up to some total degree, at every point of a box of balls.
using Jet = std::map<Degrees, Ball>;

int total_of(const Degrees& degrees) { return std::reduce(degrees.begin(), degrees.end()); }

struct NotSmooth {};

class Jets {
 public:
  Jets(const std::map<std::string, Jet>& variables, int order) : variables_(variables), order_(order) {}

  /// Throws NotSmooth unless every operation is analytic throughout.
  [[nodiscard]] Jet of(const Expr& expr) const {
    if (expr.constant() != nullptr) return {{{}, *expr.constant()}};
    if (expr.kind() == ExprKind::pi) return {{{}, Ball::pi()}};
    if (expr.kind() == ExprKind::variable) {
      if (!variables_.contains(expr.name())) throw NotSmooth{};
      return variables_.at(expr.name());
    }
    Jet a = of(expr.a());
    if (!takes_two(expr.op())) return composed(expr.op(), a);
    const Jet b = of(expr.b());
    if (expr.is(Op::multiply)) return times(a, b);
    if (expr.is(Op::divide)) return times(a, composed(Op::divide, b));
    if (expr.is(Op::power)) {
      const Rational* by = expr.b().constant();
      if (by == nullptr || !is_whole(*by) || abs(*by) > max_whole_power)
        return composed(Op::exp, times(b, composed(Op::log, a)));
      return composed(Op::power, *by < 0 ? composed(Op::divide, a) : a,
                      abs(numerator(*by)).convert_to<ulong>());
    }
    if (!expr.is(Op::add) && !expr.is(Op::subtract)) throw NotSmooth{};
    for (const auto& [degrees, value] : b) a[degrees] += expr.is(Op::add) ? value : -value;
    return a;
  }

 private:
  [[nodiscard]] Jet times(const Jet& a, const Jet& b) const {
    Jet product;
    for (const auto& [i, x] : a) {
      for (const auto& [j, y] : b) {
        Degrees degrees;
        std::ranges::transform(i, j, degrees.begin(), std::plus());
        if (total_of(degrees) <= order_) arb_addmul(product[degrees].arb(), x.arb(), y.arb(), exact_bits);
      }
    }
    return product;
  }

  /// The series of a function at the value of `a`, in powers of the rest of `a`. `divide` stands for 1/a.
  [[nodiscard]] Jet composed(Op op, Jet a, ulong exponent = 0) const {
    const Ball at = a[{}];
    a.erase(Degrees{});
    const slong length = a.empty() ? 1 : order_ + 1;
    arb_poly_t series;
    arb_poly_init(series);
    const std::unique_ptr<arb_poly_struct, decltype(&arb_poly_clear)> owner(series, arb_poly_clear);
    arb_poly_set_coeff_arb(series, 0, at.arb());
    arb_poly_set_coeff_si(series, 1, 1);
    if (op == Op::log && !certainly(at > 0)) throw NotSmooth{};
    switch (op) {
      case Op::divide: arb_poly_inv_series(series, series, length, exact_bits); break;
      case Op::power: arb_poly_pow_ui_trunc_binexp(series, series, exponent, length, exact_bits); break;
      case Op::exp: arb_poly_exp_series(series, series, length, exact_bits); break;
      case Op::log: arb_poly_log_series(series, series, length, exact_bits); break;
      case Op::sin: arb_poly_sin_series(series, series, length, exact_bits); break;
      case Op::cos: arb_poly_cos_series(series, series, length, exact_bits); break;
      case Op::atan: arb_poly_atan_series(series, series, length, exact_bits); break;
      case Op::erfc: arb_hypgeom_erfc_series(series, series, length, exact_bits); break;
      default: throw NotSmooth{};
    }
    Jet result;
    for (slong k = length - 1; k >= 0; --k) {
      result = times(result, a);
      arb_poly_get_coeff_arb(result[{}].arb(), series, k);
      if (!result[{}].is_finite()) throw NotSmooth{};
    }
    return result;
  }

  const std::map<std::string, Jet>& variables_;
  int order_;
};

}  // namespace

Count taylor_work(const Expr& expr, std::size_t variables, int order) {
  Count pairs = 1;  // of monomials whose degrees add up to at most the order
  for (Count i = 1; i <= 2 * static_cast<Count>(variables); ++i) pairs = pairs * (order + i) / i;
  return expr.size() * pairs;
}

/// Taylor's theorem with Lagrange's remainder: the terms of the last degree are taken over the whole box.
Signs signs_by_taylor(const Expr& expr, const std::map<std::string, Range>& box, int order) {
  const WorkingPrecision precision(exact_bits);
  std::map<std::string, Jet> centre;
  std::map<std::string, Jet> anywhere;
  std::vector<Ball> radii;
  for (const auto& [name, range] : box) {
    if (!mentions(expr, name)) continue;
    if (!range.lo || !range.hi || radii.size() == max_taylor_variables) return Signs::any;
    Degrees own{};
    own[radii.size()] = 1;
    centre[name] = {{{}, Rational((*range.lo + *range.hi) / 2)}, {own, 1}};
    anywhere[name] = {{{}, hull(*range.lo, *range.hi)}, {own, 1}};
    radii.emplace_back(Rational((*range.hi - *range.lo) / 2));
  }
  if (order < 1 || order > max_taylor_order || taylor_work(expr, radii.size(), order) > max_taylor_work)
    throw PastLimit("a Taylor model is too large");
  try {
    Jet model = Jets(centre, order - 1).of(expr);
    std::erase_if(model, [&](const auto& term) { return total_of(term.first) == order; });
    for (const auto& term : Jets(anywhere, order).of(expr)) {
      if (total_of(term.first) == order) model.insert(term);
    }
    Ball values;
    for (const auto& [degrees, coefficient] : model) {
      Ball reach = 1;
      for (std::size_t i = 0; i < radii.size(); ++i) reach *= pow(radii[i], degrees[i]);
      const bool is_even = std::ranges::all_of(degrees, [](int degree) { return degree % 2 == 0; });
      values += total_of(degrees) == 0 ? coefficient : coefficient * hull(is_even ? 0 : -reach, reach);
    }
    return certainly(values > 0) ? Signs::positive : (certainly(values < 0) ? Signs::negative : Signs::any);
  } catch (const NotSmooth&) {
    return Signs::any;
  }
}

Premises premises(const steps::Taylor& step, const Sequent& goal) {
  const bool holds =
      within(signs_by_taylor(goal.target.expr, ranges_of(goal), step.order), goal.target.signs);
  return holds ? Premises(std::in_place) : std::nullopt;
}

}  // namespace driftcheck::claims
