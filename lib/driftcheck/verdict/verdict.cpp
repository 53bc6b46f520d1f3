#include "driftcheck/verdict/verdict.hpp"

#include <algorithm>

namespace driftcheck {

Names names_of(VerdictKind /*tag*/) {
  return {"undecided", "certified", "refuted", "consistent", "rejected", "inapplicable"};
}

Verdict all_together(std::span<const Verdict> parts) {
  using enum VerdictKind;
  for (const VerdictKind worst : {refuted, rejected, undecided, inapplicable, consistent, certified}) {
    const auto found = std::find(parts.begin(), parts.end(), worst);
    if (found != parts.end()) return *found;
  }
  return Verdict::undecided;
}

}  // namespace driftcheck
