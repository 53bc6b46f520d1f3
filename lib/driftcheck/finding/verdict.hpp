#pragma once

#include <string_view>

#include "driftcheck/base/text.hpp"

namespace driftcheck {

enum class Verdict { undecided, certified, refuted, consistent, rejected, inapplicable };

inline Names names_of(Verdict /*tag*/) {
  return {"undecided", "certified", "refuted", "consistent", "rejected", "inapplicable"};
}

constexpr std::string_view meaning_of(Verdict verdict) {
  switch (verdict) {
    case Verdict::certified: return "True on the stated instances or range, by exact or ball arithmetic.";
    case Verdict::refuted:
      return "False: a witness meets every hypothesis and breaks the claim, by exact or ball arithmetic.";
    case Verdict::consistent:
      return "A search or simulation of the stated size found nothing against it. Not a proof.";
    case Verdict::rejected:
      return "Strong evidence against it, short of a certificate: a simulation at 99.9% confidence, or "
             "certified growth against a rate.";
    case Verdict::inapplicable: return "The instance does not meet the hypotheses.";
    case Verdict::undecided: break;
  }
  return "Precision or budget ran out.";
}

}  // namespace driftcheck
