#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/base/text.hpp"
#include "driftcheck/present/calculator/calculator.hpp"
#include "driftcheck/present/calculator/sigma_standing.hpp"

namespace driftcheck {

Finding present(const SigmaMaxResult& result) {
  Finding finding{.title = "σ_max(V⁻¹A) of a design", .summary = {standing_sentence(result.standing)}};
  finding.summary.push_back(
      fmt::format("A sums the first {} of {} vectors{}, and V is λI plus the sum over all.",
                  to_text(Rational(result.split)), to_text(Rational(result.vectors)),
                  result.repeated ? " (a row counts as often as it repeats)" : ""));
  finding.facts = {{"sigma_max", "σ_max", result.standing.sigma_max}};
  std::ranges::move(standing_facts(result.standing), std::back_inserter(finding.facts));
  finding.facts.push_back({"L", "L in the bounds", result.L});
  finding.facts.push_back({"vectors", "", result.vectors});
  finding.facts.push_back({"features", "coordinates", list_of(result.features)});
  if (!result.left_out.empty()) {
    Names quoted;
    std::ranges::transform(result.left_out, std::back_inserter(quoted), in_quotes);
    finding.notes.push_back("Left out, as text or an index: " + joined(quoted) + ".");
  }
  if (result.weighted)
    finding.notes.emplace_back("In the bounds, p and H are the sums of the weights in A and in V.");
  return finding;
}

}  // namespace driftcheck
