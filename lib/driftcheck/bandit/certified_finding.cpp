#include <fmt/format.h>

#include "driftcheck/bandit/bound_table.hpp"
#include "driftcheck/bandit/findings.hpp"
#include "driftcheck/verdict/seal.hpp"

namespace driftcheck {

Verdict judge_bound(const AppliedBound& bound, const CertifiedRun& run) {
  if (bound.broken_hypothesis()) return Verdict::inapplicable;
  const Truth broken = decide([&] { return run.regret() > bound.terms().total(); });
  if (certainly(broken)) return Seal::refuted();
  // A sum over epochs that holds says nothing of each epoch alone.
  return certainly_not(broken) && !run.obstacle && bound.epochs() == 1 ? Seal::certified()
                                                                       : Verdict::undecided;
}

Enclosure enclose_regret(const CertifiedRun& run, int digits) {
  if (run.moving_regret.is_zero()) return enclose(run.still_regret, digits);
  const WorkingPrecision ample(4 * std::int64_t{digits} + 64);
  return round_outward(run.regret(), digits);
}

Series regret_series(const std::string& label, const CertifiedRun& run) {
  Series series{label, Mark::line, {{0, 0}}};
  for (const CertifiedSample& sample : run.samples)
    series.points.push_back({static_cast<double>(sample.round), sample.regret});
  return series;
}

Finding certified_finding(const Scenario& scenario, const std::vector<PolicySetup>& setups,
                          const Context& context) {
  Finding finding{.title = "Every choice on the scenario " + scenario.name, .verdict = Seal::certified()};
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
                 "least is taken over the "
                 "rounds that start a stretch of equal choices."};
  BoundTables tables(scenario, context.digits);
  Plot regret{"regret", "Cumulative regret", {"round t"}, {"regret"}};
  Plot plane{"theta_plane", "Estimated against true θ", {"first coordinate"}, {"second coordinate"}};
  Series truth{"true θ", Mark::points};
  for (const PolicySetup& setup : setups) {
    const std::string& name = setup.policy.name;
    const CertifiedRun run = certify_run(scenario, setup, context);
    const Enclosure lost = enclose_regret(run, context.digits);
    const auto& margin = run.least_margin;
    policies.rows.push_back({name, memory_text(setup), run.obstacle ? Value() : Value(lost),
                             run.obstacle ? Verdict::undecided : Seal::certified(), run.proved_rounds, lost,
                             run.switches, run.exact_ties,
                             margin ? Value(round_outward(margin->size, context.digits)) : Value(),
                             margin ? Value(margin->round) : Value()});
    if (run.obstacle) finding.verdict = Verdict::undecided;
    finding.summary.push_back(run.obstacle ? fmt::format("{} is undecided: {}. Its regret until then is {}.",
                                                         name, *run.obstacle, to_text(lost, 10))
                                           : fmt::format("{} has regret {}.", name, to_text(lost, 10)));
    for (const AppliedBound& bound : bounds_for(scenario, setup)) {
      const Verdict verdict = judge_bound(bound, run);
      tables.add(setup, bound, run.obstacle ? std::nullopt : std::optional(to_double(lost)), verdict);
      if (verdict != Verdict::refuted) continue;
      finding.summary.back() +=
          fmt::format(" That refutes the bound “{}”, which allows {}.", name_of(bound.name()),
                      to_text(enclose([&] { return bound.terms().total(); }), 9));
    }
    regret.series.push_back(regret_series(name, run));
    if (scenario.model.dim < 2) continue;
    Series& path = plane.series.emplace_back(Series{name});
    for (const CertifiedSample& sample : run.samples) {
      path.points.push_back({sample.estimate(0), sample.estimate(1)});
      if (&setup == &setups.front()) truth.points.push_back({sample.theta(0), sample.theta(1)});
    }
  }
  plane.series.push_back(truth);
  finding.tables = {policies};
  tables.add_to(finding);
  finding.plots = scenario.model.dim < 2 ? std::vector{regret} : std::vector{plane, regret};
  return finding;
}

}  // namespace driftcheck
