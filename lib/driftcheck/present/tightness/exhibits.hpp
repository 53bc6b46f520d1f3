#pragma once

#include <string>

#include "driftcheck/bounds/model.hpp"
#include "driftcheck/finding/plot.hpp"

// What the tables and plots of the topics share.
namespace driftcheck {

/// Adds a point to the series of this label, which it starts if there is none.
void add_point(Plot& plot, const std::string& label, Point point, Mark mark = Mark::line);

/// A measured figure, to the three digits that a table of ratios needs.
double three_digits(double value);

/// Models of one grid differ only in d and λ.
inline bool same_in_grid(const Model& a, const Model& b) { return a.dim == b.dim && a.lambda == b.lambda; }

}  // namespace driftcheck
