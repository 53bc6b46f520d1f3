#include <algorithm>

#include "driftcheck/claim/prove/words/scope.hpp"

// The part of Scope that finds which facts about logarithms, determinants and sums bear on an atom.
namespace driftcheck::claims::words {
namespace {

constexpr Count most_work_on_one_look = 12'000'000;
constexpr Level telescoping_level{70, 0};

/// The matrix of log det M.
std::optional<Poly> matrix_in(const Atom& log) {
  const Atom* inside = log[0].atom();
  if (inside != nullptr && (*inside)->kind == Kind::positive) inside = (*inside)[0].atom();
  if (inside == nullptr || (*inside)->kind != Kind::determinant) return {};
  return (*inside)[0];
}

}  // namespace

std::vector<Atom> Scope::seen(Kind kind) const {
  std::vector<Atom> atoms;
  std::ranges::copy_if(seen_, std::back_inserter(atoms),
                       [&](const Atom& atom) { return atom->kind == kind; });
  return atoms;
}

void Scope::once(Topic topic, const Poly& form, const std::function<void()>& look) {
  const auto [depth, is_new] = looked_at_.try_emplace({topic, form}, workshop_.side_depth);
  if (!is_new && depth->second <= workshop_.side_depth) return;
  depth->second = workshop_.side_depth;
  const Count allowance = std::min(workshop_.budget->left() / 2, most_work_on_one_look);
  // What is cut short for want of budget is looked at again later.
  if (!workshop_.within(allowance, look) && allowance < most_work_on_one_look)
    depth->second = std::numeric_limits<int>::max();
}

void Scope::add_tangents(const Poly& point, int cost) {
  if (point == 1) return;
  once(Topic::tangent, point, [&] {
    for (const Poly& side : {point, raised(point, -1)}) add_sources(cite("log_tangent", 0, {side}), cost);
  });
}

void Scope::see_log_determinant(const Poly& matrix) {
  const Poly d = extent(matrix.dims().rows);
  for (const Poly& term : terms_of(matrix)) {
    if (term.terms().begin()->first.word.empty()) {
      add_sources(cite("log_det_tangent", 0, {d, term, matrix}), 1);
      add_sources(cite("log_det_tangent", 0, {d, matrix, term}), 1);
    }
  }
  for (const Atom& log : seen(Kind::log)) {
    const auto other = matrix_in(log);
    if (!other || *other == matrix || other->dims() != matrix.dims()) continue;
    for (const auto& [a, b] : {std::pair(matrix, *other), std::pair(*other, matrix)}) {
      add_sources(cite("log_det_tangent", (a - b).terms().size() <= a.terms().size() ? 1 : 0, {d, a, b}), 1);
      for (const Poly& term : terms_of(a - b)) {
        const auto update = as_rank_one(term);
        if (!update || !update->first.is(Signs::nonnegative)) continue;
        add_sources(cite("rank_one", 0, {d, b, update->second, update->first}), 0);
        add_sources(cite("log_det_tangent", 1, {d, b + term, a}), 0);
      }
    }
  }
  for (const Poly& term : terms_of(matrix)) {
    if (const auto update = as_rank_one(term))
      add_sources(cite("rank_one", 0, {d, matrix - term, update->second, update->first}), 1);
  }
}

void Scope::see_logarithm(const Atom& log) {
  if (const auto matrix = matrix_in(log)) return see_log_determinant(*matrix);
  add_tangents(log[0], 1);
  const auto is_compound = [](const Atom& any) {
    return any[0].atom() != nullptr && (*any[0].atom())->kind == Kind::positive;
  };
  for (const Atom& other : seen(Kind::log)) {
    if (other != log && !matrix_in(other) && (is_compound(log) || is_compound(other)))
      add_tangents(log[0] * raised(other[0], -1), 2);
  }
}

void Scope::see_logarithms(const Poly& poly) {
  if (!poly.dims().is_scalar()) return;
  const auto groups = logarithms_in(poly);
  for (const auto& [cofactor, logarithms] : groups) {
    Rational least = abs(logarithms.terms().begin()->second);
    bool has_determinant = false;
    for (const auto& [monomial, coefficient] : logarithms.terms()) {
      least = std::min(least, Rational(abs(coefficient)));
      const auto matrix = matrix_in(monomial.powers[0].first);
      if (!matrix) continue;
      has_determinant = true;
      // To compare log det M with d·log c, take the tangent at cI.
      const Poly d = extent(matrix->dims().rows);
      const auto with_d = groups.find(merged(cofactor, d.terms().begin()->first.powers));
      if (with_d == groups.end() || with_d->first == cofactor) continue;
      const Poly c = exponential(Rational(-1 / coefficient) * with_d->second);
      add_sources(cite("log_det_tangent", 0, {d, *matrix, c * identity(matrix->dims().rows)}), 0);
    }
    if (!has_determinant && logarithms.terms().size() > 1)
      add_tangents(exponential(Rational(1 / least) * logarithms), 0);
  }
}

/// A discount to a power that is not negative is at most 1.
void Scope::see_powers(const Powers& powers) {
  Powers exponentials = powers;
  std::erase_if(exponentials, [](const auto& power) { return power.first->kind != Kind::exp; });
  if (exponentials.empty() || workshop_.side_depth > 1) return;
  std::vector<Poly> points{scalar_of(exponentials)};
  const std::vector<Atom> logs = closed_atoms(points[0], Kind::log);
  const Atom* base = logs.size() == 1 ? logs[0][0].atom() : nullptr;
  if (base == nullptr || (*base)->whole) return;
  if (exponent_in(powers, *base) != 0)
    points.push_back(scalar_of(merged(exponentials, {{*base, exponent_in(powers, *base)}})));
  for (const Poly& point : points) once(Topic::discount, point, [&] { see_discount(point); });
}

/// Two powers of one discount, on opposite sides, are in the order of their exponents.
void Scope::see_ratios_of_powers(const Poly& poly) {
  if (poly.terms().size() != 2 || poly.terms().begin()->second * poly.terms().rbegin()->second > 0) return;
  const Powers& first = poly.terms().begin()->first.powers;
  if (const auto ratio = quotient(first, poly.terms().rbegin()->first.powers)) see_powers(*ratio);
}

void Scope::see_discount(const Poly& point) {
  for (const Poly& side : {point, raised(point, -1)}) {
    const Knowns below = have(at_most(applied(Kind::log, {side}), 0));
    const Knowns tangent = below.empty() ? below : cite("log_tangent", 0, {raised(side, -1)});
    if (tangent.empty()) continue;
    add_sources({by_contradiction(at_most(side, 1), {{side, below[0]}, {side, tangent[0]}})}, 2);
  }
}

void Scope::see_sum(const Atom& sum) {
  const Poly& first = sum[1];
  const Poly& last = sum[2];
  add_sources(infer({Rule::vanish, {sum}}), 0);
  for (const Atom& other : seen(Kind::sum)) {
    if (other == sum || other->dims != sum->dims || body_at(other, last) != body_at(sum, last)) continue;
    for (const auto& [whole, part] : {std::pair(sum, other), std::pair(other, sum)}) {
      if (whole[2] != part[2]) add_sources(infer({Rule::cut, {whole, part[2]}}), 0);
      if (whole[1] != part[1]) add_sources(infer({Rule::cut, {whole, part[1] - 1}}), 0);
    }
  }
  if (!sum->dims.is_scalar()) return;
  if (last.terms().size() == 1 || workshop_.side_depth == 0)
    add_sources(infer({Rule::cut, {sum, last - 1}}), 4);
  if (workshop_.side_depth > 0) return;
  const auto family = [&](const Body& term) { return loop(Kind::family, first, last, term); };
  const Body own = [&](const Poly& s) { return body_at(sum, s); };
  const Powers& factors = sum[3].terms().begin()->first.powers;

  // Cauchy-Schwarz, with one factor 1 or the root of what another sum adds up.
  std::vector<Body> roots{[](const Poly&) { return 1; }};
  for (const Atom& other : seen(Kind::sum)) {
    if (other == sum || other[1] != first || other[2] != last || !other[3].is(Signs::nonnegative) ||
        !other->dims.is_scalar())
      continue;
    roots.emplace_back([=](const Poly& s) {
      const Poly term = body_at(other, s);
      return scalar_of(half_of(term.terms().begin()->first.powers).value_or(Powers{}));
    });
  }
  for (const Body& factor : roots) {
    const Poly cofactor = family([&](const Poly& s) { return quotient(own(s), factor(s)).value_or(0); });
    if ((*cofactor.atom())[3] == 0) continue;
    for (const std::size_t link : {0, 1})
      add_sources(cite("cauchy_schwarz_sums", link, {first, last, family(factor), cofactor}), 1);
  }

  // A geometric sum, less its own shift, telescopes.
  if (std::ranges::any_of(factors, [](const auto& power) { return power.first->kind != Kind::exp; })) return;
  const Atom telescopes = for_all(first - 1, last, [&](const Poly& k) {
    return equal(loop(Kind::sum, first, k, [&](const Poly& s) { return own(s) - own(s + 1); }),
                 own(first) - own(k + 1));
  });
  std::optional<Script> proof;
  workshop_.within(workshop_.budget->left(), [&] {
    ++workshop_.side_depth;
    proof = prove_by_induction(*this, telescopes, telescoping_level);
  });
  workshop_.budget->spend(1);
  if (!proof) return;
  const Known general = by_proof(telescopes, *proof);
  const Knowns shifted = infer({Rule::instance, {telescopes, last}}, {general});
  add_sources(shifted, 3);
  // Solved for the sum, where 1 − ratio has a sign.
  const Poly ratio = quotient(own(first + 1), own(first)).value_or(1);
  for (const int sign : {1, -1}) {
    const Poly divisor = as_positive(sign * (1 - ratio));
    const std::vector<Atom> positives = closed_atoms(divisor, Kind::positive);
    if (shifted.empty() || positives.empty() ||
        exponent_in(divisor.terms().begin()->first.powers, positives.back()) != whole_power)
      continue;
    for (const Known& definition : infer({Rule::define, {positives.back()}}))
      add_sources(sum_of_equations({{sign * raised(divisor, -1), shifted[0]},
                                    {sum * raised(positives.back(), -1), definition}}),
                  0);
  }
}

void Scope::see(const Atom& atom) {
  if (std::ranges::count(seen_, atom) == 0) seen_.push_back(atom);
  once(Topic::atom, atom, [&] { see_afresh(atom); });
}

void Scope::see_all(const Poly& poly) {
  for (std::size_t i = 0; i < facts_.size() && !norms_.empty() && workshop_.side_depth == 0; ++i) {
    if (!is_comparison(facts_[i].fact->kind)) continue;
    for (const Atom& atom : closed_atoms(facts_[i].fact, Kind::norm)) see(atom);
  }
  if (workshop_.side_depth <= 1) see_bounded_magnitudes(poly);
  for (const Kind kind : {Kind::norm, Kind::inverse}) {
    for (const Atom& atom : closed_atoms(poly, kind)) see(atom);
  }
  each_atom(poly, [&](const Atom& atom) { see(atom); });
}

void Scope::see_afresh(const Atom& atom) {
  if (atom->kind >= Kind::for_all) {
    for (const Rule rule : {Rule::define, Rule::vanish}) add_sources(infer({rule, {atom}}), 0);
    return;
  }
  switch (atom->kind) {
    case Kind::variable:
      if (atom->arguments.size() == 1 && seen(Kind::variable).size() < 24)
        add_sources(infer({Rule::define, {atom}}), 1);
      return;
    case Kind::positive:
      if (!atom[0].constant()) add_sources(infer({Rule::define, {atom}}), 0);
      return;
    case Kind::min:
    case Kind::max: {
      const std::size_t shift = atom->kind == Kind::max ? 1 : 0;
      for (const std::size_t link : {0, 1})
        add_sources(cite("min_and_max", link + 2 * shift, atom->arguments), 0);
      add_sources(cite("min_and_max", 4 + shift, {atom[0], atom[1]}), 0);
      return add_sources(cite("min_and_max", 4 + shift, {atom[1], atom[0]}), 0);
    }
    case Kind::floor:
      for (const std::size_t link : {0, 1}) add_sources(cite("floor", link, atom->arguments), 0);
      return;
    case Kind::unit:
      for (const std::size_t link : {0, 1})
        add_sources(cite("basis", link, {extent(atom->dims.rows), atom[0]}), 1);
      return;
    case Kind::determinant:
      return add_sources(cite("definite", 0, {extent(atom[0].dims().rows), atom[0]}), 0);
    case Kind::exp: return add_tangents(atom, 3);
    case Kind::log: return see_logarithm(atom);
    case Kind::square: return see_square(atom);
    case Kind::trace: return see_trace(atom);
    case Kind::inverse: return see_inverse(atom);
    case Kind::norm:
    case Kind::eigmax: return see_spectrum(atom);
    case Kind::sum: return see_sum(atom);
    default: return;
  }
}

}  // namespace driftcheck::claims::words
