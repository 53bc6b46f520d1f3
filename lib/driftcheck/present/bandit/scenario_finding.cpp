#include "driftcheck/present/bandit/findings.hpp"

namespace driftcheck {

Finding present(const ScenarioText& scenario) {
  const auto& [name, text] = scenario;
  return {.title = "The scenario " + name,
          .facts = {{"text", "", text}},
          .listings = {{name + ".toml", text}},
          .verbatim = text};
}

}  // namespace driftcheck
