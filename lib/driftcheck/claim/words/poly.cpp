#include "driftcheck/claim/words/poly.hpp"

#include <algorithm>

namespace driftcheck::claims::words {
namespace {

constexpr std::size_t max_coefficient_limbs = 400;

Signs signs_of_power(const Atom& base, Exponent exponent) {
  return exponent % (2 * whole_power) == 0 && base->signs == Signs::any ? Signs::nonnegative : base->signs;
}

/// A row that comes before a column makes a scalar, which leaves the word.
void contract(Monomial& monomial) {
  Word& word = monomial.word;
  const auto row = std::ranges::find_if(word, [](const Letter& letter) { return !letter.dims().rows; });
  const auto column =
      std::find_if(row, word.end(), [](const Letter& letter) { return !letter.dims().columns; });
  if (column == word.end()) return;
  monomial.powers = merged(monomial.powers, {{trace_of({row, column + 1}), whole_power}});
  word.erase(row, column + 1);
  contract(monomial);
}

}  // namespace

void require(bool condition, const char* what_is_wrong) {
  if (!condition) throw PastLimit(what_is_wrong);
}

Dims Letter::dims() const { return transposed ? Dims{atom->dims.columns, atom->dims.rows} : atom->dims; }
Letter Letter::mirrored() const { return {atom, !transposed && !atom->symmetric}; }

Word mirrored(const Word& word) {
  Word result;
  std::transform(word.rbegin(), word.rend(), std::back_inserter(result), std::mem_fn(&Letter::mirrored));
  return result;
}

Powers merged(const Powers& a, const Powers& b) {
  Powers result = a;
  for (const auto& [base, exponent] : b) {
    const auto place =
        std::ranges::partition_point(result, [&, &key = base](auto& x) { return x.first < key; });
    const auto entry =
        place == result.end() || place->first != base ? result.insert(place, {base, 0}) : place;
    entry->second += exponent;
    if (entry->second == 0) result.erase(entry);
  }
  return result;
}

Signs signs_of(std::span<const Letter> word) {
  if (word.size() < 2) return word.empty() ? Signs::positive : word[0].atom->signs;
  if (word.front() != word.back().mirrored()) return Signs::any;
  const Signs inner = signs_of(word.subspan(1, word.size() - 2));
  return word[0].atom->signs == Signs::positive ? inner : inner | Signs::zero;
}

Atom trace_of(Word cycle) {
  std::optional<Word> least;
  for (int side = 0; side < 2; ++side, cycle = mirrored(cycle)) {
    for (std::size_t turn = 0; turn < cycle.size(); ++turn, std::ranges::rotate(cycle, cycle.begin() + 1)) {
      if (cycle[0].dims().rows && (!least || cycle < *least)) least = cycle;
    }
  }
  const Dim dim = least->front().dims().rows;
  return {Kind::trace, {Poly({dim, dim}, {{}, *least})}};
}

Poly product_of(std::span<const Letter> word) {
  if (word.empty()) return 1;
  return {{word.front().dims().rows, word.back().dims().columns}, {{}, {word.begin(), word.end()}}};
}

void each_atom(const Poly& poly, const std::function<void(const Atom&)>& visit) {
  for (const auto& term : poly.terms()) {
    for (const auto& power : term.first.powers) visit(power.first);
    for (const Letter& letter : term.first.word) visit(letter.atom);
  }
}

std::uint64_t free_counters(const Poly& poly) {
  std::uint64_t counters = 0;
  each_atom(poly, [&](const Atom& atom) { counters |= atom->counters; });
  return counters;
}

Poly::Poly(const Atom& atom)
    : Poly(atom->dims, atom->dims.is_scalar() ? Monomial{{{atom, whole_power}}} : Monomial{{}, {{atom}}}) {}

Poly::Poly(Dims dims, Monomial monomial, const Rational& coefficient) : dims_(std::move(dims)) {
  Dim next = dims_.rows;
  for (const Letter& letter : monomial.word) {
    require(letter.dims().rows == next && !letter.dims().is_scalar(), "the shapes in a word do not fit");
    next = letter.dims().columns;
  }
  require(next == dims_.columns && (!next || is_dimension(*next)), "a word has the wrong shape");
  for (const auto& [base, exponent] : monomial.powers) {
    require(base->dims.is_scalar() && (exponent > 0 || base->signs == Signs::positive) &&
                (exponent % whole_power == 0 || base->signs != Signs::any),
            "a power may have no value");
  }
  add(std::move(monomial), coefficient);
}

void Poly::add(Monomial monomial, Rational coefficient) {
  contract(monomial);
  for (auto& [base, exponent] : monomial.powers) {
    require(std::abs(exponent) <= max_power * whole_power, "a power is too high");
    // The whole part of a power of a number belongs to the coefficient.
    const auto number = base->kind == Kind::positive ? base[0].constant() : std::nullopt;
    if (!number || *number <= 0) continue;
    const Exponent fraction = (exponent % whole_power + whole_power) % whole_power;
    coefficient *= power(*number, (std::exchange(exponent, fraction) - fraction) / whole_power);
  }
  std::erase_if(monomial.powers, [](const auto& power) { return power.second == 0; });
  const auto* digits = coefficient.backend().data();
  require(monomial.word.size() <= max_word_length && terms_.size() < max_terms &&
              mpz_size(mpq_numref(digits)) + mpz_size(mpq_denref(digits)) <= max_coefficient_limbs,
          "a formula is too long");
  const auto [place, is_new] = terms_.try_emplace(std::move(monomial), std::move(coefficient));
  if (!is_new)
    place->second += coefficient;  // NOLINT(bugprone-use-after-move): try_emplace then moves nothing
  if (place->second == 0) terms_.erase(place);
}

Poly& Poly::operator+=(const Poly& other) {
  require(dims_ == other.dims_, "the shapes in a sum differ");
  for (const auto& [monomial, coefficient] : other.terms_) add(monomial, coefficient);
  return *this;
}

Poly Poly::zero(Dims dims) {
  for (const Dim& dim : {dims.rows, dims.columns}) require(!dim || is_dimension(*dim), "not a dimension");
  Poly nothing;
  nothing.dims_ = std::move(dims);
  return nothing;
}

Poly operator-(Poly a) {
  for (auto& term : a.terms_) term.second.backend().negate();
  return a;
}

Poly operator*(const Poly& a, const Poly& b) {
  const bool scales = a.dims_.is_scalar() || b.dims_.is_scalar();
  require(scales || a.dims_.columns == b.dims_.rows, "the shapes in a product do not fit");
  require(a.terms_.size() * b.terms_.size() <= 4 * max_terms, "a product is too long");
  Poly product;
  product.dims_ = !scales ? Dims{a.dims_.rows, b.dims_.columns} : (a.dims_.is_scalar() ? b.dims_ : a.dims_);
  for (const auto& [x, x_coefficient] : a.terms_) {
    for (const auto& [y, y_coefficient] : b.terms_) {
      Monomial both{merged(x.powers, y.powers), x.word};
      both.word.insert(both.word.end(), y.word.begin(), y.word.end());
      product.add(std::move(both), x_coefficient * y_coefficient);
    }
  }
  return product;
}

Poly Poly::transposed() const {
  Poly result;
  result.dims_ = {dims_.columns, dims_.rows};
  for (const auto& [monomial, coefficient] : terms_)
    result.add({monomial.powers, mirrored(monomial.word)}, coefficient);
  return result;
}

std::optional<Rational> Poly::constant() const {
  if (!dims_.is_scalar() || terms_.size() > 1 || (!is_zero() && !terms_.begin()->first.powers.empty()))
    return {};
  return is_zero() ? 0 : terms_.begin()->second;
}

const Atom* Poly::atom() const {
  if (terms_.size() != 1 || terms_.begin()->second != 1) return nullptr;
  const auto& [powers, word] = terms_.begin()->first;
  if (powers.size() + word.size() != 1) return nullptr;
  if (word.empty()) return dims_.is_scalar() && powers[0].second == whole_power ? &powers[0].first : nullptr;
  return word[0].transposed ? nullptr : &word[0].atom;
}

Signs Poly::signs() const {
  Signs total = Signs::zero;
  for (const auto& [monomial, coefficient] : terms_) {
    Signs term = claims::signs_of(coefficient.sign()) * signs_of(monomial.word);
    for (const auto& [base, exponent] : monomial.powers) term = term * signs_of_power(base, exponent);
    total = total + term;
  }
  return total;
}

bool Poly::is_whole() const {
  const auto whole = [](auto& x) { return x.first->whole && x.second > 0 && x.second % whole_power == 0; };
  return dims_.is_scalar() && std::ranges::all_of(terms_, [&](const auto& term) {
           return driftcheck::is_whole(term.second) && std::ranges::all_of(term.first.powers, whole);
         });
}

}  // namespace driftcheck::claims::words
