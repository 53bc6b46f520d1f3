#include "driftcheck/stats/binomial.hpp"

#include <algorithm>
#include <boost/math/distributions/binomial.hpp>
#include <cmath>

#include "driftcheck/stats/confidence.hpp"

namespace driftcheck {
namespace {

/// Past this many failures and successes, Boost's series grow slow and then fail to converge.
constexpr Count most_for_series = 1'000'000'000;

/// The quantile of Beta(a, b) at z standard normal units, by Cornish and Fisher's expansion up to the
/// skewness. Its error is of the order of 1/min(a, b) standard deviations.
double large_beta_quantile(double a, double b, double z) {
  const double mean = a / (a + b);
  const double deviation = std::sqrt(a * b / (a + b + 1)) / (a + b);
  const double skewness = 2 * (b - a) * std::sqrt((a + b + 1) / (a * b)) / (a + b + 2);
  return mean + deviation * (z + skewness * (z * z - 1) / 6);
}

}  // namespace

Span rate_limits(Count failures, Count runs) { return rate_limits(failures, runs, risk_on_each_side); }

Span rate_limits(Count failures, Count runs, double risk) {
  using Binomial = boost::math::binomial_distribution<double>;
  const auto n = static_cast<double>(runs);
  const auto k = static_cast<double>(failures);
  if (std::min(failures, runs - failures) > most_for_series) {
    return {large_beta_quantile(k, n - k + 1, -normal_margin(risk)),
            large_beta_quantile(k + 1, n - k, normal_margin(risk))};
  }
  return {Binomial::find_lower_bound_on_p(n, k, risk), Binomial::find_upper_bound_on_p(n, k, risk)};
}

Verdict judge_rate(Count failures, Count runs, const Rational& delta) {
  return rate_limits(failures, runs).lo > to_double(delta) ? Verdict::rejected : Verdict::consistent;
}

}  // namespace driftcheck
