#pragma once

#include "driftcheck/parallel/execution.hpp"

// Whether some memory beats the repaired rate, on the two families of docs/findings.md.
namespace driftcheck {

struct MemoryGrid {
  std::vector<Count> memories{256, 576, 1024, 2304, 4096, 9216, 16'384, 36'864, 65'536};
  Count horizon = 1'048'576;
  Rational budget = 5;

  void validate() const;
};

struct MemoryCell {
  Count memory = 0;
  std::string policy;
  double too_short = 0;  ///< the regret on the family with no drift
  double too_long = 0;   ///< and on the one that spends the budget
  double upper = 0;      ///< the policy's repaired bound
  double lower = 0;      ///< the larger of the two families' formulas
};

struct MemoryTightness {
  MemoryGrid grid;
  std::vector<MemoryCell> cells;
};

MemoryTightness memory_tightness(const MemoryGrid& grid, const Context& context);

}  // namespace driftcheck
