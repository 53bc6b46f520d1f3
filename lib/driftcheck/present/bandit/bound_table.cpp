#include "driftcheck/present/bandit/bound_table.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace driftcheck {
namespace {

std::string clamping_remark(const PolicySetup& setup) {
  const auto remark = [](const char* setting, const Rational& value) {
    return fmt::format(
        "The published tuning of {} is out of range for this path length, so it was clamped to {}.", setting,
        to_text(value));
  };
  if (setup.window() > 0) return remark("the window", setup.window());
  return setup.epoch() > 0 ? remark("H", setup.epoch()) : remark("γ", setup.gamma());
}

}  // namespace

std::string hypothesis_text(Hypothesis hypothesis) {
  switch (hypothesis) {
    case Hypothesis::its_policy: return "the policy that the bound is about";
    case Hypothesis::short_arms: return "‖x‖ ≤ L";
    case Hypothesis::short_theta: return "‖θ‖ ≤ S";
    case Hypothesis::discount_below_one: return "γ < 1";
    case Hypothesis::bounded_rewards: return "|⟨x, θ⟩| ≤ 1";
    case Hypothesis::one_arm_set: return "one fixed set of arms";
    case Hypothesis::small_delta: return "2δ < 1";
    case Hypothesis::fixed_time_radius: return "the radius of --valid-for fixed-time";
    case Hypothesis::confidence_radius: return "the radius β, not a constant";
    case Hypothesis::horizon_radius: break;
  }
  return "the radius of --valid-for horizon";
}

BoundTables::BoundTables(const Scenario& scenario, const ScenarioFigures& figures)
    : scenario_(scenario),
      figures_(figures),
      bounds_{"bounds",
              "Each bound beside the regret",
              {{"policy", "policy"},
               {"name", "bound"},
               {"bound", "value"},
               {"ratio", "bound / regret"},
               {"worse_than_trivial", "worse than trivial"},
               {"verdict", "verdict here"},
               {"broken_hypothesis", "lacks"}}},
      terms_{"terms",
             "The bounds, term by term",
             {{"policy", "policy"},
              {"name", "bound"},
              {"drift", "drift"},
              {"forgetting", "forgetting"},
              {"noise", "noise"},
              {"D", "best D"}}} {}

void BoundTables::add(const std::string& policy, const PolicySetup& setup,
                      const std::vector<JudgedBound>& bounds, std::optional<double> regret) {
  if (setup.memory_source == MemorySource::clamped &&
      std::ranges::count(remarks_, clamping_remark(setup)) == 0)
    remarks_.push_back(clamping_remark(setup));
  for (const auto& [figures, verdict] : bounds) {
    const std::string name = name_of(figures.name);
    Value total;
    Value ratio;
    Value worse_than_trivial;
    if (const auto& value = figures.value) {
      total = value->total;
      if (regret > 0) ratio = to_double(value->total) / *regret;
      worse_than_trivial = value->worse_than_trivial;
      terms_.rows.push_back({policy, name, value->drift, value->forgetting, value->noise, value->lookback});
    }
    bounds_.rows.push_back(
        {policy, name, total, ratio, worse_than_trivial, verdict,
         figures.broken_hypothesis ? Value(hypothesis_text(*figures.broken_hypothesis)) : Value()});
    if (figures.epochs > 1)
      terms_.caption =
          "The bound for one epoch is summed over all epochs. The sum can refute it, but not certify it.";
    if (!is_printed(figures.name) && scenario_.is_noiseless())
      bounds_.caption = "With no noise, a repaired bound takes the policy's own radius.";
  }
}

void BoundTables::add_to(Finding& finding) const {
  const auto& broken = figures_.broken_hypothesis;
  finding.facts.push_back({"horizon", "horizon T", scenario_.horizon()});
  finding.facts.push_back({"path_length", "path length B", figures_.path_length});
  finding.facts.push_back(
      {"trivial", "trivial bound 2LST", broken ? Value() : Value(figures_.trivial_bound)});
  finding.notes.insert(finding.notes.end(), remarks_.begin(), remarks_.end());
  if (broken)
    finding.summary.push_back("The scenario breaks the hypothesis " + hypothesis_text(*broken) +
                              ", so no bound applies.");
  for (Table table : {bounds_, terms_}) {
    if (table.rows.empty()) table.title.clear();
    finding.tables.push_back(std::move(table));
  }
}

std::string memory_text(const PolicySetup& setup) {
  if (setup.window() > 0) return fmt::format("w = {}", setup.window());
  if (setup.epoch() > 0) return fmt::format("H = {}", setup.epoch());
  if (setup.policy.forgetting == Forgetting::discount) return "γ = " + to_text(setup.gamma());
  if (setup.policy.forgetting == Forgetting::adaptive) return "adaptive";
  if (setup.policy.drawing && setup.policy.drawing->draw == Draw::arm) return "none";
  return setup.policy.estimates_theta ? "all rounds" : "its own";
}

}  // namespace driftcheck
