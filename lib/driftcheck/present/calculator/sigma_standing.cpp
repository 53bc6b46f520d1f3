#include "driftcheck/present/calculator/sigma_standing.hpp"

#include <fmt/format.h>

namespace driftcheck {

std::string standing_sentence(const SigmaStanding& standing) {
  const char* comparison = "too close to 1 to tell whether it meets";
  if (standing.above_one != Truth::unknown)
    comparison = certainly(standing.above_one) ? "which breaks" : "which is within";
  return fmt::format("σ_max(V⁻¹A) is {}, {} the bound of 1 that Lemma 3 claims.",
                     to_text(standing.sigma_max, 6), comparison);
}

std::vector<Fact> standing_facts(const SigmaStanding& standing) {
  const bool decided = standing.above_one != Truth::unknown;
  return {{"above_one", "", decided ? Value(certainly(standing.above_one)) : Value()},
          {"", "Lemma 3 claims at most", 1},
          {"worst_case", "worst case at this split", standing.worst_case},
          {"worst_angle", "angle of the two directions that attain it", standing.worst_angle},
          {"sharp_upper", "sharp bound at this split", standing.sharp_upper},
          {"lemma1_upper", "Lemma 1", standing.lemma1_upper}};
}

}  // namespace driftcheck
