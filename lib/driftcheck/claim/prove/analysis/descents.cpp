#include "driftcheck/claim/prove/analysis/descents.hpp"

#include <algorithm>

#include "driftcheck/claim/symbolic/calculus.hpp"

namespace driftcheck::claims::analysis {
namespace {

// What makes a goal harder.
constexpr int per_atom = 1000;
constexpr int per_variable = 400;
constexpr int per_tail = 900;
constexpr int per_degree = 20;

class DescentFinder {
 public:
  DescentFinder(const Sequent& goal, const Samples& samples, Budget& budget)
      : goal_(goal),
        samples_(samples),
        budget_(budget),
        forms_(goal, budget),
        form_(forms_.read(goal.target.expr).top) {}

  std::vector<Descent> found;

  void add(const std::string& x, std::vector<Expr> divisors, const std::vector<Rational>& touching) {
    std::vector<Expr> bases{0, 1};
    bases.insert(bases.begin(), touching.begin(), touching.end());
    for (const Fact& fact : goal_.facts) {
      if (!mentions(fact.expr, x)) continue;
      const auto known = std::ssize(bases);
      add_root(forms_.read(fact.expr).top, x, bases);
      // Algebra could not find the side of a base that comes from any other fact.
      const auto has_no_side = [&](const Expr& base) {
        const Expr offset = Expr::variable(x) - base;
        return !forms_.is_evident({offset}) && !forms_.is_evident({offset, Signs::nonpositive});
      };
      if (!is_algebraic(fact.expr))
        bases.erase(std::remove_if(bases.begin() + known, bases.end(), has_no_side), bases.end());
    }
    for (const std::string& other : variables_of(goal_.target.expr)) {
      if (other != x) bases.push_back(Expr::variable(other));
    }
    // The side of such a base is the very thing to be shown.
    std::erase_if(bases, [&](const Expr& base) {
      return forms_.read(Expr::variable(x) - base).top.is_multiple_of(form_);
    });
    divisors.insert(divisors.begin(), 1);
    for (const auto& [number, degree] : degrees_in(form_)) {
      const Expr atom = forms_.atom(number);
      if (!mentions(atom, x)) continue;
      divisors.push_back(forms_.written(coefficient_of(form_, number, degree)));
      if (!atom.is(Op::exp) && !atom.is(Op::power)) continue;
      divisors.push_back(divisors.back() * raised(atom, degree));
      divisors.push_back(forms_.written(coefficient_of(form_, number, 0)));
      divisors.push_back(raised(atom, degree));
    }
    std::vector<Polynomial> seen;
    for (const Expr& divisor : divisors) {
      const Polynomial form = forms_.read(divisor).top;
      const auto is_same = [&](const Polynomial& other) { return other.is_multiple_of(form); };
      if ((divisor != 1 && !mentions(divisor, x)) || std::ranges::any_of(seen, is_same)) continue;
      seen.push_back(form);
      const Signs signs = samples_.signs(divisor);
      if (signs != Signs::positive && signs != Signs::negative) continue;
      add_for_divisor({signs == Signs::positive ? divisor : forms_.written(form * Rational(-1)), x}, bases);
    }
  }

 private:
  /// Where a polynomial is 0, if it is linear in x, in log(x) or in exp(x).
  void add_root(const Polynomial& form, const std::string& x, std::vector<Expr>& roots) const {
    for (const auto& [number, degree] : degrees_in(form)) {
      const Expr& atom = forms_.atom(number);
      if (degree != 1 || !mentions(atom, x)) continue;
      Expr root = forms_.written(
          Fraction::reduced(coefficient_of(form, number, 0) * Rational(-1), coefficient_of(form, number, 1)));
      const bool inverts = (atom.is(Op::log) || atom.is(Op::exp)) && atom.a() == Expr::variable(x);
      if (mentions(root, x) || (!inverts && atom.kind() != ExprKind::variable)) continue;
      if (inverts && root == (atom.is(Op::log) ? 0 : 1)) continue;  // 0 and 1 are always tried
      if (inverts) root = Expr::apply(atom.is(Op::log) ? Op::exp : Op::log, root);
      if (std::ranges::find(roots, root) == roots.end()) roots.push_back(root);
    }
  }

  [[nodiscard]] int difficulty_of(const Polynomial& factor) const {
    int atoms = 0;
    int degrees = 0;
    for (const auto& [number, degree] : degrees_in(factor)) {
      const Expr& atom = forms_.atom(number);
      degrees += degree;
      if (is_algebraic(atom) || variables_of(atom).empty() || (factor.length() == 1 && atom.is(Op::exp)))
        continue;
      atoms += atom.is(Op::log) || atom.is(Op::erfc) || atom.is(Op::atan) ? per_logarithm : per_atom;
    }
    if (atoms == 0) return degrees;
    return atoms + per_variable * static_cast<int>(variables_of(forms_.written(factor)).size()) +
           per_degree * degrees + static_cast<int>(factor.length());
  }

  void add_for_divisor(Descent descent, std::vector<Expr> bases) {
    const Expr function = goal_.target.expr / descent.divisor;
    const auto derivative = derivative_of(function, descent.variable);
    if (!derivative) return;
    Sequent smooth = goal_;
    smooth.facts.insert(smooth.facts.end(), derivative->smooth.begin(), derivative->smooth.end());
    DescentFinder inner(smooth.aiming_at(Fact{derivative->slope}), samples_, budget_);
    for (const auto& [base, power] : inner.forms_.factored({inner.form_}).factors) {
      if (power % 2 == 0) continue;
      descent.difficulty += inner.difficulty_of(base);
      inner.add_root(base, descent.variable, bases);
    }
    std::vector<Signs> slopes;
    Signs all = Signs::none;
    for (const Sample& point : samples_.points)
      all = all | slopes.emplace_back(sign_of(value_at(derivative->slope, point, budget_)));
    for (const Expr& base : bases) {
      descent.base = base;
      if (auto borne_out = checked(descent, function, derivative->slope, slopes))
        found.push_back(*std::move(borne_out));
    }
    const Range range = ranges_of(goal_)[descent.variable];
    const Signs side = all & Signs::nonzero;
    const bool has_tail = (side == Signs::negative && !range.hi) || (side == Signs::positive && !range.lo);
    if (!has_tail || (all != side && goal_.target.signs == Signs::positive && samples_.names.size() > 1))
      return;
    const int others = static_cast<int>(samples_.names.size()) - 1;
    found.push_back({descent.divisor,
                     descent.variable,
                     {},
                     side,
                     true,
                     descent.difficulty + per_tail + per_atom * others});
  }

  std::optional<Descent> checked(Descent descent, const Expr& function, const Expr& slope,
                                 const std::vector<Signs>& slopes) {
    const std::string& x = descent.variable;
    descent.side = Signs::none;
    for (std::size_t i = 0; i < slopes.size(); ++i) {
      const Signs side = sign_of(value_at(Expr::variable(x) - *descent.base, samples_.points[i], budget_));
      if (side == Signs::none || side * slopes[i] == Signs::negative) return {};
      descent.side = descent.side | side;
    }
    Signs at_base = Signs::none;
    for (Sample point : samples_.points) {
      const Ball base = value_at(*descent.base, point, budget_);
      const Ball offset = point.at(x) - base;
      point[x] = base + offset / 8;
      if (sign_of(offset) * sign_of(value_at(slope, point, budget_)) == Signs::negative) return {};
      if (at_base != Signs::none && samples_.names.size() == 1) continue;
      point[x] = base;
      const Signs there = sign_of(value_at(function, point, budget_));
      if (there == Signs::negative || (there == Signs::none && at_base == Signs::none)) return {};
      at_base = at_base | there;
    }
    descent.starts_at_zero = within(Signs::zero, at_base);
    if (at_base != Signs::zero)
      descent.difficulty += 1 + per_atom * (static_cast<int>(samples_.names.size()) - 1);
    return descent;
  }

  Sequent goal_;
  const Samples& samples_;
  Budget& budget_;
  Forms forms_;
  Polynomial form_;
};

}  // namespace

std::vector<Descent> find_descents(const Sequent& goal, const std::vector<Expr>& denominators,
                                   const std::vector<Rational>& touching, const Samples& samples,
                                   Budget& budget) {
  DescentFinder finder(goal, samples, budget);
  for (const std::string& name : variables_of(goal.target.expr)) finder.add(name, denominators, touching);
  std::ranges::stable_sort(finder.found, {}, &Descent::difficulty);
  return std::move(finder.found);
}

}  // namespace driftcheck::claims::analysis
