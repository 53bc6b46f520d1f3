#pragma once

#include "counterexamples/kernel/lemma3.hpp"

namespace driftcheck {

/// Instances that are meant to break a step, the simplest first.
std::vector<Lemma3Witness> witnesses_against(Lemma3Step step);

}  // namespace driftcheck
