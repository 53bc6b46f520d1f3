#include "driftcheck/claim/prove/algebra/samples.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "driftcheck/claim/evaluate/exact.hpp"

namespace driftcheck::claims {
namespace {

constexpr double rounding_noise = 1e-11;
constexpr double unbounded = std::numeric_limits<double>::infinity();

class RoundedPolynomial {
 public:
  explicit RoundedPolynomial(const Polynomial& p) {
    for (const auto& [monomial, coefficient] : rounded_terms(p)) {
      auto& atoms = terms_.emplace_back(coefficient, std::vector<int>()).second;
      for (int atom = 0; atom < max_atoms; ++atom) atoms.insert(atoms.end(), monomial[atom], atom);
      work_ += 2 + std::ssize(atoms);
    }
  }

  /// Zero if it is within the noise of rounding.
  [[nodiscard]] double at(const AtomValues& point) const {
    double sum = 0;
    double size = 0;
    for (const auto& [coefficient, atoms] : terms_) {
      double term = coefficient;
      for (const int atom : atoms) term *= point[atom];
      sum += term;
      size += std::abs(term);
    }
    return std::abs(sum) <= rounding_noise * size ? 0 : sum;
  }
  [[nodiscard]] Count work() const { return work_; }

 private:
  std::vector<std::pair<double, std::vector<int>>> terms_;
  Count work_ = 0;
};

/// Completes a point by the equalities of the form lead·atom^degree + rest = 0, and tests the facts there.
class Sampler {
 public:
  explicit Sampler(const Problem& problem)
      : gap(problem.gap), lo(problem.atom_count(), -unbounded), hi(problem.atom_count(), unbounded) {
    for (const Known& fact : problem.facts) {
      work += facts_.emplace_back(RoundedPolynomial(fact.value), fact.signs).first.work();
      const std::vector<int> atoms = atoms_in(fact.value);
      if (fact.is_inequality() && atoms.size() == 1 && degree_of(fact.value) == 1) {
        const double end = to_double(-fact.value.constant_term() / fact.value.coefficient());
        if (fact.value.coefficient() > 0) lo[atoms[0]] = std::max(lo[atoms[0]], end);
        if (fact.value.coefficient() < 0) hi[atoms[0]] = std::min(hi[atoms[0]], end);
      }
      if (fact.signs != Signs::zero || atoms.empty()) continue;
      const std::vector<Polynomial> parts = coefficients_in(fact.value, atoms.back());
      if (std::all_of(parts.begin() + 1, parts.end() - 1, std::mem_fn(&Polynomial::is_zero)))
        solved_.try_emplace(atoms.back(), Solved{RoundedPolynomial(parts.back()), RoundedPolynomial(parts[0]),
                                                 parts.size() - 1});
    }
    work += gap.work() + Count{40} * problem.atom_count();
  }

  bool completes(AtomValues& point) const {
    for (const auto& [atom, by] : solved_) {
      const double power = -by.rest.at(point) / by.lead.at(point);
      point[atom] = by.degree == 2 ? std::sqrt(power) : std::pow(power, 1 / static_cast<double>(by.degree));
    }
    return std::ranges::all_of(facts_, [&](const auto& fact) {
      const double value = fact.first.at(point);
      return std::isfinite(value) && within(signs_of(value == 0 ? 0 : (value > 0 ? 1 : -1)), fact.second);
    });
  }

  RoundedPolynomial gap;
  AtomValues lo;
  AtomValues hi;
  Count work = 0;

 private:
  struct Solved {
    RoundedPolynomial lead;
    RoundedPolynomial rest;
    std::size_t degree;
  };

  std::vector<std::pair<RoundedPolynomial, Signs>> facts_;
  std::map<int, Solved> solved_;
};

}  // namespace

std::optional<AtomValues> failing_point(const Problem& problem, int tries, Budget& budget) {
  const Sampler sampler(problem);
  std::minstd_rand generator;  // its values are the same everywhere, and every call starts afresh
  const auto uniform = [&] { return static_cast<double>(generator()) / std::minstd_rand::modulus; };
  constexpr std::array<double, 6> scales{1, 0.5, 2, 0.125, 8, 64};
  AtomValues point(problem.atom_count());
  for (int i = 0; i < tries; ++i) {
    budget.spend(sampler.work);
    const bool is_mixed = i / std::ssize(scales) % 2 == 1;
    for (int atom = 0; atom < problem.atom_count(); ++atom) {
      const double lo = sampler.lo[atom];
      const double hi = sampler.hi[atom];
      const double reach = std::min(hi - lo, scales[(is_mixed ? generator() : i) % scales.size()]);
      const bool goes_up = std::isfinite(lo) == std::isfinite(hi) ? uniform() < 0.5 : std::isfinite(lo);
      const double start = goes_up ? lo : hi;
      point[atom] = (std::isfinite(start) ? start : 0) + (goes_up ? reach : -reach) * uniform();
    }
    if (sampler.completes(point) && sampler.gap.at(point) < 0) return point;
  }
  return {};
}

std::vector<AtomValues> touching_points(const Problem& problem, Budget& budget) {
  constexpr std::array<double, 11> values{0, 1, -1, 0.5, 2, 1.0 / 3, -0.5, -2, 3, 0.25, 2.0 / 3};
  constexpr double most_points = 1400;
  constexpr std::size_t most_kept = 60;
  // The closure of the region counts, since a sum of squares is continuous.
  Problem closure = problem;
  closure.facts = problem.related_facts();
  Monomial used = degrees_of(problem.gap);
  for (Known& fact : closure.facts) {
    if (fact.is_strict()) fact.signs = Signs::nonnegative;
    for (const int atom : atoms_in(fact.value)) used[atom] = 1;
  }
  const Sampler sampler(closure);
  const std::vector<int> atoms = atoms_in(from_monomial(used));
  std::size_t radix = values.size();
  while (std::pow(radix, atoms.size()) > most_points) --radix;
  const auto on_grid = static_cast<std::size_t>(std::pow(radix, atoms.size()));
  std::vector<AtomValues> found;
  for (std::size_t i = 0; i < values.size() + on_grid && found.size() < most_kept; ++i) {
    budget.spend(sampler.work);
    AtomValues point(problem.atom_count());
    for (std::size_t digits = i - values.size(); const int atom : atoms) {
      point[atom] = values[i < values.size() ? i : digits % radix];
      digits /= radix;
    }
    if (sampler.completes(point) && sampler.gap.at(point) == 0 &&
        std::ranges::find(found, point) == found.end())
      found.push_back(point);
  }
  std::erase_if(found, [&](const AtomValues& point) {
    budget.spend(work_per_polynomial_term * 4 * problem.term_count());
    return value_at(problem.gap, point) != 0 ||
           std::ranges::any_of(closure.equalities(),
                               [&](const Known& fact) { return value_at(fact.value, point) != 0; });
  });
  return found;
}

Rational value_at(const Polynomial& p, const AtomValues& point) {
  std::vector<Rational> exact(point.size());
  std::ranges::transform(point, exact.begin(),
                         [](double value) { return fraction_near(value, rounding_noise); });
  Rational sum;
  for (auto& [monomial, term] : terms_of(p)) {
    for (std::size_t atom = 0; atom < point.size(); ++atom) {
      if (monomial[atom] > 0) term *= power(exact[atom], monomial[atom]);
    }
    sum += term;
  }
  return sum;
}

Rational fraction_near(double value, double tolerance) {
  if (!std::isfinite(value) || std::abs(value) <= tolerance) return 0;
  if (std::abs(value - std::round(value)) <= tolerance) return Rational(std::round(value));
  return simplest_between(Rational(value - tolerance), Rational(value + tolerance));
}

}  // namespace driftcheck::claims
