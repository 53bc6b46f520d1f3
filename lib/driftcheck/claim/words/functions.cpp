#include "driftcheck/claim/words/functions.hpp"

#include <algorithm>

namespace driftcheck::claims::words {
namespace {

/// Small primes are split off a number, so that √8 is 2√2 and log 9 is 2 log 3.
Powers factors_of(const Rational& number) {
  Powers factors;
  for (auto [rest, sign] : {std::pair(numerator(number), 1), std::pair(denominator(number), -1)}) {
    for (int trial = 2; rest > 1; ++trial) {
      const Integer factor = trial < 100 ? Integer(trial) : rest;
      for (; rest % factor == 0; rest /= factor)
        factors = merged(factors, {{Atom(Kind::positive, {Rational(factor)}), sign * whole_power}});
    }
  }
  return factors;
}

/// The powers of a scalar monomial with a positive coefficient, that coefficient among them.
Powers all_factors(const Poly& monomial) {
  require(monomial.dims().is_scalar() && monomial.terms().size() == 1 && monomial.terms().begin()->second > 0,
          "a monomial is needed");
  return merged(monomial.terms().begin()->first.powers, factors_of(monomial.terms().begin()->second));
}

bool is_monomial_with(Signs signs, const Poly& poly) {
  return poly.terms().size() == 1 && poly.terms().begin()->second > 0 &&
         std::ranges::all_of(poly.terms().begin()->first.powers,
                             [&](const auto& power) { return within(power.first->signs, signs); });
}

bool fits_exponent(const Rational& exponent) {
  return abs(exponent) <= max_power && is_whole(exponent * whole_power);
}

Poly quadratic_form(const Poly& v, const Poly& matrix) { return v.transposed() * matrix * v; }

Poly square_of(const Poly& v, const Poly& matrix) {
  Poly value = quadratic_form(v, matrix);
  require(value.dims().is_scalar(), "a vector is needed");
  if (value.is(Signs::nonpositive)) return 0;
  if (is_monomial_with(Signs::nonnegative, value)) return value;
  if (value.is(Signs::positive)) return as_positive(value);
  const auto& [first, coefficient] = *v.terms().begin();
  if (v.terms().size() == 1 && !first.powers.empty() && v.atom() == nullptr) {
    Poly product = square(coefficient * product_of(first.word), matrix);
    for (const auto& [base, exponent] : first.powers)
      product = product * raised(square(base, 1), {exponent, whole_power});
    return product;
  }
  const auto [length, direction] = content_of(v);
  const auto [scale, shape] = content_of(matrix);
  return length * length * scale *
         Atom(Kind::square, {direction.terms().begin()->second > 0 ? direction : -direction, shape});
}

Poly exponential_of(const Poly& x) {
  Poly product = 1;
  for (const auto& [monomial, coefficient] : x.terms()) {
    const Rational exponent = fits_exponent(coefficient) ? coefficient : coefficient.sign();
    const Poly unit(x.dims(), monomial, coefficient / exponent);
    const bool is_log = unit.atom() != nullptr && (*unit.atom())->kind == Kind::log;
    product = product * raised(is_log ? (*unit.atom())[0] : Atom(Kind::exp, {unit}), exponent);
  }
  return product;
}

Poly logarithm_of(const Poly& x) {
  require(x.is(Signs::positive), "a logarithm may have no value");
  Poly sum;
  for (const auto& [base, exponent] : all_factors(as_positive(x)))
    sum += Rational(exponent, whole_power) * (base->kind == Kind::exp ? base[0] : Atom(Kind::log, {base}));
  return sum;
}

Poly trace_of_sum(const Poly& matrix) {
  require(matrix.dims().rows == matrix.dims().columns, "a square matrix is needed");
  Poly sum;
  for (const auto& [monomial, coefficient] : matrix.terms()) {
    sum += Poly({}, {monomial.powers}, coefficient) *
           (monomial.word.empty() ? extent(matrix.dims().rows) : trace_of(monomial.word));
  }
  return sum;
}

/// These scale with their argument.
Poly matrix_function(Kind kind, const Poly& matrix) {
  const auto& [rows, columns] = matrix.dims();
  if (kind == Kind::norm && (!rows || !columns)) {
    const Poly v = columns ? matrix.transposed() : matrix;
    return raised(square(v, identity(v.dims().rows)), {1, 2});
  }
  if (matrix.is_zero()) return kind == Kind::inverse ? matrix : 0;
  if (kind != Kind::inverse && matrix.dims().is_scalar()) return matrix;
  const auto [scale, shape] = content_of(matrix);
  const bool is_identity = rows == columns && shape == identity(rows);
  if (kind == Kind::inverse) return raised(scale, -1) * (is_identity ? shape : Atom(kind, {shape}));
  return (kind == Kind::determinant ? exponential(extent(rows) * logarithm_of(scale)) : scale) *
         (is_identity ? Poly(1) : Atom(kind, {shape}));
}

}  // namespace

Poly extent(const Dim& dim) {
  if (!dim) return 1;
  return (*dim)->kind == Kind::positive && (*dim)[0].is(Signs::positive) ? (*dim)[0] : *dim;
}

Dim dim_of(const Poly& extent) {
  if (extent == 1) return {};
  const bool is_plain = extent.atom() != nullptr && extent.is(Signs::positive);
  Atom dim = is_plain ? *extent.atom() : Atom(Kind::positive, {extent});
  require(is_dimension(dim), "a dimension may not be whole, or depends on a counter");
  return dim;
}

std::pair<Poly, Poly> content_of(const Poly& poly) {
  if (poly.is_zero()) return {1, poly};
  Integer top = 0;
  Integer bottom = 1;
  std::map<Atom, std::vector<Exponent>> exponents;
  for (const auto& [monomial, coefficient] : poly.terms()) {
    top = gcd(top, numerator(coefficient));
    bottom = lcm(bottom, denominator(coefficient));
    for (const auto& [base, exponent] : monomial.powers) {
      if (base->signs == Signs::positive) exponents[base].push_back(exponent);
    }
  }
  Monomial common;
  for (auto& [base, found] : exponents) {
    found.resize(poly.terms().size(), 0);
    common.powers.emplace_back(base, std::ranges::min(found));
  }
  std::erase_if(common.powers, [](const auto& power) { return power.second == 0; });
  const Poly content({}, common, Rational(top, bottom));
  return {content, raised(content, -1) * poly};
}

Poly as_positive(const Poly& b) {
  auto [result, rest] = content_of(b);
  if (!is_monomial_with(Signs::nonnegative, rest)) return result * applied(Kind::positive, {rest});
  for (const auto& [base, exponent] : all_factors(rest)) {
    const Poly inside = base->kind == Kind::square ? quadratic_form(base[0], base[1]) : base;
    result =
        result * raised(base->kind == Kind::square ? as_positive(inside) : applied(Kind::positive, {inside}),
                        {exponent, whole_power});
  }
  return result;
}

Poly raised(const Poly& base, const Rational& exponent) {
  require(fits_exponent(exponent), "an exponent is too large or too fine");
  if (exponent > 0 && is_whole(exponent)) return exponent == 1 ? base : base * raised(base, exponent - 1);
  if (exponent > 0 && base == 0) return 0;
  require(is_monomial_with(exponent > 0 ? Signs::nonnegative : Signs::positive, base),
          "a power may have no value");
  const auto& [monomial, coefficient] = *base.terms().begin();
  const bool keeps_number = is_whole(exponent) && base.dims().is_scalar();
  Powers powers = keeps_number ? monomial.powers : all_factors(base);
  for (auto& [atom, old] : powers) {
    require(is_whole(old * exponent), "an exponent is too fine");
    old = numerator(old * exponent).convert_to<Exponent>();
  }
  return {
      {}, {powers}, keeps_number ? power(coefficient, numerator(exponent).convert_to<std::int64_t>()) : 1};
}

Poly applied(Kind kind, const std::vector<Poly>& arguments) {
  using enum Kind;
  require(kind > counter && !is_loop(kind), "not a function");
  if (kind > for_all) return proposition(kind, arguments);
  require(arguments.size() == (kind == square || kind == min || kind == max || kind == unit ? 2U : 1U),
          "the wrong number of arguments");
  const Poly& a = arguments.front();
  const Poly& b = arguments.back();
  if (kind == trace) return trace_of_sum(a);
  if (kind == square) return square_of(a, b);
  if (kind >= inverse) return matrix_function(kind, a);
  require(a.dims().is_scalar(), "a scalar is needed");
  if (kind == exp) return exponential_of(a);
  if (kind == log) return logarithm_of(a);
  if ((kind == positive && is_monomial_with(Signs::positive, a)) || (kind == floor && a.is_whole())) return a;
  if (kind == positive && a.is(Signs::positive) && content_of(a).first != 1) return as_positive(a);
  if (kind != min && kind != max) return Atom(kind, arguments);
  if ((b - a).is(Signs::nonnegative)) return kind == min ? a : b;
  if ((a - b).is(Signs::nonnegative)) return kind == min ? b : a;
  return Atom(kind, {std::min(a, b), std::max(a, b)});
}

Atom as_proposition(const Poly& poly) {
  require(poly.atom() != nullptr && (*poly.atom())->kind >= Kind::for_all, "not a proposition");
  return *poly.atom();
}

std::vector<Atom> parts_of(const Atom& proposition) {
  if (proposition->kind != Kind::all) return {proposition};
  std::vector<Atom> parts;
  for (const Poly& part : proposition->arguments) parts.push_back(as_proposition(part));
  return parts;
}

bool is_evident(const Atom& proposition) {
  const Kind kind = proposition->kind;
  if (kind == Kind::all) return proposition->arguments.empty();
  if (kind == Kind::fails) {
    const Atom other = as_proposition(proposition[0]);
    return other->kind == Kind::zero && other[0].is(Signs::nonzero);
  }
  return is_comparison(kind) && proposition[0].is(kind == Kind::above      ? Signs::positive
                                                  : kind == Kind::at_least ? Signs::nonnegative
                                                                           : Signs::zero);
}

Atom proposition(Kind kind, const std::vector<Poly>& arguments) {
  Atom plain(kind, arguments);
  // A whole number above 0 is at least 1.
  if (kind == Kind::above && plain[0].is_whole() && !is_evident(plain)) return at_most(1, plain[0]);
  if (kind == Kind::implies && is_evident(as_proposition(plain[1]))) return all_of({});
  if (kind == Kind::implies && is_evident(as_proposition(plain[0]))) return as_proposition(plain[1]);
  if (kind == Kind::fails) {
    const Atom a = as_proposition(plain[0]);
    if (is_evident(a)) return at_most(1, 0);
    if (a->kind == Kind::fails) return as_proposition(a[0]);
    if (a->kind == Kind::implies) return all_of({a[0], negation(as_proposition(a[1]))});
    if (a->kind == Kind::all) {
      return implies(all_of({a->arguments.begin(), a->arguments.end() - 1}), negation(parts_of(a).back()));
    }
    if ((a->kind == Kind::above || a->kind == Kind::at_least) && a[0].dims().is_scalar())
      return a->kind == Kind::above ? at_most(a[0], 0) : less(a[0], 0);
  }
  if (kind != Kind::all) return plain;
  std::vector<Poly> parts;
  for (const Poly& argument : arguments) {
    for (const Atom& part : parts_of(as_proposition(argument))) {
      if (!is_evident(part) &&
          std::ranges::none_of(parts, [&](const Poly& old) { return *old.atom() == part; }))
        parts.emplace_back(part);
    }
  }
  return parts.size() == 1 ? as_proposition(parts[0]) : Atom(kind, parts);
}

}  // namespace driftcheck::claims::words
