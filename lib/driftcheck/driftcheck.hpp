#pragma once

// The whole public library. See docs/library.md.

#include "driftcheck/base/error.hpp"
#include "driftcheck/bounds/radius.hpp"
#include "driftcheck/bounds/regret_bound.hpp"
#include "driftcheck/bounds/sigma_bounds.hpp"
#include "driftcheck/bounds/tuning.hpp"
#include "driftcheck/matrix/design.hpp"
#include "driftcheck/number/enclosure.hpp"
