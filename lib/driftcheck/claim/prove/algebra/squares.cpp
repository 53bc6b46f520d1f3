#include "driftcheck/claim/prove/algebra/squares.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "driftcheck/claim/prove/algebra/combination.hpp"
#include "driftcheck/claim/prove/algebra/samples.hpp"
#include "driftcheck/claim/prove/solvers/semidefinite.hpp"

namespace driftcheck::claims {
namespace {

/// Of all Gram matrices together.
constexpr std::array<Count, max_effort + 1> most_gram_entries{0, 250, 900, 2500};
constexpr std::size_t most_basis = 130;
constexpr std::size_t most_blocks = 40;
constexpr int most_faces = 5;
/// Coarse squares are likelier to fit, and read better.
constexpr std::array square_roundings{0.05, 2e-3, 1e-6};

struct SquareBlock {
  Generator generator;
  std::vector<Polynomial> basis;
};

void add_monomials(std::span<const int> atoms, int least, int most, Monomial start,
                   std::vector<Monomial>& found) {
  if (found.size() > most_basis || most < 0) return;
  if (atoms.empty() && least <= 0) found.push_back(start);
  for (int power = 0; !atoms.empty() && power <= most; ++power) {
    start[atoms[0]] = static_cast<std::uint8_t>(power);
    add_monomials(atoms.subspan(1), least - power, most - power, start, found);
  }
}

Polynomial mixture(const std::vector<Polynomial>& basis, const std::vector<double>& weights,
                   double tolerance) {
  Polynomial sum;
  for (std::size_t i = 0; i < basis.size(); ++i) {
    if (std::abs(weights[i]) > tolerance) sum = sum + basis[i] * fraction_near(weights[i], tolerance);
  }
  return sum;
}

/// One semidefinite program, for by·gap at one degree.
class SquareSearch {
 public:
  SquareSearch(const Problem& problem, const Known& by, Budget& budget)
      : problem_(problem), gap_(problem, by, true), budget_(budget), related_(problem) {
    related_.facts = problem.related_facts();
    ring_.emplace(problem, related_.equalities());
  }

  /// Whether they are few enough.
  bool choose_bases(int degree, bool is_homogeneous, bool gap_is_a_fact, int effort) {
    Monomial used = degrees_of(problem_.gap);
    for (const Known& fact : related_.facts)
      std::ranges::for_each(atoms_in(fact.value), [&](int atom) { used[atom] = 1; });
    const std::vector<int> atoms = atoms_in(from_monomial(used));
    std::vector<Generator> generators;
    for (const Known& product : fact_products(problem_, effort + 1, true, most_blocks))
      generators.emplace_back(problem_, product);
    if (gap_is_a_fact && !problem_.gap.is_constant()) generators.push_back(gap_);
    for (const Generator& generator : generators) {
      const int room = degree - degree_of(generator.value);
      if (room < 0 || (is_homogeneous && room % 2 == 1)) continue;
      std::vector<Monomial> monomials;
      add_monomials(atoms, is_homogeneous ? room / 2 : 0, room / 2, {}, monomials);
      if (monomials.size() > most_basis) return false;
      budget_.spend(8 * work_per_polynomial_term * std::ssize(monomials));
      auto& basis = blocks_.emplace_back(SquareBlock{generator}).basis;
      for (const Monomial& monomial : monomials) {
        Polynomial member = from_monomial(monomial);
        if (ring_->reduced(member) == member) basis.push_back(std::move(member));
      }
    }
    if (entry_count() > 4 * most_gram_entries[effort]) return false;
    if (related_.equalities().empty()) prune();
    for (const AtomValues& point : touching_points(problem_, budget_)) vanish_at(point);
    return entry_count() <= most_gram_entries[effort];
  }

  std::optional<Proof> run() {
    for (int face = 0; face < most_faces; ++face) {
      std::erase_if(blocks_, [](const SquareBlock& block) { return block.basis.empty(); });
      if (blocks_.empty()) return {};
      const auto solution = solve_gram(gram_problem(), [&](Count work) { budget_.spend(work); });
      if (!solution) return {};
      if (solution->is_definite) return weigh(*solution);
      // Every solution is singular, so the squares must come from its range, exactly.
      const double tolerance = std::clamp(3 * std::sqrt(solution->error), 1e-5, 1e-2);
      for (std::size_t k = 0; k < blocks_.size(); ++k) {
        std::vector<Polynomial> range;
        for (const auto& row : solution->blocks[k].range)
          range.push_back(mixture(blocks_[k].basis, row, tolerance));
        blocks_[k].basis = std::move(range);
      }
    }
    return {};
  }

 private:
  [[nodiscard]] Count entry_count() const {
    Count count = 0;
    for (const SquareBlock& block : blocks_)
      count += std::ssize(block.basis) * (std::ssize(block.basis) + 1) / 2;
    return count;
  }

  /// Drops a monomial whose square gives a term that nothing else could cancel.
  void prune() {
    for (bool dropped = true; std::exchange(dropped, false);) {
      std::unordered_map<Monomial, Signs, MonomialHash> given;
      const auto sign_of = [](double value) { return value > 0 ? Signs::positive : Signs::negative; };
      for (const auto& [term, coefficient] : gap_.terms) given[term] = sign_of(coefficient);
      for (const SquareBlock& block : blocks_) {
        std::vector<Monomial> basis(block.basis.size());
        std::ranges::transform(block.basis, basis.begin(), degrees_of);
        budget_.spend(std::ssize(basis) * (work_per_polynomial_term +
                                           30 * std::ssize(basis) * std::ssize(block.generator.terms)));
        for (const auto& [term, coefficient] : block.generator.terms) {
          for (std::size_t i = 0; i < basis.size(); ++i) {
            for (std::size_t j = 0; j <= i; ++j) {
              Signs& signs = given[term + basis[i] + basis[j]];
              signs = signs | (i == j ? sign_of(coefficient) : Signs::nonzero);
            }
          }
        }
      }
      for (SquareBlock& block : blocks_) {
        dropped |= 0 < std::erase_if(block.basis, [&](const Polynomial& member) {
                     const Monomial square = degrees_of(member) + degrees_of(member);
                     return std::ranges::any_of(block.generator.terms, [&](const auto& term) {
                       return given[term.first + square] != Signs::nonzero;
                     });
                   });
      }
    }
  }

  /// Where the gap is zero, so is every square whose facts are not.
  void vanish_at(const AtomValues& point) {
    for (SquareBlock& block : blocks_) {
      if (value_at(block.generator.value, point) == 0) continue;
      std::vector<Rational> values;
      for (const Polynomial& member : block.basis) {
        values.push_back(value_at(member, point));
        budget_.spend(work_per_polynomial_term * (2 + 2 * member.length()));
      }
      const auto pivot =
          std::ranges::find_if(values, [](const Rational& value) { return value != 0; }) - values.begin();
      if (pivot == std::ssize(values)) continue;
      for (auto i = pivot + 1; i < std::ssize(values); ++i)
        block.basis[i] = block.basis[i] - block.basis[pivot] * (values[i] / values[pivot]);
      block.basis.erase(block.basis.begin() + pivot);
    }
  }

  GramProblem gram_problem() {
    std::unordered_map<Monomial, int, MonomialHash> rows;
    const auto column_of = [&](const Polynomial& p) {
      SparseColumn<double> column;
      for (const auto& [monomial, coefficient] : rounded_terms(ring_->reduced(p)))
        column.emplace_back(rows.try_emplace(monomial, rows.size()).first->second, coefficient);
      budget_.spend(work_per_polynomial_term * (4 + std::ssize(column)));
      return column;
    };
    GramProblem gram{.target = column_of(gap_.value.is_zero() ? Polynomial(Rational(-1)) : -gap_.value)};
    for (const auto& [generator, basis] : blocks_) {
      auto& products = gram.blocks.emplace_back(GramProblem::Block{static_cast<int>(basis.size())}).products;
      const Polynomial scaled = generator.value * (1 / abs(generator.value.coefficient()));
      for (std::size_t i = 0; i < basis.size(); ++i) {
        for (std::size_t j = 0; j <= i; ++j) products.push_back(column_of(scaled * basis[i] * basis[j]));
      }
    }
    gram.rows = static_cast<int>(rows.size());
    return gram;
  }

  /// The Gram matrix is nearly diagonal in its rounded factors, so their squares and those of their sums and
  /// differences are enough.
  std::optional<Proof> weigh(const GramSolution& solution) {
    const Generator one(problem_, {});
    for (const double tolerance : square_roundings) {
      Combination program(problem_, related_.equalities());
      program.add({&gap_}, budget_);
      program.add({&one}, budget_);
      for (std::size_t k = 0; k < blocks_.size(); ++k) {
        const Generator* generator = &blocks_[k].generator;
        program.add({generator}, budget_);
        std::vector<Polynomial> roots;
        for (const auto& row : solution.blocks[k].factors) {
          const Polynomial root = mixture(blocks_[k].basis, row, tolerance);
          program.add({generator, {}, root}, budget_);
          for (const Polynomial& earlier : roots) {
            program.add({generator, {}, earlier + root}, budget_);
            program.add({generator, {}, earlier - root}, budget_);
          }
          roots.push_back(root);
        }
      }
      if (auto proof = program.solve(budget_)) return proof;
    }
    return {};
  }

  const Problem& problem_;
  Generator gap_;
  Budget& budget_;
  Problem related_;
  std::optional<Combination> ring_;
  std::vector<SquareBlock> blocks_;
};

}  // namespace

std::optional<Proof> by_squares(const Problem& problem, int effort, Budget& budget) {
  if (effort == 0) return {};
  const std::vector<Known> facts = problem.related_facts();
  const bool homogeneous = !problem.gap.is_constant() && is_homogeneous(problem.gap) &&
                           std::ranges::all_of(facts, is_homogeneous, &Known::value);
  int degree = std::max(degree_of(problem.gap), 2);
  for (const Known& fact : facts) degree = std::max(degree, degree_of(fact.value));
  if (!homogeneous) degree += degree % 2;

  // Pólya's and Reznick's multipliers: powers of the sum of the atoms, or of their squares.
  const MonomialSigns signs(problem);
  const std::vector<int> atoms = atoms_in(problem.gap);
  const bool on_orthant = std::ranges::all_of(atoms, [&](int atom) { return signs.is_nonnegative(atom); });
  Polynomial sum;
  for (const int atom : atoms) sum = sum + power_of(Polynomial::atom(atom), on_orthant ? 1 : 2);
  const Known raiser = signs.termwise(sum).value();

  for (int level = 0; level <= effort; ++level) {
    const Known by = homogeneous ? raiser.to_the(level) : Known{};
    if (!by.is_strict()) return {};
    SquareSearch search(problem, by, budget);
    const int total = homogeneous ? degree_of(problem.gap) + degree_of(by.value) : degree + 2 * level;
    if (!search.choose_bases(total, homogeneous, !homogeneous && (level > 0 || problem.strict), effort))
      return {};
    if (auto proof = search.run()) return proof;
  }
  return {};
}

}  // namespace driftcheck::claims
