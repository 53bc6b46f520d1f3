#include <fmt/format.h>

#include "driftcheck/present/calculator/calculator.hpp"

namespace driftcheck {
namespace {

std::string printed_radius_text(std::string_view times) {
  return fmt::format(
      "This is the printed radius. It holds {}, with probability 1 − δ. For a whole run use --valid-for "
      "horizon or --valid-for all-time.",
      times);
}

std::string scope_text(BetaScope scope) {
  switch (scope) {
    case BetaScope::one_time: return printed_radius_text("at one fixed time");
    case BetaScope::one_epoch: return printed_radius_text("throughout one epoch");
    case BetaScope::up_to_horizon:
      return "This radius holds at all times up to the horizon together, with probability 1 − δ.";
    case BetaScope::all_times:
    case BetaScope::all_times_if_first_epoch: break;
  }
  return "This radius holds at all times together, with probability 1 − δ.";
}

}  // namespace

Finding present(const BetaResult& result) {
  Finding finding{.title = "Confidence radius",
                  .summary = {scope_text(result.scope)},
                  .facts = {{"beta", "βₜ", result.beta}}};
  if (result.scope == BetaScope::all_times_if_first_epoch) {
    finding.notes.emplace_back(
        "This is for the first epoch. After a restart, give all observations so far as --elapsed.");
  }
  return finding;
}

}  // namespace driftcheck
