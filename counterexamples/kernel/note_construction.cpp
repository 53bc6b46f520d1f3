#include "counterexamples/kernel/note_construction.hpp"

#include "driftcheck/base/error.hpp"
#include "driftcheck/verdict/seal.hpp"

namespace driftcheck {
namespace {

/// σ_max/√H as a function of u = 1/H, y² = (p−1)/H and z² = (H−p−1)/H. These are the α, β and s of the
/// note's Appendix A at λ = 1, each divided by its power of H, so that nothing is singular at u = 0.
Ball growth_ratio(const Ball& u, const Ball& y2, const Ball& z2) {
  const Ball y = sqrt(y2);
  const Ball z = sqrt(z2);
  const Ball alpha = z2 - y * z + u;
  const Ball beta = 2 * y - z;
  const Ball s = 2 * (y2 + z2) - 2 * y * z + 3 * u;
  return sqrt((y2 + u) * (square(alpha) + u * square(beta))) / s;
}

Ball growth_ratio_at(const Integer& H) {
  if (H < least_construction_size) throw InputError("the construction needs H ≥ 3");
  const Integer p = construction_split(H);
  return growth_ratio(Rational(1, H), Rational(p - 1, H), Rational(H - p - 1, H));
}

/// The ratio for every H with 1/H in `u`, where p = (H − r)/3 for some r from 0 to 2.
Ball growth_ratio_over(const Ball& u) {
  const Ball share = (1 - hull(0, 2) * u) / 3;
  return growth_ratio(u, share - u, 1 - share - u);
}

}  // namespace

Ball construction_sigma_max(const Integer& H) { return growth_ratio_at(H) * sqrt(Ball(H)); }

Ball construction_limit() { return growth_ratio_over(0); }

Ball appendix_constant() {
  const Ball a = Rational(1, 3);
  return sqrt((1 - a) * a * square(sqrt(1 - a) - sqrt(a)) / 4);
}

GrowthJudgement judge(const GrowthClaim& claim) {
  if (claim.tail_start <= least_construction_size) throw InputError("the tail must start after H = 3");
  const WorkingPrecision precision(128);
  const Ball constant = claim.constant;
  GrowthJudgement result{.claim = claim,
                         .least_before_tail = growth_ratio_at(least_construction_size),
                         .tail = growth_ratio_over(hull(0, Rational(1, claim.tail_start)))};
  bool at_most_one_so_far = true;
  for (Count H = least_construction_size; H < claim.tail_start; ++H) {
    const Ball ratio = growth_ratio_at(H);
    result.least_before_tail = min(result.least_before_tail, ratio);
    if (!result.counterexample && certainly(ratio < constant)) result.counterexample = H;
    const Truth above_one = square(ratio) * H > 1;
    if (at_most_one_so_far && certainly(above_one)) result.first_above_one = H;
    at_most_one_so_far = at_most_one_so_far && certainly_not(above_one);
  }
  if (result.counterexample) {
    result.verdict = Seal::refuted();
  } else if (certainly(result.least_before_tail >= constant) && certainly(result.tail >= constant)) {
    result.verdict = Seal::certified();
  }
  return result;
}

}  // namespace driftcheck
