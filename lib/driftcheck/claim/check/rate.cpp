#include "driftcheck/claim/check/rate.hpp"

#include <cmath>

#include "driftcheck/claim/prove/rates/paths.hpp"
#include "driftcheck/claim/prove/rates/ratio.hpp"
#include "driftcheck/claim/search/search.hpp"

namespace driftcheck::claims {
namespace {

constexpr Count work_for_an_example = 2'000'000;
constexpr int most_directions = 250;
constexpr std::size_t stations = 6;
/// From one station to the next. Sizes cost time, so with any of them the stations lie closer.
constexpr int long_stride = 1'000'000;
constexpr int short_stride = 4;

/// |f|/g, and a measure that is bounded just if the link is true: for O~, the power of the log factor.
std::optional<std::pair<double, double>> ratio_and_measure(const Link& link, const Witness& point) {
  const Rate& rate = *link.assertion->rate;
  const WorkingPrecision precision(exact_bits);
  const Ball ratio = rates::ratio_at(link, point).value_or(Quantity::unknown().ball());
  if (ratio.accurate_bits() < ratio_bits || !std::isfinite(to_double(ratio))) return {};
  Ball log_factor = 1;
  for (const Assignment& variable : point) {
    if (variable.value.size() == 1 && variable.value(0, 0) > 0)
      log_factor += abs(log(Ball(variable.value(0, 0))));
  }
  return std::pair(to_double(ratio), to_double(rate.hides_logs ? log(ratio) / log(1 + log_factor) : ratio));
}

/// Growth counts if it does not fade: each of the last rises is nearly as large as the one before.
std::optional<ObservedGrowth> growth_along(const Link& link, Witness point,
                                           const std::vector<int>& exponents) {
  const bool has_size = std::ranges::any_of(link.program().variables, &Variable::is_size);
  ObservedGrowth growth;
  std::vector<double> measures;
  while (measures.size() < stations) {
    for (std::size_t i = 0; i < point.size(); ++i) {
      if (exponents[i] == 0) continue;
      Rational& value = point[i].value(0, 0);
      value = (value == 0 ? Rational(1) : value) * power(has_size ? short_stride : long_stride, exponents[i]);
    }
    const auto seen = ratio_and_measure(link, point);
    if (!seen) return {};
    growth.push_back({point, seen->first});
    measures.push_back(seen->second);
  }
  const double least_share = link.assertion->rate->hides_logs || has_size ? 0.95 : 0.75;
  for (std::size_t i = stations - 2; i < stations; ++i) {
    const double rise = measures[i] - measures[i - 1];
    const bool keeps_rising = measures[i] > 0 && rise > 1e-3 * measures[i] &&
                              rise > least_share * (measures[i - 1] - measures[i - 2]);
    if (!keeps_rising) return {};
  }
  return growth;
}

}  // namespace

void settle_rate(LinkResult& result, Evidence& evidence, Count work, bool may_refute,
                 const Context& context) {
  const Link& link = result.link();
  const Progress& progress = context.execution.progress;
  const Count limit = evidence.work + work;
  std::optional<rates::RateProof> proof;
  if (may_refute) proof = rates::find_path(link, {evidence.work, evidence.work + work / 3, progress});
  if (!proof) proof = rates::prove_bound(link, {evidence.work, limit, progress});
  if (!proof) return;
  if (!proof->statement.path) {
    Search search(link, Aim::violation, context.execution);
    if (!evidence.example) search.explore(work_for_an_example, [] {});
    const auto& example = evidence.example ? evidence.example : search.evidence().example;
    if (example) result.example = name_values(link, *example);
  }
  result.verdict = rates::check_rate(link, *proof, result.example, progress).verdict;
  if (result.verdict.is_proved()) result.rate = std::move(proof);
}

std::optional<ObservedGrowth> observe_growth(const Link& link, const Witness& start,
                                             const Progress& progress) {
  constexpr std::array choices{0, 1, -1, 2};
  for (int direction = 1; direction < most_directions; ++direction) {
    progress.throw_if_cancelled();
    std::vector<int> exponents(start.size());
    std::size_t digits = direction;
    for (std::size_t i = 0; i < start.size(); ++i) {
      if (start[i].value.size() != 1) continue;
      exponents[i] = choices[digits % choices.size()];
      digits /= choices.size();
    }
    if (digits > 0) break;
    if (auto growth = growth_along(link, start, exponents)) return growth;
  }
  return {};
}

}  // namespace driftcheck::claims
