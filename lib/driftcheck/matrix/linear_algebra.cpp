#include "driftcheck/matrix/linear_algebra.hpp"

#include <flint/fmpq.h>
#include <flint/fmpq_mat.h>

#if __has_include(<flint/arb_mat.h>)
#include <flint/arb_mat.h>
#else
#include <arb_mat.h>
#endif

namespace driftcheck {
namespace {

void initialise(arb_mat_struct* m, slong rows, slong columns) { arb_mat_init(m, rows, columns); }
void initialise(fmpq_mat_struct* m, slong rows, slong columns) { fmpq_mat_init(m, rows, columns); }
void release(arb_mat_struct* m) { arb_mat_clear(m); }
void release(fmpq_mat_struct* m) { fmpq_mat_clear(m); }
void put(arb_mat_struct* m, slong i, slong j, const Ball& x) { arb_set(arb_mat_entry(m, i, j), x.arb()); }
void put(fmpq_mat_struct* m, slong i, slong j, const Rational& x) {
  fmpq_set_mpq(fmpq_mat_entry(m, i, j), x.backend().data());
}
void fetch(const arb_mat_struct* m, slong i, slong j, Ball& x) { arb_set(x.arb(), arb_mat_entry(m, i, j)); }
void fetch(const fmpq_mat_struct* m, slong i, slong j, Rational& x) {
  fmpq_get_mpq(x.backend().data(), fmpq_mat_entry(m, i, j));
}

/// Owns a copy of a Matrix<T> in FLINT's form.
template <class T>
class FlintMatrix {
 public:
  FlintMatrix(slong rows, slong columns) { initialise(get(), rows, columns); }
  explicit FlintMatrix(const Matrix<T>& from) : FlintMatrix(from.rows(), from.cols()) {
    for (slong i = 0; i < from.rows(); ++i) {
      for (slong j = 0; j < from.cols(); ++j) put(get(), i, j, from(i, j));
    }
  }
  ~FlintMatrix() { release(get()); }
  FlintMatrix(const FlintMatrix&) = delete;
  FlintMatrix& operator=(const FlintMatrix&) = delete;

  auto* get() { return &matrix_; }

  [[nodiscard]] Matrix<T> to_eigen() const {
    Matrix<T> result(matrix_.r, matrix_.c);
    for (slong i = 0; i < result.rows(); ++i) {
      for (slong j = 0; j < result.cols(); ++j) fetch(&matrix_, i, j, result(i, j));
    }
    return result;
  }

 private:
  std::conditional_t<std::same_as<T, Ball>, arb_mat_struct, fmpq_mat_struct> matrix_{};
};

}  // namespace

Matrix<Rational> product(const Matrix<Rational>& a, const Matrix<Rational>& b) {
  FlintMatrix<Rational> result(a.rows(), b.cols());
  fmpq_mat_mul(result.get(), FlintMatrix(a).get(), FlintMatrix(b).get());
  return result.to_eigen();
}

Matrix<Ball> product(const Matrix<Ball>& a, const Matrix<Ball>& b) {
  FlintMatrix<Ball> result(a.rows(), b.cols());
  arb_mat_mul(result.get(), FlintMatrix(a).get(), FlintMatrix(b).get(), WorkingPrecision::bits());
  return result.to_eigen();
}

std::optional<Matrix<Rational>> solve(const Matrix<Rational>& a, const Matrix<Rational>& b) {
  FlintMatrix<Rational> result(b.rows(), b.cols());
  if (fmpq_mat_solve_fraction_free(result.get(), FlintMatrix(a).get(), FlintMatrix(b).get()) == 0) return {};
  return result.to_eigen();
}

std::optional<Matrix<Ball>> solve(const Matrix<Ball>& a, const Matrix<Ball>& b) {
  FlintMatrix<Ball> result(b.rows(), b.cols());
  if (arb_mat_solve(result.get(), FlintMatrix(a).get(), FlintMatrix(b).get(), WorkingPrecision::bits()) ==
      0) {
    return {};
  }
  return result.to_eigen();
}

Rational determinant(const Matrix<Rational>& a) {
  FlintMatrix<Rational> result(1, 1);
  fmpq_mat_det(fmpq_mat_entry(result.get(), 0, 0), FlintMatrix(a).get());
  return result.to_eigen()(0, 0);
}

Ball determinant(const Matrix<Ball>& a) {
  Ball result;
  arb_mat_det(result.arb(), FlintMatrix(a).get(), WorkingPrecision::bits());
  return result;
}

bool is_positive_semidefinite(Matrix<Rational> a) {
  for (Eigen::Index k = 0; k < a.rows(); ++k) {
    if (a(k, k) < 0) return false;
    for (Eigen::Index i = k + 1; i < a.rows(); ++i) {
      if (a(i, k) == 0) continue;
      if (a(k, k) == 0) return false;
      const Rational multiple = a(i, k) / a(k, k);
      for (Eigen::Index j = k + 1; j <= i; ++j) a(i, j) -= multiple * a(j, k);
    }
  }
  return true;
}

std::optional<Matrix<Ball>> cholesky(const Matrix<Ball>& a) {
  FlintMatrix<Ball> lower(a.rows(), a.cols());
  if (arb_mat_cho(lower.get(), FlintMatrix(a).get(), WorkingPrecision::bits()) == 0) return {};
  return lower.to_eigen();
}

Matrix<Ball> approximate_cholesky_solve(const Matrix<Ball>& lower, const Matrix<Ball>& b) {
  FlintMatrix result(b);
  const auto bits = WorkingPrecision::bits();
  arb_mat_approx_solve_tril(result.get(), FlintMatrix(lower).get(), result.get(), 0, bits);
  arb_mat_approx_solve_triu(result.get(), FlintMatrix<Ball>(lower.transpose()).get(), result.get(), 0, bits);
  return midpoints(result.to_eigen());
}

Matrix<Ball> midpoints(const Matrix<Ball>& a) {
  return a.unaryExpr([](const Ball& entry) { return entry.midpoint(); });
}

Ball indeterminate() {
  Ball result;
  arb_indeterminate(result.arb());
  return result;
}

}  // namespace driftcheck
