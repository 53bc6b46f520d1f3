#pragma once

#include <cstdint>
#include <vector>

#include "driftcheck/base/text.hpp"
#include "driftcheck/number/rational.hpp"
#include "driftcheck/parallel/execution.hpp"

namespace driftcheck {

/// How a random design's unit vectors follow one another.
enum class DesignLaw {
  independent,  ///< each is uniform on the sphere
  drifting,     ///< a random walk on the sphere, with steps of about 1/√H
};
inline Names names_of(DesignLaw /*tag*/) { return {"independent", "drifting"}; }

inline constexpr Count max_random_design_size = 100'000;
inline constexpr int max_random_design_dim = 100;

struct RandomDesigns {
  DesignLaw law = DesignLaw::independent;
  int dim = 2;
  Count H = 2;
  double lambda = 1;
  Count runs = 1;
};

/// A design counts as a violation if σ_max passes 1 by more than this, which is far above rounding error.
inline constexpr double violation_margin = 1e-6;

struct Violations {
  Count count = 0;         ///< designs in which some split has σ_max > 1
  double mean_excess = 0;  ///< of σ_max − 1, over those designs
  double largest = 0;      ///< the largest σ_max in any design
};

/// Draws the designs and tries every split of each, in floating point.
Violations count_violations(const RandomDesigns& designs, const Execution& execution);

/// Random designs of each law, for every choice of d, λ and H.
struct DesignGrid {
  std::vector<Count> sizes{4, 16, 64, 256};  ///< values of H
  std::vector<int> dims{1, 2, 5};
  std::vector<Rational> lambdas{{1, 100}, {1, 10}, 1};
  Count runs = 200;
};

struct GridCell {
  RandomDesigns designs;
  Rational lambda;
  Violations found;

  [[nodiscard]] double rate() const {
    return static_cast<double>(found.count) / static_cast<double>(designs.runs);
  }
};

/// A row for each law, d and λ, with a cell for each H. Throws SettingError for a value out of range.
std::vector<std::vector<GridCell>> sample_designs(const DesignGrid& grid, const Execution& execution);

}  // namespace driftcheck
