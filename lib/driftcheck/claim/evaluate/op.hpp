#pragma once

#include <cstdint>
#include <string_view>

namespace driftcheck::claims {

/// An operation on scalars. Each arithmetic has a `compute` for these, whose switch has no default.
enum class Op : std::uint8_t {
  add,
  subtract,
  multiply,
  divide,
  power,
  min,
  max,
  same,  ///< the common value of two mirrored entries
  both,  ///< 0; it serves only to be defined just where both operands are
  square,
  sqrt,
  root,  ///< the square root of what cannot be negative, though its enclosure may be
  exp,
  log,
  abs,
  floor,
  positive,  ///< 1 if the operand is, and otherwise 0
  sin,
  cos,
  atan,
  erfc,
  factorial,
};

/// An operation on a square matrix. That of `eigmax` is symmetric, and that of `power` is psd.
enum class MatrixOp : std::uint8_t { inverse, determinant, eigmax, power, spectral_radius };

struct OpTraits {
  bool commutes = false;
  int cost = 1;                    ///< in doubles, against an addition
  std::string_view undefined_for;  ///< empty if it is defined everywhere
};

constexpr OpTraits traits_of(Op op) {
  constexpr int costly = 8;
  switch (op) {
    case Op::add:
    case Op::multiply:
    case Op::min:
    case Op::max: return {.commutes = true};
    case Op::both: return {.commutes = true, .cost = 0};
    case Op::subtract:
    case Op::square:
    case Op::root:
    case Op::abs:
    case Op::floor:
    case Op::positive: return {};
    case Op::exp:
    case Op::sin:
    case Op::cos:
    case Op::atan:
    case Op::erfc: return {.cost = costly};
    case Op::divide: return {.undefined_for = "a division by zero or a singular inverse"};
    case Op::same: return {.undefined_for = "a matrix that is not symmetric"};
    case Op::sqrt: return {.undefined_for = "the root of a negative number, or of a matrix that is not psd"};
    case Op::log: return {false, costly, "the logarithm of a number that is not positive"};
    case Op::power:
      return {false, costly, "a negative power of zero, or a fractional power of a negative number"};
    case Op::factorial: break;
  }
  return {false, costly, "the factorial of a number that is negative or not whole"};
}

}  // namespace driftcheck::claims
