#include "driftcheck/present/counterexamples/impossibility.hpp"

#include <fmt/format.h>

#include "driftcheck/certificate/construction_certificates.hpp"
#include "driftcheck/present/certificate/certificates.hpp"

namespace driftcheck {
namespace {

std::vector<Table> size_tables(const ImpossibilityResult& result) {
  Table rows{"rows",
             "The note's construction between its bounds",
             {{"H", "H"},
              {"p", "p"},
              {"proved_lower", "proved c√H"},
              {"printed_lower", "printed 0.0564√H"},
              {"sigma_max", "σ_max"},
              {"sharp_upper", "sharp bound at p"},
              {"lemma1_upper", "Lemma 1"},
              {"worst_case", "worst case at p"},
              {"worst_angle", ""}}};
  rows.caption = "The sharp bound is p/H + (L/2)·√(p(H−p)/(λH)), and Lemma 1 is L·√(dH/λ).";
  Table mirror{"mirror_design",
               "The worst design, and one that nearly attains the sharp bound",
               {{"H", "H"},
                {"sigma_max", "mirror design"},
                {"sharp_upper", "sharp bound over all p"},
                {"worst_case", "worst case"},
                {"worst_split", "at p"},
                {"worst_angle", "angle"}}};
  mirror.caption =
      "The worst design has p copies of one unit vector, and H − p of another at this angle in radians. In "
      "the mirror design, H/2 copies of (1, √(H−1))/√H make up A, and H/2 with the first sign flipped "
      "follow; "
      "an odd H uses H − 1. All three grow like √H/4, so 1/4 is the true constant.";
  for (const ConstructionRow& row : result.rows) {
    rows.rows.push_back({row.H, row.p, row.proved_lower, row.printed_lower, row.sigma_max, row.sharp_upper,
                         row.lemma1_upper, row.worst_case, row.worst_angle});
    mirror.rows.push_back({row.H, row.mirror_sigma_max, row.sharp_upper_any_split, row.worst_case_any_split,
                           row.worst_split, row.worst_angle_any_split});
  }
  return {rows, mirror};
}

const char* label_of(PrintedQuantity quantity) {
  switch (quantity) {
    case PrintedQuantity::sigma_max: return "σ_max";
    case PrintedQuantity::printed_lower: return "0.0564√H";
    case PrintedQuantity::proved_lower: break;
  }
  return "c√H";
}

Table printed_table(const ImpossibilityResult& result) {
  Table table{"printed_numbers",
              "The numbers that the note prints",
              {{"H", "H"},
               {"printed", "printed"},
               {"quantity", "read as"},
               {"value", "computed"},
               {"agrees", "agrees"}}};
  for (const auto& [H, printed, read_as, value, agrees] : result.printed_numbers)
    table.rows.push_back({H, printed, label_of(read_as), value, agrees});
  table.caption = fmt::format(
      "Appendix A proves the constant c = {} for H divisible by 3. (14) prints it rounded up, as 0.0564, so "
      "the lower bounds in the text are compared with both.",
      to_text(result.proved_constant, 7));
  return table;
}

Plot growth_plot(const std::vector<ConstructionRow>& curve) {
  Plot plot{.key = "sigma_max_growth",
            .title = "σ_max grows like √H",
            .x = {"H, the number of vectors", Scale::log},
            .y = {"σ_max(V⁻¹A)", Scale::log},
            .caption = "d = 2 and L = λ = 1. No design lies above the worst case."};
  const auto add = [&](const char* label, Mark mark, Enclosure ConstructionRow::* value) {
    Series& series = plot.series.emplace_back(Series{label, mark});
    for (const ConstructionRow& row : curve)
      series.points.push_back({row.H.convert_to<double>(), to_double(row.*value)});
  };
  add("Lemma 1", Mark::reference, &ConstructionRow::lemma1_upper);
  add("sharp bound", Mark::reference, &ConstructionRow::sharp_upper_any_split);
  add("worst case", Mark::line, &ConstructionRow::worst_case_any_split);
  add("the note's construction", Mark::line, &ConstructionRow::sigma_max);
  add("(14): 0.0564√H", Mark::reference, &ConstructionRow::printed_lower);
  plot.series.push_back(
      {"Lemma 3: 1",
       Mark::reference,
       {{curve.front().H.convert_to<double>(), 1}, {curve.back().H.convert_to<double>(), 1}}});
  return plot;
}

Names growth_summary(const ImpossibilityResult& result) {
  const GrowthJudgement& growth = result.growth;
  if (growth.counterexample) return {fmt::format("The inequality fails at H = {}.", *growth.counterexample)};
  if (growth.verdict != Verdict::certified) return {"The enclosures are too wide to decide."};
  std::string conclusion = fmt::format(
      "The inequality holds for every H ≥ 3, so no constant can take the place of the 1 in Lemma 3. It has "
      "room to spare: σ_max/√H tends to {}.",
      to_text(result.limit, 6));
  if (growth.first_above_one)
    conclusion += fmt::format(" The construction first passes 1 at H = {}.", *growth.first_above_one);
  return {conclusion,
          "The note's appendix treats H divisible by 3, and proves a constant slightly below the printed "
          "one. The certificate here covers the printed constant and every H."};
}

}  // namespace

Finding present(const ImpossibilityResult& result) {
  const GrowthJudgement& growth = result.growth;
  const Certificate certificate = growth_certificate(growth, result.digits);
  const Count tail_start = growth.claim.tail_start;
  Finding finding{.verdict = result.verdict, .summary = growth_summary(result)};
  finding.facts = {{"witness", "", certificate.witness},
                   {"least_ratio_before_tail", fmt::format("least σ_max/√H for 3 ≤ H < {}", tail_start),
                    round_outward(growth.least_before_tail, growth_ratio_digits)},
                   {"ratio_in_tail", fmt::format("σ_max/√H for all H ≥ {}", tail_start),
                    round_outward(growth.tail, growth_ratio_digits)},
                   {"limit", "limit of σ_max/√H", result.limit},
                   {"proved_constant", "the appendix's constant c", result.proved_constant},
                   {"first_above_one", "", growth.first_above_one}};
  finding.tables = size_tables(result);
  finding.tables.push_back(printed_table(result));
  finding.plots = {growth_plot(result.curve)};
  add_certificates(finding, {&certificate, 1});
  return finding;
}

}  // namespace driftcheck
