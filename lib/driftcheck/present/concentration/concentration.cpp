#include "driftcheck/present/concentration/concentration.hpp"

#include <fmt/format.h>

namespace driftcheck {
namespace {

std::string radius_label(Validity valid_for) {
  switch (valid_for) {
    case Validity::horizon: return "repair: δ/T";
    case Validity::all_time: return "repair: δ/(t(t+1))";
    case Validity::fixed_time: break;
  }
  return "printed radius";
}

List ends_of(Span limits) { return {limits.lo, limits.hi}; }

Table radii_table(const CountedExits& counted) {
  Table table{"radii",
              "The printed radius and its two repairs, on the same runs",
              {{"valid_for", ""},
               {"", "radius"},
               {"exits", "runs that left"},
               {"rate", "share"},
               {"rate_interval", "99.9% limits"},
               {"verdict", "share ≤ δ"},
               {"last_time_exits", "outside at T"}}};
  for (const RadiusExits& radius : counted.radii) {
    const CountedRate& left = radius.by_horizon();
    table.rows.push_back({name_of(radius.valid_for), radius_label(radius.valid_for), left.count, left.rate,
                          ends_of(left.limits), left.verdict, radius.at_last_time.count});
  }
  return table;
}

/// Every time for programs; powers of ten and the horizon for readers.
std::array<Table, 2> time_tables(const std::vector<Count>& times, const RadiusExits& radius) {
  Table full{"exits_by_time",
             "",
             {{"t", "t"},
              {"exits", "runs that left"},
              {"rate", "share"},
              {"rate_interval", "99.9% limits"},
              {"exit_probability", radius.curve ? "quadrature" : ""}}};
  Table brief{"exits_by_decade", "Runs that have left the ellipsoid by time t", full.columns};
  Count decade = 1;
  for (std::size_t i = 0; i < times.size(); ++i) {
    const Count t = times[i];
    const CountedRate& left = radius.by_time[i];
    full.rows.push_back({t, left.count, left.rate, ends_of(left.limits),
                         radius.curve ? Value(radius.curve->by_time[i]) : Value()});
    if (t == decade || t == times.back()) brief.rows.push_back(full.rows.back());
    if (t == decade) decade *= 10;
  }
  return {brief, full};
}

std::vector<Plot> exit_plots(const ConcentrationRequest& request, const CountedExits& counted) {
  const bool solved = counted.of(request.valid_for).curve.has_value();
  Plot plot{"exit_probability",
            "Exit probability against time",
            {"observations t", Scale::log},
            {"probability of an exit by t"}};
  for (const RadiusExits& radius : counted.radii) {
    const std::string label = radius_label(radius.valid_for);
    Series exact{label};
    Series simulation{solved ? label + ", simulated" : label, solved ? Mark::points : Mark::line};
    for (std::size_t i = 0; i < counted.times.size(); ++i) {
      const auto t = static_cast<double>(counted.times[i]);
      if (radius.curve) exact.points.push_back({t, radius.curve->by_time[i]});
      simulation.points.push_back({t, radius.by_time[i].rate});
      simulation.band.push_back(radius.by_time[i].limits);
    }
    if (radius.curve) plot.series.push_back(exact);
    if (!radius.curve || radius.valid_for == request.valid_for) plot.series.push_back(simulation);
  }
  const double delta = to_double(request.experiment.model.delta);
  plot.series.push_back({"δ, the promised limit",
                         Mark::reference,
                         {{1, delta}, {static_cast<double>(request.experiment.horizon), delta}}});
  plot.caption = fmt::format(
      "A radius that holds for all t stays under the dashed line. {}Shading gives exact 99.9% limits for {} "
      "runs.",
      solved ? "Curves come from quadrature. " : "", request.runs);
  if (!solved) return {plot};
  return {plot,
          {"exit_probability_log",
           "The same on a log scale",
           plot.x,
           {plot.y.label, Scale::log},
           plot.series,
           "It shows how much margin each radius keeps."}};
}

void add_simulation(const ConcentrationRequest& request, const CountedExits& counted, Finding& finding) {
  const RadiusExits& radius = counted.of(request.valid_for);
  const CountedRate& left = radius.by_horizon();
  const CountedRate& outside = radius.at_last_time;
  const auto comparison = [&](const CountedRate& rate) {
    return (rate.verdict == Verdict::rejected ? "above δ = " : "consistent with the limit δ = ") +
           to_text(request.experiment.model.delta);
  };
  finding.summary.push_back(
      fmt::format("In {} simulated runs, {:.3g}% had left the ellipsoid by t = {}, which is {}. At that last "
                  "time alone {:.3g}% were outside, which is {}.",
                  request.runs, 100 * left.rate, request.experiment.horizon, comparison(left),
                  100 * outside.rate, comparison(outside)));
  finding.facts = {{"runs", "", request.runs},
                   {"exits", "", left.count},
                   {"rate", "", left.rate},
                   {"rate_interval", "", ends_of(left.limits)},
                   {"simulation_verdict", "", left.verdict},
                   {"last_time_exits", "", outside.count},
                   {"last_time_rate", "", outside.rate},
                   {"last_time_rate_interval", "", ends_of(outside.limits)},
                   {"last_time_verdict", "", outside.verdict}};
  const auto [brief, full] = time_tables(counted.times, radius);
  finding.tables = {brief, radii_table(counted), full};
  finding.plots = exit_plots(request, counted);
}

void add_simulation(const ConcentrationRequest& request, const SampledExits& sampled, Finding& finding) {
  const auto [rate, error, effective_runs] = sampled.estimate;
  if (sampled.limits) {
    finding.summary.push_back(fmt::format(
        "By importance sampling, the probability of an exit by t = {} is {:.4g} ± {:.2g} (one standard "
        "error).",
        request.experiment.horizon, rate, error));
  } else {
    finding.summary.emplace_back(
        "Too few runs reached the boundary to trust this estimate or its error. More --runs may help, unless "
        "the noise cannot reach the boundary or the probability is below 1e-300.");
  }
  finding.facts = {{"runs", "runs", request.runs},
                   {"rate", "exit probability, estimated", rate},
                   {"standard_error", "standard error", effective_runs > 0 ? Value(error) : Value()},
                   {"rate_interval", "99.9% limits (normal approximation)",
                    sampled.limits ? Value(ends_of(*sampled.limits)) : Value()},
                   {"effective_runs", "effective runs", effective_runs},
                   {"simulation_verdict", "", sampled.verdict}};
}

void add_quadrature(const std::optional<ExitCurve>& curve, Finding& finding) {
  const auto first = curve ? curve->first_above_delta : std::nullopt;
  finding.facts.push_back({"exit_probability", curve ? "exit probability, by quadrature" : "",
                           curve ? Value(curve->by_time.back()) : Value()});
  finding.facts.push_back(
      {"first_horizon_above_delta", first ? "first T above δ, by quadrature" : "", first});
  if (!curve) finding.notes.emplace_back("These settings are out of the quadrature's reach.");
}

void add_refutation(const std::optional<ExitRefutation>& refutation, Finding& finding) {
  const auto horizon = refutation ? refutation->witness.horizon : std::nullopt;
  finding.facts.push_back({"certified_horizon", horizon ? "proved above δ by T =" : "", horizon});
  if (!refutation) return;
  const Integer& block = refutation->witness.block;
  const Enclosure& q = refutation->block_exit_probability;
  finding.facts.push_back({"block_length", "block length m", block});
  finding.facts.push_back({"block_exit_probability", "least exit probability q of a block", q});
  finding.summary.insert(
      finding.summary.begin(),
      fmt::format("The printed radius does not hold for all t. It stays bounded while the noise keeps "
                  "fluctuating, so the estimate leaves the ellipsoid sooner or later with probability 1. "
                  "Whatever came before, each block of {} rounds ends outside with probability at least "
                  "q ≈ {}{}.",
                  block.str(), to_text(q, 3),
                  horizon ? ", and 1 − (1 − q)^⌊T/m⌋ passes δ at T = " + horizon->str() : ""));
}

/// A simulation speaks only for the times that it reached. Only the kernel's refutation is about all t.
std::string title_of(const ConcentrationResult& result) {
  const std::string times = result.verdict == Verdict::refuted
                                ? "for all t"
                                : fmt::format("up to t = {}", result.request.experiment.horizon);
  return fmt::format("Theorem 2 {} ({})", times, radius_label(result.request.valid_for));
}

}  // namespace

Finding present(const ConcentrationResult& result) {
  Finding finding{.title = title_of(result), .verdict = result.verdict};
  std::visit([&](const auto& simulation) { add_simulation(result.request, simulation, finding); },
             result.simulation);
  if (const auto& theory = result.theory) {
    if (result.request.quadrature) add_quadrature(theory->curve, finding);
    finding.facts.push_back(
        {"last_time_probability", "probability of being outside at T", theory->last_time_probability});
    add_refutation(theory->refutation, finding);
  }
  if (result.broken_hypothesis) {
    finding.summary.insert(
        finding.summary.begin(),
        fmt::format("These settings break the hypothesis {}, so the theorem promises nothing.",
                    *result.broken_hypothesis));
  }
  return finding;
}

}  // namespace driftcheck
