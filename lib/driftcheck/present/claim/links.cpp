#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/base/text.hpp"
#include "driftcheck/certificate/claim_certificates.hpp"
#include "driftcheck/claim/stored/witness_record.hpp"
#include "driftcheck/present/claim/accounts.hpp"
#include "driftcheck/present/claim/claims.hpp"
#include "driftcheck/present/claim/proof_lines.hpp"
#include "driftcheck/present/claim/rates.hpp"
#include "driftcheck/present/claim/simulation.hpp"
#include "driftcheck/present/claim/typeset.hpp"
#include "driftcheck/present/claim/witness_text.hpp"

namespace driftcheck {
namespace {

/// A point that takes more characters than this is left to the JSON.
constexpr std::size_t longest_listing = 4000;

std::string tally_of(std::span<const LinkResult> links) {
  Names counts;
  using enum VerdictKind;
  for (const VerdictKind verdict : {refuted, rejected, undecided, inapplicable, consistent, certified}) {
    const auto count = std::ranges::count(links, verdict, &LinkResult::verdict);
    if (count > 0) counts.push_back(fmt::format("{} {}", count, name_of(verdict)));
  }
  return fmt::format("{} links: {}.", links.size(), joined(counts));
}

Value values_of(const std::optional<JudgedPoint>& point) {
  return point ? Value(to_record(point->values)) : Value();
}

Value reach_of(const LinkResult& link) {
  constexpr int digits = 6;
  Record reach;
  for (const auto& [variable, least, most] : link.reach) {
    reach.push_back({variable, Record{{"least", to_decimal(least, digits, Rounding::up).exact()},
                                      {"most", to_decimal(most, digits, Rounding::down).exact()}}});
  }
  return link.verdict == Verdict::consistent ? Value(reach) : Value();
}

List edges_of(const LinkResult& link) {
  List edges;
  for (const auto& [variable, is_upper] : link.rising_edges) {
    edges.emplace_back(Record{{"variable", variable}, {"end", is_upper ? "upper" : "lower"}});
  }
  return edges;
}

class CheckPresenter {
 public:
  CheckPresenter(const CheckResult& result, PointsShown shown) : result_(result), shown_(shown) {
    has_names_ = std::ranges::any_of(result.lemmas,
                                     [](const LemmaResult& lemma) { return lemma.lemma->name.has_value(); });
    has_several_files_ = std::ranges::any_of(result.lemmas, [&](const LemmaResult& lemma) {
      return lemma.lemma->file != result.claims.front().name();
    });
  }

  Finding present() && {
    const bool is_one_file = result_.claims.size() == 1;
    finding_.title =
        is_one_file ? result_.claims.front().title() : fmt::format("{} claim files", result_.claims.size());
    finding_.verdict = result_.verdict;
    finding_.failed = !result_.passes;
    add_sources();
    if (result_.links.size() > 1) finding_.summary.push_back(tally_of(result_.links));
    add_expectations();
    for (std::size_t place = 0; place < result_.links.size(); ++place) add_link(place);
    finding_.tables.push_back(link_table());
    for (const Claim& claim : result_.claims) {
      if (!is_one_file) finding_.typeset.push_back({TypesetLine::Role::heading, claim.title()});
      std::ranges::move(typeset(claim, result_.links), std::back_inserter(finding_.typeset));
    }
    if (result_.sweep) add_sweep(finding_, *result_.sweep);
    return std::move(finding_);
  }

 private:
  [[nodiscard]] bool is_paper() const { return has_names_ || has_several_files_; }

  /// How the summary calls a lemma.
  [[nodiscard]] std::string label_of(const Lemma& lemma) const {
    const auto is_namesake = [&](const LemmaResult& other) {
      return other.lemma != &lemma && other.lemma->name == lemma.name;
    };
    const auto short_name = [](const Lemma& any) {
      return std::filesystem::path(any.file).filename().string();
    };
    const bool is_shared = std::ranges::any_of(result_.lemmas, [&](const LemmaResult& other) {
      return other.lemma->file != lemma.file && short_name(*other.lemma) == short_name(lemma);
    });
    const std::string file = is_shared ? lemma.file : short_name(lemma);
    if (!lemma.name)
      return std::ranges::any_of(result_.lemmas, is_namesake) || has_names_ ? file : "the claim";
    return std::ranges::any_of(result_.lemmas, is_namesake) ? fmt::format("{} in {}", *lemma.name, file)
                                                            : *lemma.name;
  }

  [[nodiscard]] std::string label_of(std::size_t place) const {
    const std::string number = fmt::format("Link {}", place + 1);
    return is_paper() ? fmt::format("{} ({})", number, label_of(*result_.links[place].link().lemma)) : number;
  }

  void add_sources() {
    List sources;
    for (const Claim& claim : result_.claims) {
      sources.emplace_back(Record{
          {"file", claim.name()}, {"text", claim.text()}, {"included", included_record(claim.texts())}});
      for (const std::string& warning : claim.warnings()) {
        if (std::ranges::count(finding_.warnings, warning) == 0) finding_.warnings.push_back(warning);
      }
    }
    const Claim& first = result_.claims.front();
    finding_.facts = {{"claim_text", "", result_.claims.size() == 1 ? Value(first.text()) : Value()},
                      {"sources", "", sources}};
    if (!first.texts().at.empty())
      finding_.summary.push_back(fmt::format("The verdicts speak only of {}.", one_line(first.texts().at)));
  }

  void add_expectations() {
    const bool has_expectation = std::ranges::any_of(
        result_.lemmas, [](const LemmaResult& lemma) { return lemma.lemma->expected.has_value(); });
    const auto label = [&](bool is_shown, const char* text) { return is_shown ? text : ""; };
    const bool is_shown = is_paper() || has_expectation;
    Table table{.key = "lemmas",
                .title = label(is_shown, "Lemma by lemma"),
                .columns = {{"lemma"},
                            {"", label(is_shown, "lemma")},
                            {"verdict", label(is_shown, "verdict")},
                            {"expected", label(has_expectation, "expected")},
                            {"passes", label(is_shown, "passes")},
                            {"title", label(is_shown, "title")},
                            {"file"},
                            {"links"}}};
    for (const LemmaResult& judged : result_.lemmas) {
      const Lemma& lemma = *judged.lemma;
      List numbers;
      for (const std::size_t place : judged.links) numbers.emplace_back(place + 1);
      table.rows.push_back({lemma.name, label_of(lemma), judged.verdict,
                            lemma.expected ? Value::stated(*lemma.expected) : Value(), judged.passes,
                            lemma.title, lemma.file, numbers});
      if (judged.meets_expectation) continue;
      finding_.summary.push_back(fmt::format("An expectation is not met: {} should be {}, but is {}.",
                                             label_of(lemma), name_of(*lemma.expected),
                                             name_of(judged.verdict)));
    }
    if (has_expectation && result_.passes) finding_.summary.emplace_back("Every expectation is met.");
    if (is_shown) finding_.tables.push_back(std::move(table));
  }

  void add_point(std::size_t place, const std::string& title, const Witness& point, bool with_latex = false) {
    const std::string text = to_text(point);
    if (text.size() > longest_listing) {
      finding_.notes.push_back(
          fmt::format("{}: {} is too long to show. It is in the JSON.", label_of(place), title));
    } else if (!text.empty()) {
      finding_.listings.push_back({fmt::format("{}: {}", label_of(place), title), text});
      if (with_latex)
        finding_.listings.push_back(
            {fmt::format("{}: {} in LaTeX", label_of(place), title), to_latex(point)});
    }
  }

  void add_link(std::size_t place) {
    const LinkResult& link = result_.links[place];
    // Where many links are proved, the table says so better.
    constexpr std::ptrdiff_t most_proofs_named = 3;
    const auto is_plain_proof = [](const LinkResult& any) { return !any.proof.empty(); };
    if (!is_plain_proof(link) || std::ranges::count_if(result_.links, is_plain_proof) <= most_proofs_named)
      finding_.summary.push_back(fmt::format("{} {}", label_of(place), account_of(link)));
    if (link.curve) finding_.plots.push_back(plot_of(*link.curve, place + 1, label_of(place)));
    if (link.simulation) return add_point(place, "the point simulated", link.simulation->point);
    if (link.witness)
      return add_point(place, "the witness", link.witness->values, shown_ == PointsShown::all);
    if (shown_ != PointsShown::all) return;
    if (const auto proof = proof_lines(link))
      finding_.listings.push_back({label_of(place) + ": the proof", *proof});
    if (link.undecided_at) return add_point(place, "the point in question", link.undecided_at->values);
    // In a whole paper these would bury the witnesses.
    if (link.worst && !is_paper())
      add_point(place, fmt::format("where the ratio is {:.6g}", *link.worst_ratio), *link.worst);
  }

  [[nodiscard]] Table link_table() const {
    Table table{
        .key = "links",
        .title = "Link by link",
        .columns = {{"link", "link"},
                    {"", is_paper() ? "lemma" : ""},
                    {"line", "line"},
                    {"verdict", "verdict"},
                    {"worst_ratio", "worst ratio"},
                    {"text", "statement"},
                    {"witness"},
                    {"left"},
                    {"right"},
                    {"worst_point"},
                    {"undecided_at"},
                    {"reason"},
                    {"evaluations"},
                    {"lemma"},
                    {"file"},
                    {"source"},
                    {"link_in_source"},
                    {"reach"},
                    {"rising_at"},
                    {"rate"},
                    {"left_interval"},
                    {"right_interval"},
                    {"simulation"}},
        .caption = "The ratio is the side claimed to be smaller over the other, where both are positive."};
    if (std::ranges::any_of(result_.links,
                            [](const LinkResult& link) { return link.simulation.has_value(); }))
      table.caption += " It is given only for exact values, not for simulated ones.";
    for (std::size_t place = 0; place < result_.links.size(); ++place) {
      const LinkResult& link = result_.links[place];
      const auto& [lemma, assertion] = link.link();
      table.rows.push_back({place + 1,
                            label_of(*lemma),
                            lemma->program.sources->at(assertion->offset).line(assertion->offset),
                            link.verdict,
                            link.worst_ratio,
                            assertion->text,
                            values_of(link.witness),
                            link.witness ? link.witness->left : std::nullopt,
                            link.witness ? link.witness->right : std::nullopt,
                            link.worst ? Value(to_record(*link.worst)) : Value(),
                            values_of(link.undecided_at),
                            reason_for(link),
                            link.evaluations,
                            lemma->name,
                            lemma->file,
                            result_.claim_of_link[place] + 1,
                            link.index + 1,
                            reach_of(link),
                            edges_of(link),
                            rate_of(link),
                            interval_of(link, &LinkSimulation::left),
                            interval_of(link, &LinkSimulation::right),
                            simulation_of(link)});
    }
    return table;
  }

  const CheckResult& result_;
  PointsShown shown_;
  bool has_names_ = false;
  bool has_several_files_ = false;
  Finding finding_;
};

}  // namespace

Finding present(const CheckResult& result, PointsShown shown) {
  return CheckPresenter(result, shown).present();
}

}  // namespace driftcheck
