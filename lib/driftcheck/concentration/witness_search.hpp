#pragma once

#include <optional>

#include "driftcheck/concentration/kernel/exit_witness.hpp"

namespace driftcheck {

/// The block length with the shortest horizon that a search finds. Nothing unless the radius is bounded.
std::optional<ExitWitness> find_exit_witness(const Experiment& experiment);

}  // namespace driftcheck
