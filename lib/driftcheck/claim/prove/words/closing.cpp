#include "driftcheck/claim/prove/words/closing.hpp"

#include <algorithm>

#include "driftcheck/claim/prove/solvers/linear.hpp"

namespace driftcheck::claims::words {
namespace {

constexpr Count work_per_column = 400'000;
constexpr std::size_t most_rows_for_squares = 30;
constexpr Count columns_without_products = 30;
constexpr double least_slope = 1e-7;

int degree_of(const Powers& monomial) {
  Count degree = 0;
  for (const auto& [base, exponent] : monomial) {
    const Count letters = base->kind == Kind::trace ? std::ssize(cycle_of(base)) : 1;
    degree += letters * ((std::abs(exponent) + whole_power - 1) / whole_power);
  }
  return static_cast<int>(degree);
}

/// What the least squares leave over says which monomials need cancelling, and which columns would help. Of
/// those, the cheapest come first.
class Closer {
 public:
  Closer(Scope& scope, const Atom& target, Count most_columns, Opening opening)
      : scope_(scope), budget_(*scope.workshop().budget), most_columns_(most_columns), opening_(opening) {
    const Atom supposed = negation(target);
    if (!is_comparison(supposed->kind) || !supposed[0].dims().is_scalar()) return;
    own_.push_back({{supposed}});
    bool has_roots = false;
    for (const auto& [monomial, coefficient] : supposed[0].terms()) {
      degree_ = std::max(degree_, degree_of(monomial.powers));
      square_rows_[monomial.powers] = coefficient;
      has_roots |= std::ranges::any_of(monomial.powers, [](auto& x) {
        return x.second % whole_power != 0 && x.first->signs != Signs::positive;
      });
    }
    // Its own square lets a comparison of roots be squared, even where they may vanish.
    if (has_roots && supposed[0].terms().size() <= 5 && supposed->kind == Kind::above) {
      for (const Known& square : scope.infer({Rule::product, {supposed, supposed}}, {{supposed}}))
        own_.push_back({square, 1});
    }
  }

  std::optional<Script> run() {
    if (auto script = by_the_facts_alone(); script || most_columns_ == 0) return script;
    if (!own_.empty()) {
      scope_.see_logarithms(own_[0].known.fact[0]);
      scope_.see_ratios_of_powers(own_[0].known.fact[0]);
    }
    if (!own_.empty() && most_columns_ > columns_without_products && scope_.workshop().side_depth == 0)
      add_products();
    const Count least_left = budget_.left() - work_per_column * most_columns_;
    for (Count round = 0, next_squares = 2; accepted_ < most_columns_ && budget_.left() > least_left;
         ++round) {
      const bool asked = answer_some();
      const bool took = accept_some();
      const bool is_stuck = !asked && !took;
      if (round == next_squares || is_stuck) {
        next_squares = 2 * round + 2;
        if (!offer_squares() && is_stuck) break;
      }
      if (took && solve()) return certificate();
    }
    return {};
  }

  std::vector<Poly> uncancelled() {
    std::vector<Poly> terms;
    if (own_.empty()) return terms;
    for (const auto& [monomial, coefficient] : own_[0].known.fact[0].terms()) {
      const bool is_harmless = coefficient < 0 && scalar_of(monomial.powers).is(Signs::nonnegative);
      if (!is_harmless && degree_of(monomial.powers) > 0 &&
          std::abs(residual_at(row_of(monomial.powers)->second)) > least_slope)
        terms.push_back(scalar_of(monomial.powers));
    }
    return terms;
  }

 private:
  struct Row {
    int place = 0;  ///< in the linear program, once a column has brought it in
    int cost = 0;
    int novelty = 1;
    std::array<int, 2> answers{};  ///< for each sign: none, without looking inside its sums, or all
  };
  using Rows = std::map<Powers, Row>;
  struct Offer {
    Column column;
    bool is_exact = false;  ///< it was made for just this monomial
    std::vector<std::pair<Rows::iterator, double>> entries;
  };

  static Column plain(const Source& source, int sign) {
    return {sign * source.known.fact[0], source.known.fact->kind == Kind::above, source.cost,
            [=] { return Line{sign, source.known}; }};
  }

  /// Most side conditions follow from the facts as they stand.
  std::optional<Script> by_the_facts_alone() {
    bring_in(row_of({}), 0);
    for (const Source& source : own_) {
      offer(plain(source, 1), 0);
      if (source.known.fact->kind == Kind::zero) offer(plain(source, -1), 0);
    }
    for (const Offer& own : std::exchange(offers_, {})) accept(own);
    for (const Source& source : scope_.sources()) {
      if (!source.known.fact[0].dims().is_scalar() || source.cost > 0 ||
          (most_columns_ == 0 && !source.known.fact[0].is_whole()))
        continue;
      for (const int sign : {1, -1}) {
        Column column = plain(source, sign);
        column.cost = 2;
        if (sign > 0 || source.known.fact->kind == Kind::zero) offer(std::move(column), 1);
      }
    }
    // With nothing to start from, the facts must contradict each other.
    if (own_.empty() || own_[0].known.fact[0].constant()) {
      for (const Offer& fact : std::exchange(offers_, {})) accept(fact);
    }
    for (int round = 0; round < 4; ++round) {
      if (solve()) return certificate();
      if (!accept_some(1)) break;
    }
    // The others may come again, at their true cost.
    for (const Offer& left : std::exchange(offers_, {})) offered_.erase(key_of(left.column));
    return solve() ? certificate() : std::nullopt;
  }

  /// A fact about the parameters in the target, such as 1 − γ > 0, times another fact about the target.
  void add_products() {
    const Poly gap = own_[0].known.fact[0];
    std::array<Knowns, 2> factors;
    for (const Known& known : scope_.facts()) {
      const Kind kind = known.fact->kind;
      if ((kind != Kind::above && kind != Kind::at_least) || !known.fact[0].dims().is_scalar() ||
          known.fact[0].terms().size() < 2)
        continue;
      bool is_in_target = true;
      bool is_plain = true;
      each_atom(known.fact[0], [&](const Atom& atom) {
        is_in_target = is_in_target && mentions(gap, atom);
        is_plain = is_plain && atom->arguments.empty();
      });
      if (is_in_target && factors[is_plain ? 0 : 1].size() < 6) factors[is_plain ? 0 : 1].push_back(known);
    }
    for (const Known& a : factors[0]) {
      for (const Known& b : factors[1]) {
        for (const Known& product : scope_.infer({Rule::product, {a.fact, b.fact}}, {a, b}))
          own_.push_back({product, 3});
      }
    }
  }

  static std::pair<Poly, bool> key_of(const Column& column) {
    const Poly& value = column.value;
    return {value.is_zero() ? value : Rational(1 / abs(value.terms().begin()->second)) * value,
            column.is_strict};
  }

  Rows::iterator row_of(const Powers& monomial) {
    const auto [row, is_new] = rows_.try_emplace(monomial);
    if (is_new) row->second.novelty = 1 + std::max(0, degree_of(monomial) - degree_) / 2;
    return row;
  }

  [[nodiscard]] double residual_at(const Row& row) const {
    return row.place == 0 ? 0 : solver_.residual(row.place);
  }

  void enter(SparseColumn<Rational> entries, std::function<std::optional<Line>()> line) {
    SparseColumn<double> rounded;
    for (const auto& [row, value] : entries) rounded.emplace_back(row, value.convert_to<double>());
    solver_.add(std::move(rounded));
    entries_.push_back(std::move(entries));
    lines_.push_back(std::move(line));
  }

  /// A monomial that is not negative may be left over.
  int bring_in(Rows::iterator row, int cost) {
    if (row->second.place != 0) return row->second.place;
    active_.push_back(row);
    row->second.place = static_cast<int>(active_.size());
    // Little is to be gained from a product of positive parameters.
    const bool is_plain = std::ranges::all_of(row->first, [](auto& x) {
      return x.first->arguments.empty() && x.first->signs == Signs::positive && x.second % whole_power == 0;
    });
    row->second.cost = cost + (is_plain ? 3 : 0);
    if (square_rows_.size() < most_rows_for_squares) square_rows_.try_emplace(row->first, 0);
    const Signs signs = scalar_of(row->first).signs();
    if (signs == Signs::positive) enter({{0, 1}, {row->second.place, 1}}, {});
    if (signs == Signs::nonnegative) enter({{row->second.place, 1}}, {});
    return row->second.place;
  }

  void offer(Column column, int after) {
    if (!column.is_strict && column.value.is(Signs::nonnegative)) return;
    budget_.spend(600 * std::ssize(column.value.terms()));
    if (!offered_.insert(key_of(column)).second) return;
    const bool is_exact = column.cost == 0;
    column.cost += after;
    Offer& made = offers_.emplace_back(Offer{std::move(column), is_exact});
    for (const auto& [monomial, coefficient] : made.column.value.terms())
      made.entries.emplace_back(row_of(monomial.powers), coefficient.convert_to<double>());
  }

  /// New monomials make a column dearer, and the more so if they are large.
  static int novelty_of(const Offer& offer) {
    int novelty = 0;
    int count = 0;
    for (const auto& [row, entry] : offer.entries) {
      if (row->second.place != 0) continue;
      novelty = std::max(novelty, row->second.novelty);
      ++count;
    }
    return offer.is_exact ? std::min(count, 1) : novelty + (count > 1 ? 1 : 0);
  }

  /// A column that meets several known monomials is unlikely to do so by chance.
  static int overlap_of(const Offer& offer) {
    const auto known = std::ranges::count_if(
        offer.entries, [](const auto& entry) { return entry.first->second.place != 0; });
    return static_cast<int>(std::min<Count>(2 * (known - 1), 6) - (std::ssize(offer.entries) - known) / 6);
  }

  void accept(const Offer& offer) {
    const int novelty = novelty_of(offer);
    accepted_ += novelty > 0 ? 1 : 0;
    SparseColumn<Rational> entries;
    if (offer.column.is_strict) entries.emplace_back(0, 1);
    for (auto entry = offer.entries.begin(); const auto& term : offer.column.value.terms())
      entries.emplace_back(bring_in((entry++)->first, offer.column.cost + novelty), term.second);
    enter(std::move(entries), offer.column.line);
  }

  /// Takes each helpful column that brings in no monomial, and the cheapest few of the others.
  bool accept_some(int most_novelty = std::numeric_limits<int>::max()) {
    budget_.spend(30 * std::ssize(offers_));
    std::vector<std::pair<int, std::size_t>> helpful;
    for (std::size_t i = 0; i < offers_.size(); ++i) {
      const Offer& offer = offers_[i];
      double slope = offer.column.is_strict ? solver_.residual(0) : 0;
      for (const auto& [row, entry] : offer.entries) slope += entry * residual_at(row->second);
      const int novelty = novelty_of(offer);
      const bool is_too_new =
          (novelty > most_novelty && overlap_of(offer) < 2) || (novelty > 0 && offer.column.needs_known_rows);
      if (slope > least_slope && !is_too_new)
        helpful.emplace_back(novelty == 0 ? -1 : std::max(0, offer.column.cost + novelty - overlap_of(offer)),
                             i);
    }
    std::ranges::sort(helpful);
    const auto free = std::ranges::count(helpful, -1, &std::pair<int, std::size_t>::first);
    helpful.resize(std::min<std::size_t>(helpful.size(), free + 3 + accepted_ / 8));
    for (const auto& one : helpful) accept(offers_[one.second]);
    std::ranges::sort(helpful, std::greater(), &std::pair<int, std::size_t>::second);
    for (const auto& one : helpful) offers_.erase(offers_.begin() + static_cast<std::ptrdiff_t>(one.second));
    return !helpful.empty();
  }

  void answer(Rows::value_type& entry, int cost) {
    const auto is_row = [this](const Powers& other) {
      const auto found = rows_.find(other);
      return found != rows_.end() && found->second.place != 0;
    };
    const Request request{entry.first, residual_at(entry.second) > 0 ? 1 : -1, is_row};
    int& answers = entry.second.answers[request.sign > 0 ? 1 : 0];
    const int depth =
        opening_ == Opening::scalars || scope_.workshop().side_depth > 1 ? 0 : (most_columns_ > 100 ? 2 : 1);
    if (answers == 0) answered_.emplace_back(cost, request);
    offer_all(entry.second.cost, [&, is_first = answers == 0](std::vector<Column>& columns) {
      if (!is_first) return add_sums(scope_, request, depth, columns);
      for (const Source& source : own_) add_multiples(scope_, source, request, columns);
      add_columns(scope_, request, opening_, columns);
    });
    answers += depth == 0 || sums_in(request.monomial).empty() ? 2 : 1;
  }

  bool answer_some() {
    std::vector<std::pair<int, int>> wanted;
    for (const auto& row : active_) {
      const double residual = residual_at(row->second);
      const int answers = row->second.answers[residual > 0 ? 1 : 0];
      if (std::abs(residual) > least_slope && answers < 2)
        wanted.emplace_back(row->second.cost + answers * degree_of(row->first), row->second.place);
    }
    std::ranges::sort(wanted);
    wanted.resize(std::min<std::size_t>(wanted.size(), 3 + accepted_ / 10));
    for (const auto& [cost, place] : wanted) {
      if (cost <= wanted[0].first + 2) answer(*active_[place - 1], cost);
    }
    return !wanted.empty();
  }

  void offer_all(int cost, const std::function<void(std::vector<Column>&)>& find) {
    std::vector<Column> columns;
    try {
      find(columns);
    } catch (const PastLimit&) {
      budget_.spend(work_per_column);
    }
    for (Column& column : columns) offer(std::move(column), cost);
  }

  bool offer_squares() {
    if (scope_.workshop().side_depth > 1) return false;
    const std::size_t before = offers_.size();
    for (const auto& answer : std::span(answered_).first(std::min(answered_.size(), most_rows_for_squares))) {
      const Request& request = answer.second;
      std::map<Powers, Rational> rows;
      for (const auto& row : square_rows_) {
        if (row.first == request.monomial ||
            squared_.emplace(request.monomial, request.sign, row.first).second)
          rows.insert(row);
      }
      offer_all(answer.first,
                [&](std::vector<Column>& columns) { add_squares(scope_, request, rows, columns); });
    }
    return offers_.size() > before;
  }

  bool solve() {
    const bool solved = solver_.solve(budget_.left());
    budget_.spend(solver_.take_work());
    return solved;
  }

  std::optional<Script> certificate() {
    std::vector<SparseColumn<Rational>> support;
    for (const int column : solver_.support()) support.push_back(entries_[column]);
    budget_.spend(300 * std::ssize(support) * std::ssize(support));
    const auto weights = exact_weights(support);
    if (!weights) return {};
    std::map<Atom, Poly> weight_of;
    Knowns used;
    for (std::size_t i = 0; i < support.size(); ++i) {
      const auto& ask = lines_[solver_.support()[i]];
      if ((*weights)[i] < 0) return {};
      if (!ask || (*weights)[i] == 0) continue;
      const auto line = ask();
      if (!line) return {};
      if (is_evident(line->known.fact)) continue;
      const auto [place, is_new] = weight_of.try_emplace(line->known.fact, 0 * line->weight);
      place->second += (*weights)[i] * line->weight;
      if (is_new) used.push_back(line->known);
    }
    std::erase_if(used, [&](const Known& known) { return weight_of.at(known.fact).is_zero(); });
    Step last{Rule::absurd};
    const Rational scale =
        used.empty() ? Rational(1) : Rational(1 / abs(weight_of.at(used[0].fact).terms().begin()->second));
    for (const Known& known : used)
      last.formulas.insert(last.formulas.end(), {scale * weight_of.at(known.fact), known.fact});
    return Script{{Rule::suppose}} + steps_for(used) + Script{last};
  }

  Scope& scope_;
  Budget& budget_;
  Count most_columns_;
  Opening opening_;
  Count accepted_ = 0;       ///< columns that brought in monomials
  std::vector<Source> own_;  ///< the supposition, and what follows from it
  int degree_ = 2;
  Rows rows_;
  std::vector<Rows::iterator> active_;
  std::map<Powers, Rational> square_rows_;
  std::set<std::tuple<Powers, int, Powers>> squared_;
  std::vector<std::pair<int, Request>> answered_;
  std::deque<Offer> offers_;
  std::set<std::pair<Poly, bool>> offered_;
  ConeSolver solver_;
  std::vector<SparseColumn<Rational>> entries_;
  std::vector<std::function<std::optional<Line>()>> lines_;  ///< a slack has none
};

}  // namespace

std::optional<Script> close(Scope& scope, const Atom& target, Count most_columns, Opening opening) {
  std::optional<Script> script;
  Workshop& workshop = scope.workshop();
  if (most_columns > 0 && !scope.is_untried(target, most_columns, opening == Opening::everything)) return {};
  if (opening == Opening::everything && is_comparison(target->kind)) scope.see_all(target[0]);
  workshop.within(3 * work_per_column * std::max<Count>(most_columns, 4),
                  [&] { script = Closer(scope, target, most_columns, opening).run(); });
  if (!script) workshop.budget->spend(1);
  return script;
}

std::vector<Poly> unbounded_terms(Scope& scope, const Atom& target, Count most_columns) {
  Closer closer(scope, target, most_columns, Opening::everything);
  closer.run();
  return closer.uncancelled();
}

}  // namespace driftcheck::claims::words
