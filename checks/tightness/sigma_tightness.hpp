#pragma once

#include <optional>
#include <vector>

#include "checks/tightness/grid.hpp"
#include "driftcheck/parallel/execution.hpp"

namespace driftcheck {

struct SigmaGrid {
  ModelGrid models{.dims = {1, 2, 5}, .lambdas = {{1, 100}, 1, 100}};  ///< only d, λ and L matter
  std::vector<Count> sizes{30, 300, 3000, 30'000};                     ///< H

  void validate() const;
};

/// σ_max(V⁻¹A) between its bounds.
struct SigmaCell {
  Model model;
  Count H = 1;
  Integer split;                          ///< of the worst design
  std::optional<Enclosure> construction;  ///< the note's, where it applies
  Enclosure worst;                        ///< over all designs
  Enclosure angle;                        ///< between the two directions of the worst design
  Enclosure sharp;
  Enclosure lemma1;

  [[nodiscard]] double times_worst(const Enclosure& bound) const {
    return to_double(bound) / to_double(worst);
  }
};

struct SigmaTightness {
  SigmaGrid grid;
  std::vector<SigmaCell> cells;
};

SigmaTightness sigma_tightness(const SigmaGrid& grid, const Context& context);

}  // namespace driftcheck
