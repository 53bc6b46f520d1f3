#include "driftcheck/claim/prove/algebra/combination.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "driftcheck/claim/prove/algebra/samples.hpp"

namespace driftcheck::claims {
namespace {

struct CombinationEffort {
  int columns;
  int most_factors;
  int extra_degree;
};
constexpr std::array<CombinationEffort, max_effort + 1> combination_efforts{
    {{80, 2, 0}, {400, 2, 1}, {1500, 3, 2}, {4000, 3, 4}}};
constexpr std::size_t most_fact_products = 120;
constexpr Count work_per_lookup = 50;
constexpr double negligible_residual = 1e-9;

class ColumnSearch {
 public:
  ColumnSearch(const Problem& problem, int effort, Budget& budget)
      : problem_(problem), effort_(combination_efforts[effort]), budget_(budget), program_(problem) {
    int degree = degree_of(problem.gap);
    for (const Known& product : fact_products(problem, effort_.most_factors, false, most_fact_products))
      generators_.emplace_back(problem, product);
    generators_.emplace_back(problem, Known{}, true);
    for (const Known& fact : problem.facts) {
      if (fact.signs == Signs::nonzero) generators_.emplace_back(problem, fact.to_the(2));
      if (fact.signs == Signs::zero) generators_.emplace_back(problem, fact);
      if (fact.signs == Signs::zero) generators_.emplace_back(problem, known_constant(-1) * fact);
      if (fact.is_inequality() && effort > 1 && fact.value.length() > 1)
        generators_.emplace_back(problem, fact, true);
    }
    for (const Known& fact : problem.related_facts()) degree = std::max(degree, degree_of(fact.value));
    most_degree_ = std::min<int>(degree + effort_.extra_degree, max_degree);
    for (const Generator& generator : generators_)
      budget.spend(4 * work_per_polynomial_term * (2 + std::ssize(generator.terms)));
    for (const auto& [monomial, coefficient] : rounded_terms(problem.gap)) in_gap_[monomial] = coefficient;
  }

  std::optional<Proof> run() {
    for (const Generator& generator : generators_) {
      const bool is_plain_gap = generator.has_gap && generator.facts.value.is_constant();
      // With nothing of the gap to cancel, only a contradiction among the facts can help.
      if (is_plain_gap || (problem_.gap.is_constant() && degree_of(generator.value) <= most_degree_))
        program_.add({&generator}, generator.terms);
    }
    program_.add({&generators_[0]}, generators_[0].terms);
    for (;;) {
      if (auto proof = program_.solve(budget_)) return proof;
      const int before = program_.column_count();
      Terms<double> rows = program_.residuals();
      std::ranges::stable_sort(rows, {}, [](const auto& row) { return -std::abs(row.second); });
      const int enough = std::min(before + effort_.columns / 4, effort_.columns);
      for (const auto& [monomial, residual] : rows) {
        if (program_.column_count() >= enough || std::abs(residual) < negligible_residual) break;
        offer_multiples(monomial, residual);
        offer_squares(monomial, residual, rows);
      }
      if (program_.column_count() == before) return {};
    }
  }

 private:
  void offer(const Column& column, const Terms<double>& terms) {
    budget_.spend(work_per_lookup * (2 + std::ssize(terms)));
    if (program_.would_help(column, terms) &&
        seen_.emplace(column.generator - generators_.data(), terms).second)
      program_.add(column, terms);
  }

  void offer_multiples(const Monomial& row, double residual) {
    for (const Generator& generator : generators_) {
      budget_.spend(10 * std::ssize(generator.terms));
      for (const auto& [term, coefficient] : generator.terms) {
        const auto by = coefficient * residual > 0 ? quotient_of(row, term) : std::nullopt;
        if (!by || degree_of(*by) + degree_of(generator.terms[0].first) > most_degree_) continue;
        if (generator.facts.signs != Signs::zero && program_.signs().of(*by) == Signs::any) continue;
        Terms<double> terms = generator.terms;
        for (auto& one : terms) one.first = one.first + *by;
        offer({&generator, *by}, terms);
      }
    }
  }

  /// w·(u ± r·v)², whose cross term is this row, and whose other terms are rows too.
  void offer_squares(const Monomial& row, double residual, const Terms<double>& rows) {
    budget_.spend(10 * std::ssize(rows));
    for (const auto& [first, unused_residual] : rows) {
      const auto second = first > row ? quotient_of(row + row, first) : std::nullopt;
      if (!second || !program_.has_row(*second)) continue;
      Monomial common;
      std::ranges::transform(first, *second, common.begin(), [](auto a, auto b) { return std::min(a, b); });
      if (program_.signs().of(common) == Signs::any) continue;
      std::set<double> ratios{1};
      if (in_gap_.contains(row) && in_gap_.contains(first))
        ratios.insert(std::abs(in_gap_[row] / in_gap_[first] / 2));
      if (in_gap_.contains(row) && in_gap_.contains(*second))
        ratios.insert(std::abs(2 * in_gap_[*second] / in_gap_[row]));
      Monomial u{};
      Monomial v{};
      for (int i = 0; i < max_atoms; ++i)
        (first[i] > row[i] ? u : v)[i] = static_cast<std::uint8_t>(row[i] - common[i]);
      for (const double size : ratios) {
        const double ratio = std::copysign(size, residual);
        budget_.spend(6 * work_per_polynomial_term);
        offer({generators_.data(), common, from_terms({{u, 1}, {v, fraction_near(ratio, size * 1e-14)}})},
              {{first, 1}, {row, 2 * ratio}, {*second, ratio * ratio}});
      }
    }
  }

  const Problem& problem_;
  CombinationEffort effort_;
  Budget& budget_;
  Combination program_;
  std::vector<Generator> generators_;  ///< the first is 1
  std::unordered_map<Monomial, double, MonomialHash> in_gap_;
  std::set<std::pair<std::ptrdiff_t, Terms<double>>> seen_;
  int most_degree_ = 0;
};

}  // namespace

Generator::Generator(const Problem& problem, Known product, bool with_gap)
    : facts(std::move(product)),
      has_gap(with_gap),
      value(with_gap ? -problem.gap * facts.value : facts.value),
      terms(rounded_terms(value)),
      is_strict(facts.is_strict() && !(with_gap && problem.strict)) {}

Polynomial Column::value() const { return generator->value * from_monomial(monomial) * (root * root); }

Combination::Combination(const Problem& problem, std::vector<Known> modulo)
    : problem_(problem), modulo_(std::move(modulo)), divisors_(modulo_.size()), signs_(problem) {
  std::ranges::transform(modulo_, divisors_.begin(), &Known::value);
}

bool Combination::is_strict(const Column& column) const {
  return column.generator->is_strict && column.root.is_constant() &&
         signs_.of(column.monomial) == Signs::positive;
}

int Combination::row_of(const Monomial& monomial) {
  const auto [place, is_new] = rows_.try_emplace(monomial, rows_.size() + 1);
  if (is_new) monomials_.push_back(monomial);
  return place->second;
}

void Combination::add(const Column& column, Budget& budget) {
  const Terms<double> terms = rounded_terms(reduced(column.value()));
  budget.spend(work_per_polynomial_term * (8 + std::ssize(terms)));
  add(column, terms);
}

void Combination::add(const Column& column, const Terms<double>& terms) {
  SparseColumn<double> entries;
  double largest = terms.empty() ? 1 : 0;
  for (const auto& [monomial, coefficient] : terms) {
    entries.emplace_back(row_of(monomial), coefficient);
    largest = std::max(largest, std::abs(coefficient));
  }
  if (is_strict(column)) entries.emplace_back(0, largest);
  solver_.add(std::move(entries));
  columns_.push_back(column);
}

Terms<double> Combination::residuals() const {
  Terms<double> rows(monomials_.size());
  for (int i = 0; i < std::ssize(rows); ++i) rows[i] = {monomials_[i], solver_.residual(i + 1)};
  return rows;
}

bool Combination::would_help(const Column& column, const Terms<double>& terms) const {
  double slope = 0;
  double largest = 0;
  for (const auto& [monomial, coefficient] : terms) {
    if (const auto row = rows_.find(monomial); row != rows_.end())
      slope += coefficient * solver_.residual(row->second);
    largest = std::max(largest, std::abs(coefficient));
  }
  return slope + (is_strict(column) ? largest * solver_.residual(0) : 0) >
         negligible_residual * negligible_residual * largest;
}

std::optional<Proof> Combination::solve(Budget& budget) {
  const bool is_solved = solver_.solve(2 * budget.left());
  budget.spend(solver_.take_work() / 2);
  if (!is_solved) return {};
  std::vector<SparseColumn<Rational>> exact;
  for (const int number : solver_.support()) {
    auto& entries = exact.emplace_back();
    for (const auto& [monomial, coefficient] : terms_of(reduced(columns_[number].value())))
      entries.emplace_back(row_of(monomial), coefficient);
    if (is_strict(columns_[number])) entries.emplace_back(0, 1);
    budget.spend(work_per_polynomial_term * (8 + std::ssize(entries)) +
                 10 * std::ssize(exact) * std::ssize(rows_));
  }
  const auto weights = exact_weights(exact);
  if (!weights || std::ranges::any_of(*weights, [](const Rational& weight) { return weight < 0; })) return {};
  return written_out(*weights);
}

Proof Combination::written_out(const std::vector<Rational>& weights) const {
  Rational unit = 1;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (weights[i] > 0 && columns_[solver_.support()[i]].generator->has_gap) unit = weights[i];
  }
  std::vector<std::pair<Rational, std::vector<Expr>>> by;
  std::vector<std::pair<Rational, std::vector<Expr>>> sum;
  Polynomial total;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const Column& column = columns_[solver_.support()[i]];
    const Rational content = content_of(column.root);
    std::vector<Expr> factors = signs_.factors(column.monomial);
    factors.push_back(column.generator->facts.expr);
    factors.push_back(raised(problem_.expr_of(column.root * (1 / content)), 2));
    (column.generator->has_gap ? by : sum).emplace_back(weights[i] / unit * content * content, factors);
    if (!modulo_.empty()) total = total + column.value() * (weights[i] / unit);
  }
  const std::vector<Polynomial> cofactors = divided(-total, divisors_).quotients;
  for (std::size_t i = 0; i < modulo_.size(); ++i)
    sum.emplace_back(1, std::vector{problem_.expr_of(cofactors[i]), modulo_[i].expr});
  return problem_.closed(sum_of(by), sum_of(sum));
}

std::vector<Known> fact_products(const Problem& problem, int most_factors, bool with_atoms,
                                 std::size_t most) {
  std::vector<Known> factors = problem.related_facts();
  std::erase_if(factors, [&](const Known& fact) {
    const bool is_atom =
        fact.value.length() == 1 && degree_of(fact.value) == 1 && fact.value.coefficient() > 0;
    return !fact.is_inequality() || (is_atom && !with_atoms);
  });
  std::vector<Known> products(1);
  std::vector<std::size_t> next_factor{0};
  for (std::size_t count = 0, done = 0; std::cmp_less(count, most_factors); ++count) {
    for (const std::size_t end = products.size(); done < end; ++done) {
      for (std::size_t i = next_factor[done]; i < factors.size() && (count == 0 || products.size() < most);
           ++i) {
        products.push_back(products[done] * factors[i]);
        next_factor.push_back(with_atoms ? i + 1 : i);
      }
    }
  }
  return products;
}

std::optional<Proof> by_combination(const Problem& problem, int effort, Budget& budget) {
  if (problem.gap.length() > Count{2} * combination_efforts[effort].columns) return {};
  return ColumnSearch(problem, effort, budget).run();
}

}  // namespace driftcheck::claims
