#include "driftcheck/present/tightness/tightness.hpp"

namespace driftcheck {

Finding present(const TightnessResult& result) {
  Finding finding{.title = "How loose is each bound?", .parts_key = "topics"};
  if (result.sigma_max) finding.parts.push_back(present(*result.sigma_max));
  if (result.radius) finding.parts.push_back(present(*result.radius));
  if (result.regret) finding.parts.push_back(present(*result.regret));
  if (result.memory) finding.parts.push_back(present(*result.memory));
  return finding.parts.size() == 1 ? finding.parts.front() : finding;
}

}  // namespace driftcheck
