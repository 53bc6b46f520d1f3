#pragma once

#include <cmath>
#include <vector>

#include "checks/tightness/grid.hpp"
#include "driftcheck/base/span.hpp"
#include "driftcheck/parallel/execution.hpp"

namespace driftcheck {

struct RadiusGrid {
  ModelGrid models{.dims = {1, 2, 5}, .lambdas = {1}};
  std::vector<Rational> gammas{{9, 10}, {99, 100}, {999, 1000}};
  std::vector<Count> horizons{100, 1000, 10'000};
  Count runs = 4000;

  void validate() const;
};

/// The multiples of the printed radius that are tried lie this far apart.
inline constexpr double ladder_step = 0.01;

/// The least multiple of the printed radius at which at most a share δ of the runs fail. NaN if none tried.
struct NeededScale {
  double estimate = std::nan("");
  Span limits{0, std::nan("")};  ///< at 99.9%
};

struct RadiusCell {
  Model model;
  Rational gamma;
  Count horizon = 1;
  // The three radii at T.
  double printed = 0;
  double horizon_repair = 0;
  double all_time_repair = 0;
  NeededScale at_T;
  NeededScale up_to_T;
};

struct RadiusTightness {
  RadiusGrid grid;
  std::vector<RadiusCell> cells;
  int too_small = 0;   ///< cells in which the printed radius fails up to T, at 99.9% confidence
  Span repair_excess;  ///< the least and most by which the repair with δ/T multiplies what is needed
};

RadiusTightness radius_tightness(const RadiusGrid& grid, const Context& context);

}  // namespace driftcheck
