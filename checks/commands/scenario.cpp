#include "checks/commands/commands.hpp"
#include "driftcheck/bandit/scenario_file.hpp"

namespace driftcheck {
namespace {

Finding run_scenario(const Arguments& arguments, const Context& /*context*/) {
  const auto name = arguments.get<std::string>("NAME");
  const std::string text = scenario_text(name);
  return {.title = "The scenario " + name,
          .facts = {{"text", "", text}},
          .listings = {{name + ".toml", text}},
          .verbatim = text};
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
