#include "counterexamples/impossibility.hpp"

#include "counterexamples/mirror_design.hpp"
#include "driftcheck/base/error.hpp"
#include "driftcheck/bounds/worst_design.hpp"

namespace driftcheck {
namespace {

Ball proved_lower(const Integer& H) { return appendix_constant() * sqrt(Ball(H)); }
Ball printed_lower(const Integer& H) { return printed_constant() * sqrt(Ball(H)); }

std::vector<PrintedNumber> printed_numbers(int digits) {
  const Rational half_a_unit(1, 2000);
  std::vector<PrintedNumber> numbers;
  const auto add = [&](int H, const char* text, PrintedQuantity quantity, Ball (*formula)(const Integer&)) {
    const Rational printed = parse_rational(text);
    const Truth rounds_to_it = decide([&] { return abs(formula(H) - printed) < half_a_unit; });
    numbers.push_back(
        {H, printed, quantity, enclose([&] { return formula(H); }, digits), certainly(rounds_to_it)});
  };
  for (const auto& [H, sigma, lower] : {std::tuple{3000, "5.852", "3.087"}, {30'000, "18.474", "9.763"}}) {
    add(H, sigma, PrintedQuantity::sigma_max, construction_sigma_max);
    add(H, lower, PrintedQuantity::printed_lower, printed_lower);
    add(H, lower, PrintedQuantity::proved_lower, proved_lower);
  }
  return numbers;
}

ConstructionRow construction_row(const Integer& H, int digits) {
  const Integer p = construction_split(H);
  const auto size = [&] { return DesignSize<Ball>{.H = H, .p = p}; };
  const Integer worst_p = worst_split(H, {.dim = 2});
  const auto worst_size = [&] { return DesignSize<Ball>{.H = H, .p = worst_p}; };
  const auto value = [&](const Computation& compute) { return enclose(compute, digits); };
  return {.H = H,
          .p = p,
          .proved_lower = value([&] { return proved_lower(H); }),
          .printed_lower = value([&] { return printed_lower(H); }),
          .sigma_max = value([&] { return construction_sigma_max(H); }),
          .worst_case = value([&] { return worst_case(size()); }),
          .worst_angle = value([&] { return worst_angle(size()); }),
          .sharp_upper = value([&] { return sharp_bound(size()); }),
          .lemma1_upper = value([&] { return lemma1_bound(size()); }),
          .mirror_sigma_max = value([&] { return mirror_sigma_max(H); }),
          .sharp_upper_any_split = value([&] { return sharp_bound_any_split(size()); }),
          .worst_split = worst_p,
          .worst_case_any_split = value([&] { return worst_case(worst_size()); }),
          .worst_angle_any_split = value([&] { return worst_angle(worst_size()); })};
}

}  // namespace

ImpossibilityResult judge_impossibility(const ImpossibilityRequest& request, const Context& context) {
  constexpr int curve_digits = 8;
  constexpr int curve_end = 2'000'000;
  if (std::ranges::any_of(request.sizes, [](const Integer& H) { return H < least_construction_size; }))
    throw SettingError("H", "the construction needs at least 3 vectors");
  const GrowthJudgement growth = judge(GrowthClaim{printed_constant()});
  ImpossibilityResult result{.verdict = growth.verdict,
                             .growth = growth,
                             .digits = context.digits,
                             .limit = enclose(construction_limit, context.digits),
                             .proved_constant = enclose(appendix_constant, context.digits),
                             .printed_numbers = printed_numbers(context.digits)};
  for (const Integer& H : request.sizes) {
    context.execution.progress.throw_if_cancelled();
    result.rows.push_back(construction_row(H, context.digits));
  }
  for (int H = 2 * least_construction_size; H < curve_end; H *= 2)
    result.curve.push_back(construction_row(H, curve_digits));
  return result;
}

}  // namespace driftcheck
