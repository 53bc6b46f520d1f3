#pragma once

#include "driftcheck/claim/simulate/script.hpp"

namespace driftcheck::claims {

/// A Script as instructions, each of which works on a whole batch of runs. Its size does not depend on how
/// often a loop repeats.
struct Machine {
  enum class Code : std::uint8_t {
    scalar,
    snapped,  ///< a sum or a difference that is 0 if it is within rounding of that, so that ties stay ties
    doubted,  ///< whether a is positive, where a has a density, so that a zero is a sign of rounding
    plus_product,  ///< c + a·b
    less_product,  ///< c − a·b
    whole_power,
    select,
    copy,
    constant,
    normal,
    uniform,
    matrix,
  };
  /// A value that is the same in all runs is kept once.
  struct Register {
    int number = 0;
    bool varies = false;
  };
  struct Instruction {
    Code code = Code::scalar;
    Op op = Op::add;
    Register to, a, b, c;
    int index = 0;            ///< among the constants, the matrices or the draws; or the exponent
    bool is_rounded = false;  ///< an operand may carry rounding error
  };
  struct MatrixInstruction {
    MatrixOp op;
    int dim = 0;
    std::vector<Register> operands;
    std::vector<Register> results;
  };
  struct Phase {
    std::vector<Instruction> instructions;
    Count rounds = 1;
  };
  struct Output {
    Register value, need;
    bool is_nonnegative = false;
    bool may_be_vast = false;  ///< only the shape of its law matters
  };
  /// One that is too large or too small for a double.
  struct VastConstant {
    bool is_negative = false;
    double logarithm = 0;
  };

  std::vector<Phase> phases;
  std::vector<MatrixInstruction> matrices;
  std::vector<double> constants;
  std::map<int, VastConstant> vast_constants;  ///< by their places among the constants
  std::map<Slot, int> given;  ///< the place among the constants of each inner expectation that is used
  std::vector<Output> outputs;
  std::optional<Register> survived;
  int shared_registers = 0;
  int varying_registers = 0;
  std::vector<int> variable_of_draw;
  int comparisons = 0;  ///< instructions that compare what varies
  bool draws_gaussians = false;
  double cost = 0;  ///< of one run, in operations on doubles

  [[nodiscard]] Count rounds() const;
};

Machine compile(const Script& script);

}  // namespace driftcheck::claims
