#include <fmt/format.h>

#include "driftcheck/present/bandit/bound_table.hpp"
#include "driftcheck/present/bandit/findings.hpp"

namespace driftcheck {

Series regret_series(const std::string& label, const CertifiedRun& run) {
  Series series{label, Mark::line, {{0, 0}}};
  for (const CertifiedSample& sample : run.samples)
    series.points.push_back({static_cast<double>(sample.round), sample.regret});
  return series;
}

Finding present(const CertifiedScenario& result) {
  const Scenario& scenario = result.scenario;
  Finding finding{.title = "Every choice on the scenario " + scenario.name, .verdict = result.choices};
  Table policies{"policies",
                 "Regret at the horizon",
                 {{"name", "policy"},
                  {"memory", "memory"},
                  {"regret", "regret"},
                  {"verdict", "choices"},
                  {"proved_rounds", ""},
                  {"proved_regret", ""},
                  {"switches", "changes of arm"},
                  {"exact_ties", "ties"},
                  {"least_margin", "least margin"},
                  {"least_margin_round", "in round"}},
                 {},
                 "A tie goes to the arm listed first. The margin is the chosen arm's lead in score, and the "
                 "least is taken over the rounds that start a stretch of equal choices."};
  BoundTables tables(scenario, result.figures);
  Plot regret{"regret", "Cumulative regret", {"round t"}, {"regret"}};
  Plot plane{"theta_plane", "Estimated against true θ", {"first coordinate"}, {"second coordinate"}};
  Series truth{"true θ", Mark::points};
  for (const auto& [setup, run, lost, least_margin, bounds] : result.policies) {
    const std::string& name = setup.policy.name;
    policies.rows.push_back({name, memory_text(setup), run.obstacle ? Value() : Value(lost), run.choices,
                             run.proved_rounds, lost, run.switches, run.exact_ties, least_margin,
                             run.least_margin ? Value(run.least_margin->round) : Value()});
    finding.summary.push_back(run.obstacle ? fmt::format("{} is undecided: {}. Its regret until then is {}.",
                                                         name, *run.obstacle, to_text(lost, 10))
                                           : fmt::format("{} has regret {}.", name, to_text(lost, 10)));
    tables.add(setup.policy.name, setup, bounds,
               run.obstacle ? std::nullopt : std::optional(to_double(lost)));
    for (const auto& [figures, verdict] : bounds) {
      if (verdict != Verdict::refuted) continue;
      finding.summary.back() += fmt::format(" That refutes the bound “{}”, which allows {}.",
                                            name_of(figures.name), to_text(figures.value->total, 9));
    }
    regret.series.push_back(regret_series(name, run));
    if (scenario.model.dim < 2) continue;
    Series& path = plane.series.emplace_back(Series{name});
    for (const CertifiedSample& sample : run.samples) {
      path.points.push_back({sample.estimate(0), sample.estimate(1)});
      if (&setup == &result.policies.front().setup)
        truth.points.push_back({sample.theta(0), sample.theta(1)});
    }
  }
  plane.series.push_back(truth);
  finding.tables = {policies};
  tables.add_to(finding);
  finding.plots = scenario.model.dim < 2 ? std::vector{regret} : std::vector{plane, regret};
  return finding;
}

}  // namespace driftcheck
