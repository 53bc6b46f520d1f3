#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "driftcheck/present/tightness/exhibits.hpp"
#include "driftcheck/present/tightness/tightness.hpp"

namespace driftcheck {

Finding present(const MemoryTightness& result) {
  const MemoryGrid& grid = result.grid;
  Table table{"memories",
              fmt::format("Regret at T = {} and B = {}, with no noise", grid.horizon, to_text(grid.budget)),
              {{"H", "memory H"},
               {"policy", "policy"},
               {"too_short", "no drift"},
               {"too_long", "hidden arm"},
               {"lower", "lower formula"},
               {"upper", "repaired bound"}}};
  Plot plot{"against_memory",
            "The worst regret against the memory",
            {"memory H", Scale::log},
            {"regret", Scale::log},
            {},
            "Each policy's curve is the larger of its regrets on the two families. The lower formula is the "
            "larger of "
            "0.06·T/√H and 0.2·H for each period after the first that the budget pays for. The upper curve "
            "is the largest "
            "of the four "
            "repaired bounds."};
  std::map<Count, Span> bounds;
  const MemoryCell* best = &result.cells.front();
  const auto worst_of = [](const MemoryCell& cell) { return std::max(cell.too_short, cell.too_long); };
  for (const MemoryCell& cell : result.cells) {
    table.rows.push_back({cell.memory, cell.policy, three_digits(cell.too_short), three_digits(cell.too_long),
                          three_digits(cell.lower), three_digits(cell.upper)});
    add_point(plot, cell.policy, {static_cast<double>(cell.memory), worst_of(cell)});
    bounds[cell.memory] = {cell.lower, std::max(bounds[cell.memory].hi, cell.upper)};
    if (worst_of(cell) < worst_of(*best)) best = &cell;
  }
  for (const auto& [memory, span] : bounds) {
    add_point(plot, "repaired upper bound", {static_cast<double>(memory), span.hi}, Mark::reference);
    add_point(plot, "lower formula", {static_cast<double>(memory), span.lo}, Mark::reference);
  }
  std::string lead =
      fmt::format("At best, for {} with a memory of {}, the worse of the two regrets is {:.0f}", best->policy,
                  best->memory, worst_of(*best));
  if (grid.budget > 0) {
    const double rate =
        std::pow(static_cast<double>(grid.horizon), 0.75) * std::pow(to_double(grid.budget), 0.25);
    lead += fmt::format(", or {:.3f}·T^0.75·B^0.25", worst_of(*best) / rate);
  }
  return {.id = "memory",
          .title = "Can another memory beat the repaired rate?",
          .summary =
              {lead +
               ". A shorter memory keeps exploring, and a longer one lets a small drift hide the best arm."},
          .tables = {table},
          .plots = {plot},
          .notes = {"The runs are in floating point, with d = 2, λ = L = 1, S = 1.25 and σ = 0.1 in the "
                    "radius. They are evidence "
                    "for the rate, not a proof. The second family changes its set of arms; with fixed arms "
                    "the rate is open."}};
}

}  // namespace driftcheck
