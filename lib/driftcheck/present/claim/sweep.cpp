#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "driftcheck/present/claim/claims.hpp"

namespace driftcheck {
namespace {

std::string law_text(const PowerLaw& law, const std::string& variable) {
  return fmt::format("{:.4g} · {}^{:.4f}", law.constant, variable, law.exponent);
}

Plot sweep_plot(std::size_t number, const LinkSweep& link, const std::string& variable) {
  Series found{"worst ratio found", Mark::points};
  Series fitted{link.fit ? law_text(*link.fit, variable) : "", Mark::reference};
  for (const auto& point : link.points) {
    if (!point.worst_ratio) continue;
    const double x = to_double(point.value);
    found.points.push_back({x, *point.worst_ratio});
    if (link.fit) fitted.points.push_back({x, link.fit->constant * std::pow(x, link.fit->exponent)});
  }
  Plot plot{.key = fmt::format("sweep-link-{}", number),
            .title = fmt::format("Link {}: the worst ratio against {}", number, variable),
            .x = {variable, link.points.front().value > 0 ? Scale::log : Scale::linear},
            .y = {"worst ratio", Scale::log},
            .series = {found},
            .caption = "Each point is attained, so the true worst case is at least as high."};
  if (link.fit) plot.series.push_back(fitted);
  return plot;
}

}  // namespace

void add_sweep(Finding& finding, const SweepResult& result) {
  Table fits{.key = "sweep_fits",
             .title = "Power laws fitted to the upper half of the sweep",
             .columns = {{"link", "link"}, {"exponent", "exponent"}, {"constant", "constant"}}};
  Table table{.key = "sweep",
              .title = "The worst ratio against " + result.variable,
              .columns = {{"link", "link"}, {"value", result.variable}, {"worst_ratio", "worst ratio"}}};
  for (std::size_t number = 1; number <= result.links.size(); ++number) {
    const LinkSweep& link = result.links[number - 1];
    if (std::ranges::none_of(link.points,
                             [](const SweepPoint& point) { return point.worst_ratio.has_value(); })) {
      finding.notes.push_back(fmt::format("The sweep found no point at which link {} has a ratio.", number));
      continue;
    }
    for (const auto& [value, ratio, point] : link.points) {
      table.rows.push_back({number, is_whole(value) ? Value(numerator(value)) : Value(value), ratio});
    }
    finding.plots.push_back(sweep_plot(number, link, result.variable));
    if (!link.fit && link.points.size() > 1) {
      finding.warnings.push_back(
          fmt::format("no power law was fitted to link {}: that needs two positive values, far enough apart, "
                      "at which it has a ratio",
                      number));
    }
    if (!link.fit) continue;
    fits.rows.push_back({number, link.fit->exponent, link.fit->constant});
    finding.summary.push_back(fmt::format("In the sweep, the worst ratio of link {} is about {}.", number,
                                          law_text(*link.fit, result.variable)));
  }
  finding.summary.push_back(
      fmt::format("The sweep takes its own values of {}, even outside the declared range. The verdicts "
                  "speak only of the file as written.",
                  result.variable));
  finding.tables.push_back(fits);
  finding.tables.push_back(table);
}

}  // namespace driftcheck
