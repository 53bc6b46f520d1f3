#pragma once

#include <string>
#include <vector>

#include "driftcheck/certificate/run_certificates.hpp"

namespace driftcheck {

/// One noiseless scenario, with a bound and its repair beside the regret.
struct RegretInstance {
  Scenario scenario;
  CertifiedPolicy played;
  JudgedBound bound;
  JudgedBound repaired;
};

struct RegretEvidence {
  Verdict verdict;                        ///< `refuted` if every instance refutes the bound
  std::vector<RegretInstance> instances;  ///< only the first has samples to plot
  std::vector<Certificate> certificates;
};

RegretEvidence judge_regret_bound(RegretBound bound, const std::string& policy,
                                  const std::vector<Scenario>& scenarios, const Context& context);

/// A member of the family of traps at the tuning of the poster's Theorem 4.
struct TrapSize {
  Count H = 0;
  RegretInstance instance;
  double regret_per_round = 0;
  Enclosure ratio;  ///< of the regret to the claimed rate
};

struct TrapFamilyEvidence {
  Verdict verdict;  ///< `rejected` if the ratio outgrows log³ T at every step
  std::vector<TrapSize> sizes;
  double growth_exponent = 0;             ///< of the ratio in T, from the first size to the last
  std::vector<Certificate> certificates;  ///< for what each run says of the repaired bound
};

TrapFamilyEvidence judge_trap_family(const Context& context);

}  // namespace driftcheck
