#include <fmt/format.h>

#include "driftcheck/present/counterexamples/lemma3.hpp"

namespace driftcheck {
namespace {

Table violation_rates(const std::vector<std::vector<GridCell>>& grid) {
  Table table{.key = "violation_rates"};
  for (const char* key :
       {"law", "dim", "lambda", "H", "runs", "violations", "rate", "mean_excess", "largest"}) {
    table.columns.push_back({key, key});
  }
  for (const auto& cells : grid) {
    for (const GridCell& cell : cells) {
      const auto& [designs, lambda, found] = cell;
      table.rows.push_back({name_of(designs.law), designs.dim, lambda, designs.H, designs.runs, found.count,
                            cell.rate(), found.count > 0 ? Value(found.mean_excess) : Value(),
                            found.largest});
    }
  }
  return table;
}

}  // namespace

void add_violation_rates(Finding& finding, const std::vector<std::vector<GridCell>>& grid) {
  finding.tables.push_back(violation_rates(grid));
  Table table{"violation_overview",
              "Random designs: the share that break (8), and the largest σ_max",
              {{"law", "vectors"}, {"dim", "d"}, {"lambda", "λ"}}};
  for (const auto& cell : grid.front()) {
    table.columns.push_back({fmt::format("H_{}", cell.designs.H), fmt::format("H = {}", cell.designs.H)});
  }
  table.caption = fmt::format(
      "{} designs of unit vectors a cell, with every split tried in floating point. Independent vectors are "
      "uniform on the sphere; drifting ones take a random walk on it, with steps of about 1/√H. d = 1 is the "
      "control: the lemma is true there.",
      grid.front().front().designs.runs);
  Plot plot{.key = "violation_rate",
            .title = "How often drifting designs break (8)",
            .x = {"H, the number of vectors", Scale::log},
            .y = {"share of designs with σ_max > 1"}};
  for (const auto& cells : grid) {
    const auto& [designs, lambda, found] = cells[0];
    List row{name_of(designs.law), designs.dim, lambda};
    Series series{fmt::format("d = {}, λ = {}", designs.dim, to_text(lambda))};
    for (const auto& cell : cells) {
      row.emplace_back(fmt::format("{:.1f}% ({:.3f})", 100 * cell.rate(), cell.found.largest));
      series.points.push_back({static_cast<double>(cell.designs.H), cell.rate()});
    }
    table.rows.push_back(row);
    if (designs.law == DesignLaw::drifting && designs.dim > 1) plot.series.push_back(series);
  }
  finding.tables.push_back(table);
  if (!plot.series.empty()) finding.plots.push_back(plot);
}

}  // namespace driftcheck
