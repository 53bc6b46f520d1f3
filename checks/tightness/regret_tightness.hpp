#pragma once

#include <optional>
#include <vector>

#include "checks/tightness/bound_tuning.hpp"
#include "checks/tightness/grid.hpp"
#include "driftcheck/base/span.hpp"
#include "driftcheck/parallel/execution.hpp"

namespace driftcheck {

struct RegretGrid {
  ModelGrid models{.dims = {2}, .lambdas = {1}};
  std::vector<Rational> budgets{{1, 2}, 2, 8};
  std::vector<Count> horizons{1000, 10'000, 100'000};
  Count runs = 16;

  void validate() const;
};

/// The steps from the regret to its bound. What they lose adds up to the difference.
enum class ProofStep { drift_bound, optimism, potential_bound, radius };
inline Names names_of(ProofStep /*tag*/) { return {"drift bound", "optimism", "potential bound", "radius"}; }

/// A tuning is a memory in rounds. A gain is the value at the published one over the value at the best.
struct TuningGains {
  double published_memory = 0;
  double best_for_bound = 0;
  double bound_gain = 1;
  double best_for_regret = 0;
  double regret_gain = 1;
};

/// One bound at its published tuning, beside the measured regret of its policy.
struct RegretCell {
  BoundFamily family;
  Count horizon = 1;
  double mean_regret = 0;
  double standard_error = 0;
  double bound = 0;
  // The bound's terms.
  double drift = 0;
  double forgetting = 0;
  double noise = 0;
  double trivial = 0;
  ProofStep worst_step = ProofStep::drift_bound;
  TuningGains tuning;
};

/// The horizons at which a bound first beats the trivial one.
struct Crossing {
  BoundFamily family;
  std::optional<double> at_published_tuning;
  std::optional<double> at_best_tuning;
};

struct RegretTightness {
  RegretGrid grid;
  std::vector<RegretCell> cells;
  std::vector<Crossing> crossings;
  Span bound_over_regret;
  ProofStep usual_worst_step = ProofStep::drift_bound;
  Count usual_worst_cells = 0;  ///< in how many it is the worst
};

RegretTightness regret_tightness(const RegretGrid& grid, const Context& context);

}  // namespace driftcheck
