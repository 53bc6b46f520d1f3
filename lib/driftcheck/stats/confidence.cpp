#include "driftcheck/stats/confidence.hpp"

#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>

namespace driftcheck {

double normal_margin(double risk) { return quantile(complement(boost::math::normal(), risk)); }

double student_margin(Count runs, double risk) {
  const boost::math::students_t distribution(static_cast<double>(runs - 1));
  return quantile(complement(distribution, risk));
}

}  // namespace driftcheck
