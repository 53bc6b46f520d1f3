#include "driftcheck/claim/evidence.hpp"

#include <numeric>

namespace driftcheck::claims {
namespace {

Bulk bulk_of(const Instance& instance, const std::vector<Rational>& entries) {
  Bulk bulk{std::reduce(instance.sizes.begin(), instance.sizes.end())};
  for (const Element& element : instance.elements) {
    if (instance.variable_of(element).kind == VariableKind::integer)
      bulk.ints += abs(entries[element.first_input]);
  }
  for (const Rational& entry : entries) bulk.characters += to_text(entry).size();
  return bulk;
}

}  // namespace

Outcome Evidence::examine(const Instance& instance, const std::vector<Rational>& entries) {
  const Ruling ruling = rule(instance, entries);
  work += ruling.cost;
  hypotheses_met |= ruling.meets_hypotheses();
  const auto trial = [&] { return Trial{instance.sizes, entries}; };
  if (ruling.outcome == Outcome::fails) {
    if (Bulk bulk = bulk_of(instance, entries); !witness || bulk < witness_bulk) {
      witness = trial();
      witness_bulk = std::move(bulk);
    }
  }
  if (ruling.outcome == Outcome::undefined && !undefined) undefined = trial();
  // A tie is no threat to <= or ==, but it would break <.
  const bool may_break = ruling.outcome == Outcome::too_close && instance.link.relation == Relation::less;
  if ((may_break || ruling.outcome == Outcome::maybe_undefined) && !unsettled) unsettled = trial();
  if (ruling.ratio && *ruling.ratio > worst_ratio * (1 + 1e-9)) {
    worst_ratio = *ruling.ratio;
    worst = trial();
  }
  return ruling.outcome;
}

}  // namespace driftcheck::claims
