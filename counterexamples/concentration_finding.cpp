#include "counterexamples/concentration_finding.hpp"

#include <fmt/format.h>

#include "counterexamples/endless_exits.hpp"
#include "driftcheck/montecarlo/quadrature.hpp"
#include "driftcheck/montecarlo/rare.hpp"
#include "driftcheck/stats/binomial.hpp"
#include "driftcheck/verdict/seal.hpp"

namespace driftcheck {
namespace {

constexpr std::array all_validities{Validity::fixed_time, Validity::horizon, Validity::all_time};

std::string radius_label(Validity valid_for) {
  constexpr std::array labels{"printed radius", "repair: δ/T", "repair: δ/(t(t+1))"};
  return labels.at(static_cast<std::size_t>(valid_for));
}

double share_of(Count part, Count whole) { return static_cast<double>(part) / static_cast<double>(whole); }

List limits_of(Count failures, Count runs) {
  const auto [lo, hi] = rate_limits(failures, runs);
  return {lo, hi};
}

/// What the simulation and the quadrature say about each radius, in the order of Validity.
struct ExitEvidence {
  std::vector<Count> times;
  std::vector<BoundaryExits> exits;
  std::vector<std::optional<ExitCurve>> curves;
};

ExitEvidence gather_evidence(const ConcentrationTest& test, const Execution& execution) {
  constexpr Count longest_control_curve = 20'000;
  const Experiment& experiment = test.experiment;
  const std::vector<Boundary> boundaries{{Validity::fixed_time}, {Validity::horizon}, {Validity::all_time}};
  ExitEvidence evidence{log_spaced_times(experiment.horizon),
                        count_exits(experiment, boundaries, test.runs, execution)};
  for (const Boundary& boundary : boundaries) {
    const bool wanted = boundary.valid_for == test.valid_for || experiment.horizon <= longest_control_curve;
    evidence.curves.push_back(test.quadrature && experiment.is_solvable() && wanted
                                  ? exit_curve(experiment, boundary)
                                  : std::nullopt);
  }
  return evidence;
}

Table radii_table(const ConcentrationTest& test, const ExitEvidence& evidence) {
  Table table{"radii",
              "The printed radius and its two repairs, on the same runs",
              {{"valid_for", ""},
               {"", "radius"},
               {"exits", "runs that left"},
               {"rate", "share"},
               {"rate_interval", "99.9% limits"},
               {"verdict", "share ≤ δ"},
               {"last_time_exits", "outside at T"}}};
  for (const Validity valid_for : all_validities) {
    const auto& [by_time, at_last_time] = evidence.exits[static_cast<int>(valid_for)];
    const Count exits = by_time.back();
    table.rows.push_back({name_of(valid_for), radius_label(valid_for), exits, share_of(exits, test.runs),
                          limits_of(exits, test.runs),
                          judge_rate(exits, test.runs, test.experiment.model.delta), at_last_time});
  }
  return table;
}

/// Every time for programs; powers of ten and the horizon for readers.
std::array<Table, 2> time_tables(const ConcentrationTest& test, const ExitEvidence& evidence) {
  const auto& by_time = evidence.exits[static_cast<int>(test.valid_for)].by_time;
  const auto& curve = evidence.curves[static_cast<int>(test.valid_for)];
  Table full{"exits_by_time",
             "",
             {{"t", "t"},
              {"exits", "runs that left"},
              {"rate", "share"},
              {"rate_interval", "99.9% limits"},
              {"exit_probability", curve ? "quadrature" : ""}}};
  Table brief{"exits_by_decade", "Runs that have left the ellipsoid by time t", full.columns};
  Count decade = 1;
  for (std::size_t i = 0; i < by_time.size(); ++i) {
    const Count t = evidence.times[i];
    full.rows.push_back({t, by_time[i], share_of(by_time[i], test.runs), limits_of(by_time[i], test.runs),
                         curve ? Value(curve->by_time[i]) : Value()});
    if (t == decade || t == test.experiment.horizon) brief.rows.push_back(full.rows.back());
    if (t == decade) decade *= 10;
  }
  return {brief, full};
}

std::vector<Plot> exit_plots(const ConcentrationTest& test, const ExitEvidence& evidence) {
  const bool solved = evidence.curves[static_cast<int>(test.valid_for)].has_value();
  Plot plot{"exit_probability",
            "Exit probability against time",
            {"observations t", Scale::log},
            {"probability of an exit by t"}};
  for (const Validity valid_for : all_validities) {
    const auto& by_time = evidence.exits[static_cast<int>(valid_for)].by_time;
    const auto& curve = evidence.curves[static_cast<int>(valid_for)];
    Series exact{radius_label(valid_for)};
    Series simulation{radius_label(valid_for) + (solved ? ", simulated" : ""),
                      solved ? Mark::points : Mark::line};
    for (std::size_t i = 0; i < by_time.size(); ++i) {
      const auto t = static_cast<double>(evidence.times[i]);
      if (curve) exact.points.push_back({t, curve->by_time[i]});
      simulation.points.push_back({t, share_of(by_time[i], test.runs)});
      simulation.band.push_back(rate_limits(by_time[i], test.runs));
    }
    if (curve) plot.series.push_back(exact);
    if (!curve || valid_for == test.valid_for) plot.series.push_back(simulation);
  }
  const double delta = to_double(test.experiment.model.delta);
  plot.series.push_back({"δ, the promised limit",
                         Mark::reference,
                         {{1, delta}, {static_cast<double>(test.experiment.horizon), delta}}});
  plot.caption = fmt::format(
      "A radius that holds for all t stays under the dashed line. {}Shading gives exact 99.9% limits for {} "
      "runs.",
      solved ? "Curves come from quadrature. " : "", test.runs);
  if (!solved) return {plot};
  return {plot,
          {"exit_probability_log",
           "The same on a log scale",
           plot.x,
           {plot.y.label, Scale::log},
           plot.series,
           "It shows how much margin each radius keeps."}};
}

/// P(outside at the horizon itself) for a solvable experiment: two Gaussian tails.
Ball last_time_probability(const Experiment& experiment, Validity valid_for) {
  const auto& [d, lambda, sigma, delta, L, S] = experiment.model;
  const Ball T = experiment.horizon;
  const Ball mass = L * L * geometric_sum(2 * log_of<Ball>(experiment.gamma), T);
  const Ball half_width =
      Radius<Ball>(experiment.model, experiment.radius_rule(valid_for))(T) * sqrt(lambda + mass);
  const Ball centre = lambda * experiment.last_theta(0);
  const Ball scale = sigma * sqrt(2 * mass);
  return (erfc((half_width - centre) / scale) + erfc((half_width + centre) / scale)) / 2;
}

void add_certificate(const ConcentrationTest& test, int digits, Finding& finding) {
  const Experiment& experiment = test.experiment;
  const auto witness = test.valid_for == Validity::fixed_time ? find_exit_witness(experiment) : std::nullopt;
  const bool refuted = witness && refutes_theorem2(experiment, *witness);
  const auto horizon = refuted ? witness->horizon : std::nullopt;
  finding.facts.push_back({"certified_horizon", horizon ? "proved above δ by T =" : "", horizon});
  if (!refuted) return;
  finding.verdict = Seal::refuted();
  const Enclosure q = enclose([&] { return block_exit_probability(experiment, witness->block); }, digits);
  finding.facts.push_back({"block_length", "block length m", witness->block});
  finding.facts.push_back({"block_exit_probability", "least exit probability q of a block", q});
  finding.summary.insert(
      finding.summary.begin(),
      fmt::format("The printed radius does not hold for all t. It stays bounded while the noise keeps "
                  "fluctuating, so "
                  "the estimate leaves the ellipsoid sooner or later with probability 1. Whatever came "
                  "before, each block "
                  "of {} rounds ends outside with probability at least q ≈ {}{}.",
                  witness->block.str(), to_text(q, 3),
                  horizon ? ", and 1 − (1 − q)^⌊T/m⌋ passes δ at T = " + horizon->str() : ""));
}

/// What holds whatever the method: the hypotheses, and for a solvable experiment the exact results.
void add_theory(const ConcentrationTest& test, const std::optional<ExitCurve>& curve, int digits,
                Finding& finding) {
  const Experiment& experiment = test.experiment;
  if (experiment.is_solvable()) {
    if (test.quadrature) {
      const auto first = curve ? curve->first_above_delta : std::nullopt;
      finding.facts.push_back({"exit_probability", curve ? "exit probability, by quadrature" : "",
                               curve ? Value(curve->by_time.back()) : Value()});
      finding.facts.push_back(
          {"first_horizon_above_delta", first ? "first T above δ, by quadrature" : "", first});
      if (!curve) finding.notes.emplace_back("These settings are out of the quadrature's reach.");
    }
    finding.facts.push_back(
        {"last_time_probability", "probability of being outside at T",
         enclose([&] { return last_time_probability(experiment, test.valid_for); }, digits)});
    add_certificate(test, digits, finding);
  }
  if (const auto broken = experiment.broken_hypothesis()) {
    finding.verdict = Verdict::inapplicable;
    finding.summary.insert(finding.summary.begin(), "These settings break the hypothesis " + *broken +
                                                        ", so the theorem promises nothing.");
  }
}

std::string title_of(const ConcentrationTest& test) {
  return fmt::format("Theorem 2 {} ({})",
                     test.valid_for == Validity::horizon ? "up to the horizon" : "for all t",
                     radius_label(test.valid_for));
}

}  // namespace

Finding concentration_finding(const ConcentrationTest& test, const Context& context) {
  const ExitEvidence evidence = gather_evidence(test, context.execution);
  const auto& [by_time, at_last_time] = evidence.exits[static_cast<int>(test.valid_for)];
  const Count exits = by_time.back();
  const Rational& delta = test.experiment.model.delta;
  const Verdict uniform = judge_rate(exits, test.runs, delta);
  const Verdict fixed = judge_rate(at_last_time, test.runs, delta);
  const auto comparison = [&](Verdict verdict) {
    return (verdict == Verdict::rejected ? "above δ = " : "consistent with the limit δ = ") + to_text(delta);
  };

  Finding finding{.title = title_of(test), .verdict = uniform};
  finding.summary = {
      fmt::format("In {} simulated runs, {:.3g}% had left the ellipsoid by t = {}, which is {}. At that last "
                  "time alone {:.3g}% were outside, which is {}.",
                  test.runs, 100 * share_of(exits, test.runs), test.experiment.horizon, comparison(uniform),
                  100 * share_of(at_last_time, test.runs), comparison(fixed))};
  finding.facts = {{"runs", "", test.runs},
                   {"exits", "", exits},
                   {"rate", "", share_of(exits, test.runs)},
                   {"rate_interval", "", limits_of(exits, test.runs)},
                   {"simulation_verdict", "", uniform},
                   {"last_time_exits", "", at_last_time},
                   {"last_time_rate", "", share_of(at_last_time, test.runs)},
                   {"last_time_rate_interval", "", limits_of(at_last_time, test.runs)},
                   {"last_time_verdict", "", fixed}};
  const auto [brief, full] = time_tables(test, evidence);
  finding.tables = {brief, radii_table(test, evidence), full};
  finding.plots = exit_plots(test, evidence);
  add_theory(test, evidence.curves[static_cast<int>(test.valid_for)], context.digits, finding);
  return finding;
}

Finding rare_exit_finding(const ConcentrationTest& test, const Context& context) {
  constexpr double normal_quantile = 3.2905;  // two-sided 99.9%
  const Experiment& experiment = test.experiment;
  const auto [rate, error, effective_runs] =
      estimate_rare_exit(experiment, test.valid_for, test.runs, context.execution);
  const bool trusted = effective_runs >= trusted_effective_runs;
  const Span limits{std::max(0.0, rate - normal_quantile * error),
                    std::min(1.0, rate + normal_quantile * error)};
  const Verdict verdict = !trusted                                        ? Verdict::undecided
                          : limits.lo > to_double(experiment.model.delta) ? Verdict::rejected
                                                                          : Verdict::consistent;
  Finding finding{.title = title_of(test), .verdict = verdict};
  finding.summary = {
      trusted ? fmt::format("By importance sampling, the probability of an exit by t = {} is {:.4g} ± {:.2g} "
                            "(one standard error).",
                            experiment.horizon, rate, error)
              : "Too few runs reached the boundary to trust this estimate or its error. More --runs may "
                "help, unless the "
                "noise cannot reach the boundary or the probability is below 1e-300."};
  finding.facts = {{"runs", "runs", test.runs},
                   {"rate", "exit probability, estimated", rate},
                   {"standard_error", "standard error", effective_runs > 0 ? Value(error) : Value()},
                   {"rate_interval", "99.9% limits (normal approximation)",
                    trusted ? Value(List{limits.lo, limits.hi}) : Value()},
                   {"effective_runs", "effective runs", effective_runs},
                   {"simulation_verdict", "", verdict}};
  const bool solve = test.quadrature && experiment.is_solvable();
  add_theory(test, solve ? exit_curve(experiment, {test.valid_for}) : std::nullopt, context.digits, finding);
  return finding;
}

}  // namespace driftcheck
