#include "driftcheck/bandit/bound_table.hpp"

#include <fmt/format.h>

namespace driftcheck {

BoundTables::BoundTables(const Scenario& scenario, int digits)
    : scenario_(scenario),
      digits_(digits),
      trivial_(trivial_bound(scenario.model, scenario.horizon())),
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

void BoundTables::add(const PolicySetup& setup, const AppliedBound& bound, std::optional<double> regret,
                      Verdict verdict) {
  const std::string name = name_of(bound.name());
  List row{
      setup.policy.name,        name, {}, {}, {}, bound.broken_hypothesis() ? Verdict::inapplicable : verdict,
      bound.broken_hypothesis()};
  if (bound.has_value()) {
    const Enclosure total = enclose([&] { return bound.terms().total(); }, digits_);
    row[2] = total;
    if (regret > 0) row[3] = to_double(total) / *regret;
    row[4] = certainly(decide([&] { return bound.terms().total() > trivial_; }));
    const auto term = [&](Ball BoundTerms::* member) {
      return enclose([&] { return bound.terms().*member; }, digits_);
    };
    terms_.rows.push_back({setup.policy.name, name, term(&BoundTerms::drift), term(&BoundTerms::forgetting),
                           term(&BoundTerms::noise), bound.lookback()});
  }
  bounds_.rows.push_back(std::move(row));
  if (bound.epochs() > 1)
    terms_.caption =
        "The bound for one epoch is summed over all epochs. The sum can refute it, but not certify it.";
  if (!is_printed(bound.name()) && scenario_.is_noiseless()) {
    bounds_.caption = "With no noise, a repaired bound takes the policy's own radius.";
  }
}

void BoundTables::add_to(Finding& finding) const {
  const auto broken = broken_norm_hypothesis(scenario_);
  finding.facts.push_back({"horizon", "horizon T", scenario_.horizon()});
  finding.facts.push_back(
      {"path_length", "path length B", enclose([&] { return scenario_.path_length(); }, digits_)});
  finding.facts.push_back(
      {"trivial", "trivial bound 2LST", broken ? Value() : Value(enclose(trivial_, digits_))});
  if (broken)
    finding.summary.push_back("The scenario breaks the hypothesis " + *broken + ", so no bound applies.");
  for (Table table : {bounds_, terms_}) {
    if (table.rows.empty()) table.title.clear();
    finding.tables.push_back(std::move(table));
  }
}

std::string memory_text(const PolicySetup& setup) {
  if (setup.window() > 0) return fmt::format("w = {}", setup.window());
  if (setup.epoch() > 0) return fmt::format("H = {}", setup.epoch());
  if (setup.policy.forgetting == Forgetting::discount) return "γ = " + to_text(setup.gamma());
  return setup.policy.control == Control::none ? "all rounds" : "adaptive";
}

}  // namespace driftcheck
