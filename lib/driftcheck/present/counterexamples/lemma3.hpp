#pragma once

#include <span>

#include "counterexamples/lemma3_steps.hpp"
#include "counterexamples/random_designs.hpp"
#include "driftcheck/finding/finding.hpp"

namespace driftcheck {

Finding present(const Lemma3StepResult& result);

/// Adds the table `witnesses`, and a certificate for each.
void add_witnesses(Finding& finding, std::span<const Lemma3StepResult> steps);

/// Adds how often random designs break (8).
void add_violation_rates(Finding& finding, const std::vector<std::vector<GridCell>>& grid);

}  // namespace driftcheck
