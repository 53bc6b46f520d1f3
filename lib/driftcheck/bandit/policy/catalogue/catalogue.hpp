#pragma once

#include "driftcheck/bandit/policy/policy.hpp"

// The built-in policies. No engine may see this list: each works from a Policy alone.
namespace driftcheck {

#define DRIFTCHECK_POLICY(name) Policy name##_policy();
#include "driftcheck/bandit/policy/catalogue/policies.def"
#undef DRIFTCHECK_POLICY

Names policy_names();
/// Throws InputError, with the list of names, if there is none such.
Policy policy_named(std::string_view name);

}  // namespace driftcheck
