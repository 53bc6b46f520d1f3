// Products and inverses of SmallMatrix, in tiles that keep their sums in registers.
#if defined(DRIFTCHECK_SMALL_PRODUCTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef DRIFTCHECK_SMALL_PRODUCTS_INL
#undef DRIFTCHECK_SMALL_PRODUCTS_INL
#else
#define DRIFTCHECK_SMALL_PRODUCTS_INL
#endif

#include <algorithm>

#include "driftcheck/lanes/small_matrix-inl.h"

HWY_BEFORE_NAMESPACE();
namespace driftcheck::HWY_NAMESPACE {

/// Tiles pay only for vectors, and only where loops are not unrolled anyway.
template <class T, int D>
inline constexpr bool is_tiled = std::is_same_v<T, Lanes> && D == any_dim;

/// Consecutive rows of `length` entries. Past the last row it repeats that row, so a tile needs no edge case.
template <class T>
struct Rows {
  const T* entries;
  int length;
  int count;

  HWY_INLINE const T* operator[](int i) const {
    return entries + std::ptrdiff_t{std::min(i, count - 1)} * length;
  }
};

template <class T, int D>
HWY_INLINE Rows<T> rows_of(const SmallMatrix<T, D>& m) {
  return {m.data(), m.dim(), m.dim()};
}

/// The dot products, over the entries begin ≤ k < end, of R rows of `a` from i with C rows of `b` from j.
template <class T, int R, int C>
struct Tile {
  HWY_INLINE Tile(const Rows<T>& a, int i, const Rows<T>& b, int j, int begin, int end) {
    std::array<const T*, R> left;
    std::array<const T*, C> right;
    for (int r = 0; r < R; ++r) left[r] = a[i + r];
    for (int c = 0; c < C; ++c) right[c] = b[j + c];
    for (int r = 0; r < R; ++r) {
      for (int c = 0; c < C; ++c) sums[r][c] = left[r][begin] * right[c][begin];
    }
    for (int k = begin + 1; k < end; ++k) {
      for (int r = 0; r < R; ++r) {
        for (int c = 0; c < C; ++c) sums[r][c] += left[r][k] * right[c][k];
      }
    }
  }

  std::array<std::array<T, C>, R> sums;
};

enum class Product {
  general,
  symmetric,            ///< the result is symmetric, so half the work fills both triangles
  symmetric_of_uppers,  ///< and both factors are upper triangular
};

/// out = A·Bᵀ
template <Product Kind, class T, int D>
HWY_INLINE void multiply_transposed(const SmallMatrix<T, D>& a, const SmallMatrix<T, D>& b,
                                    SmallMatrix<T, D>& out) {
  constexpr int R = is_tiled<T, D> ? 2 : 1;
  constexpr int C = is_tiled<T, D> ? 5 : 1;
  const int d = a.dim();
  for (int j = 0; j < d; j += C) {
    for (int i = Kind == Product::general ? 0 : j; i < d; i += R) {
      const Tile<T, R, C> tile(rows_of(a), i, rows_of(b), j, Kind == Product::symmetric_of_uppers ? i : 0, d);
      for (int r = 0; r < R; ++r) {
        for (int c = 0; c < C; ++c) {
          const int row = std::min(i + r, d - 1);
          const int column = std::min(j + c, d - 1);
          out[row][column] = tile.sums[r][c];
          if constexpr (Kind != Product::general) out[column][row] = tile.sums[r][c];
        }
      }
    }
  }
}

/// The inverse of the matrix behind some Factors, with both triangles.
template <class T, int D>
class Inverse {
 public:
  explicit Inverse(int dim) : matrix_(dim), upper_(dim), scaled_(dim) {
    for (int i = 0; i < dim; ++i) upper_[i][i] = 1;
  }

  HWY_INLINE void compute(const Factors<T, D>& factors) {
    constexpr int C = is_tiled<T, D> ? 4 : 1;
    const int d = matrix_.dim();
    for (int j = 0; j < d; j += C) {
      for (int i = j + 1; i < d; ++i) {
        const Tile<T, 1, C> tile(rows_of(factors.lower()), i, rows_of(upper_), j, j, i);
        for (int c = 0; c < C; ++c) {
          if (j + c < i) upper_[j + c][i] = -tile.sums[0][c];
        }
      }
    }
    for (int j = 0; j < d; ++j) {
      for (int i = j; i < d; ++i) scaled_[j][i] = upper_[j][i] * factors.inverse_pivots()[i];
    }
    multiply_transposed<Product::symmetric_of_uppers>(upper_, scaled_, matrix_);
  }

  [[nodiscard]] HWY_INLINE const SmallMatrix<T, D>& matrix() const { return matrix_; }

 private:
  SmallMatrix<T, D> matrix_;
  SmallMatrix<T, D> upper_;   // L⁻ᵀ
  SmallMatrix<T, D> scaled_;  // L⁻ᵀ·diag(pivots)⁻¹
};

}  // namespace driftcheck::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
