// The choice of Thompson sampling, for one run (double) or several (Lanes).
#if defined(DRIFTCHECK_THETA_SAMPLER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef DRIFTCHECK_THETA_SAMPLER_INL
#undef DRIFTCHECK_THETA_SAMPLER_INL
#else
#define DRIFTCHECK_THETA_SAMPLER_INL
#endif

#include "driftcheck/bandit/policy/learner/learner-inl.h"

HWY_BEFORE_NAMESPACE();
namespace driftcheck::HWY_NAMESPACE {

/// The entries of a learner of any dimension, row by row.
template <class T>
struct Belief {
  const T* estimate;
  const T* inverse_gram;
  const T* spread;  ///< Ṽ − λI; or V − λI, where the two are the same
};

template <class T, int D>
HWY_INLINE Belief<T> belief_of(const Estimator<T, D, double>& estimator,
                               const Confidence<T, D, double>& confidence) {
  return {confidence.estimate().data(), confidence.inverse_gram().data(),
          (estimator.keeps_second_gram() ? estimator.second_gram() : estimator.gram()).data()};
}

template <class T>
class ThetaSampler {
 public:
  explicit ThetaSampler(const LearnerSettings<double>& settings)
      : s_(&settings), spread_(s_->dim), factors_(s_->dim), shift_(s_->dim), theta_(s_->dim) {}

  /// The best arm for θ̃ = θ̂ + V⁻¹Cz, where CCᵀ = Ṽ and `draw` gives each entry of z ~ N(0, β²I). So θ̃ has
  /// the covariance β²V⁻¹ṼV⁻¹.
  template <class Gaussian>
  HWY_NOINLINE T choose(const Belief<T>& belief, const T* arms, int count, const Gaussian& draw) {
    const int d = s_->dim;
    for (int i = 0; i < d * d; ++i) spread_.data()[i] = belief.spread[i];
    factors_.factorise(spread_, s_->lambda, s_->pivot_tolerance);
    for (int i = 0; i < d; ++i) shift_[i] = draw();
    factors_.colour(shift_.data());
    const Rows<T> inverse{belief.inverse_gram, d, d};
    for (int i = 0; i < d; ++i) theta_[i] = belief.estimate[i] + dot(inverse[i], shift_.data(), d);
    const Rows<T> rows{arms, d, count};
    Leader<T> leader(s_->tie_tolerance);
    for (int k = 0; k < count; ++k) leader.offer(dot(rows[k], theta_.data(), d));
    return leader.index();
  }

 private:
  const LearnerSettings<double>* s_;
  SmallMatrix<T, any_dim> spread_;
  Factors<T, any_dim> factors_;
  SmallVector<T, any_dim> shift_;
  SmallVector<T, any_dim> theta_;
};

}  // namespace driftcheck::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
