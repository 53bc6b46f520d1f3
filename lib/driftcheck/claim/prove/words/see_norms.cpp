#include <algorithm>

#include "driftcheck/claim/prove/words/scope.hpp"

// The part of Scope that finds which facts about norms, inverses and spectra bear on an atom.
namespace driftcheck::claims::words {
namespace {

constexpr std::size_t most_scales = 2;

Poly size_of(const Poly& any) { return extent(any.dims().rows); }

bool is_inverse_of(const Poly& inverse, const Poly& matrix) {
  return inverse.atom() != nullptr && (*inverse.atom())->kind == Kind::inverse &&
         (*inverse.atom())[0] == matrix;
}

std::vector<Norm> norms_in(const Atom& atom) {
  if (atom->kind == Kind::square) return {{atom[0], atom[1]}};
  std::vector<Norm> norms;
  if (atom->kind != Kind::trace) return norms;
  for (const auto& [u, matrix, v] : inner_products_in(atom)) {
    if (u == v) norms.push_back({u, matrix});
  }
  return norms;
}

/// The factors other than 1 that make a term of `a` one of `b`. An inverse sheds the common factor of its
/// matrix, so two that were written alike may differ by one of these.
std::set<Poly> scales_between(const Poly& a, const Poly& b) {
  std::set<Poly> scales;
  for (const auto& [own, own_coefficient] : a.terms()) {
    for (const auto& [other, coefficient] : b.terms()) {
      const auto powers = own.word == other.word ? quotient(other.powers, own.powers) : std::nullopt;
      if (!powers || scales.size() == most_scales) continue;
      const Poly scale = scalar_of(*powers, coefficient / own_coefficient);
      if (scale != 1 && scale.is(Signs::positive)) scales.insert(scale);
    }
  }
  return scales;
}

}  // namespace

void Scope::note_norms(const Poly& poly) {
  for (const auto& term : poly.terms()) {
    for (const auto& [base, exponent] : term.first.powers) {
      if (base->kind != Kind::square && exponent % whole_power == 0) continue;
      for (const Norm& norm : norms_in(base)) {
        if (norm.vector.dims().rows && std::ranges::count(norms_, norm) == 0) norms_.push_back(norm);
      }
    }
  }
}

void Scope::see_norms(const Norm& a, const Norm& b) {
  const Poly d = size_of(a.vector);
  for (const int sign : {1, -1}) {
    if (is_inverse_of(b.matrix, a.matrix))
      add_sources(cite("dual_norm", 0, {d, a.matrix, a.vector, sign * b.vector}), 1);
    if (a.matrix != b.matrix) continue;
    if (a < b) add_sources(cite("cauchy_schwarz", 0, {d, a.matrix, a.vector, sign * b.vector}), 1);
    if (a < b && sign > 0) add_sources(cite("cauchy_schwarz", 1, {d, a.matrix, a.vector, b.vector}), 1);
    const Poly rest = a.vector - sign * b.vector;
    if (rest.terms().size() < a.vector.terms().size() + b.vector.terms().size())
      add_sources(cite("cauchy_schwarz", 2, {d, a.matrix, sign * b.vector, rest}), 1);
  }
}

void Scope::see_norm(const Norm& norm) {
  once(Topic::norm, norm.matrix * norm.vector * norm.vector.transposed(), [&] { see_norm_afresh(norm); });
}

/// The triangle inequality, for a vector whose every term holds a sum over one range.
void Scope::see_norm_of_sum(const Norm& norm) {
  const Poly probe = Atom(Node{.name = "$probe", .dims = norm.vector.dims()});
  const Poly along = probe.transposed() * norm.vector;
  for (const auto& [first, last] : ranges_in(along)) {
    if (!Summands(along, {first, last}).outside.is_zero()) continue;
    const Poly terms = loop(Kind::family, first, last, [&, &from = first, &to = last](const Poly& s) {
      Poly total = 0 * norm.vector;
      for (const auto& [monomial, coefficient] : norm.vector.terms()) {
        const std::span<const Letter> word(monomial.word);
        const auto sum = std::ranges::find_if(word, [&](const Letter& x) {
          return x.atom->kind == Kind::sum && x.atom[1] == from && x.atom[2] == to;
        });
        require(sum != word.end(), "the sum is in a scalar");
        const Poly body = body_at(sum->atom, s);
        total += scalar_of(monomial.powers, coefficient) * product_of({word.begin(), sum}) *
                 (sum->transposed ? body.transposed() : body) * product_of({sum + 1, word.end()});
      }
      return total;
    });
    add_sources(cite("norm_of_sum", 0, {size_of(norm.vector), first, last, norm.matrix, terms}), 0);
  }
}

void Scope::see_norm_afresh(const Norm& norm) {
  if (std::ranges::count(norms_, norm) > 0)
    workshop_.within(workshop_.budget->left(), [&] { see_norm_of_sum(norm); });
  for (const Norm& other : std::vector(norms_)) {
    if (other == norm || other.vector.dims() != norm.vector.dims()) continue;
    see_norms(norm, other);
    if (std::ranges::count(norms_, norm) == 0) continue;
    see_norms(other, norm);
  }
  if (norm.matrix != identity(norm.vector.dims().rows)) return;
  for (const Atom& spectral : seen(Kind::norm)) {
    const Poly& matrix = spectral[0];
    if (matrix.dims() != norm.matrix.dims()) continue;
    add_sources(cite("spectral_norm", 0, {size_of(matrix), matrix, norm.vector}), 1);
    if (matrix.terms().size() > 1 || norm.vector.terms().size() > 1) continue;
    const Word& front = matrix.terms().begin()->first.word;
    const std::span<const Letter> word(norm.vector.terms().begin()->first.word);
    if (word.size() > front.size() && std::equal(front.begin(), front.end(), word.begin()))
      add_sources(cite("spectral_norm", 0, {size_of(matrix), matrix, product_of(word.subspan(front.size()))}),
                  0);
  }
}

Knowns Scope::define_square(const Atom& square) {
  const Atom is_psd = at_most(0 * square[1], square[1]);
  return infer({Rule::define, {square}}, infer({Rule::instance, {is_psd, square[0]}}));
}

void Scope::see_square(const Atom& square) {
  const Poly& v = square[0];
  const Poly& matrix = square[1];
  const Knowns definition = define_square(square);
  add_sources(definition.empty() ? infer({Rule::vanish, {square}}) : definition, 0);
  if (v.dims().rows) return see_norm({v, matrix});
  if (matrix != 1) return;
  if (!definition.empty()) see_magnitude(square, definition[0]);
  // A bound on an inner product bounds its magnitude too.
  const auto products = v.atom() != nullptr && (*v.atom())->kind == Kind::trace ? inner_products_in(*v.atom())
                                                                                : std::vector<InnerProduct>();
  for (const auto& [x, form, y] : products)
    add_sources(have(at_most(norm(v), root(words::square(x, form)) * root(words::square(y, form)))), 1);
}

/// tr(M⁻¹B) ≤ d where B is a part of M.
void Scope::see_share(const Atom& inverse, const Atom& part) {
  const Poly d = size_of(inverse);
  for (const auto& [monomial, coefficient] : inverse[0].terms()) {
    if (monomial.word.size() != 1) continue;
    const Poly share = scalar_of(monomial.powers, coefficient) * part;
    const Atom is_part = at_most(share, inverse[0]);
    const Knowns rest = infer({Rule::product, {at_most(0 * share, inverse), is_part}});
    const Knowns whole = cite("inverse", 0, {d, inverse[0]});
    if (whole.empty() || (rest.empty() && !is_evident(is_part))) continue;
    std::vector<Line> lines{{-identity(inverse->dims.rows), whole[0]}};
    for (const Known& known : rest) lines.push_back({1, known});
    add_sources({by_contradiction(at_most(trace(inverse * share), d), lines)}, 0);
  }
}

void Scope::see_trace(const Atom& trace) {
  const Word& cycle = cycle_of(trace);
  for (std::size_t i = 0; i < cycle.size(); ++i) {
    const Atom& letter = cycle[i].atom;
    see(letter);
    if (letter->signs == Signs::any || letter->kind == Kind::inverse) continue;
    const Poly d = size_of(letter);
    add_sources(cite("below_trace", 0, {d, letter}), 2);
    if (cycle.size() == 1 || letter != cycle[(i + 1) % cycle.size()].atom) continue;
    // A² ⪯ cA, for each c with A ⪯ cI.
    for (const auto& [bound, cost] : std::vector(sources_.begin(), sources_.end())) {
      const Poly& gap = bound.fact[0];
      const bool fits = bound.fact->kind != Kind::zero && gap.dims() == letter->dims &&
                        gap.terms().contains({{}, {{letter}}}) && gap * letter == letter * gap &&
                        gap.terms().at({{}, {{letter}}}) < 0 &&
                        !gap.terms().contains({{}, {{letter}, {letter}}});
      if (fits)
        add_sources(
            infer({Rule::cite, {d, letter, gap}, std::string(textbook_prefix) + "commuting"}, {bound}), 1);
    }
  }
  for (std::size_t i = 0; cycle.size() == 2 && i < 2; ++i) {
    if (cycle[i].atom->kind == Kind::inverse && cycle[1 - i].atom->signs != Signs::any)
      see_share(cycle[i].atom, cycle[1 - i].atom);
  }
  for (const auto& [u, matrix, v] : inner_products_in(trace)) {
    const Poly d = size_of(u);
    if (u == v) {
      if (std::ranges::count(norms_, Norm{u, matrix}) > 0 || !seen(Kind::norm).empty()) see_norm({u, matrix});
      continue;
    }
    if (!matrix.is(Signs::nonnegative) || cycle.size() > 5) continue;
    for (const int sign : {1, -1}) add_sources(cite("cauchy_schwarz", 0, {d, matrix, u, sign * v}), 2);
    add_sources(cite("cauchy_schwarz", 1, {d, matrix, u, v}), 1);
    if (cycle.size() > 2) continue;
    for (const Atom& inverse : seen(Kind::inverse)) {
      for (const auto& [x, y] : {std::pair(u, v), std::pair(v, u)})
        add_sources(cite("dual_norm", 1, {d, inverse[0], x, y}), 1);
    }
  }
}

void Scope::see_inverse(const Atom& inverse) {
  const Poly& matrix = inverse[0];
  const Poly d = size_of(matrix);
  for (const std::size_t side : {0, 1}) add_sources(cite("inverse", side, {d, matrix}), 0);
  if (inverse->signs != Signs::positive) learn(cite("definite", 2, {d, matrix}));
  for (const Poly& term : terms_of(matrix)) {
    if (term.terms().begin()->first.word.empty()) add_sources(cite("inverse_order", 0, {d, term, matrix}), 1);
  }
  if (workshop_.side_depth > 0) return;
  for (const Atom& other : seen(Kind::inverse)) {
    if (other == inverse || other->dims != inverse->dims) continue;
    for (const auto& [a, b] : {std::pair(inverse, other), std::pair(other, inverse)}) {
      const Poly gap = b[0] - a[0];
      if (!gap.is(Signs::nonpositive)) add_sources(cite("inverse_order", 0, {d, a[0], b[0]}), 0);
      for (const Poly& scale : scales_between(a[0], b[0]))
        add_sources(cite("inverse_order", 0, {d, scale * a[0], b[0]}), 0);
      if (gap.terms().size() == 1) add_sources(have(equal(Poly(a) - b, a * gap * b)), 1);
    }
  }
}

void Scope::see_spectrum(const Atom& atom) {
  const Poly& matrix = atom[0];
  const Poly d = size_of(matrix);
  if (atom->kind == Kind::eigmax) {
    add_sources(cite("eigenvalue", 0, {d, matrix, 0}), 0);
    return add_sources(cite("definite", 1, {d, -matrix}), 0);
  }
  for (const auto& [vector, form] : std::vector(norms_)) {
    if (form == identity(matrix.dims().rows)) add_sources(cite("spectral_norm", 0, {d, matrix, vector}), 1);
  }
  const Poly any_vector = applied(Kind::unit, {1, identity(matrix.dims().rows)});
  for (const std::size_t link : {1, 2}) add_sources(cite("spectral_norm", link, {d, matrix, any_vector}), 1);
  if (matrix.is(Signs::nonnegative)) add_sources(cite("below_trace", 1, {d, matrix}), 1);
  if (std::ranges::count(seen_, applied(Kind::norm, {matrix.transposed()}),
                         [](const Atom& x) { return Poly(x); }) > 0)
    add_sources(cite("spectral_norm", 3, {d, matrix, any_vector}), 0);
}

}  // namespace driftcheck::claims::words
