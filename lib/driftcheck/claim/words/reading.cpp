#include "driftcheck/claim/words/reading.hpp"

#include <algorithm>

namespace driftcheck::claims::words {
namespace {

constexpr std::size_t max_readings = 20'000;

Poly needing_positive(const Poly& x, std::vector<Poly>& needs) {
  needs.emplace_back(less(0, x));
  return as_positive(x);
}

Poly needing_symmetric(const Poly& matrix, std::vector<Poly>& needs) {
  needs.emplace_back(equal(matrix, matrix.transposed()));
  return matrix;
}

Poly power_of(const Poly& base, const Poly& exponent, std::vector<Poly>& needs) {
  const Rational fixed = exponent.constant().value_or(0);
  if (fixed > 0 && is_whole(fixed)) return raised(base, fixed);
  require(base.dims().is_scalar(), "a matrix has a power that may not be a positive whole number");
  if (fixed <= 0) return exponential(exponent * applied(Kind::log, {needing_positive(base, needs)}));
  needs.emplace_back(at_most(0, base));
  return raised(square(1, base), fixed);
}

Poly unit_vector(const Poly& place, const Dim& dim, std::vector<Poly>& needs) {
  needs.emplace_back(between(1, place, extent(dim)));
  return dim ? applied(Kind::unit, {place, identity(dim)}) : 1;
}

/// A function of which nothing is known. No variable of a lemma has such a name.
Poly unknown_function(const char* name, std::vector<Poly> arguments, Signs signs = Signs::any) {
  return Atom(Node{.arguments = std::move(arguments), .name = name, .signs = signs});
}

}  // namespace

Poly Reader::needed(TermId id, std::vector<Poly>& needs) {
  const Reading reading = read(id);
  needs.emplace_back(reading.need);
  return reading.value;
}

Dim Reader::dim(TermId id, std::vector<Poly>& needs) {
  const Poly size = needed(id, needs);
  needs.emplace_back(less(0, size));
  return dim_of(size);
}

Reading Reader::read(TermId id) {
  const Term& term = program_.terms[id];
  std::pair<TermId, std::vector<Poly>> key{id, {}};
  for (const auto& [level, value] : counters_) {
    if ((term.counters >> level & 1U) != 0) key.second.push_back(value);
  }
  if (term.recursive)
    key.second.insert(key.second.end(), {rule_ ? rule_->first : -1, rule_ ? rule_->second : 0});
  if (const auto known = memo_.find(key); known != memo_.end()) return known->second;
  require(memo_.size() < max_readings, "a lemma is too large");
  std::vector<Poly> needs;
  const Poly value = value_of(term, needs);
  return memo_.emplace(key, Reading{value, all_of(needs)}).first->second;
}

Reading Reader::read_at(TermId id, const std::vector<Poly>& counters, int level) {
  // A let has its own loops, whose levels may be those of the loops around its use.
  const Restorer outer_counters(counters_);
  for (const Poly& counter : counters) counters_[level++] = counter;
  return read(id);
}

/// Factor by factor, each of which needs to be positive unless it is evidently negative.
Poly Reader::reciprocal(TermId id, std::vector<Poly>& needs) {
  const Term& term = program_.terms[id];
  const Poly value = read(id).value;
  if (value.is(Signs::nonzero))
    return value.is(Signs::negative) ? -power_of(-value, -1, needs) : power_of(value, -1, needs);
  const bool has_scalars = !term.operands.empty() && program_.terms[term.operands[0]].shape == scalar_shape;
  const auto operand = [&](std::size_t i) { return read(term.operands[i]).value; };
  if (has_scalars && term.op == Operator::sqrt) return power_of(operand(0), Rational(-1, 2), needs);
  if (has_scalars && term.op == Operator::power) return power_of(operand(0), -operand(1), needs);
  if (!has_scalars || term.op != Operator::multiply) return power_of(value, -1, needs);
  const Poly first = reciprocal(term.operands[0], needs);
  return first * reciprocal(term.operands[1], needs);
}

Poly Reader::value_of_loop(const Term& term, std::vector<Poly>& needs) {
  const Poly first = needed(term.operands[0], needs);
  const Poly last = needed(term.operands[1], needs);
  require(first.is_whole() && last.is_whole(), "the ends of a range may not be whole");
  for (const TermId size : {term.shape.rows, term.shape.columns}) dim(size, needs);
  const auto body = [&](const Poly& counter) { return read_at(term.operands[2], {counter}, term.level); };
  const auto over = [&](Kind kind, const Body& change) {
    return loop(kind, first, last, [&](const Poly& counter) { return change(body(counter).value); });
  };
  if (term.op == Operator::pick_over) {
    const Poly place = needed(term.operands[3], needs);
    require(place.is_whole(), "a subscript may not be whole");
    needs.insert(needs.end(), {between(first, place, last), body(place).need});
    return body(place).value;
  }
  needs.emplace_back(for_all(first, last, [&](const Poly& counter) { return body(counter).need; }));
  if (term.op == Operator::sum_over) return over(Kind::sum, std::identity());
  if (term.op == Operator::all_over) return over(Kind::for_all, std::identity());
  if (term.op == Operator::product_over) {
    require(term.shape == scalar_shape, "a product of matrices");
    needs.push_back(over(Kind::for_all, [](const Poly& factor) { return less(0, factor); }));
    return exponential(over(Kind::sum, [](const Poly& x) { return applied(Kind::log, {as_positive(x)}); }));
  }
  needs.emplace_back(at_most(first, last));
  Poly best = over(Kind::argmax, [&](const Poly& x) { return term.op == Operator::min_over ? -x : x; });
  if (term.op == Operator::argmax_over) return best;
  return (term.op == Operator::min_over ? -1 : 1) * body_at(*best.atom(), best);
}

Poly Reader::value_of(const Term& term, std::vector<Poly>& needs) {
  using enum Operator;
  if (term.op >= all_over) return value_of_loop(term, needs);
  if (term.op == variable || term.op == sequence) return value_of_member(term, needs);
  std::vector<Poly> x;
  for (const TermId operand : term.operands) {
    const Reading reading = read(operand);
    const bool is_guarded = !x.empty() && (term.op == choice || term.op == conjunction);
    const auto guard = [&] {
      return x.size() == 1 ? as_proposition(x[0]) : words::negation(as_proposition(x[0]));
    };
    needs.emplace_back(is_guarded ? implies(guard(), reading.need) : reading.need);
    x.push_back(reading.value);
  }
  const auto symmetric = [&](std::size_t i) { return needing_symmetric(x[i], needs); };
  switch (term.op) {
    case constant: return program_.constants[term.constant];
    case counter: return counters_.at(term.level);
    case add: return x[0] + x[1];
    case subtract: return x[0] - x[1];
    case multiply: return x[0] * x[1];
    case negate: return -x[0];
    case transpose: return x[0].transposed();
    case divide: return x[0] * reciprocal(term.operands[1], needs);
    case Operator::power:
      // Any other exponent needs a psd matrix, even if its value is whole.
      require(term.shape == scalar_shape || program_.terms[term.operands[1]].is_static(),
              "a real power of a matrix");
      return power_of(x[0], x[1], needs);
    case entry:
      return unit_vector(x[1], x[0].dims().rows, needs).transposed() * x[0] *
             unit_vector(x[2], x[0].dims().columns, needs);
    case unit: return unit_vector(x[0], dim(term.operands[1], needs), needs);
    case Operator::sqrt: {
      const Term& inside = program_.terms[term.operands[0]];
      if (!inside.nonnegative) needs.emplace_back(words::at_most(0, x[0]));
      if (inside.op != multiply || program_.terms[inside.operands[1]].op != multiply) return root(x[0]);
      // A weighted norm keeps its vector and its matrix.
      const auto& image = program_.terms[inside.operands[1]].operands;
      const Poly v = read(image[1]).value;
      const Poly matrix = read(image[0]).value;
      const bool fits =
          v.dims().rows && !v.dims().columns && matrix.dims() == Dims{v.dims().rows, v.dims().rows};
      return fits && v.transposed() == read(inside.operands[0]).value ? raised(square(v, matrix), {1, 2})
                                                                      : root(x[0]);
    }
    case Operator::exp: return exponential(x[0]);
    case Operator::log: return applied(Kind::log, {needing_positive(x[0], needs)});
    case Operator::abs:
    case Operator::norm: return words::norm(x[0]);
    case Operator::floor: return applied(Kind::floor, x);
    case Operator::ceil: return -applied(Kind::floor, {-x[0]});
    case Operator::min: return applied(Kind::min, x);
    case Operator::max: return applied(Kind::max, x);
    case pi: return unknown_function("@pi", x, Signs::positive);
    case Operator::sin: return unknown_function("@sin", x);
    case Operator::cos: return unknown_function("@cos", x);
    case Operator::atan: return unknown_function("@atan", x);
    case Operator::erfc: return unknown_function("@erfc", x, Signs::positive);
    case Operator::identity: return words::identity(dim(term.operands[0], needs));
    case inverse:
      if (x[0].dims().is_scalar()) return power_of(x[0], -1, needs);
      needs.emplace_back(words::negation(words::equal(applied(Kind::determinant, x), 0)));
      return applied(Kind::inverse, x);
    case Operator::determinant: return applied(Kind::determinant, x);
    case Operator::trace: return words::trace(x[0]);
    case eigmin: return -applied(Kind::eigmax, {-symmetric(0)});
    case eigmax: return applied(Kind::eigmax, {symmetric(0)});
    case choice: return x[0] * x[1] + (1 - x[0]) * x[2];
    case Operator::less:
    case Operator::at_most: {
      const Poly smaller = symmetric(0);
      return proposition(term.op == Operator::less ? Kind::above : Kind::at_least, {symmetric(1) - smaller});
    }
    case Operator::equal: return words::equal(x[0], x[1]);
    case Operator::negation: return proposition(Kind::fails, x);
    case conjunction: return all_of(x);
    default: throw PastLimit("a matrix that is written out, a factorial or a spectral radius");
  }
}

Atom Reader::enough_for(const Assertion& assertion) {
  const Reading reading = read(assertion.condition);
  return all_of({reading.need, reading.value});
}

Atom Reader::following_from(const Assertion& assertion) {
  const Reading reading = read(assertion.condition);
  return implies(reading.need, as_proposition(reading.value));
}

}  // namespace driftcheck::claims::words
