#include "driftcheck/bandit/certify/certified_run.hpp"
#include "driftcheck/bandit/policy/catalogue/catalogue.hpp"
#include "driftcheck/bandit/scenario/file/scenario_file.hpp"
#include "driftcheck/base/error.hpp"

/// A scenario is refused with a message, or else it can be tuned and played.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace driftcheck;
  try {
    Scenario scenario = parse_scenario({data, size}, "fuzz");
    const Policy policy = policy_named(policy_names()[size % 6]);

    certify_run(scenario, set_up(policy, scenario), {.samples = 2, .max_steps = 10});
  } catch (const InputError&) {
    return 0;
  } catch (const PrecisionError&) {
    return 0;
  }
  return 0;
}
