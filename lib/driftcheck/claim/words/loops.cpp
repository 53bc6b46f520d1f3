#include <algorithm>

#include "driftcheck/claim/words/functions.hpp"

// A loop's counter has the least number above those of the loops inside it, so equal loops have equal forms.
namespace driftcheck::claims::words {
namespace {

constexpr int longest_written_out = 8;

Atom counter_from(const Poly& first, int number) {
  return Atom(Node{.kind = Kind::counter, .number = number, .signs = first.signs(), .whole = true});
}

/// While a body is written, its counter has a number that no loop has, and no other open counter.
class OpenCounter {
 public:
  explicit OpenCounter(const Poly& first) : atom(counter_from(first, max_nested_loops + depth + 1)) {
    ++depth;
  }
  OpenCounter(const OpenCounter&) = delete;
  ~OpenCounter() { --depth; }

  Atom atom;

 private:
  static inline thread_local int depth = 0;
};

struct Range {
  Poly first;
  Poly last;

  [[nodiscard]] std::pair<Atom, Poly> closed(const Atom& counter, const Poly& body) const {
    int height = 0;
    for (const Poly* part : {&first, &last, &body})
      each_atom(*part, [&](const Atom& atom) { height = std::max(height, atom->height); });
    const Atom own = counter_from(first, height + 1);
    require(own == counter || (free_counters(body) & own->counters) == 0, "two counters have one number");
    return {own, own == counter ? body : replaced(body, {{counter, own}})};
  }

  [[nodiscard]] Poly sum(const Atom& counter, const Poly& body) const;
  [[nodiscard]] Poly sum_of_core(const Atom& counter, const Poly& core) const;
  [[nodiscard]] Poly sum_of_term(const Atom& counter, const Monomial& term, const Poly& core) const;
};

/// The scalar is tr(inner · outer), where only `inner` depends on the counter. It is a column if it can be.
struct OpenTrace {
  Poly inner;
  Poly outer;
};

std::optional<OpenTrace> opening_of(const Atom& trace, const Atom& counter, bool is_alone) {
  Word cycle = trace[0].terms().begin()->first.word;
  const auto depends = [&](const Letter& letter) { return (letter.atom->counters & counter->counters) != 0; };
  std::optional<OpenTrace> best;
  std::ptrdiff_t most_free = is_alone ? -1 : 0;
  for (std::size_t turn = 0; turn < cycle.size(); ++turn, std::ranges::rotate(cycle, cycle.begin() + 1)) {
    const auto cut = std::ranges::find_if(cycle, depends);
    const std::ptrdiff_t free = cut - cycle.begin();
    if (free <= most_free || (free == 0 && (!cut->dims().rows || signs_of(cycle) == Signs::any))) continue;
    most_free = free;
    best = {product_of({cut, cycle.end()}), product_of({cycle.begin(), cut})};
  }
  if (best && !best->inner.dims().rows) return OpenTrace{best->inner.transposed(), best->outer.transposed()};
  return best;
}

Poly Range::sum_of_core(const Atom& counter, const Poly& core) const {
  if ((free_counters(core) & counter->counters) == 0) return square(1, last - first + 1) * core;
  const auto [own, body] = closed(counter, core);
  if (own != counter) return sum(own, body);
  const Poly mirror = body.transposed();
  const bool turns = mirror.dims() == body.dims() ? mirror < body : !body.dims().rows;
  const Poly letter = Atom(Kind::sum, {own, first, last, turns ? mirror : body});
  return turns ? letter.transposed() : letter;
}

/// Constant vectors and matrices leave the sum from inside a scalar too: Σ(θᵀxₛ)² is θᵀ(Σxₛxₛᵀ)θ.
Poly Range::sum_of_term(const Atom& counter, const Monomial& term, const Poly& core) const {
  Monomial shut;
  std::vector<OpenTrace> open;
  for (const auto& [base, exponent] : term.powers) {
    const bool may_open = base->kind == Kind::trace &&
                          (exponent == whole_power || exponent == 2 * whole_power) &&
                          product_of(base[0].terms().begin()->first.word) == base[0];
    const auto traces = std::ranges::count(term.powers, Kind::trace, [](auto& x) { return x.first->kind; });
    const auto opening = may_open ? opening_of(base, counter, traces == 1 && core == 1) : std::nullopt;
    if (opening) open.insert(open.end(), static_cast<std::size_t>(exponent / whole_power), *opening);
    if (!opening) shut.powers.emplace_back(base, exponent);
  }
  const auto total = [&](const Poly& inner) { return sum_of_core(counter, Poly({}, shut) * inner); };
  const bool all_columns =
      std::ranges::none_of(open, [](auto& one) { return one.inner.dims().columns.has_value(); });
  if (core == 1 && open.size() == 1) return trace(total(open[0].inner) * open[0].outer);
  if (core == 1 && open.size() == 2 && all_columns)
    return open[0].outer * total(open[0].inner * open[1].inner.transposed()) * open[1].outer.transposed();
  if (open.size() == 1 && all_columns && !core.dims().columns)
    return total(core * open[0].inner.transposed()) * open[0].outer.transposed();
  if (open.size() == 1 && all_columns && !core.dims().rows)
    return open[0].outer * total(open[0].inner * core);
  return sum_of_core(counter, Poly({}, {term.powers}) * core);
}

Poly Range::sum(const Atom& counter, const Poly& body) const {
  const auto depends = [&](const Atom& atom) { return (atom->counters & counter->counters) != 0; };
  Poly total = Poly::zero(body.dims());
  for (const auto& [monomial, coefficient] : body.terms()) {
    Monomial inside;
    Monomial outside;
    for (const auto& power : monomial.powers)
      (depends(power.first) ? inside : outside).powers.push_back(power);
    const Word& word = monomial.word;
    const auto from = std::ranges::find_if(word, depends, &Letter::atom);
    const auto to =
        std::ranges::find_if(word.rbegin(), std::reverse_iterator(from), depends, &Letter::atom).base();
    const Poly left = word.empty() ? identity(body.dims().rows) : product_of({word.begin(), from});
    total += Poly({}, outside, coefficient) * left * sum_of_term(counter, inside, product_of({from, to})) *
             product_of({to, word.end()});
  }
  return total;
}

Poly replaced_in(const Atom& atom, const std::map<Atom, Poly>& values) {
  if (const auto found = values.find(atom); found != values.end()) return found->second;
  std::vector<Poly> arguments;
  if (is_loop(atom->kind)) {
    return loop(atom->kind, replaced(atom[1], values), replaced(atom[2], values), [&](const Poly& counter) {
      auto inner = values;
      inner.insert_or_assign(*atom[0].atom(), counter);
      return replaced(atom[3], inner);
    });
  }
  for (const Poly& argument : atom->arguments) arguments.push_back(replaced(argument, values));
  if (atom->kind == Kind::log) arguments[0] = as_positive(arguments[0]);
  if (atom->kind != Kind::variable) return applied(atom->kind, arguments);
  Node member = *atom;
  member.arguments = arguments;
  return Atom(member);
}

bool stands_in(const Atom& outer, const Atom& atom) {
  if (atom->kind == Kind::counter) return (outer->counters & atom->counters) != 0;
  return outer == atom ||
         std::ranges::any_of(outer->arguments, [&](const Poly& a) { return mentions(a, atom); });
}

}  // namespace

bool mentions(const Poly& poly, const Atom& atom) {
  bool found = false;
  each_atom(poly, [&](const Atom& part) { found = found || stands_in(part, atom); });
  return found;
}

Poly replaced(const Poly& poly, const std::map<Atom, Poly>& values) {
  const auto changes = [&](const Atom& atom) {
    return std::ranges::any_of(values, [&](const auto& value) { return stands_in(atom, value.first); });
  };
  Poly total = Poly::zero(poly.dims());
  for (const auto& [monomial, coefficient] : poly.terms()) {
    if (std::ranges::none_of(monomial.word, changes, &Letter::atom) &&
        std::ranges::none_of(monomial.powers, changes, &Powers::value_type::first)) {
      total += Poly(poly.dims(), monomial, coefficient);
      continue;
    }
    if (poly.atom() != nullptr) return replaced_in(*poly.atom(), values);
    Poly term({poly.dims().rows, poly.dims().rows}, {}, coefficient);
    for (const Letter& letter : monomial.word) {
      const Poly value = changes(letter.atom) ? replaced_in(letter.atom, values) : letter.atom;
      term = term * (letter.transposed ? value.transposed() : value);
    }
    for (const auto& [base, exponent] : monomial.powers) {
      if (!changes(base)) {
        term = Poly({}, {{{base, exponent}}}) * term;
        continue;
      }
      Poly value = replaced_in(base, values);
      if (exponent < 0 || exponent % whole_power != 0)
        value = base->signs == Signs::positive ? as_positive(value) : square(1, value);
      term = raised(value, {exponent, whole_power}) * term;
    }
    total += term;
  }
  return total;
}

Poly body_at(const Atom& loop, const Poly& value) {
  require(is_loop(loop->kind) && value.is_whole(), "a loop and a whole value are needed");
  return replaced(loop[3], {{*loop[0].atom(), value}});
}

Poly loop(Kind kind, const Poly& first, const Poly& last, const Body& body) {
  require(is_loop(kind) && first.is_whole() && last.is_whole(), "the ends of a range may not be whole");
  const OpenCounter open(first);
  const Range range{first, last};
  Poly inside = body(open.atom);
  const Poly length = last - first + 1;
  if (kind == Kind::sum) {
    if (length.is(Signs::nonpositive)) return 0 * inside;
    if (!length.constant() || *length.constant() > longest_written_out) return range.sum(open.atom, inside);
    Poly total = 0 * inside;
    for (int i = 0; i < *length.constant(); ++i) total += replaced(inside, {{open.atom, first + i}});
    return total;
  }
  if (kind == Kind::for_all) {
    std::vector<Poly> parts;
    for (const Atom& part : parts_of(as_proposition(inside))) {
      if (part != at_most(first, open.atom) && part != at_most(open.atom, last)) parts.emplace_back(part);
    }
    inside = all_of(parts);
    if (is_evident(as_proposition(inside)) || length.is(Signs::nonpositive)) return all_of({});
  }
  const auto [own, closed] = range.closed(open.atom, inside);
  return Atom(kind, {own, first, last, closed});
}

}  // namespace driftcheck::claims::words
