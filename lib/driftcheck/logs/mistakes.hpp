#pragma once

#include <string>
#include <vector>

#include "driftcheck/bandit/policy/policy.hpp"

namespace driftcheck {

/// Mistakes in the matrices that no setting of a Policy can express.
enum class Slip {
  none,
  decaying_prior,     ///< the updates of V and Ṽ discount λI along with the data
  misprinted_norm,    ///< V⁻¹Ṽ⁻¹V, as the poster prints it
  untrained_inverse,  ///< V⁻¹ is λI, not I/λ, for an arm of which nothing has been learnt
};

/// The bonus is factor·β·‖x‖, unless this says otherwise.
struct Bonus {
  std::optional<Rational> constant;  ///< in place of β
  Rational factor = 1;
  bool is_squared = false;  ///< ‖x‖² in place of ‖x‖
};

/// A policy as some program may carry it out.
struct Implementation {
  PolicySetup setup;
  Count batch = 1;  ///< it learns after every so many rounds
  Slip slip = Slip::none;
  Bonus bonus;
};

struct Mistake {
  std::string name;
  std::string description;
  Implementation implementation;
};

/// The known mistakes that can be made in this policy, each on its own.
std::vector<Mistake> known_mistakes(const Implementation& faithful);

}  // namespace driftcheck
