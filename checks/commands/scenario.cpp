#include "checks/commands/commands.hpp"
#include "driftcheck/present/bandit/findings.hpp"

namespace driftcheck {
namespace {

Finding run_scenario(const Arguments& arguments, const Context& /*context*/) {
  return present(scenario_text(arguments.get<std::string>("NAME")));
}

}  // namespace

Command scenario_command() {
  return {.name = "scenario",
          .summary = "Print a built-in scenario, to save and edit",
          .example = "trap",
          .options = {{"NAME", "The scenario", option::one_of(built_in_scenarios())}},
          .run = run_scenario};
}

}  // namespace driftcheck
