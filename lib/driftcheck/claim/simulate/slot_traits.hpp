#pragma once

#include "driftcheck/claim/simulate/script.hpp"

namespace driftcheck::claims {

/// What is known of each slot of a Script before any run.
struct SlotTraits {
  std::vector<int> uses;  ///< 0 if no result needs it
  std::vector<bool> varies;
  std::vector<bool> has_density;
  std::vector<bool> is_rounded;  ///< it is not a whole number made of whole numbers
  std::vector<bool> may_be_negative;
  std::vector<bool> snaps;  ///< it matters whether it is exactly zero
};

SlotTraits slot_traits(const Script& script);
/// `SlotTraits::varies` alone, at a fraction of the cost.
std::vector<bool> varying_slots(const Script& script);

/// The slots that are read when a run is over.
std::vector<Slot> result_slots(const Script& script);
/// The operands of a step, or what a loop hands to an input.
std::vector<Slot> sources_of(Slot slot, const Script& script);

inline bool is_op(const Step& step, Op op) { return step.kind == StepKind::scalar && step.op == op; }

}  // namespace driftcheck::claims
