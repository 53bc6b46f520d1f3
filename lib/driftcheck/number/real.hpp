#pragma once

#include <boost/multiprecision/mpfr.hpp>

#include "driftcheck/number/scalar.hpp"

namespace driftcheck {

/// Floating point with a precision that is part of the type, so none leaks between threads or jobs.
/// It carries no error bound: certificates use Ball or Rational.
template <unsigned Digits>
using RealOf = boost::multiprecision::number<boost::multiprecision::mpfr_float_backend<Digits>,
                                             boost::multiprecision::et_off>;
using Real = RealOf<50>;

inline double to_double(const Real& value) { return value.convert_to<double>(); }

}  // namespace driftcheck
