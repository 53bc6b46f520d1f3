#include "driftcheck/claim/prove/words/columns.hpp"

#include <algorithm>

namespace driftcheck::claims::words {
namespace {

constexpr Count work_per_match = 150;
/// A multiple of a longer fact must meet several rows.
constexpr std::size_t longest_free_fact = 7;

/// How much of `term` a monomial lacks.
int shortfall(const Powers& monomial, const Powers& term) {
  return static_cast<int>(std::ranges::count_if(term, [&](const auto& power) {
    const Exponent own = exponent_in(monomial, power.first);
    return own == 0 || (own > 0) != (power.second > 0);
  }));
}

bool divides(const Powers& term, const Powers& monomial) {
  return !term.empty() && std::ranges::all_of(term, [&](const auto& power) {
    return exponent_in(monomial, power.first) / power.second >= 1;
  });
}

bool shares_an_atom(const Powers& monomial, const Poly& poly) {
  return std::ranges::any_of(poly.terms(), [&](const auto& term) {
    return std::ranges::any_of(term.first.powers,
                               [&](auto& x) { return exponent_in(monomial, x.first) != 0; });
  });
}

/// That a monomial is not negative, or not positive, where one factor has a sign that can be shown.
std::optional<Known> sign_of(Scope& scope, const Powers& monomial, int sign) {
  std::optional<Atom> odd;
  for (const auto& [base, exponent] : monomial) {
    if (base->signs != Signs::any || exponent % (2 * whole_power) == 0) continue;
    if (odd || (base->kind != Kind::log && !base->whole && !scope.recall(at_most(0, sign * Poly(base)))))
      return {};
    odd = base;
  }
  if (!odd || scope.workshop().side_depth > 2) return {};
  const Atom fact = at_most(0, sign * Poly(*odd));
  const auto proof = scope.show(fact);
  if (!proof) return {};
  return by_proof(fact, *proof);
}

std::optional<Line> product_line(Scope& scope, const Poly& weight, const Known& a, const Known& b) {
  const Knowns product = scope.infer({Rule::product, {a.fact, b.fact}}, {a, b});
  return Line{weight, product.empty() ? Known{at_most(0, 0)} : product[0]};
}

void add_scalar_multiple(Scope& scope, const Source& source, const Powers& factor, int sign, Column column,
                         std::vector<Column>& columns) {
  const Known& known = source.known;
  const Poly weight = scalar_of(factor, sign);
  if (known.fact->kind == Kind::zero || weight.is(Signs::nonnegative)) {
    column.is_strict = known.fact->kind == Kind::above && weight.is(Signs::positive);
    column.line = [=] { return Line{weight, known}; };
  } else if (const auto other = column.needs_known_rows ? std::nullopt : sign_of(scope, factor, sign)) {
    column.line = [=, &scope] {
      return product_line(scope, *quotient(weight, other->fact[0]), known, *other);
    };
    ++column.cost;
  } else {
    return;
  }
  column.value = weight * known.fact[0];
  columns.push_back(std::move(column));
}

void add_matrix_multiples(Scope& scope, const Source& source, const Request& request, const Monomial& term,
                          int sign, std::vector<Column>& columns) {
  const Known& known = source.known;
  const Poly& matrix = known.fact[0];
  const bool is_equation = known.fact->kind == Kind::zero;
  if (!is_equation && sign < 0) return;
  for (const auto& [base, exponent] : request.monomial) {
    if (base->kind != Kind::trace || exponent < whole_power) continue;
    const auto factor = quotient(merged(request.monomial, {{base, -whole_power}}), term.powers);
    if (!factor || (!is_equation && !scalar_of(*factor).is(Signs::nonnegative))) continue;
    const Poly weight = scalar_of(*factor, sign);
    for (const Poly& rest : term.word.empty() ? rotations_of(base) : rests_in(base, term.word)) {
      if (rest.dims() != Dims{matrix.dims().columns, matrix.dims().rows}) continue;
      if (!is_equation && !rest.is(Signs::nonnegative)) continue;
      const int cost = source.cost + shortfall(request.monomial, term.powers) + (term.word.empty() ? 2 : 0);
      columns.push_back({weight * trace(rest * matrix), false, cost, [=, &scope]() -> std::optional<Line> {
                           if (is_equation) return Line{weight * rest, known};
                           return product_line(scope, weight, {at_most(0 * rest, rest)}, known);
                         }});
    }
  }
}

std::optional<Line> summed_line(Scope& scope, const Atom& sum, const Poly& index, const Column& inner) {
  const auto line = inner.line();
  if (!line) return {};
  const Poly family = loop(Kind::family, sum[1], sum[2], [&](const Poly& s) {
    return at_most(0, replaced(inner.value, {{*index.atom(), s}}));
  });
  const Step total{Rule::total, {family}};
  const Inference inference = inference_of(total, scope.goal());
  Script script{total};
  for (const Goal& every : scope.goal().aiming_at(inference.condition)) {
    script.push_back({Rule::fix, {}, (*index.atom())->name});
    for (const Goal& one : premises(script.back(), every)) {
      script =
          std::move(script) + steps_for({line->known}) +
          Script{{Rule::suppose}, {Rule::absurd, {1, negation(one.target), line->weight, line->known.fact}}};
    }
  }
  return Line{1, {inference.conclusion, {std::make_shared<const Script>(std::move(script))}}};
}

/// m·(αu ± c·βv)ᵀM(αu ± c·βv), where the other factors of the two rows are m·α² and m·αβ.
void add_square(Scope& scope, const InnerProduct& product, const Powers& own, const Powers& mixed,
                const std::set<Rational>& ratios, int sign, bool is_in_target, std::vector<Column>& columns) {
  Powers alpha = merged(own, reciprocal(mixed));
  std::erase_if(alpha, [](const auto& x) { return x.second < 0 || x.first->signs == Signs::positive; });
  const auto weight = quotient(own, merged(alpha, alpha));
  const auto beta = weight ? quotient(mixed, merged(*weight, alpha)) : std::nullopt;
  if (!beta || !scalar_of(*weight).is(Signs::nonnegative)) return;
  // Between positive things there are endless squares, and few help.
  const auto is_tame = [](const auto& x) {
    return x.first->signs == Signs::positive && x.second % whole_power == 0;
  };
  const bool is_idle =
      !product.u.dims().rows &&
      (!is_in_target || (std::ranges::all_of(mixed, is_tame) && std::ranges::all_of(own, is_tame)));
  for (const Rational& ratio : ratios) {
    const Poly w = scalar_of(alpha) * product.u + scalar_of(*beta, sign * ratio) * product.v;
    const Poly& matrix = product.matrix;
    scope.workshop().spend_on(w, 6);
    columns.push_back({scalar_of(*weight) * (w.transposed() * matrix * w), false, ratio == 1 ? 2 : 3,
                       [=, &scope]() -> std::optional<Line> {
                         const Knowns square =
                             scope.infer({Rule::instance, {at_most(0 * matrix, matrix), w}});
                         return Line{scalar_of(*weight), square.empty() ? Known{at_most(0, 0)} : square[0]};
                       },
                       is_idle});
  }
}

}  // namespace

void add_multiples(Scope& scope, const Source& source, const Request& request, std::vector<Column>& columns) {
  const Poly& fact = source.known.fact[0];
  const std::size_t before = columns.size();
  // A fact about positive things alone fits any monomial, so it is used only to take a factor out.
  bool is_tame = source.known.fact->kind != Kind::zero;
  each_atom(fact, [&](const Atom& atom) {
    is_tame = is_tame && atom->signs == Signs::positive && atom->kind != Kind::positive;
  });
  scope.workshop().budget->spend(work_per_match * std::ssize(fact.terms()));
  for (const auto& [term, coefficient] : fact.terms()) {
    const int sign = request.sign * coefficient.sign();
    if (!fact.dims().is_scalar()) {
      add_matrix_multiples(scope, source, request, term, sign, columns);
    } else if (const auto factor = quotient(request.monomial, term.powers)) {
      const int lacking = shortfall(request.monomial, term.powers);
      const bool is_related = factor->empty() || (is_tame ? divides(term.powers, request.monomial)
                                                          : shares_an_atom(request.monomial, fact));
      const bool is_loose = std::ssize(term.powers) == lacking && !factor->empty();
      if (!is_related && fact.terms().size() > 2) continue;
      const auto lands = [&](const auto& other) {
        return request.is_row(merged(*factor, other.first.powers));
      };
      const bool is_long = fact.terms().size() > longest_free_fact && !factor->empty();
      if (is_long) scope.workshop().budget->spend(2 * work_per_match * std::ssize(fact.terms()));
      if (is_long && std::ranges::count_if(fact.terms(), lands) < 3) continue;
      add_scalar_multiple(scope, source, *factor, sign,
                          {.cost = source.cost + lacking + (is_loose ? 1 : 0) +
                                   (factor->empty() || (source.known.fact->kind == Kind::zero && !is_loose &&
                                                        fact.terms().size() > 1 && term.powers.size() == 1 &&
                                                        !term.powers[0].first->arguments.empty())
                                        ? 0
                                        : 1),
                           .needs_known_rows = !is_related},
                          columns);
    }
  }
  for (std::size_t i = before; i < columns.size(); ++i) scope.workshop().spend_on(columns[i].value);
}

void add_columns(Scope& scope, const Request& request, Opening opening, std::vector<Column>& columns) {
  const bool opens = opening == Opening::everything;
  for (const auto& [base, exponent] : request.monomial) {
    if (opens || (base->kind != Kind::trace && base->kind != Kind::sum && base->kind != Kind::norm))
      scope.see(base);
  }
  scope.see_powers(request.monomial);
  for (std::size_t i = 0, count = scope.sources().size(); i < count; ++i) {
    const Source& source = scope.sources()[i];
    if (opens || source.known.fact[0].dims().is_scalar()) add_multiples(scope, source, request, columns);
  }
}

void add_sums(Scope& scope, const Request& request, int depth, std::vector<Column>& columns) {
  for (const OpenedSum& opened : sums_in(request.monomial)) {
    const Atom& sum = opened.sum;
    const auto inside = scope.inside(sum[1], sum[2]);
    const Poly& index = inside.second;
    const Poly term = opened.term(index);
    if (term.terms().size() != 1) continue;
    inside.first.prepare(term);
    std::vector<Column> inner;
    const Request each{term.terms().begin()->first.powers, request.sign};
    add_columns(inside.first, each, Opening::everything, inner);
    if (depth > 1) add_sums(inside.first, each, depth - 1, inner);
    for (const Column& column : inner) {
      if (column.cost > 4 || !mentions(column.value, *index.atom())) continue;
      scope.workshop().spend_on(column.value, 8);
      const Poly value = loop(Kind::sum, sum[1], sum[2],
                              [&](const Poly& s) { return replaced(column.value, {{*index.atom(), s}}); });
      columns.push_back({value, false, column.cost + 1,
                         [=, &scope] { return summed_line(scope, sum, index, column); },
                         column.needs_known_rows});
    }
  }
}

void add_squares(Scope& scope, const Request& cross, const std::map<Powers, Rational>& rows,
                 std::vector<Column>& columns) {
  const Rational mixed = rows.contains(cross.monomial) ? rows.at(cross.monomial) : 0;
  const auto try_rows = [&](const InnerProduct& product, const Powers& others) {
    const Poly own = product.u.transposed() * product.matrix * product.u;
    for (const auto& [row, coefficient] : rows) {
      scope.workshop().budget->spend(work_per_match);
      const auto rest = quotient(row, own.terms().begin()->first.powers);
      if (!rest || row == cross.monomial || merged(*rest, reciprocal(others)).size() > 4) continue;
      std::set<Rational> ratios{1};
      if (coefficient != 0) ratios.insert({2, {1, 2}});
      if (coefficient != 0 && mixed != 0) ratios.insert(abs(mixed / coefficient) / 2);
      add_square(scope, product, *rest, others, ratios, cross.sign, coefficient != 0, columns);
    }
  };
  try_rows({1, 1, 1}, cross.monomial);
  for (const auto& [base, exponent] : cross.monomial) {
    if (base->kind != Kind::trace || exponent < whole_power) continue;
    const Powers others = merged(cross.monomial, {{base, -whole_power}});
    for (const auto& [u, matrix, v] : inner_products_in(base)) {
      if (u == v || !matrix.is(Signs::nonnegative)) continue;
      try_rows({u, matrix, v}, others);
      try_rows({v, matrix, u}, others);
    }
  }
}

}  // namespace driftcheck::claims::words
