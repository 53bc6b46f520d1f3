#include "driftcheck/claim/evidence.hpp"

#include <numeric>
#include <tuple>

namespace driftcheck::claims {
namespace {

/// Sizes count first, then the characters it takes to write the entries, then their magnitude.
std::tuple<Count, std::size_t, Rational> bulk_of(const Trial& trial) {
  std::size_t characters = 0;
  Rational magnitude;
  for (const Rational& entry : trial.entries) {
    characters += to_text(entry).size();
    magnitude += abs(entry);
  }
  return {std::reduce(trial.sizes.begin(), trial.sizes.end()), characters, magnitude};
}

}  // namespace

Outcome Evidence::examine(const Instance& instance, const std::vector<Rational>& entries) {
  const Ruling ruling = rule(instance, entries);
  work += ruling.cost;
  hypotheses_met |= ruling.meets_hypotheses();
  const auto trial = [&] { return Trial{instance.sizes, entries}; };
  if (ruling.outcome == Outcome::fails && (!witness || bulk_of(trial()) < bulk_of(*witness)))
    witness = trial();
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
