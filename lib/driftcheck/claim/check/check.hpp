#pragma once

#include <filesystem>

#include "driftcheck/claim/check/link.hpp"
#include "driftcheck/claim/check/sweep.hpp"

namespace driftcheck {

inline constexpr std::size_t max_checked_links = 1000;

/// Reads a claim file, or the files named *.claim in a folder and below it. A file in a folder that has no
/// link is passed over. `at` fixes variables, as in `n = 3, z = [1, 1, 2]`.
std::vector<Claim> read_claims(const std::filesystem::path& path, const std::string& at = "");

struct CheckRequest {
  std::vector<Claim> claims;
  Effort effort;        ///< for each lemma, shared among its links
  bool strict = false;  ///< `undecided` and `inapplicable` fail too
  std::optional<Sweep> sweep;
};

struct LemmaResult {
  const Lemma* lemma = nullptr;
  std::vector<std::size_t> links;  ///< places in CheckResult::links
  Verdict verdict;
  bool meets_expectation = true;
  bool passes = true;
};

struct CheckResult {
  std::vector<Claim> claims;
  /// In the order written. A lemma that several files include is judged once.
  std::vector<LinkResult> links;
  std::vector<std::size_t> claim_of_link;  ///< places in `claims`
  std::vector<LemmaResult> lemmas;
  Verdict verdict;
  bool passes = true;
  std::optional<SweepResult> sweep;
};

CheckResult check(const CheckRequest& request, const Context& context = {});

/// Gathers the results of all links of one claim.
CheckResult gather_results(const Claim& claim, std::vector<LinkResult> links);

}  // namespace driftcheck
