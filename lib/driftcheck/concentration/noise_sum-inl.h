// The statistic of an Experiment, round by round, for one run (double) or several (Lanes).
#if defined(DRIFTCHECK_NOISE_SUM_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef DRIFTCHECK_NOISE_SUM_INL
#undef DRIFTCHECK_NOISE_SUM_INL
#else
#define DRIFTCHECK_NOISE_SUM_INL
#endif

#include "driftcheck/concentration/constants.hpp"
#include "driftcheck/lanes/small_matrix-inl.h"

HWY_BEFORE_NAMESPACE();
namespace driftcheck::HWY_NAMESPACE {

template <class T, int D>
class NoiseSum {
 public:
  explicit NoiseSum(const ExperimentConstants& constants)
      : c_(&constants), gram_(c_->dim), sum_(c_->dim), error_(c_->dim), factors_(c_->dim) {}

  /// Turns a vector of standard Gaussians into the next action, under a rule that is not `constant`.
  HWY_INLINE void aim(T* x) const {
    const int d = sum_.dim();
    if (c_->actions == ActionRule::adaptive && d > 1) {
      const T leak = dot(error_.data(), error_.data(), d);
      const T margin = min(c_->lock_level - last_, c_->lock_leak * last_ - leak);
      const T along = select(margin > T(0), T(dot(x, error_.data(), d) / leak), T(0));
      for (int i = 0; i < d; ++i) x[i] -= along * error_[i];
    }
    const T scale = T(c_->L) / sqrt(dot(x, x, d));
    for (int i = 0; i < d; ++i) x[i] *= scale;
  }

  /// Takes observation t, with action x and noise η, and returns the squared statistic.
  HWY_INLINE T observe(double t, const T* x, const T& eta) {
    decay_and_add(gram_, T(c_->gamma * c_->gamma), x);
    for (int i = 0; i < sum_.dim(); ++i) {
      sum_[i] = c_->gamma * sum_[i] + eta * x[i];
      error_[i] = sum_[i] - c_->centre(i, t);
    }
    factors_.factorise(gram_, c_->lambda, pivot_tolerance);
    last_ = factors_.whiten(error_.data());
    if (c_->actions == ActionRule::adaptive) factors_.finish_solve(error_.data());
    return last_;
  }

  [[nodiscard]] const SmallMatrix<T, D>& gram() const { return gram_; }
  [[nodiscard]] const SmallVector<T, D>& sum() const { return sum_; }

  template <class Archive>
  void transfer(Archive& archive) {
    archive(gram_, sum_, error_, last_);
  }

 private:
  const ExperimentConstants* c_;
  SmallMatrix<T, D> gram_;   // Ṽ − λI
  SmallVector<T, D> sum_;    // Σ γ^(t−s) ηₛxₛ
  SmallVector<T, D> error_;  // for adaptive actions, Ṽ⁻¹(sum − λθ)
  Factors<T, D> factors_;
  T last_ = 0;  // the squared statistic
};

}  // namespace driftcheck::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
