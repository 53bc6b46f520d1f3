// Small dense linear algebra, written once for Lanes, double and Real. Eigen cannot be inlined into
// code for another instruction set. D is the dimension, or `any_dim` if it is known only at run time.
#if defined(DRIFTCHECK_SMALL_MATRIX_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef DRIFTCHECK_SMALL_MATRIX_INL
#undef DRIFTCHECK_SMALL_MATRIX_INL
#else
#define DRIFTCHECK_SMALL_MATRIX_INL
#endif

#include <array>
#include <type_traits>

#include "driftcheck/base/error.hpp"
#include "driftcheck/lanes/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace driftcheck::HWY_NAMESPACE {

inline constexpr int any_dim = 0;

/// Above d = 10, code for a fixed dimension sums in the order of that for any, so seeded results do not
/// depend on which of them are unrolled.
template <int D>
inline constexpr bool is_large = D > 10;

/// The first term of a sum of products. In an unrolled loop a compiler would round the second product, and
/// fuse this one; adding it to zero leaves no choice.
template <int D, class T, class Y>
HWY_INLINE T first_term(const T& x, const Y& y) {
  if constexpr (is_large<D>) return T(0) + x * y;
  return x * y;
}

/// The rows of a matrix, for use in a loop. A store of Lanes may alias anything, so going through the matrix
/// itself would read its address and dimension again each time.
template <class T>
struct MatrixView {
  T* entries;
  std::ptrdiff_t dim;

  HWY_INLINE T* operator[](std::ptrdiff_t i) const { return entries + i * dim; }
};

/// A vector (Rank 1) or a square matrix (Rank 2), zero at first.
template <class T, int D, int Rank>
class SmallArray {
 public:
  explicit SmallArray(int dim) : dim_(dim) {
    if constexpr (D == any_dim) entries_.resize(Rank == 1 ? dim : dim * dim);
  }

  [[nodiscard]] HWY_INLINE int dim() const { return D == any_dim ? dim_ : D; }
  HWY_INLINE T* data() { return entries_.data(); }
  [[nodiscard]] HWY_INLINE const T* data() const { return entries_.data(); }
  /// An entry of a vector, or a row of a matrix.
  HWY_INLINE decltype(auto) operator[](std::ptrdiff_t i) { return at(data(), i); }
  HWY_INLINE decltype(auto) operator[](std::ptrdiff_t i) const { return at(data(), i); }

  HWY_INLINE MatrixView<T> view() { return {data(), dim()}; }
  [[nodiscard]] HWY_INLINE MatrixView<const T> view() const { return {data(), dim()}; }

  void set_zero() {
    for (std::size_t i = 0; i < entries_.size(); ++i) entries_[i] = 0;
  }

  template <class Archive>
  void transfer(Archive& archive) {
    archive.in_place(entries_);
  }

 private:
  template <class Entry>
  HWY_INLINE decltype(auto) at(Entry* entries, std::ptrdiff_t i) const {
    if constexpr (Rank == 1) {
      return entries[i];
    } else {
      return entries + i * dim();
    }
  }

  std::conditional_t<D == any_dim, Buffer<T>, std::array<T, std::size_t{Rank == 1 ? D : D * D}>> entries_ =
      {};
  int dim_;
};

template <class T, int D>
using SmallVector = SmallArray<T, D, 1>;
/// Of a symmetric matrix, only the lower triangle is kept unless a function says otherwise.
template <class T, int D>
using SmallMatrix = SmallArray<T, D, 2>;

/// Σ x[k]·y[k] over k < length, which must be at least 1.
template <int D = any_dim, class T, class Y>
HWY_INLINE T dot(const T* x, const Y* y, int length) {
  T sum = first_term<D>(x[0], y[0]);
  for (int k = 1; k < length; ++k) sum += x[k] * y[k];
  return sum;
}

/// G ← decay·G + x xᵀ
template <class T, int D>
HWY_INLINE void decay_and_add(SmallMatrix<T, D>& g, const T& decay, const T* x) {
  const int d = g.dim();
  for (int i = 0; i < d; ++i) {
    T* row = g[i];
    const T x_i = x[i];
    for (int j = 0; j <= i; ++j) row[j] = decay * row[j] + x_i * x[j];
  }
}

[[noreturn]] HWY_NOINLINE inline void throw_ill_conditioned() {
  throw PrecisionError(
      "a Gram matrix is too ill-conditioned for floating point; raise λ or rescale the actions");
}

/// The factors of G + λI = L·diag(pivots)·Lᵀ, with ones on the diagonal of L.
template <class T, int D>
class Factors {
 public:
  explicit Factors(int dim) : lower_(dim), inverse_pivots_(dim), scaled_(dim) {}

  /// `tolerance` is the smallest share of a diagonal entry that its pivot may be. Below that, rounding
  /// has eaten most of the pivot's digits, and this throws PrecisionError instead of guessing.
  HWY_INLINE void factorise(const SmallMatrix<T, D>& gram, const T& lambda, const T& tolerance) {
    const int d = gram.dim();
    T slack = 1;
    T* scaled = scaled_.data();
    T* inverse_pivots = inverse_pivots_.data();
    const MatrixView<const T> g = gram.view();
    const MatrixView<T> lower = lower_.view();
    for (int j = 0; j < d; ++j) {
      const T diagonal = g[j][j] + lambda;
      T pivot = diagonal;
      const T* row = lower[j];
      for (int k = 0; k < j; ++k) {
        scaled[k] = row[k] * inverse_pivots[k];
        pivot -= scaled[k] * row[k];
      }
      slack = min(slack, T(pivot - tolerance * diagonal));
      inverse_pivots[j] = T(1) / pivot;
      int i = j + 1;
      if constexpr (D == any_dim || is_large<D>) {
        for (; i + 4 <= d; i += 4) eliminate<4>(g, lower, scaled, i, j);
      }
      for (; i < d; ++i) eliminate<1>(g, lower, scaled, i, j);
      for (int k = 0; k < j; ++k) lower[j][k] = scaled[k];
    }
    if (HWY_UNLIKELY(!all(slack > T(0)))) throw_ill_conditioned();
  }

  /// Replaces x by L⁻¹x, and returns xᵀ(G + λI)⁻¹x for the x given.
  HWY_INLINE T whiten(T* x) const {
    T sum = 0;
    for (int i = 0; i < lower_.dim(); ++i) {
      T entry = x[i];
      for (int k = 0; k < i; ++k) entry -= lower_[i][k] * x[k];
      x[i] = entry;
      sum += entry * entry * inverse_pivots_[i];
    }
    return sum;
  }

  /// After whiten, this turns x into (G + λI)⁻¹ times the x first given.
  HWY_INLINE void finish_solve(T* x) const {
    for (int i = lower_.dim() - 1; i >= 0; --i) {
      T entry = x[i] * inverse_pivots_[i];
      for (int k = i + 1; k < lower_.dim(); ++k) entry -= lower_[k][i] * x[k];
      x[i] = entry;
    }
  }

  /// Replaces z by L·diag(pivots)^½·z, which has the covariance G + λI if z has I.
  HWY_INLINE void colour(T* z) const {
    for (int i = 0; i < lower_.dim(); ++i) z[i] = z[i] / sqrt(inverse_pivots_[i]);
    for (int i = lower_.dim() - 1; i > 0; --i) z[i] += dot(lower_[i], z, i);
  }

  [[nodiscard]] const SmallMatrix<T, D>& lower() const { return lower_; }
  [[nodiscard]] const SmallVector<T, D>& inverse_pivots() const { return inverse_pivots_; }

 private:
  /// Column j of several rows at once, so that their sums overlap. Rows below j hold L·diag(pivots).
  template <int Rows>
  HWY_INLINE static void eliminate(MatrixView<const T> g, MatrixView<T> lower, const T* scaled, int first,
                                   int j) {
    std::array<T, Rows> sums;
    for (int r = 0; r < Rows; ++r) sums[r] = g[first + r][j];
    for (int k = 0; k < j; ++k) {
      for (int r = 0; r < Rows; ++r) sums[r] -= lower[first + r][k] * scaled[k];
    }
    for (int r = 0; r < Rows; ++r) lower[first + r][j] = sums[r];
  }

  SmallMatrix<T, D> lower_;
  SmallVector<T, D> inverse_pivots_;
  SmallVector<T, D> scaled_;
};

/// The tolerance of Factors in double precision: about four digits of each pivot survive.
inline constexpr double pivot_tolerance = 1e-12;

}  // namespace driftcheck::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
