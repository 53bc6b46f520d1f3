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

/// Tiles pay only for vectors, and only where a vector does not fit in registers.
template <class T, int D>
inline constexpr bool is_tiled =
    fills_a_vector<T> && (D == any_dim || (is_large<D> && std::is_same_v<T, Lanes>));

/// Up to ten sums, with the operands that feed them, fill the sixteen registers of AVX2.
template <class T, int D>
inline constexpr int tile_rows = is_tiled<T, D> ? 2 : 1;
template <class T, int D>
inline constexpr int tile_columns = !is_tiled<T, D>                 ? 1
                                    : D == 11 || D == 12 || D == 16 ? 4
                                                                    : 5;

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
template <class T, int R, int C, int D>
struct Tile {
  HWY_INLINE Tile(const Rows<T>& a, int i, const Rows<T>& b, int j, int begin, int end) {
    std::array<const T*, R> left;
    std::array<const T*, C> right;
    for (int r = 0; r < R; ++r) left[r] = a[i + r];
    right[0] = b.entries + std::ptrdiff_t{j} * b.length;
    for (int c = 1; c < C; ++c) right[c] = b[j + c];
    for (int r = 0; r < R; ++r) {
      for (int c = 0; c < C; ++c) sums[r][c] = first_term<D>(left[r][begin], right[c][begin]);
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
  /// Both factors are upper triangular and the result is symmetric, so a sixth of the work fills it.
  symmetric_of_uppers,
};

/// product = A·Bᵀ
template <Product Kind, class T, int D>
HWY_INLINE void multiply_transposed(const SmallMatrix<T, D>& a, const SmallMatrix<T, D>& b,
                                    SmallMatrix<T, D>& product) {
  constexpr bool in_halves = D > 5 && D <= 12 && Kind == Product::general;
  constexpr int R = in_halves ? 2 : tile_rows<T, D>;
  constexpr int C = in_halves ? (D + 1) / 2 : tile_columns<T, D>;
  const int d = a.dim();
  const Rows<T> left{a.data(), d, d};
  const Rows<T> right{b.data(), d, d};
  const MatrixView<T> out{product.data(), d};
  for (int j = 0; j < d; j += C) {
    for (int i = Kind == Product::general ? 0 : j; i < d; i += R) {
      const Tile<T, R, C, D> tile(left, i, right, j, Kind == Product::symmetric_of_uppers ? i : 0, d);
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

/// Mx for a tile's worth of the vectors x from `first`, one after another in `out`.
template <class T, int D>
HWY_NOINLINE void multiply_rows(const SmallMatrix<T, D>& m, const Rows<T>& vectors, int first, T* out) {
  const int d = m.dim();
  for (int i = 0; i < d; i += tile_rows<T, D>) {
    const Tile<T, tile_rows<T, D>, tile_columns<T, D>, D> tile(rows_of(m), i, vectors, first, 0, d);
    for (int r = 0; r < tile_rows<T, D>; ++r) {
      for (int c = 0; c < tile_columns<T, D>; ++c) out[c * d + std::min(i + r, d - 1)] = tile.sums[r][c];
    }
  }
}

/// xᵀMx for a tile's worth of the vectors x from `first`. M must be zero above its diagonal.
template <int D, class T>
HWY_INLINE std::array<T, tile_columns<T, D>> quadratic_forms(const Rows<T>& m, const Rows<T>& vectors,
                                                             int first) {
  std::array<T, tile_columns<T, D>> sums{};
  if constexpr (D != any_dim && !is_tiled<T, D>) {
    std::array<T, D> x;
    for (int i = 0; i < D; ++i) x[i] = vectors.entries[first * D + i];
    sums[0] = x[0] * x[0] * m[0][0];
#pragma GCC unroll 16
    for (int i = 1; i < D; ++i) sums[0] += x[i] * dot(x.data(), m[i], i + 1);
  } else {
    const int d = m.count;
    for (int i = 0; i < d; i += tile_rows<T, D>) {
      const Tile<T, tile_rows<T, D>, tile_columns<T, D>, D> tile(m, i, vectors, first, 0,
                                                                 std::min(i + tile_rows<T, D>, d));
      for (int r = 0; r < tile_rows<T, D>; ++r) {
        if (i + r == d) break;
        for (int c = 0; c < tile_columns<T, D>; ++c) sums[c] += tile.sums[r][c] * vectors[first + c][i + r];
      }
    }
  }
  return sums;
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
    const Rows<T> lower{factors.lower().data(), d, d};
    const MatrixView<T> upper{upper_.data(), d};
    const MatrixView<T> scaled{scaled_.data(), d};
    const T* inverse_pivots = factors.inverse_pivots().data();
    for (int j = 0; j < d; j += C) {
      for (int i = j + 1; i < d; ++i) {
        const Tile<T, 1, C, D> tile(lower, i, {upper.entries, d, d}, j, j, i);
        for (int c = 0; c < C; ++c) {
          if (j + c < i) upper[j + c][i] = -tile.sums[0][c];
        }
      }
    }
    for (int j = 0; j < d; ++j) {
      for (int i = j; i < d; ++i) scaled[j][i] = upper[j][i] * inverse_pivots[i];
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
