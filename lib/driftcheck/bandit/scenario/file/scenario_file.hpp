#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "driftcheck/bandit/scenario/scenario.hpp"

namespace driftcheck {

inline constexpr std::size_t max_scenario_bytes = 16 << 20;

/// Reads the TOML of docs/scenarios.md. Numbers are exact. An InputError gives `name` and the line.
Scenario parse_scenario(std::string_view text, const std::string& name);

Names built_in_scenarios();

struct ScenarioText {
  std::string name;
  std::string text;
};

/// The built-in scenario of this name, or else the file at this path.
ScenarioText scenario_text(const std::string& name_or_path);

inline Scenario load_scenario(const std::string& name_or_path) {
  return parse_scenario(scenario_text(name_or_path).text, name_or_path);
}

}  // namespace driftcheck
