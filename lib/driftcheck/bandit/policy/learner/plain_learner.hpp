#pragma once

#include "driftcheck/bandit/policy/learner/learner-inl.h"

namespace driftcheck {

/// The learner for one run at a time, in double or Real.
template <Scalar T>
using PlainEstimator = HWY_NAMESPACE::Estimator<T, HWY_NAMESPACE::any_dim, T>;
template <Scalar T>
using PlainConfidence = HWY_NAMESPACE::Confidence<T, HWY_NAMESPACE::any_dim, T>;

template <Scalar T>
using PlainFactors = HWY_NAMESPACE::Factors<T, HWY_NAMESPACE::any_dim>;

}  // namespace driftcheck
