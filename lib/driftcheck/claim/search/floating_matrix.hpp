#pragma once

#include <span>

#include "driftcheck/claim/evaluate/op.hpp"

// Matrix operations in doubles, for the search. Operands are as in a MatrixStep, and are overwritten.
namespace driftcheck::claims {

void compute_matrix(MatrixOp op, int dim, std::span<double> operands, std::span<double> results);

struct MatrixSlopes {
  std::span<const double> results;
  std::span<const double> by_result;
  std::span<double> by_operand;  ///< to be filled; zero at first
};

/// One step of the backward pass.
void differentiate_matrix(MatrixOp op, int dim, std::span<double> operands, const MatrixSlopes& slopes);

}  // namespace driftcheck::claims
