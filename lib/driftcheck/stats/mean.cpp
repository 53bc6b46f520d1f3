#include "driftcheck/stats/mean.hpp"

#include <algorithm>
#include <cmath>

#include "driftcheck/stats/confidence.hpp"

namespace driftcheck {
namespace {

/// For the terms of the Cornish-Fisher expansion that are left out.
constexpr double safety_factor = 1.1;
constexpr double rounding_allowance = 1e-11;

}  // namespace

double PowerSums::variance() const {
  const Rational mean = sums[0] / runs;
  return std::max(to_double(sums[1] / runs - mean * mean), 0.0);
}

MeanLimits mean_limits(const PowerSums& sample, Span range, double risk, double fewest_effective_runs) {
  const auto n = static_cast<double>(sample.runs);
  const Rational m = sample.sums[0] / sample.runs;
  const Rational s2 = sample.sums[1] / sample.runs;
  const Rational s3 = sample.sums[2] / sample.runs;
  const double second = sample.variance();
  const double third = to_double(s3 - 3 * m * s2 + 2 * m * m * m);
  const double fourth =
      to_double(sample.sums[3] / sample.runs - 4 * m * s3 + 6 * m * m * s2 - 3 * m * m * m * m);
  const double mean = sample.centre + to_double(m);
  if (sample.runs < 2) return {mean, range};
  const double deviation = std::sqrt(second * n / (n - 1));
  const bool is_thin = !(n * second * second > fewest_effective_runs * fourth);
  const double width = range.hi - range.lo;
  const double rounding = rounding_allowance * (std::abs(mean) + deviation);

  MeanLimits result{.mean = mean, .is_thin = is_thin};
  double margin = rounding;
  if (width < no_limit) {
    // Maurer and Pontil (2009), Theorem 4.
    const double level = std::log(2 / risk);
    margin += deviation * std::sqrt(2 * level / n) + 7 * width * level / (3 * (n - 1));
  } else {
    const double t = student_margin(sample.runs, risk);
    const double skewness = second > 0 ? std::abs(third) / second / std::sqrt(second) : 0;
    margin +=
        safety_factor * (t + skewness * (2 * t * t + 1) / (6 * std::sqrt(n))) * deviation / std::sqrt(n);
    result.is_approximate = true;
  }
  const bool is_open = result.is_approximate && is_thin;
  result.limits = {
      is_open && range.lo == -no_limit ? -no_limit : std::max(mean - margin, range.lo - rounding),
      is_open && range.hi == no_limit ? no_limit : std::min(mean + margin, range.hi + rounding)};
  return result;
}

}  // namespace driftcheck
