#pragma once

#include "driftcheck/claim/stored/link_result.hpp"
#include "driftcheck/finding/finding.hpp"

namespace driftcheck {

/// What follows the name of a link that is `rejected` or `consistent` by simulation. `reach` is a clause.
std::string account_of_simulation(const LinkResult& link, const std::string& reach);
/// Why a simulation had no value.
std::string explain(const Link& link, const LinkSimulation& simulation);

Value interval_of(const LinkResult& link, std::optional<SimulatedSide> LinkSimulation::* side);
Value simulation_of(const LinkResult& link);
Plot plot_of(const ProbabilityCurve& curve, std::size_t link_number, const std::string& label);

}  // namespace driftcheck
