#pragma once

#include "driftcheck/claim/evidence.hpp"

namespace driftcheck::claims {

/// Decimals with this many significant digits, or else this many places after the point.
struct Grain {
  int digits = 0;
  bool significant = true;
};

/// An exact point near `entries` that tries to meet the domains and the assumed equalities exactly.
/// It is only a proposal: the ruling proves the hypotheses afresh.
std::optional<std::vector<Rational>> round_entries(const Instance& instance, std::span<const double> entries,
                                                   Grain grain, Count& work);

/// Shortens the entries of a witness one at a time, for as long as it stays a witness.
void shorten(const Instance& instance, std::vector<Rational> entries, Evidence& evidence, Count work_limit);

}  // namespace driftcheck::claims
