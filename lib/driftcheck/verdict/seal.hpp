#pragma once

#include "driftcheck/verdict/verdict.hpp"

namespace driftcheck {

/// The only source of `certified` and `refuted`. The build stops if anything but a kernel names it.
class Seal {
 public:
  static constexpr Verdict certified() { return Verdict(VerdictKind::certified); }
  static constexpr Verdict refuted() { return Verdict(VerdictKind::refuted); }
};

}  // namespace driftcheck
