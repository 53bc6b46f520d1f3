#include "driftcheck/claim/prove/words/forms.hpp"

#include <algorithm>

namespace driftcheck::claims::words {
namespace {

void gather_closed(const Poly& poly, std::set<Atom>& seen, std::vector<Atom>& found) {
  each_atom(poly, [&](const Atom& atom) {
    if (!seen.insert(atom).second) return;
    for (const Poly& argument : atom->arguments) gather_closed(argument, seen, found);
    if (atom->counters <= fixed_variables) found.push_back(atom);
  });
}

/// Calls `visit` on each rotation of a trace's word, and of its transpose.
void each_turn(const Atom& trace, const std::function<void(const Word&)>& visit) {
  for (Word cycle : {cycle_of(trace), mirrored(cycle_of(trace))}) {
    for (std::size_t turn = 0; turn < cycle.size(); ++turn, std::ranges::rotate(cycle, cycle.begin() + 1))
      visit(cycle);
  }
}

void add_once(std::vector<Poly>& list, Poly poly) {
  if (std::ranges::count(list, poly) == 0) list.push_back(std::move(poly));
}

}  // namespace

std::vector<Atom> closed_atoms(const Poly& poly) {
  std::set<Atom> seen;
  std::vector<Atom> found;
  gather_closed(poly, seen, found);
  return found;
}

std::vector<Atom> closed_atoms(const Poly& poly, Kind kind) {
  std::vector<Atom> found = closed_atoms(poly);
  std::erase_if(found, [&](const Atom& atom) { return atom->kind != kind; });
  return found;
}

Exponent exponent_in(const Powers& powers, const Atom& atom) {
  const auto found = std::ranges::find(powers, atom, &Powers::value_type::first);
  return found == powers.end() ? 0 : found->second;
}

Powers reciprocal(Powers powers) {
  for (auto& power : powers) power.second = -power.second;
  return powers;
}

std::optional<Powers> quotient(const Powers& top, const Powers& bottom) {
  for (const auto& [base, exponent] : bottom) {
    if (base->signs != Signs::positive && exponent_in(top, base) < exponent) return {};
  }
  return merged(top, reciprocal(bottom));
}

std::optional<Poly> quotient(const Poly& top, const Poly& bottom_monomial) {
  if (bottom_monomial.terms().size() != 1 || !bottom_monomial.dims().is_scalar()) return {};
  const auto& [divisor, scale] = *bottom_monomial.terms().begin();
  Poly result = 0 * top;
  for (const auto& [monomial, coefficient] : top.terms()) {
    const auto powers = quotient(monomial.powers, divisor.powers);
    if (!powers) return {};
    result += Poly(top.dims(), {*powers, monomial.word}, coefficient / scale);
  }
  return result;
}

std::optional<Powers> half_of(Powers powers) {
  for (auto& [base, exponent] : powers) {
    if (exponent % (base->signs == Signs::any ? 2 * whole_power : 2) != 0) return {};
    exponent /= 2;
  }
  return powers;
}

std::vector<Poly> terms_of(const Poly& poly) {
  std::vector<Poly> terms;
  terms.reserve(poly.terms().size());
  for (const auto& [monomial, coefficient] : poly.terms())
    terms.emplace_back(poly.dims(), monomial, coefficient);
  return terms;
}

std::vector<Poly> rests_in(const Atom& trace, const Word& word) {
  std::vector<Poly> rests;
  const Word& own = cycle_of(trace);
  if (word.size() > own.size() || std::ranges::count(own, word[0].atom, &Letter::atom) == 0) return rests;
  each_turn(trace, [&](const Word& cycle) {
    if (!std::equal(word.begin(), word.end(), cycle.begin())) return;
    const auto rest = std::span(cycle).subspan(word.size());
    add_once(rests, rest.empty() ? identity(word.front().dims().rows) : product_of(rest));
  });
  return rests;
}

std::vector<Poly> rotations_of(const Atom& trace) {
  std::vector<Poly> rotations;
  each_turn(trace, [&](const Word& cycle) {
    if (cycle[0].dims().rows) add_once(rotations, product_of(cycle));
  });
  return rotations;
}

std::vector<InnerProduct> inner_products_in(const Atom& trace) {
  Word line = cycle_of(trace);
  const auto row = std::ranges::find_if(line, [](const Letter& letter) { return !letter.dims().rows; });
  if (row == line.end()) return {};
  std::ranges::rotate(line, row);
  const std::span<const Letter> letters(line);
  std::vector<InnerProduct> products;
  for (std::size_t cut = 1; cut < letters.size(); ++cut) {
    const Poly u = product_of(letters.first(cut)).transposed();
    products.push_back({u, identity(u.dims().rows), product_of(letters.subspan(cut))});
    if (letters[cut].atom->symmetric)
      products.push_back({u, letters[cut].atom, product_of(letters.subspan(cut + 1))});
  }
  return products;
}

std::vector<OpenedSum> sums_in(const Powers& powers) {
  std::vector<OpenedSum> sums;
  for (const auto& power : powers) {
    const Atom& base = power.first;
    if (power.second < whole_power || (base->kind != Kind::sum && base->kind != Kind::trace)) continue;
    const Poly rest = scalar_of(merged(powers, {{base, -whole_power}}));
    if (base->kind == Kind::sum) {
      sums.push_back({base, [=](const Poly& s) { return rest * body_at(base, s); }});
      continue;
    }
    for (std::size_t place = 0; place < cycle_of(base).size(); ++place) {
      const Letter& letter = cycle_of(base)[place];
      if (letter.atom->kind != Kind::sum) continue;
      sums.push_back({letter.atom, [=](const Poly& s) {
                        const std::span<const Letter> cycle(cycle_of(base));
                        const Poly body = body_at(letter.atom, s);
                        return rest * trace(product_of(cycle.first(place)) *
                                            (letter.transposed ? body.transposed() : body) *
                                            product_of(cycle.subspan(place + 1)));
                      }});
    }
  }
  return sums;
}

std::vector<Ends> ranges_in(const Poly& poly) {
  std::vector<Ends> ranges;
  for (const auto& term : poly.terms()) {
    for (const OpenedSum& opened : sums_in(term.first.powers)) {
      if (const Ends ends{opened.sum[1], opened.sum[2]}; std::ranges::count(ranges, ends) == 0)
        ranges.push_back(ends);
    }
  }
  return ranges;
}

Summands::Summands(const Poly& poly, const Ends& ends) {
  for (const auto& [monomial, coefficient] : poly.terms()) {
    const std::vector<OpenedSum> sums = sums_in(monomial.powers);
    const auto own =
        std::ranges::find(sums, ends, [](const OpenedSum& one) { return Ends{one.sum[1], one.sum[2]}; });
    if (own == sums.end()) {
      outside += scalar_of(monomial.powers, coefficient);
    } else {
      inside.emplace_back([term = own->term, scale = coefficient](const Poly& s) { return scale * term(s); });
    }
  }
}

Poly Summands::at(const Poly& s) const {
  Poly total;
  for (const Body& term : inside) total += term(s);
  return total;
}

std::optional<std::pair<Poly, Poly>> as_rank_one(const Poly& term) {
  const auto& [monomial, coefficient] = *term.terms().begin();
  const std::span<const Letter> word(monomial.word);
  if (word.empty() || word.size() % 2 == 1 || signs_of(word) == Signs::any) return {};
  const Poly x = product_of(word.first(word.size() / 2));
  if (x.dims().columns) return {};
  return {{scalar_of(monomial.powers, coefficient), x}};
}

std::map<Powers, Poly> logarithms_in(const Poly& poly) {
  std::map<Powers, Poly> groups;
  for (const auto& [monomial, coefficient] : poly.terms()) {
    for (const auto& [base, exponent] : monomial.powers) {
      if (base->kind == Kind::log && exponent == whole_power)
        groups[merged(monomial.powers, {{base, -whole_power}})] += coefficient * Poly(base);
    }
  }
  return groups;
}

}  // namespace driftcheck::claims::words
