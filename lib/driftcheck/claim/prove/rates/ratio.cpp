#include "driftcheck/claim/prove/rates/ratio.hpp"

namespace driftcheck::claims::rates {

std::optional<Ball> ratio_at(const Link& link, const Witness& point) {
  const Assertion comparison{.condition = link.assertion->rate.value().comparison};
  const WorkingPrecision precision(exact_bits);
  try {
    const Judgement judgement = judge({link.lemma, &comparison}, point).judgement;
    if (judgement.outcome == Outcome::outside) return {};
    if (judgement.sides.empty()) return Quantity::unknown().ball();
    return judgement.sides.back().first.ball() / judgement.sides.back().second.ball();
  } catch (const InputError&) {
    return Quantity::unknown().ball();  // a size has outgrown the limits, or the vectors that have it
  }
}

}  // namespace driftcheck::claims::rates
