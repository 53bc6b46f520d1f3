#pragma once

#include <functional>

#include "driftcheck/claim/prove/solvers/linear.hpp"

namespace driftcheck::claims {

using DenseRows = std::vector<std::vector<double>>;

/// Find psd matrices G, one for each block, with Σ G(i, j)·product(i, j) = `target` over all blocks and
/// entries.
struct GramProblem {
  struct Block {
    int dim = 0;
    std::vector<SparseColumn<double>> products;  ///< of the lower triangle, row by row
  };

  int rows = 0;
  std::vector<Block> blocks;
  SparseColumn<double> target;
};

struct GramBlock {
  /// A basis of the range of G, in reduced echelon form. It is rational if the range is.
  DenseRows range;
  /// G is a positive combination of their squares. Each has a 1 where those after it have 0.
  DenseRows factors;
};

struct GramSolution {
  std::vector<GramBlock> blocks;
  bool is_definite = false;
  double error = 0;  ///< an estimate, for the entries of each range
};

/// A solution of the greatest rank, by a primal-dual interior-point method in doubles. It calls `spend` with
/// its work as it goes, which may throw. Nothing if there seems to be no solution.
std::optional<GramSolution> solve_gram(const GramProblem& problem, const std::function<void(Count)>& spend);

}  // namespace driftcheck::claims
