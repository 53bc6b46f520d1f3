#pragma once

#include "driftcheck/base/text.hpp"
#include "driftcheck/claim/stored/proof_text.hpp"
#include "tests/claim/claim_support.hpp"

namespace driftcheck::test {

/// A claim that is true for all sizes with `right` in place of its @, and false with `wrong`.
struct MatrixNeighbours {
  std::string_view name;
  std::string_view text;
  std::string_view right;
  std::string_view wrong;

  [[nodiscard]] std::string with(std::string_view part) const {
    return "int d >= 1\nint n >= 1\n" + replaced(text, "@", part);
  }
};

inline const std::vector<MatrixNeighbours> matrix_neighbours{
    {"Parallelogram", "vector x, y dim d show norm(x + y)^2 + norm(x - y)^2 == @ * (x' * x + y' * y)", "2",
     "2.000001"},
    {"Young", "real c > 0 vector x, y dim d show @ * x' * y <= c * x' * x + y' * y / c", "2", "2.000001"},
    {"Triangle",
     "matrix W dim d psd vector x, y, z dim d show norm(x - z, W) <= norm(x - y, W) + @ * norm(y - z, W)",
     "1", "0.999"},
    {"Dual", "matrix V dim d pd vector x, y dim d assume norm(y, V) <= 3 show x' * y <= @ * norm(x, inv(V))",
     "3", "2.999"},
    {"Congruence", "matrix A, B dim d psd matrix M dim d assume A <= B show M * A * M' <= @", "M * B * M'",
     "M' * B * M"},
    {"InverseOrder", "matrix A dim d pd matrix B dim d psd show inv(A + @ * B) <= inv(A + B)", "2", "0.999"},
    {"Trace", "matrix A, B dim d psd show trace(A * B) <= @ * trace(A) * trace(B)", "1", "0.999"},
    {"SpectralNorm", "matrix M dim d norm 2 vector x dim d norm 3 show norm(M * x) <= @", "6", "5.999"},
    {"LeastNorm", "real c > 0 matrix A dim d psd show norm(inv(c * I(d) + A)) <= @ / c", "1", "0.999"},
    {"Eigenvalue", "matrix A, B dim d symmetric show eigmax(A + B) <= eigmax(A) + @(B)", "eigmax", "eigmin"},
    {"RankOne",
     "matrix V dim d pd vector x dim d show log(det(V + x * x')) <= log(det(V)) + @ * x' * inv(V) * x", "1",
     "0.999"},
    {"DeterminantTrace", "matrix V dim d pd show det(V) <= (@ * trace(V) / d)^d", "1", "0.999"},
    {"Gram",
     "vector X[1..n] dim d norm 2 vector y dim d show sum(s in 1..n, (X[s]' * y)^2) <= @ * n * y' * y", "4",
     "3.999"},
    {"MeanOfSquares", "real a[1..n] show sum(s in 1..n, a[s])^2 <= @ * n * sum(s in 1..n, a[s]^2)", "1",
     "0.999"},
    {"NormOfSum", "vector X[1..n] dim d norm 1 show norm(sum(s in 1..n, X[s])) <= @", "n", "sqrt(n)"},
    {"Prefix", "int p in 1..n real a[1..n] >= 0 show sum(s in @..p, a[s]) <= sum(s in 1..n, a[s])", "1", "0"},
    {"Squares", "show sum(t in 1..n, t^2) == n * (n + 1) * (2 * n + @) / 6", "1", "2"},
    {"Basel", "show sum(t in 1..n, 1 / t^2) <= @", "2", "1.6"},
    {"Harmonic", "show sum(t in 1..n, 1 / t) <= @ + log(n)", "1", "0.999"},
    {"Discount", "real g in (0, 1) real a[1..n] in [0, 1] show sum(s in 1..n, g^s * a[s]) <= @ / (1 - g)",
     "g", "g^2"},
    {"Product", "real a[1..n] in [0, 1) show prod(s in 1..n, 1 - a[s]) <= exp(-@ * sum(s in 1..n, a[s]))",
     "1", "1.001"},
    {"Largest", "real a[1..n] show sum(s in 1..n, a[s]) <= n * @(s in 1..n, a[s])", "max", "min"},
    {"Count", "real a[1..n] >= 0 show @ * count(s in 1..n, a[s] >= 2) <= sum(s in 1..n, a[s])", "2", "2.001"},
    {"Clipped",
     "real a[1..n], b[1..n] assume forall s in 1..n: a[s] <= b[s] show sum(s in 1..n, min(1, a[s])) <= sum(s "
     "in 1..n, min(@, b[s]))",
     "1", "0.999"},
    {"Recurrence",
     "real g in (0, 1) real a[1..n] seq x[0] = 0, x[t] = g * x[t - 1] + a[t] show x[n] == sum(s in 1..n, "
     "g^(@ - s) * a[s])",
     "n", "n + 1"},
    {"Contraction", "real e[1..n] in [0, 1] seq x[0] = 0, x[t] = x[t - 1] / 2 + e[t] show x[n] <= @", "2",
     "1.999"},
    {"Descent",
     "real h > 0 vector g[1..n], z dim d seq x[1] = 0 * z, x[t + 1] = x[t] - h * g[t] "
     "show 2 * h * sum(t in 1..n, g[t]' * (x[t] - z)) == z' * z - norm(x[n + 1] - z)^2 + @ * h^2 * sum(t in "
     "1..n, g[t]' * g[t])",
     "1", "0.999"},
    {"Potential",
     "vector X[1..n] dim d norm 1 let V(t) = I(d) + sum(s in 1..t, X[s] * X[s]') "
     "show sum(t in 1..n, min(1, X[t]' * inv(V(t - 1)) * X[t])) <= @ * log(det(V(n)))",
     "2", "1.4"},
    {"RunningGram",
     "vector X[1..n] dim d seq V[0] = I(d), V[t] = V[t - 1] + X[t] * X[t]' "
     "show sum(t in 1..n, log(1 + X[t]' * inv(V[t - 1]) * X[t])) == @ * log(det(V[n]))",
     "1", "2"},
    {"BoundedMagnitude",
     "real r > 0 matrix A dim d pd vector u, w dim d assume abs(u' * w) <= r * norm(u, inv(A)) "
     "show -u' * w <= @ * r * norm(u, inv(A))",
     "1", "0.999"},
    {"TwoMagnitudes",
     "matrix A dim d pd vector u, v, w, z dim d assume abs(u' * (w - z)) <= norm(u, inv(A)), "
     "abs(v' * (w - z)) <= norm(v, inv(A)) assume u' * w + norm(u, inv(A)) <= v' * w + norm(v, inv(A)) "
     "show (u - v)' * z <= @ * norm(v, inv(A))",
     "2", "1.999"},
    {"MagnitudeInARange", "real r > 0 real y[1..n] in [-2 * r, r] show forall k in 1..n: abs(y[k]) <= @ * r",
     "2", "1.999"},
    {"MagnitudeOfTwoProducts",
     "matrix A dim d pd vector u, v, w dim d "
     "show abs(u' * inv(A) * (v - w)) <= norm(u, inv(A)) * (norm(v, inv(A)) + @ * norm(w, inv(A)))",
     "1", "0.999"},
    {"MagnitudeOfASum", "real y[1..n] show abs(sum(k in 1..n, y[k])) <= @ * sum(k in 1..n, abs(y[k]))", "1",
     "0.999"},
    {"InversesWithCommonFactors",
     "real q in (0, 1) vector X[1..n], u dim d "
     "let B(r) = I(d) + sum(k in 1..n - 1, r^(n - k - 1) * X[k] * X[k]') "
     "show B(q^3) <= B(q) show norm(u, inv(B(q))) <= @ * norm(u, inv(B(q^3)))",
     "1", "0.999"},
    {"RangeThatMayBeEmpty",
     "int m >= 2 real y[1..n] >= 0 show sum(k in m..n, y[k]) <= @ * sum(k in 1..n, y[k])", "1", "0.999"},
    {"TwoDiscounts", "int m in 0..n real q in (0, 1) vector u dim d show q^n * u' * u <= @ * q^m * u' * u",
     "1", "0.999"},
    {"SignsOfLogarithms",
     "real q, p in (0, 1) real r > 0 vector u dim d "
     "show 0 <= log(1 / p) + d * log(@ + r * (1 - q^n) * u' * u / (d * (1 - q)))",
     "1", "0.999"},
    {"EarlierLine",
     "matrix A dim d psd vector x dim d show A * A <= trace(A) * A show norm(A * x)^2 <= @ * trace(A) * x' * "
     "A * x",
     "1", "0.999"},
};

/// The last link of a claim, put to the provers alone.
inline LinkResult last_by_provers(const std::string& text, Count budget = default_claim_budget) {
  return check({{Claim::parse(text)}, {.budget = budget, .search = false}}).links.back();
}

}  // namespace driftcheck::test
