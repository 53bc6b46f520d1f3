#pragma once

#include <vector>

#include "driftcheck/bounds/model.hpp"
#include "driftcheck/finding/finding.hpp"
#include "driftcheck/parallel/execution.hpp"

// How loose each bound is, and which of its steps loses the most. Every grid is a full product of its lists.
namespace driftcheck {

struct SigmaGrid {
  std::vector<Model> models;  ///< of each, only d, λ and L matter
  std::vector<Count> sizes;   ///< H
};
Finding sigma_tightness(const SigmaGrid& grid, const Context& context);

struct RadiusGrid {
  std::vector<Model> models;
  std::vector<Rational> gammas;
  std::vector<Count> horizons;
  Count runs = 1;
};
Finding radius_tightness(const RadiusGrid& grid, const Context& context);

struct RegretGrid {
  std::vector<Model> models;
  std::vector<Rational> budgets;
  std::vector<Count> horizons;
  Count runs = 1;
};
Finding regret_tightness(const RegretGrid& grid, const Context& context);

/// Adds a point to the series of this label, which it starts if there is none.
void add_point(Plot& plot, const std::string& label, Point point, Mark mark = Mark::line);

/// A measured figure, to the three digits that a table of ratios needs.
double three_digits(double value);

/// The context for one cell of a grid. Progress is reported for the grid as a whole.
Context for_cell(const Context& context, std::string_view task, std::size_t cell, std::size_t cells);

}  // namespace driftcheck
