#include <algorithm>
#include <tuple>

#include "driftcheck/claim/words/poly.hpp"

// What the form of an atom shows: its shape, its signs, and whether it is whole or symmetric.
namespace driftcheck::claims::words {
namespace {

/// Stored proofs depend on the order of atoms, so this must never change.
void mix(std::uint64_t& hash, std::uint64_t value) {
  hash = (hash ^ value ^ (hash >> 29U)) * 0x9E37'79B9'7F4A'7C15U + 1;
}

void weigh(Node& node, const Atom& part) {
  node.size += part->size;
  node.depth = std::max(node.depth, part->depth + 1);
}

/// A plain dimension is too light to count.
void weigh(Node& node, const Dims& dims) {
  for (const Dim& dim : {dims.rows, dims.columns}) {
    if (dim && (*dim)->size > 1) weigh(node, *dim);
  }
}

void take_in(Node& node, const Poly& argument) {
  weigh(node, argument.dims());
  for (const auto& [monomial, coefficient] : argument.terms()) {
    const auto* digits = coefficient.backend().data();
    mix(node.hash,
        mpz_fdiv_ui(mpq_numref(digits), 65'521) * 65'521 + mpz_fdiv_ui(mpq_denref(digits), 65'521));
    for (const auto& power : monomial.powers) mix(node.hash, static_cast<std::uint64_t>(power.second));
    for (const Letter& letter : monomial.word) mix(node.hash, letter.transposed ? 2 : 1);
  }
  each_atom(argument, [&](const Atom& atom) {
    mix(node.hash, atom->hash);
    node.counters |= atom->counters;
    node.height = std::max(node.height, atom->height);
    weigh(node, atom);
  });
}

/// tr(PQ) ≥ 0 for psd P and Q.
Signs signs_of_trace(const Poly& matrix) {
  if (matrix.terms().size() != 1 || product_of(matrix.terms().begin()->first.word) != matrix)
    return Signs::any;
  Word cycle = matrix.terms().begin()->first.word;
  Signs known = Signs::any;
  for (std::size_t turn = 0; turn < cycle.size(); ++turn, std::ranges::rotate(cycle, cycle.begin() + 1)) {
    for (std::size_t cut = 0; cut < cycle.size(); ++cut)
      known = known & (signs_of(std::span(cycle).first(cut)) * signs_of(std::span(cycle).subspan(cut)));
  }
  return known;
}

bool is_proposition(const Poly& poly) {
  return poly.atom() != nullptr && (*poly.atom())->kind >= Kind::for_all;
}

void describe_loop(Node& node) {
  require(node.arguments.size() == 4, "a loop needs a counter, two ends and a body");
  const auto& [counter, first, last, body] =
      std::tie(node.arguments[0], node.arguments[1], node.arguments[2], node.arguments[3]);
  const Atom* own = counter.atom();
  require(own != nullptr && (*own)->kind == Kind::counter && (*own)->whole && (*own)->number > node.height &&
              (*own)->number <= max_nested_loops && first.is((*own)->signs) && first.is_whole() &&
              last.is_whole() && ((free_counters(first) | free_counters(last)) & (*own)->counters) == 0,
          "loops are nested too deeply, or have ends that may not be whole");
  node.height = (*own)->number;
  node.counters &= ~(*own)->counters;
  node.whole = node.kind == Kind::argmax || (node.kind == Kind::sum && body.is_whole());
  require(node.kind != Kind::for_all || is_proposition(body), "only a proposition can hold for all");
  require(node.kind != Kind::argmax || body.dims().is_scalar(), "only a scalar has an argmax");
  if (node.kind != Kind::sum) return;
  node.dims = body.dims();
  node.symmetric = body == body.transposed();
  node.signs = body.signs() | Signs::zero;
}

void describe_function(Node& node) {
  using enum Kind;
  const Kind kind = node.kind;
  const bool takes_two = kind == square || kind == min || kind == max || kind == unit || kind == implies;
  require(kind == all || node.arguments.size() == (takes_two ? 2U : 1U), "the wrong number of arguments");
  if (kind >= all) return require(std::ranges::all_of(node.arguments, is_proposition), "not a proposition");
  const Poly& a = node.arguments.front();
  const Poly& b = node.arguments.back();
  const bool on_scalars = kind >= positive && kind <= floor;
  require(!on_scalars || (a.dims().is_scalar() && b.dims().is_scalar()), "a scalar is needed");
  require(kind == norm || kind == zero || b.dims().rows == b.dims().columns, "a square matrix is needed");
  require(kind != square || (!a.dims().columns && a.dims().rows == b.dims().rows), "a vector is needed");
  require(kind != log || a.is(Signs::positive), "a logarithm may have no value");
  require(kind != unit || a.is_whole(), "a subscript may not be whole");
  node.whole = kind == floor || ((kind == square || kind == positive || kind == min || kind == max) &&
                                 a.is_whole() && b.is_whole());
  if (kind == trace) node.signs = signs_of_trace(a);
  if (kind == square || kind == norm) node.signs = Signs::nonnegative;
  if (kind == positive || kind == exp) node.signs = Signs::positive;
  if (kind == min) node.signs = a.signs() | b.signs();
  for (const Signs both : {Signs::nonnegative, Signs::positive}) {
    if ((kind == max && (a.is(both) || b.is(both))) || (kind >= inverse && kind <= eigmax && a.is(both)))
      node.signs = both;
  }
  if (kind == unit) node.dims.rows = b.dims().rows;
  if (kind == inverse) node.dims = a.dims();
  node.symmetric = kind == inverse && a == a.transposed();
}

}  // namespace

Atom::Atom(Kind kind, std::vector<Poly> arguments) : Atom(Node{kind, std::move(arguments)}) {}

Atom::Atom(Node node) {
  const bool is_named = node.kind <= Kind::counter;
  node = is_named ? Node{node.kind,  std::move(node.arguments),
                         node.name,  node.number,
                         node.dims,  node.signs,
                         node.whole, node.symmetric}
                  : Node{node.kind, std::move(node.arguments)};
  // The number of a counter stays out of the hash, so that renaming it seldom changes an order.
  mix(node.hash, static_cast<std::uint64_t>(node.kind));
  for (const char letter : node.name) mix(node.hash, static_cast<unsigned char>(letter));
  for (const Poly& argument : node.arguments) take_in(node, argument);
  weigh(node, node.dims);
  require(node.size <= max_atom_size && node.depth <= max_atom_depth, "a formula is too large");
  if (node.name.starts_with('$')) node.counters |= fixed_variables;
  if (node.kind == Kind::counter) {
    require(node.number > 0 && node.number < 64 && node.dims.is_scalar(), "loops are nested too deeply");
    node.counters = std::uint64_t{1} << static_cast<unsigned>(node.number);
  }
  for (const Dim& dim : {node.dims.rows, node.dims.columns})
    require(!dim || is_dimension(*dim), "a dimension may not be a positive whole number");
  if (!is_named) is_loop(node.kind) ? describe_loop(node) : describe_function(node);
  if (node.kind >= Kind::for_all) std::tie(node.whole, node.signs) = std::pair(true, Signs::nonnegative);
  require(!node.symmetric || node.dims.rows == node.dims.columns, "only a square matrix is symmetric");
  const bool has_sign = node.dims.is_scalar() || node.symmetric;
  if (!has_sign || (node.signs != Signs::positive && node.signs != Signs::nonnegative))
    node.signs = Signs::any;
  node_ = std::make_shared<const Node>(std::move(node));
}

const Poly& Atom::operator[](std::size_t argument) const { return node_->arguments.at(argument); }

bool is_dimension(const Atom& atom) {
  return atom->dims.is_scalar() && atom->whole && atom->signs == Signs::positive && atom->counters == 0;
}

std::weak_ordering operator<=>(const Atom& a, const Atom& b) {
  const auto key = [](const Node& n) {
    return std::tie(n.kind, n.number, n.name, n.signs, n.whole, n.symmetric, n.dims, n.arguments);
  };
  if (a.node_ == b.node_) return std::weak_ordering::equivalent;
  return a->hash != b->hash ? a->hash <=> b->hash : std::weak_ordering(key(*a) <=> key(*b));
}

}  // namespace driftcheck::claims::words
