#include "driftcheck/claim/prove/analysis/forms.hpp"

#include <flint/fmpq_mpoly_factor.h>

#include <algorithm>
#include <numeric>

namespace driftcheck::claims::analysis {
namespace {

constexpr int highest_easy_root = 4;
constexpr Count most_factored_terms = 400;
constexpr Count work_per_factoring = 100'000;
constexpr Count work_per_factored_term = 20'000;

}  // namespace

bool is_root(const Expr& node) {
  return node.is(Op::power) && node.b().constant() != nullptr && !is_whole(*node.b().constant());
}

bool is_transcendental(const Expr& node) {
  if (node.is(Op::power))
    return node.b().constant() == nullptr || denominator(*node.b().constant()) > highest_easy_root;
  return node.kind() == ExprKind::pi || node.is(Op::exp) || node.is(Op::log) || node.is(Op::sin) ||
         node.is(Op::cos) || node.is(Op::atan) || node.is(Op::erfc);
}

bool is_algebraic(const Expr& expr) {
  return !is_transcendental(expr) && std::ranges::all_of(expr.operands(), is_algebraic);
}

Forms::Forms(const Sequent& goal, Budget& budget) : ring_(goal.facts), budget_(budget) { pay(); }

void Forms::pay() { budget_.spend(ring_.work() - std::exchange(paid_, ring_.work())); }

Fraction Forms::read(const Expr& expr) {
  Fraction form = ring_.read(expr).form;
  pay();
  return form;
}

bool Forms::is_evident(const Fact& fact) {
  const bool evident = ring_.is_evident(fact);
  pay();
  return evident;
}

Factored Forms::factored(const Fraction& form) {
  Factored result{form.top.coefficient() / form.bottom.coefficient()};
  for (const auto& [part, sign] : {std::pair(&form.top, 1), {&form.bottom, -1}}) {
    if (part->is_constant()) continue;
    if (part->length() > most_factored_terms) throw PastLimit("a polynomial is too long to factor");
    budget_.spend(work_per_factoring + work_per_factored_term * part->length());
    fmpq_mpoly_factor_t found;
    fmpq_mpoly_factor_init(found, Polynomial::context());
    const bool is_done = fmpq_mpoly_factor(found, part->flint(), Polynomial::context()) != 0 &&
                         fmpq_mpoly_factor_make_integral(found, Polynomial::context()) != 0;
    for (slong i = 0; is_done && i < found->num; ++i) {
      Factor& factor =
          result.factors.emplace_back(Factor{{}, sign * static_cast<int>(fmpz_get_si(found->exp + i))});
      fmpq_mpoly_swap(factor.base.flint(), found->poly + i, Polynomial::context());
      result.constant /= power(factor.base.coefficient(), factor.power);
    }
    fmpq_mpoly_factor_clear(found, Polynomial::context());
    if (!is_done) throw PastLimit("a polynomial could not be factored");
  }
  return result;
}

Expr Forms::written(const Polynomial& form, bool folds_roots) const {
  std::vector<Count> order(form.length());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_partition(order, [&](Count term) { return form.coefficient(term) > 0; });
  Expr sum;
  for (const Count term : order) {
    Expr product = Rational(abs(form.coefficient(term)));
    for (auto [number, degree] : degrees_in(monomial_of(form, term))) {
      const Expr& base = atom(number);
      if (folds_roots && base.is(Op::power) && base.b() == Rational(1, 2)) {
        product = product * raised(base.a(), degree / 2);
        degree %= 2;
      }
      product = product * raised(base, degree);
    }
    sum = form.coefficient(term) > 0 ? sum + product : sum - product;
  }
  return sum;
}

Expr Forms::written(const Fraction& form, bool folds_roots) const {
  return written(form.top, folds_roots) / written(form.bottom, folds_roots);
}

std::map<int, int> degrees_in(const Polynomial& form) {
  std::array<slong, max_atoms> all{};
  fmpq_mpoly_degrees_si(all.data(), form.flint(), Polynomial::context());
  std::map<int, int> degrees;
  for (int number = 0; number < max_atoms; ++number) {
    if (all[number] > 0) degrees[number] = static_cast<int>(all[number]);
  }
  return degrees;
}

Polynomial coefficient_of(const Polynomial& form, int atom, int degree) {
  Polynomial result;
  const slong variable = atom;
  const ulong exponent = degree;
  fmpq_mpoly_get_coeff_vars_ui(result.flint(), form.flint(), &variable, &exponent, 1, Polynomial::context());
  return result;
}

Polynomial monomial_of(const Polynomial& form, Count term) {
  Polynomial result;
  fmpq_mpoly_get_term_monomial(result.flint(), form.flint(), term, Polynomial::context());
  return result;
}

}  // namespace driftcheck::claims::analysis
