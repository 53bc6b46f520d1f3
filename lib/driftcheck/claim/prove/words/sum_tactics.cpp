#include <algorithm>

#include "driftcheck/claim/prove/words/tactics.hpp"

// The tactics for sums and recurrences: term by term, and by induction.
namespace driftcheck::claims::words {
namespace {

/// A variable that counts the terms of a sum or the rounds of a recurrence, and the value that it starts at.
std::vector<std::pair<Atom, Poly>> lengths_in(const Atom& target, bool has_recurrence) {
  std::vector<std::pair<Atom, Poly>> lengths;
  std::vector<Atom> atoms = closed_atoms(target);
  std::ranges::reverse(atoms);
  for (const Atom& atom : atoms) {
    const bool is_member = has_recurrence && atom->kind == Kind::variable && atom->arguments.size() == 1;
    if (atom->kind != Kind::sum && !is_member) continue;
    const Poly excess = is_member ? atom[0] - 1 : atom[2] - atom[1];
    for (const Poly& term : terms_of(excess)) {
      const Atom* n = term.atom();
      if (n == nullptr || (*n)->kind != Kind::variable || mentions(excess - term, *n) ||
          (!is_member && mentions(atom[1], *n)))
        continue;
      if (std::ranges::count(lengths, *n, &std::pair<Atom, Poly>::first) == 0)
        lengths.emplace_back(*n, term - excess);
    }
  }
  return lengths;
}

}  // namespace

Tactics::Result Tactics::by_terms() {
  for (const Ends& ends : ranges_in(gap())) {
    const Summands summands(gap(), ends);
    // What stands outside may be so much for each term, or be left for later.
    std::vector<Poly> shares;
    const Poly count = square(1, ends.second - ends.first + 1);
    const auto each = quotient(summands.outside, count);
    if (each && (count.atom() == nullptr || !mentions(*each, *count.atom()))) shares.push_back(*each);
    if (shares.empty() || (!shares[0].is_zero() && summands.inside.size() > 1)) shares.emplace_back(0);
    for (const Poly& share : shares) {
      if (scope_.samples().seem_to_break(at_most(share * count, summands.outside), *scope_.workshop().budget))
        continue;
      const Poly family = loop(Kind::family, ends.first, ends.second,
                               [&](const Poly& s) { return at_most(0, summands.at(s) + share); });
      if (Result script = after({Rule::total, {family}}, {level_.columns, level_.tactics - 1, false},
                                {level_.columns, -1}))
        return script;
    }
  }
  return {};
}

Tactics::Result Tactics::by_induction() {
  const Step step{Rule::induct, {}, scope_.workshop().new_name('k')};
  const Poly& first = target_[1];
  const Atom k(Node{.name = step.name, .signs = first.signs(), .whole = true});
  const Level level{level_.columns, std::max(level_.tactics - 1, 0), false, true};
  Goal goal = scope_.goal();
  goal.target = target_;
  Script script{step};
  for (const Goal& premise : premises(step, goal)) {
    const Step split{Rule::cases, {at_most(k, first)}};
    const std::vector<Goal> cases = premises(split, premise);
    Scope later(cases.at(1), scope_);
    later.learn(later.infer(
        {Rule::instance,
         {for_all(first, k - Poly(1), [&](const Poly& j) { return body_at(target_, j); }), k - Poly(1)}}));
    const Result next = prove(later, premise.target, level);
    if (!next) return {};
    Scope base(cases.at(0), scope_);
    const Result start = Tactics(base, premise.target, level).after_rewriting(k, first, {}, level);
    if (!start) return {};
    script = std::move(script) + Script{split} + *start + *next;
  }
  return script;
}

Tactics::Result Tactics::by_generalising() {
  if (!level_.may_induct) return {};
  for (const auto& [n, start] : lengths_in(target_, !scope_.goal().lemma->program.sequences.empty())) {
    // An inverse may be one fixed matrix, such as that of the last round.
    std::map<Atom, Poly> kept;
    for (const Atom& inverse : closed_atoms(target_, Kind::inverse)) {
      if (mentions(inverse, n)) kept.emplace(inverse, inverse);
    }
    for (auto values : std::set<std::map<Atom, Poly>>{{}, kept}) {
      const Poly first = scope_.show(at_most(start, n)) ? start : start - 1;
      const Knowns last = at_the_end(first, n, [&, &length = n](const Poly& k) {
        values.insert_or_assign(length, k);
        return replaced(target_, values);
      });
      if (Result script = given(last, {level_.columns, -1})) return script;
    }
  }
  return {};
}

Knowns Tactics::at_the_end(const Poly& first, const Poly& last, const Body& statement) {
  const Atom general = for_all(first, last, statement);
  const Result proof = prove_by_induction(scope_, general, level_);
  if (!proof) return {};
  const Known known = by_proof(general, *proof);
  return scope_.infer({Rule::instance, {general, last}}, {known});
}

Tactics::Result Tactics::given(const Knowns& facts, Level level) {
  if (facts.empty()) return {};
  scope_.learn(facts);
  return prove(scope_, target_, level);
}

/// A bound on a sum that does not grow with it needs room for the tail. That is guessed to look like the term
/// without some of its divisors, and to use up the bound at the first term.
Tactics::Result Tactics::by_a_tail() {
  for (const Poly& term : terms_of(gap())) {
    const auto& [monomial, coefficient] = *term.terms().begin();
    const std::vector<OpenedSum> sums = sums_in(monomial.powers);
    if (!level_.may_induct || coefficient > 0 || sums.size() != 1 || !sums[0].sum->dims.is_scalar()) continue;
    const Atom& sum = sums[0].sum;
    const Powers& factors = sum[3].terms().begin()->first.powers;
    std::vector<Powers> tails{factors};
    for (const auto& [base, exponent] : factors) {
      for (std::size_t i = 0, count = exponent < 0 && base->kind != Kind::exp ? tails.size() : 0; i < count;
           ++i)
        tails.push_back(merged(tails[i], {{base, whole_power}}));
    }
    const auto rest_after = [&](const Poly& k) {
      return gap() - term + coefficient * loop(Kind::sum, sum[1], k, sums[0].term);
    };
    for (const Powers& shape : std::span(tails).first(std::min<std::size_t>(tails.size(), 8))) {
      const auto tail = [&](const Poly& k) { return replaced(scalar_of(shape), {{*sum[0].atom(), k}}); };
      if (shape.empty() || !tail(sum[1]).is(Signs::positive) || mentions(gap() - term, sum)) continue;
      const Poly scale = rest_after(sum[1]) * raised(as_positive(tail(sum[1])), -1);
      const Knowns last =
          at_the_end(sum[1], sum[2], [&](const Poly& k) { return at_most(scale * tail(k), rest_after(k)); });
      if (Result script = given(last, {level_.columns, -1})) return script;
    }
  }
  return {};
}

}  // namespace driftcheck::claims::words
