#include "driftcheck/claim/prove/algebra/cones.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "driftcheck/claim/prove/algebra/chart.hpp"

namespace driftcheck::claims {
namespace {

constexpr std::array<int, max_effort + 1> most_cuts{2, 30, 200, 1000};
constexpr int most_cuts_in_one_variable = 300;
/// Of all the leaves together, to keep the stored proof small.
constexpr Count most_written_terms = 40'000;
constexpr int most_cone_depth = 150;
constexpr Count work_per_cut_term = 300;
/// After so many like cuts in a row, the next ones go twice as far each time.
constexpr int patience = 3;

bool has_negative(const std::map<Monomial, Integer>& terms) {
  return std::ranges::any_of(terms, [](const auto& term) { return term.second < 0; });
}

double distance_between(const std::vector<double>& a, const std::vector<double>& b) {
  const double total_a = std::accumulate(a.begin(), a.end(), 0.0);
  const double total_b = std::accumulate(b.begin(), b.end(), 0.0);
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) sum += std::pow(a[i] / total_a - b[i] / total_b, 2);
  return std::sqrt(sum);
}

class ConeSearch {
 public:
  ConeSearch(int cuts, Budget& budget) : cuts_left_(cuts), budget_(budget) {}

  bool cover(const Problem& problem) {
    const auto made = cone_around(problem, budget_);
    if (const Cone* cone = std::get_if<Cone>(&made)) return cover(problem, *cone, {}, 0);
    if (--cuts_left_ < 0) return false;
    const Polynomial atom = Polynomial::atom(std::get<int>(made));
    proof.emplace_back(steps::Cases{{problem.expr_of(atom)}});
    return cover(problem.with(problem.stated(atom, Signs::nonnegative))) &&
           cover(problem.with(problem.stated(-atom, Signs::positive)));
  }

  Proof proof;

 private:
  struct Streak {
    int larger = 0;
    int smaller = 0;
    int length = 0;
  };

  bool cover(const Problem& problem, Cone cone, Streak streak, int depth) {
    if (closes(problem, cone)) return written_ <= most_written_terms;
    if (--cuts_left_ < 0 || depth > most_cone_depth || (cone.others.empty() && fails_at_corner(cone)))
      return false;
    const auto pair = pair_to_compare(cone);
    if (!pair) return false;
    auto [i, j] = *pair;
    if (streak.length >= patience && std::minmax(i, j) == std::minmax(streak.larger, streak.smaller))
      cone.stretch(streak.smaller);
    // The strict side of the cut goes where a strict coordinate is replaced.
    if (!cone.coordinates[i].known.is_strict() || cone.coordinates[i].known.value.is_constant())
      std::swap(i, j);
    if (cone.coordinates[j].known.is_strict() && !cone.coordinates[i].known.is_strict()) std::swap(i, j);
    const Polynomial difference = cone.coordinates[i].known.value - cone.coordinates[j].known.value;
    proof.emplace_back(steps::Cases{{problem.expr_of(difference), Signs::positive}});
    const auto cover_side = [&](int larger, int smaller, const Known& known) {
      Cone side = cone;
      side.cut(larger, smaller, known);
      spend_on(side, 2 + std::ssize(side.others));
      const bool goes_on = streak.larger == larger && streak.smaller == smaller;
      return cover(problem, std::move(side), {larger, smaller, goes_on ? streak.length + 1 : 1}, depth + 1);
    };
    return cover_side(i, j, problem.stated(difference, Signs::positive)) &&
           cover_side(j, i, problem.stated(-difference, Signs::nonnegative));
  }

  void spend_on(const Cone& cone, Count passes) {
    budget_.spend(passes * work_per_cut_term * (10 + std::ssize(cone.gap.terms)));
  }

  static bool fails_at_corner(const Cone& cone) {
    return std::ranges::any_of(cone.gap.terms, [&](const auto& term) {
      if (term.second > 0) return false;
      std::array<int, max_atoms> in_group{};
      for (std::size_t i = 0; i < cone.coordinates.size(); ++i)
        in_group[cone.coordinates[i].group] += term.first[i] > 0 ? 1 : 0;
      return std::ranges::max(in_group) <= 1;
    });
  }

  /// The longest edge, with a preference for a cut that settles a side.
  std::optional<std::pair<int, int>> pair_to_compare(const Cone& cone) {
    Monomial used{};
    const auto note = [&](const ConeForm& form) {
      for (const auto& term : form.terms)
        std::ranges::transform(used, term.first, used.begin(), std::bit_or<std::uint8_t>());
    };
    note(cone.gap);
    std::ranges::for_each(cone.others, note);
    std::vector<std::tuple<double, int, int>> edges;
    for (int j = 0; j < std::ssize(cone.coordinates); ++j) {
      for (int i = 0; i < j; ++i) {
        if (used[i] == 0 || used[j] == 0 || cone.coordinates[i].group != cone.coordinates[j].group) continue;
        edges.emplace_back(distance_between(cone.coordinates[i].ray, cone.coordinates[j].ray), i, j);
      }
    }
    if (edges.empty()) return {};
    constexpr std::array<double, 3> preference{1, 3, 1e9};
    constexpr std::size_t most_tried = 10;
    std::ranges::sort(edges, std::greater());
    edges.resize(std::min(edges.size(), most_tried));
    for (auto& [score, i, j] : edges) {
      if (edges.size() == 1) break;
      spend_on(cone, 2);
      score *= preference[(has_negative(after_cut(cone.gap.terms, i, j)) ? 0 : 1) +
                          (has_negative(after_cut(cone.gap.terms, j, i)) ? 0 : 1)];
    }
    const auto [score, i, j] = std::ranges::max(edges);
    return std::pair(i, j);
  }

  static bool has_strict_term(const Cone& cone, const ConeForm& form) {
    return std::ranges::any_of(form.terms, [&](const auto& term) {
      for (std::size_t i = 0; i < cone.coordinates.size(); ++i) {
        if (term.first[i] > 0 && !cone.coordinates[i].known.is_strict()) return false;
      }
      return true;
    });
  }

  Expr written(const Cone& cone, const ConeForm& form, int sign) {
    std::vector<std::pair<Rational, std::vector<Expr>>> products;
    for (const auto& [monomial, coefficient] : form.terms) {
      auto& [weight, factors] = products.emplace_back(sign * form.scale * coefficient, std::vector<Expr>());
      for (std::size_t i = 0; i < cone.coordinates.size(); ++i) {
        const Expr factor = raised(cone.coordinates[i].known.expr, monomial[i]);
        if (factor.constant() != nullptr) weight *= *factor.constant();
        if (factor.constant() == nullptr) factors.push_back(factor);
      }
    }
    written_ += std::ssize(products);
    budget_.spend(8 * work_per_polynomial_term * std::ssize(products));
    return sum_of(products);
  }

  bool closes(const Problem& problem, const Cone& cone) {
    for (const ConeForm& fact : cone.others) {
      if (fact.has(1) || !(fact.original.is_strict() || has_strict_term(cone, fact))) continue;
      append(proof, problem.closed(0, fact.multiplier * fact.original.expr + written(cone, fact, -1)));
      return true;
    }
    if (cone.gap.has(-1)) return false;
    ConeForm rest = cone.gap;
    Rational margin;
    if (problem.strict && !has_strict_term(cone, rest)) {
      // The unit has no negative term, and takes the place of a strict one.
      const ConeForm& unit = *cone.unit;
      Integer divisor = 1;
      for (const auto& [monomial, coefficient] : unit.terms) {
        if (!rest.terms.contains(monomial)) return false;
        divisor = std::max<Integer>(divisor, coefficient / rest.terms[monomial] + 1);
      }
      for (auto& term : rest.terms) term.second *= divisor;
      for (const auto& [monomial, coefficient] : unit.terms) rest.terms[monomial] -= coefficient;
      rest.scale /= divisor;
      margin = rest.scale / unit.scale;
    }
    const Rational* constant = rest.multiplier.constant();
    if (constant != nullptr) rest.scale /= *constant;
    const Expr by = constant != nullptr ? 1 : rest.multiplier;
    append(proof, problem.closed(by, margin * by + written(cone, rest, 1)));
    return true;
  }

  int cuts_left_;
  Budget& budget_;
  Count written_ = 0;
};

}  // namespace

std::optional<Proof> by_cones(const Problem& problem, int effort, Budget& budget) {
  const bool has_one_atom = atoms_in(problem.gap).size() == 1 &&
                            std::ranges::all_of(problem.related_facts(), [](const Known& fact) {
                              return atoms_in(fact.value).size() == 1;
                            });
  ConeSearch search(has_one_atom ? most_cuts_in_one_variable : most_cuts[effort], budget);
  return search.cover(problem) ? std::optional(std::move(search.proof)) : std::nullopt;
}

}  // namespace driftcheck::claims
