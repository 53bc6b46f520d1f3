#include "checks/ledger/note_eq14.hpp"

#include <fmt/format.h>

#include "checks/ledger/ledger.hpp"
#include "checks/results/instance_certificates.hpp"
#include "counterexamples/mirror_design.hpp"
#include "counterexamples/note_construction.hpp"

namespace driftcheck {
namespace {

DesignSize<Ball> construction_size(const Integer& H) { return {.H = H, .p = construction_split(H)}; }
Ball proved_lower(const Integer& H) { return appendix_constant() * sqrt(Ball(H)); }
Ball printed_lower(const Integer& H) { return printed_constant() * sqrt(Ball(H)); }
Ball sharp_at_split(const Integer& H) { return sharp_bound(construction_size(H)); }
Ball sharp_at_any_split(const Integer& H) { return sharp_bound_any_split(construction_size(H)); }
Ball lemma1_upper(const Integer& H) { return lemma1_bound(construction_size(H)); }
Ball mirror_value(const Integer& H) { return mirror_sigma_max(H); }

using Curve = Ball (*)(const Integer&);

Enclosure value_at(Curve curve, const Integer& H, int digits) {
  return enclose([&] { return curve(H); }, digits);
}

std::vector<Table> size_tables(std::span<const Integer> sizes, int digits) {
  Table rows{"rows",
             "The note's construction between its bounds",
             {{"H", "H"},
              {"p", "p"},
              {"proved_lower", "proved c√H"},
              {"printed_lower", "printed 0.0564√H"},
              {"sigma_max", "σ_max"},
              {"sharp_upper", "sharp bound at p"},
              {"lemma1_upper", "Lemma 1"}}};
  rows.caption = "The sharp bound is p/H + (L/2)·√(p(H−p)/(λH)), and Lemma 1 is L·√(dH/λ).";
  Table mirror{"mirror_design",
               "A design that nearly attains the sharp bound",
               {{"H", "H"}, {"sigma_max", "σ_max"}, {"sharp_upper", "sharp bound over all p"}}};
  mirror.caption =
      "H/2 copies of (1, √(H−1))/√H make up A, and H/2 with the first sign flipped make up B; an odd H uses "
      "H − 1. Both columns grow like √H/4, so 1/4 is the true constant.";
  for (const Integer& H : sizes) {
    const auto at = [&](Curve curve) { return value_at(curve, H, digits); };
    rows.rows.push_back({H, construction_split(H), at(proved_lower), at(printed_lower),
                         at(construction_sigma_max), at(sharp_at_split), at(lemma1_upper)});
    mirror.rows.push_back({H, at(mirror_value), at(sharp_at_any_split)});
  }
  return {rows, mirror};
}

Table printed_numbers(int digits) {
  Table table{"printed_numbers",
              "The numbers that the note prints",
              {{"H", "H"},
               {"printed", "printed"},
               {"quantity", "read as"},
               {"value", "computed"},
               {"agrees", "agrees"}}};
  const auto add = [&](int H, const char* text, const char* quantity, Curve curve) {
    const Rational printed = parse_rational(text);
    const Truth rounds_to_it = decide([&] { return abs(curve(H) - printed) < Rational(1, 2000); });
    table.rows.push_back({H, printed, quantity, value_at(curve, H, digits), certainly(rounds_to_it)});
  };
  for (const auto& [H, sigma, lower] : {std::tuple{3000, "5.852", "3.087"}, {30'000, "18.474", "9.763"}}) {
    add(H, sigma, "σ_max", construction_sigma_max);
    add(H, lower, "0.0564√H", printed_lower);
    add(H, lower, "c√H", proved_lower);
  }
  table.caption = fmt::format(
      "Appendix A proves the constant c = {} for H divisible by 3. (14) prints it rounded up, as 0.0564, so "
      "the "
      "lower bounds in the text are compared with both.",
      to_text(enclose(appendix_constant), 7));
  return table;
}

Plot growth_plot() {
  Plot plot{.key = "sigma_max_growth",
            .title = "σ_max grows like √H",
            .x = {"H, the number of vectors", Scale::log},
            .y = {"σ_max(V⁻¹A)", Scale::log},
            .caption = "d = 2 and L = λ = 1. No design lies above the sharp bound."};
  const auto add = [&](const char* label, Mark mark, Curve curve) {
    Series series{label, mark};
    for (int H = 6; H < 2'000'000; H *= 2)
      series.points.push_back({static_cast<double>(H), to_double(curve(H))});
    plot.series.push_back(series);
  };
  add("Lemma 1", Mark::reference, lemma1_upper);
  add("sharp bound", Mark::reference, sharp_at_any_split);
  add("mirror design", Mark::line, mirror_value);
  add("the note's construction", Mark::line, construction_sigma_max);
  add("(14): 0.0564√H", Mark::reference, printed_lower);
  add("Lemma 3: 1", Mark::reference, [](const Integer& /*H*/) { return Ball(1); });
  return plot;
}

Names growth_summary(const GrowthJudgement& judgement) {
  if (judgement.counterexample)
    return {fmt::format("The inequality fails at H = {}.", *judgement.counterexample)};
  if (judgement.verdict != Verdict::certified) return {"The enclosures are too wide to decide."};
  Names summary{
      fmt::format("The inequality holds for every H ≥ 3, so no constant can take the place of the 1 in Lemma "
                  "3. It has room "
                  "to spare: σ_max/√H tends to {}.",
                  to_text(enclose(construction_limit), 6))};
  if (judgement.first_above_one) {
    summary[0] += fmt::format(" The construction first passes 1 at H = {}.", *judgement.first_above_one);
  }
  summary.emplace_back(
      "The note's appendix treats H divisible by 3, and proves a constant slightly below the printed one. "
      "The "
      "certificate here covers the printed constant and every H.");
  return summary;
}

}  // namespace

Finding impossibility_finding(std::span<const Integer> sizes, int digits) {
  constexpr int range_digits = 4;
  const GrowthClaim claim{printed_constant()};
  const GrowthJudgement judgement = judge(claim);
  Finding finding{.verdict = judgement.verdict, .summary = growth_summary(judgement)};
  finding.facts = {{"witness", "", Record{{"constant", claim.constant}, {"tail_start", claim.tail_start}}},
                   {"least_ratio_before_tail", fmt::format("least σ_max/√H for 3 ≤ H < {}", claim.tail_start),
                    round_outward(judgement.least_before_tail, range_digits)},
                   {"ratio_in_tail", fmt::format("σ_max/√H for all H ≥ {}", claim.tail_start),
                    round_outward(judgement.tail, range_digits)},
                   {"limit", "limit of σ_max/√H", enclose(construction_limit, digits)},
                   {"proved_constant", "the appendix's constant c", enclose(appendix_constant, digits)},
                   {"first_above_one", "", judgement.first_above_one}};
  finding.tables = size_tables(sizes, digits);
  finding.tables.push_back(printed_numbers(digits));
  finding.plots = {growth_plot()};
  finding.verdict = add_certificates(finding, std::array{growth_certificate(claim)}, digits);
  return finding;
}

Entry note_eq14_entry() {
  return {
      "note.eq14",
      "(14): σ_max(V⁻¹A) can grow like √H",
      {.source = "The note, (13) and (14)",
       .formula = "σ_{max}(V^{−1}A) ≥ 0.0564·√H",
       .hypotheses =
           "L = λ = 1, H ≥ 3 and p = ⌊H/3⌋. A sums XXᵀ over p copies of X = (1, √(p−1))/√p, B does the "
           "same with H − p for p, and V = I + A + B.",
       .method = "Ball arithmetic: each small H in turn, then all larger H at once, with 1/H and H mod 3 as "
                 "intervals.",
       .expected = Verdict::certified},
      [](const Context& context) {
        return impossibility_finding(std::vector<Integer>{3000, 30'000}, context.digits);
      }};
}

}  // namespace driftcheck
