#pragma once

#include <cstdlib>

#include "driftcheck/claim/check/check.hpp"
#include "driftcheck/claim/stored/proof_text.hpp"
#include "driftcheck/claim/stored/witness_record.hpp"
#include "driftcheck/present/claim/accounts.hpp"
#include "driftcheck/present/claim/witness_text.hpp"
#include "tests/support/support.hpp"

namespace driftcheck::test {

/// Enough for a few thousand starts on a small claim.
inline constexpr Count quick_budget = 200'000;

inline std::string example_path(std::string_view name) {
  return std::string(DRIFTCHECK_SOURCE_DIR "/docs/examples/") + std::string(name) + ".claim";
}

inline LinkResult checked(std::string_view text, Count budget = quick_budget) {
  return check({{Claim::parse(text)}, {budget}}).links.front();
}

inline std::string verdict_on(std::string_view text, Count budget = quick_budget) {
  return name_of(checked(text, budget).verdict);
}

/// Whether a true claim is left standing.
inline testing::AssertionResult stands(std::string_view text, Count budget = quick_budget / 4) {
  const LinkResult link = checked(text, budget);
  if (link.verdict == Verdict::consistent || link.verdict == Verdict::certified)
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << text << "\n" << account_of(link);
}

/// Judges the first link at a point given as a record of strings.
inline JudgedPoint judged_at(std::string_view text, const Record& values = {}) {
  return judge(Claim::parse(text).link(0), to_witness(values));
}

/// The verdict at a point, or "holds" if the link is proved there.
inline std::string verdict_at(std::string_view text, const Record& values = {}) {
  const JudgedPoint point = judged_at(text, values);
  return point.judgement.outcome == claims::Outcome::holds ? "holds" : name_of(point.verdict);
}

/// Whether every step holds for the last link, and they leave no goal open. No example is given, so that is
/// the only fault.
inline bool kernel_accepts(std::string_view text, std::string_view proof) {
  const Claim claim = Claim::parse(text);
  return claims::check_proof(claim.links().back(), claims::parse_proof(proof), {})
      .fault.starts_with("no point");
}

/// DRIFTCHECK_GENERATED=N makes the tests on generated claims run N times as many, and print a tally.
inline int times_over() {
  const char* setting = std::getenv("DRIFTCHECK_GENERATED");
  return setting == nullptr ? 1 : parse_integer(setting).convert_to<int>();
}

/// The message with which a claim is refused before any search.
inline std::string complaint(const std::string& text) {
  return refusal([&] { check({{Claim::parse(text, "f.claim")}, {1, false}}); });
}

inline const Matrix<Rational>& value_in(const Witness& witness, std::string_view name) {
  const auto found = std::ranges::find(witness, name, &Assignment::name);
  if (found == witness.end()) throw std::out_of_range(std::string(name));
  return found->value;
}

}  // namespace driftcheck::test
