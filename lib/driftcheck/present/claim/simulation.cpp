#include "driftcheck/present/claim/simulation.hpp"

#include <fmt/format.h>

#include "driftcheck/claim/stored/witness_record.hpp"
#include "driftcheck/present/claim/accounts.hpp"
#include "driftcheck/stats/mean.hpp"

namespace driftcheck {
namespace {

std::string side_text(const SimulatedSide& side) {
  const auto [lo, hi] = side.limits;
  if (hi - lo <= 1e-12 * std::abs(hi)) return fmt::format("{:.6g}", side.estimate);
  const bool has_lower = lo > -no_limit / 2;
  const bool has_upper = hi < no_limit / 2;
  if (has_lower && has_upper) return fmt::format("about {:.4g} ({:.4g} to {:.4g})", side.estimate, lo, hi);
  if (!has_lower && !has_upper) return fmt::format("about {:.4g} (with no limits)", side.estimate);
  return fmt::format("about {:.4g} (at {} {:.4g})", side.estimate, has_lower ? "least" : "most",
                     has_lower ? lo : hi);
}

std::string sides_in(const LinkSimulation& simulation) {
  const std::string runs =
      fmt::format("In {} runs{}", simulation.runs, simulation.point.empty() ? "" : " at the point shown");
  if (!simulation.left || !simulation.right) return runs + " the condition was tested as a whole.";
  return fmt::format("{}, the left side is {} and the right side is {}.", runs, side_text(*simulation.left),
                     side_text(*simulation.right));
}

std::string power_of_test(const LinkSimulation& simulation) {
  const std::string horizon =
      simulation.horizon > 1 ? fmt::format(" Horizons up to {} were tried.", simulation.horizon) : "";
  if (!simulation.detectable)
    return fmt::format("No size of violation is ruled out: the limits are too wide to say.{}", horizon);
  return fmt::format("A violation by {:.2g} or more would almost surely have been seen{}.{}",
                     *simulation.detectable, simulation.point.empty() ? "" : " there", horizon);
}

}  // namespace

std::string account_of_simulation(const LinkResult& link, const std::string& reach) {
  const LinkSimulation& simulation = *link.simulation;
  std::string caveat =
      simulation.is_approximate
          ? " The limits are approximate, because an expectation is nested or its term has no known bound."
          : "";
  if (simulation.doubtful_runs > 0) {
    caveat += fmt::format(
        " In {} runs a comparison was too close for doubles; the limits allow for either outcome.",
        simulation.doubtful_runs);
  }
  if (link.verdict == Verdict::rejected)
    return fmt::format("is false, at 99.9% confidence. {}{}", sides_in(simulation), caveat);
  const std::string search = simulation.points_searched > 0 ? fmt::format(" at the worst of {} points{}",
                                                                          simulation.points_searched, reach)
                                                            : "";
  return fmt::format("survived a simulation{}. That is not a proof. {} {}{}", search, sides_in(simulation),
                     power_of_test(simulation), caveat);
}

std::string explain(const Link& link, const LinkSimulation& simulation) {
  const UndefinedRuns& undefined = *simulation.undefined;
  if (undefined.runs == 0)
    return place_text(link, undefined.place) +
           " has a term that is undefined on rare draws, as far as double precision can tell";
  return fmt::format(
      "{} has a term that is undefined in {} of {} runs, {}", place_text(link, undefined.place),
      undefined.runs, simulation.runs,
      undefined.overflowed ? "or too large or small to simulate" : "as far as double precision can tell");
}

Value interval_of(const LinkResult& link, std::optional<SimulatedSide> LinkSimulation::* side) {
  if (!link.simulation || !(*link.simulation.*side)) return {};
  const Span limits = (*link.simulation.*side)->limits;
  return List{limits.lo, limits.hi};
}

Value simulation_of(const LinkResult& link) {
  if (!link.simulation) return {};
  const LinkSimulation& simulation = *link.simulation;
  const auto estimate = [](const std::optional<SimulatedSide>& side) {
    return side ? Value(side->estimate) : Value();
  };
  return Record{{"point", to_record(simulation.point)},
                {"runs", simulation.runs},
                {"points_searched", simulation.points_searched},
                {"horizon", simulation.horizon},
                {"left", estimate(simulation.left)},
                {"right", estimate(simulation.right)},
                {"approximate", simulation.is_approximate},
                {"detectable", simulation.detectable},
                {"undefined_runs", simulation.undefined ? simulation.undefined->runs : 0}};
}

Plot plot_of(const ProbabilityCurve& curve, std::size_t link_number, const std::string& label) {
  Series simulated{.label = "simulated"};
  for (const auto& [last, probability, limits] : curve.points) {
    simulated.points.push_back({static_cast<double>(last), probability});
    simulated.band.push_back(limits);
  }
  Plot plot{.key = fmt::format("probability-link-{}", link_number),
            .title = label + ": the probability as the horizon grows",
            .x = {"horizon t"},
            .y = {curve.is_exists ? "P(it happens by round t)" : "P(it holds up to round t)"},
            .series = {simulated},
            .caption = fmt::format("From {} runs. The band is at 99.9% for each horizon alone.", curve.runs)};
  if (curve.bound) {
    plot.series.push_back(
        {"the claimed bound",
         Mark::reference,
         {{simulated.points.front().x, *curve.bound}, {simulated.points.back().x, *curve.bound}}});
  }
  return plot;
}

}  // namespace driftcheck
