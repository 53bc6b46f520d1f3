#include "driftcheck/bandit/policy.hpp"

namespace driftcheck {

/// SW-UCB (Cheung, Simchi-Levi and Zhu, 2019).
Policy sw_ucb_policy() {
  return {.name = "sw-ucb",
          .forgetting = Forgetting::window,
          .radius = RadiusForm::sliding_window,
          .bounds = {RegretBound::window_repaired}};
}

}  // namespace driftcheck
