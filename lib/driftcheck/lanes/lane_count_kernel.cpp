// The width of a vector is asked of code compiled as the kernels are, so that the two cannot disagree.
#include "driftcheck/lanes/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "driftcheck/lanes/lane_count_kernel.cpp"
#include <hwy/foreach_target.h>

#include "driftcheck/lanes/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace driftcheck::HWY_NAMESPACE {

int count_lanes() { return lane_count; }

}  // namespace driftcheck::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace driftcheck {

HWY_EXPORT(count_lanes);

int InstructionSet::lanes() const { return DRIFTCHECK_DISPATCH(*this, count_lanes)(); }

}  // namespace driftcheck
#endif
