#include <fmt/format.h>

#include <array>

#include "checks/commands/commands.hpp"
#include "checks/ledger/lemma3_evidence.hpp"
#include "counterexamples/random_designs.hpp"
#include "driftcheck/base/error.hpp"
#include "driftcheck/parallel/each_index.hpp"

namespace driftcheck {
namespace {

struct SampledCell {
  RandomDesigns designs;
  Rational lambda;
  Violations found;

  [[nodiscard]] double rate() const {
    return static_cast<double>(found.count) / static_cast<double>(designs.runs);
  }
};

/// One cell for each law, d, λ and H, with H varying fastest.
std::vector<SampledCell> read_grid(const Arguments& arguments) {
  // Below this, rounding in V could pass for a violation.
  const Rational least_lambda(1, 1000);
  std::vector<SampledCell> cells;
  for (const DesignLaw law : {DesignLaw::independent, DesignLaw::drifting}) {
    for (const int dim : arguments.get<std::vector<int>>("--dim")) {
      for (const Rational& lambda : arguments.get<std::vector<Rational>>("--lambda")) {
        if (lambda < least_lambda || lambda > 1'000'000) {
          throw InputError(
              "--lambda: random designs are judged in floating point, so λ must be from 0.001 to 1e6");
        }
        for (const Count H : arguments.get<std::vector<Count>>("--H")) {
          cells.push_back({{law, dim, H, to_double(lambda), arguments.get<Count>("--runs")}, lambda});
        }
      }
    }
  }
  return cells;
}

Table violation_rates(std::span<const SampledCell> cells) {
  Table table{.key = "violation_rates"};
  for (const char* key :
       {"law", "dim", "lambda", "H", "runs", "violations", "rate", "mean_excess", "largest"}) {
    table.columns.push_back({key, key});
  }
  for (const auto& cell : cells) {
    const auto& [designs, lambda, found] = cell;
    table.rows.push_back({name_of(designs.law), designs.dim, lambda, designs.H, designs.runs, found.count,
                          cell.rate(), found.count > 0 ? Value(found.mean_excess) : Value(), found.largest});
  }
  return table;
}

/// The cells for a reader: a row of the table for each law, d and λ, and a curve where there are violations.
void add_violation_overview(std::span<const SampledCell> cells, std::size_t sizes, Finding& finding) {
  Table table{"violation_overview",
              "Random designs: the share that break (8), and the largest σ_max",
              {{"law", "vectors"}, {"dim", "d"}, {"lambda", "λ"}}};
  for (const auto& cell : cells.first(sizes)) {
    table.columns.push_back({fmt::format("H_{}", cell.designs.H), fmt::format("H = {}", cell.designs.H)});
  }
  table.caption = fmt::format(
      "{} designs of unit vectors a cell, with every split tried in floating point. Independent vectors are "
      "uniform on the sphere; drifting ones take a random walk on it, with steps of about 1/√H. d = 1 is the "
      "control: the lemma is true there.",
      cells[0].designs.runs);
  Plot plot{.key = "violation_rate",
            .title = "How often drifting designs break (8)",
            .x = {"H, the number of vectors", Scale::log},
            .y = {"share of designs with σ_max > 1"}};
  for (; !cells.empty(); cells = cells.subspan(sizes)) {
    const auto& [designs, lambda, found] = cells[0];
    List row{name_of(designs.law), designs.dim, lambda};
    Series series{fmt::format("d = {}, λ = {}", designs.dim, to_text(lambda))};
    for (const auto& cell : cells.first(sizes)) {
      row.emplace_back(fmt::format("{:.1f}% ({:.3f})", 100 * cell.rate(), cell.found.largest));
      series.points.push_back({static_cast<double>(cell.designs.H), cell.rate()});
    }
    table.rows.push_back(row);
    if (designs.law == DesignLaw::drifting && designs.dim > 1) plot.series.push_back(series);
  }
  finding.tables.push_back(table);
  if (!plot.series.empty()) finding.plots.push_back(plot);
}

Finding run_lemma3(const Arguments& arguments, const Context& context) {
  using enum Lemma3Step;
  auto cells = read_grid(arguments);
  for_each_index(std::ssize(cells), "random designs", context.execution, [&](Count i) {
    cells[i].found = count_violations(cells[i].designs, context.execution.seed);
  });

  Finding finding = judge_witnesses(std::array{eq6, eq7, eq8, eq9, eq10, eq11}, context.digits);
  finding.title = "Lemma 3 and its proof, step by step";
  if (finding.verdict == Verdict::refuted) {
    finding.summary = {
        "The lemma (6) is false, and so is each of the steps (7) to (11) of its proof. Two vectors in the "
        "plane "
        "are enough for each. The numbers are those of the note, which restates the proof."};
  }
  finding.tables.push_back(violation_rates(cells));
  add_violation_overview(cells, arguments.get<std::vector<Count>>("--H").size(), finding);
  finding.parts_key = "claims";
  for (const auto& entry :
       {note_lemma3_entry(), note_eq8_entry(), note_eq9_entry(), note_eq10_entry(), note_eq11_entry()}) {
    finding.parts.push_back(judge(entry, context));
  }
  return finding;
}

}  // namespace

Command lemma3_command() {
  return {.name = "lemma3",
          .summary = "Refute Lemma 3 step by step, and count how often random designs break it",
          .example = "--H 10,100 --dim 1,3 --lambda 0.1 --runs 1000",
          .options = {{"--H", "Vectors in a random design", option::list(option::count(1, 100'000)),
                       "4,16,64,256"},
                      {"--dim", "Their dimension d", option::list(option::count(1, 100)), "1,2,5"},
                      {"--lambda", "The regulariser λ", option::list(option::positive()), "0.01,0.1,1"},
                      {"--runs", "Random designs for each setting", option::count(1), "200"}},
          .run = run_lemma3};
}

}  // namespace driftcheck
