#include "driftcheck/verdict/verdict.hpp"

#include <algorithm>

namespace driftcheck {

Names names_of(VerdictKind /*tag*/) {
  return {"undecided", "certified", "refuted", "consistent", "rejected", "inapplicable"};
}

std::string_view meaning_of(VerdictKind kind) {
  switch (kind) {
    case VerdictKind::certified: return "True on the stated instances or range, by exact or ball arithmetic.";
    case VerdictKind::refuted:
      return "False: a witness meets every hypothesis and breaks the claim, by exact or ball arithmetic.";
    case VerdictKind::consistent:
      return "A search or simulation of the stated size found nothing against it. Not a proof.";
    case VerdictKind::rejected:
      return "Strong evidence against it, short of a certificate: a simulation at 99.9% confidence, or "
             "certified growth against a rate.";
    case VerdictKind::inapplicable: return "The instance does not meet the hypotheses.";
    case VerdictKind::undecided: break;
  }
  return "Precision or budget ran out.";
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
