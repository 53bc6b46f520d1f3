#include "driftcheck/bandit/policy/catalogue/catalogue.hpp"

namespace driftcheck {
namespace {

std::vector<Policy> all_policies() {
  return {
#define DRIFTCHECK_POLICY(name) name##_policy(),
#include "driftcheck/bandit/policy/catalogue/policies.def"
#undef DRIFTCHECK_POLICY
  };
}

}  // namespace

Names policy_names() {
  Names names;
  for (const Policy& policy : all_policies()) names.push_back(policy.name);
  return names;
}

Policy policy_named(std::string_view name) { return all_policies()[index_of_name(name, policy_names())]; }

}  // namespace driftcheck
