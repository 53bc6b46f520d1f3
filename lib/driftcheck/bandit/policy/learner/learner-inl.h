// Regularised least squares with forgetting, and the upper confidence bounds that it gives. This is
// the mathematics of every policy, for one run (double or Real) or several (Lanes).
#if defined(DRIFTCHECK_LEARNER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef DRIFTCHECK_LEARNER_INL
#undef DRIFTCHECK_LEARNER_INL
#else
#define DRIFTCHECK_LEARNER_INL
#endif

#include "driftcheck/bandit/policy/learner/learner_settings.hpp"
#include "driftcheck/lanes/small_products-inl.h"

HWY_BEFORE_NAMESPACE();
namespace driftcheck::HWY_NAMESPACE {

/// The sums that a learner remembers. They leave out λI, so that forgetting never erases the prior.
template <class T, int D, class Constant>
class Estimator {
 public:
  explicit Estimator(const LearnerSettings<Constant>& settings)
      : s_(&settings),
        gram_(s_->dim),
        second_gram_(s_->norm == BonusNorm::inverse_gram ? 0 : s_->dim),
        b_(s_->dim),
        noiseless_b_(s_->dim) {}

  /// `mean` is the reward without its noise. It serves only to measure the bias.
  HWY_INLINE void observe(const T* x, const T& reward, const T& mean) {
    const T gamma = s_->gamma;
    decay_and_add(gram_, gamma, x);
    add_to_moments(gamma, x, reward, mean);
    if (s_->norm == BonusNorm::released_sandwich) second_gram_ = gram_;
    if (keeps_second_gram()) decay_and_add(second_gram_, T(gamma * gamma), x);
    if (s_->window > 0) slide(x, reward, mean);
    if (++observations_ == s_->epoch) clear();
  }

  /// Scales the weight of all that it holds. With `forget`, this is for a caller that keeps the clock.
  void fade(const T& factor) {
    for (int i = 0; i < b_.dim(); ++i) {
      for (int j = 0; j <= i; ++j) gram_[i][j] *= factor;
      for (int j = 0; j <= i && keeps_second_gram(); ++j) second_gram_[i][j] *= factor * factor;
      b_[i] *= factor;
      noiseless_b_[i] *= factor;
    }
  }

  /// Takes out an observation that has the weight 1.
  HWY_INLINE void forget(const T* x, const T& reward, const T& mean) {
    for (int i = 0; i < b_.dim(); ++i) {
      for (int j = 0; j <= i; ++j) gram_[i][j] -= x[i] * x[j];
    }
    add_to_moments(1, x, -reward, -mean);
  }

  void clear() {
    for (auto* matrix : {&gram_, &second_gram_}) matrix->set_zero();
    for (auto* vector : {&b_, &noiseless_b_}) vector->set_zero();
    observations_ = 0;
  }

  [[nodiscard]] bool keeps_second_gram() const { return s_->norm != BonusNorm::inverse_gram; }
  [[nodiscard]] Count observations() const { return observations_; }     ///< since the last clear
  [[nodiscard]] const SmallMatrix<T, D>& gram() const { return gram_; }  ///< V − λI
  [[nodiscard]] const SmallMatrix<T, D>& second_gram() const { return second_gram_; }  ///< Ṽ − λI
  [[nodiscard]] const SmallVector<T, D>& b() const { return b_; }
  [[nodiscard]] const SmallVector<T, D>& noiseless_b() const { return noiseless_b_; }

  template <class Archive>
  void transfer(Archive& archive) {
    archive(gram_, second_gram_, b_, noiseless_b_, observations_);
    archive.require(observations_ >= 0 && (s_->window == 0 || observations_ <= s_->window * 2));
    if (s_->window > 0) recent_.resize(std::min(observations_, s_->window) * (s_->dim + 2));
    archive.in_place(recent_);
  }

 private:
  HWY_INLINE void add_to_moments(const T& decay, const T* x, const T& reward, const T& mean) {
    for (int i = 0; i < b_.dim(); ++i) {
      b_[i] = decay * b_[i] + reward * x[i];
      noiseless_b_[i] = decay * noiseless_b_[i] + mean * x[i];
    }
  }

  /// Stores an observation in the ring, and takes out the one that it replaces.
  void slide(const T* x, const T& reward, const T& mean) {
    const int d = b_.dim();
    const Count slot = observations_ < s_->window ? observations_ : observations_ - s_->window;
    if (observations_ < s_->window) recent_.resize(recent_.size() + d + 2);
    T* entry = &recent_[slot * (d + 2)];
    forget(entry, entry[d], entry[d + 1]);
    for (int i = 0; i < d; ++i) entry[i] = x[i];
    entry[d] = reward;
    entry[d + 1] = mean;
    if (observations_ + 1 < 2 * s_->window) return;
    // Subtraction leaves rounding errors behind, so once a lap the sums are made afresh.
    clear();
    for (const T* old = recent_.data(); old != recent_.data() + recent_.size(); old += d + 2) {
      decay_and_add(gram_, T(1), old);
      add_to_moments(1, old, old[d], old[d + 1]);
    }
    observations_ = s_->window - 1;
  }

  const LearnerSettings<Constant>* s_;
  SmallMatrix<T, D> gram_;
  SmallMatrix<T, D> second_gram_;
  SmallVector<T, D> b_;
  SmallVector<T, D> noiseless_b_;
  Count observations_ = 0;  // with a window, it cycles between one and two windows
  Buffer<T> recent_;
};

/// Which of the scores offered so far is the highest. A later one must win by more than rounding, so that an
/// exact tie goes to the first.
template <class T>
class Leader {
 public:
  HWY_INLINE explicit Leader(const T& tolerance) : tolerance_(tolerance) {}

  HWY_INLINE void offer(const T& score) {
    best_ = select(score > bar_, next_, best_);
    bar_ = max(bar_, T(score + tolerance_ * abs(score)));
    next_ += 1;
  }
  /// It is a T so that each lane has its own.
  [[nodiscard]] HWY_INLINE T index() const { return best_; }

 private:
  T tolerance_;
  T best_ = 0;
  T bar_ = -std::numeric_limits<double>::infinity();
  T next_ = 0;
};

/// θ̂ and the norm of the bonus for one round. It keeps nothing from round to round.
template <class T, int D, class Constant>
class Confidence {
 public:
  explicit Confidence(const LearnerSettings<Constant>& settings)
      : s_(&settings),
        factors_(s_->dim),
        inverse_(s_->dim),
        estimate_(s_->dim),
        form_(s_->dim),
        scratch_(s_->dim),
        half_(s_->dim),
        images_(is_tiled<T, D> ? tile_columns<T, D> * s_->dim : 0) {}

  HWY_INLINE void update(const Estimator<T, D, Constant>& estimator) {
    const int d = form_.dim();
    factors_.factorise(estimator.gram(), s_->lambda, s_->pivot_tolerance);
    inverse_.compute(factors_);
    const auto& inverse = inverse_.matrix();
    for (int i = 0; i < d; ++i) estimate_[i] = dot<D>(inverse[i], estimator.b().data(), d);
    if (s_->norm == BonusNorm::inverse_gram) return set_form(inverse);
    const MatrixView<const T> lower = estimator.second_gram().view();
    const MatrixView<T> whole = scratch_.view();
    for (int i = 0; i < d; ++i) {
      for (int j = 0; j < i; ++j) whole[i][j] = whole[j][i] = lower[i][j];
      whole[i][i] = lower[i][i] + s_->lambda;
    }
    if (!maps_arms()) {
      multiply_transposed<Product::general>(inverse, scratch_, half_);
      // Both triangles are computed: their rounding errors cancel in xᵀMx, and mirroring one would square
      // the effect of V's condition number.
      multiply_transposed<Product::general>(half_, inverse, scratch_);
    }
    set_form(scratch_);
  }

  [[nodiscard]] const SmallVector<T, D>& estimate() const { return estimate_; }
  [[nodiscard]] const SmallMatrix<T, D>& inverse_gram() const { return inverse_.matrix(); }
  /// Null if the width is not a quadratic form in the arm itself.
  [[nodiscard]] const SmallMatrix<T, D>* form() const { return maps_arms() ? nullptr : &form_; }
  HWY_INLINE T mean(const T* x) const { return dot(x, estimate_.data(), form_.dim()); }
  HWY_INLINE T width(const T* x) const { return sqrt(squared_widths({x, form_.dim(), 1}, 0)[0]); }

  /// The index of the arm with the highest score. `arms` holds `count` vectors, one after another.
  HWY_INLINE T choose(const T* arms, int count, const T& beta) const {
    constexpr int C = tile_columns<T, D>;
    const Rows<T> rows{arms, form_.dim(), count};
    Leader<T> leader(s_->tie_tolerance);
    T least = 0;
    for (int first = 0; first < count; first += C) {
      const std::array<T, C> squares = squared_widths(rows, first);
      const Tile<T, 1, C, D> means({estimate_.data(), form_.dim(), 1}, 0, rows, first, 0, form_.dim());
      for (int c = 0; c < C; ++c) {
        least = min(least, squares[c]);
        leader.offer(means.sums[0][c] + beta * sqrt(squares[c]));
      }
    }
    if (HWY_UNLIKELY(!all(least >= T(0)))) throw_ill_conditioned();
    return leader.index();
  }

 private:
  /// With few arms, taking the norm of V⁻¹x in Ṽ costs less than forming V⁻¹ṼV⁻¹.
  [[nodiscard]] HWY_INLINE bool maps_arms() const {
    return is_tiled<T, D> && s_->norm != BonusNorm::inverse_gram && s_->most_arms < 2 * form_.dim();
  }

  HWY_INLINE void set_form(const SmallMatrix<T, D>& matrix) {
    const MatrixView<const T> metric = matrix.view();
    const MatrixView<T> form = form_.view();
    for (int i = 0; i < form.dim; ++i) {
      for (int j = 0; j < i; ++j) form[i][j] = metric[i][j] + metric[j][i];
      form[i][i] = metric[i][i];
    }
  }

  /// Of the arms first, …, first + tile_columns − 1.
  HWY_INLINE std::array<T, tile_columns<T, D>> squared_widths(const Rows<T>& arms, int first) const {
    if constexpr (is_tiled<T, D>) {
      if (maps_arms()) {
        multiply_rows(inverse_.matrix(), arms, first, images_.data());
        return quadratic_forms<D>(rows_of(form_), {images_.data(), form_.dim(), tile_columns<T, D>}, 0);
      }
    }
    return quadratic_forms<D>(rows_of(form_), arms, first);
  }

  const LearnerSettings<Constant>* s_;
  Factors<T, D> factors_;
  Inverse<T, D> inverse_;
  SmallVector<T, D> estimate_;
  SmallMatrix<T, D> form_;  // xᵀ·form·x is the squared width; it is zero above the diagonal
  SmallMatrix<T, D> scratch_;
  SmallMatrix<T, D> half_;
  mutable Buffer<T> images_;
};

}  // namespace driftcheck::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
