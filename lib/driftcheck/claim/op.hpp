#pragma once

#include <cstdint>

namespace driftcheck::claims {

/// An operation on scalars. Each arithmetic implements `compute` and `compute_matrix` for these.
enum class Op : std::uint8_t {
  add,
  subtract,
  multiply,
  divide,
  power,
  min,
  max,
  same,  ///< the common value of two mirrored entries; undefined if they differ
  // One operand.
  square,
  sqrt,
  root,  ///< the square root of what cannot be negative, though its enclosure may be
  exp,
  log,
  abs,
  floor,
  // No operands.
  pi,
  fail,  ///< always undefined, like a subscript out of range
  constant,
  input,
  result,  ///< a further entry of the inverse before it
  // A square matrix as operand.
  inverse,
  determinant,
  eigmax,  ///< of a symmetric matrix
};

constexpr bool takes_scalars(Op op) { return op <= Op::floor; }
constexpr bool takes_matrix(Op op) { return op >= Op::inverse; }

}  // namespace driftcheck::claims
