#include "driftcheck/stats/binomial.hpp"

#include <boost/math/distributions/binomial.hpp>

#include "driftcheck/stats/confidence.hpp"

namespace driftcheck {

Span rate_limits(Count failures, Count runs) {
  using Binomial = boost::math::binomial_distribution<double>;
  const auto n = static_cast<double>(runs);
  const auto k = static_cast<double>(failures);
  return {Binomial::find_lower_bound_on_p(n, k, risk_on_each_side),
          Binomial::find_upper_bound_on_p(n, k, risk_on_each_side)};
}

Verdict judge_rate(Count failures, Count runs, const Rational& delta) {
  return rate_limits(failures, runs).lo > to_double(delta) ? Verdict::rejected : Verdict::consistent;
}

}  // namespace driftcheck
