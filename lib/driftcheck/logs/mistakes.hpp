#pragma once

#include <string>
#include <vector>

#include "driftcheck/bandit/policy/policy.hpp"

namespace driftcheck {

/// Mistakes in the matrices that no setting of a Policy can express.
enum class Slip {
  none,
  decaying_prior,   ///< the updates of V and Ṽ discount λI along with the data
  misprinted_norm,  ///< V⁻¹Ṽ⁻¹V, as the poster prints it
};

/// A policy as some program may carry it out.
struct Implementation {
  PolicySetup setup;
  Slip slip = Slip::none;
};

struct Mistake {
  std::string name;
  std::string description;
  Implementation implementation;
};

/// The known mistakes that can be made in this policy, each on its own.
std::vector<Mistake> known_mistakes(const PolicySetup& intended);

}  // namespace driftcheck
