#pragma once

#include "driftcheck/bandit/certify/certified_scenario.hpp"
#include "driftcheck/bandit/claimed/claimed_bound.hpp"
#include "driftcheck/certificate/certificate.hpp"

// The kinds whose witness is a noiseless scenario and a built-in policy.
namespace driftcheck {

/// That the run breaks `bound`. The radius must be the printed one.
Certificate regret_certificate(const Scenario& scenario, const CertifiedPolicy& policy, RegretBound bound,
                               int digits);
Certificate recheck_regret(const Stored& witness, const Context& context);

/// The same for a bound from a claim file.
Certificate regret_claim_certificate(const ClaimedBound& bound, const Scenario& scenario,
                                     const CertifiedPolicy& policy, int digits);
Certificate recheck_regret_claim(const Stored& witness, const Context& context);

/// One for each policy: that every choice is proved, with the regret and what it says of each bound.
std::vector<Certificate> run_certificates(const CertifiedScenario& result, int digits);
Certificate recheck_run(const Stored& witness, const Context& context);

/// The repair of a printed bound. A repaired one is its own.
RegretBound repair_of(RegretBound bound);

/// What the run has proved of a bound, even one that the policy does not list, with its value.
JudgedBound judged_bound(const Scenario& scenario, const CertifiedPolicy& policy, RegretBound bound,
                         int digits);

}  // namespace driftcheck
