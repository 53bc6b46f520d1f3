#include "checks/ledger/present/reports.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "checks/ledger/present/presenters.hpp"
#include "checks/ledger/present/review.hpp"
#include "driftcheck/present/certificate/certificates.hpp"
#include "driftcheck/present/claim/claims.hpp"
#include "driftcheck/present/concentration/concentration.hpp"
#include "driftcheck/present/counterexamples/impossibility.hpp"
#include "driftcheck/present/counterexamples/lemma3.hpp"

namespace driftcheck {
namespace {

/// A headline appears only if this run gave the expected verdicts that it rests on.
Names main_findings(const VerifyResult& result) {
  const std::vector<EntryResult>& parts = result.entries;
  const auto came_out = [&](const std::string& id) {
    return std::ranges::any_of(
        parts, [&](const EntryResult& part) { return part.entry.id == id && part.is_as_expected(); });
  };
  using enum VerdictKind;
  Names paragraphs;
  for (const Paper& paper : result.papers) {
    std::ranges::copy_if(paper.headlines, std::back_inserter(paragraphs), [&](const std::string& text) {
      return std::ranges::all_of(ids_named_in(text), came_out);
    });
  }
  Names counts;
  for (const VerdictKind verdict : {refuted, rejected, certified, consistent, inapplicable, undecided}) {
    const auto count = std::ranges::count(parts, verdict, &EntryResult::verdict);
    if (count > 0) counts.push_back(fmt::format("{} {}", count, name_of(verdict)));
  }
  if (parts.size() > 1)
    paragraphs.push_back(fmt::format("{} statements and repairs: {}.", parts.size(), joined(counts)));
  return paragraphs;
}

std::string title_for(const std::vector<Paper>& papers) {
  Names titles(papers.size());
  std::ranges::transform(papers, titles.begin(), [](const Paper& paper) { return "“" + paper.title + "”"; });
  return "Verdicts on " + joined(titles, " and ");
}

/// A row for each link that is one simulated probability, with the values of the variables.
std::optional<Table> settings_table(const CheckResult& checked) {
  Table table{"settings"};
  for (const LinkResult& link : checked.links) {
    const auto& terms = link.link().program().terms;
    const claims::Term& condition = terms[link.link().assertion->condition];
    if (!link.simulation || !link.simulation->left || condition.op != claims::Operator::at_most ||
        link.link().assertion->swapped)
      return {};
    const claims::Term& left = terms[condition.operands[0]];
    if (left.op != claims::Operator::expectation || !terms[left.operands[0]].is_condition) return {};
    std::vector<Column> columns;
    List& row = table.rows.emplace_back();
    for (const auto& [name, value, kind] : link.simulation->point) {
      if (value.size() != 1) return {};
      columns.push_back({name});
      row.emplace_back(to_double(value(0, 0)));
    }
    const Count runs = link.simulation->runs;
    const Count failures = std::llround(link.simulation->left->estimate * static_cast<double>(runs));
    columns.insert(columns.end(), {{"failures"}, {"rate_upper_limit"}, {"verdict"}});
    row.insert(row.end(), {failures, rate_limits(failures, runs).hi, link.verdict});
    if (table.columns.empty()) table.columns = columns;
    if (!std::ranges::equal(columns, table.columns, {}, &Column::key, &Column::key)) return {};
  }
  return table;
}

void add_entries(Finding& finding, const std::vector<EntryResult>& entries) {
  finding.parts_key = "claims";
  for (const EntryResult& entry : entries) finding.parts.push_back(present(entry));
}

}  // namespace

Finding present(const ClaimEvidence& evidence) {
  // In a report of many claims, the file and its witnesses are what a reader needs.
  Finding finding = present(evidence.checked, PointsShown::witnesses);
  finding.listings.push_back(
      {"The claim file, for driftcheck check", evidence.checked.claims.front().text()});
  if (auto settings = settings_table(evidence.checked)) finding.tables.push_back(*std::move(settings));
  add_certificates(finding, evidence.certificates);
  return finding;
}

Finding present(const ExitEvidence& evidence) {
  Finding finding = present(evidence.measured);
  add_certificates(finding, evidence.certificates);
  return finding;
}

Finding present(const EntryResult& result) {
  const Entry& entry = result.entry;
  Finding finding = std::visit([](const auto& evidence) { return present(evidence); }, result.evidence);
  finding.id = entry.id;
  finding.group = entry.group;
  finding.title = entry.title;
  finding.statement = entry.statement;
  finding.verdict = result.verdict;
  finding.failed = !result.is_as_expected();
  if (result.is_as_expected() && !entry.reading.empty())
    finding.summary.insert(finding.summary.begin(), entry.reading);
  finding.notes.insert(finding.notes.end(), entry.notes.begin(), entry.notes.end());
  finding.facts.insert(finding.facts.end(),
                       {{"kind", "", name_of(entry.kind)},
                        {"uses", "", list_of(entry.uses)},
                        {"cites", entry.cites.empty() ? "" : "Takes on trust", list_of(entry.cites)},
                        {"repairs", entry.repairs ? "Repairs" : "", entry.repairs},
                        {"folder", "", entry.folder}});
  finding.rerun =
      "driftcheck verify " + (entry.folder ? shell_word(*entry.folder + ":" + entry.id) : entry.id);
  if (result.seed != Execution{}.seed) finding.rerun += fmt::format(" --seed {}", result.seed);
  finding.checksummed = true;
  return finding;
}

Finding present(const VerifyResult& result) {
  const auto& entries = result.entries;
  const auto unexpected = std::ranges::count(entries, false, &EntryResult::is_as_expected);
  Finding finding{.title = title_for(result.papers),
                  .summary = main_findings(result),
                  .parts_detail = entries.size() == 1 ? Detail::full : Detail::overview,
                  .checksummed = true,
                  .failed = unexpected > 0};
  add_entries(finding, entries);
  add_review(finding, result);
  const auto has_expectation = [](const EntryResult& judged) {
    return judged.entry.statement.expected.has_value();
  };
  if (finding.failed && std::ranges::all_of(entries, has_expectation))
    finding.summary.push_back(
        fmt::format("{} of {} verdicts differ from those expected.", unexpected, entries.size()));
  Names citations;
  for (const Paper& paper : result.papers) {
    if (!paper.citation.empty()) citations.push_back(paper.citation);
    std::ranges::copy_if(paper.notes, std::back_inserter(finding.notes), [&](const std::string& note) {
      return std::ranges::count(finding.notes, note) == 0;
    });
  }
  if (!citations.empty()) finding.summary.push_back(joined(citations, " "));
  return finding;
}

Finding present(const Lemma3Result& result) {
  Finding finding{.title = "Lemma 3 and its proof, step by step", .verdict = result.verdict};
  if (result.verdict == Verdict::refuted) {
    finding.summary = {
        "The lemma (6) is false, and so is each of the steps (7) to (11) of its proof. Two vectors in the "
        "plane are enough for each. The numbers are those of the note, which restates the proof."};
  }
  add_witnesses(finding, result.steps);
  add_violation_rates(finding, result.random_designs);
  add_entries(finding, result.entries);
  return finding;
}

Finding present(const std::vector<Entry>& entries) {
  Table table{"claims",
              "Claims",
              {{"id", "id"},
               {"verdict", ""},
               {"expected", "expected"},
               {"title", "claim"},
               {"group", ""},
               {"source", ""},
               {"statement", ""},
               {"hypotheses", ""},
               {"method", ""}},
              {},
              "Nothing was computed here; driftcheck verify gives the verdicts."};
  for (const Entry& entry : entries) {
    const auto& [source, formula, hypotheses, method, expected] = entry.statement;
    table.rows.push_back({entry.id,
                          {},
                          expected ? Value::stated(*expected) : Value(),
                          entry.title,
                          entry.group,
                          source,
                          formula,
                          hypotheses,
                          method});
  }
  return {.title = "The ledger", .tables = {table}};
}

}  // namespace driftcheck
