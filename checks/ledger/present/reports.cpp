#include "checks/ledger/present/reports.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "checks/ledger/present/presenters.hpp"
#include "driftcheck/present/certificate/certificates.hpp"
#include "driftcheck/present/claim/claims.hpp"
#include "driftcheck/present/concentration/concentration.hpp"
#include "driftcheck/present/counterexamples/impossibility.hpp"
#include "driftcheck/present/counterexamples/lemma3.hpp"

namespace driftcheck {
namespace {

/// The lead of the report, in which an id in brackets becomes a link. A sentence appears only if this run
/// gave the verdicts that it rests on.
Names main_findings(const std::vector<EntryResult>& parts) {
  const auto is = [&](std::string_view id, VerdictKind verdict) {
    const auto part =
        std::ranges::find_if(parts, [&](const EntryResult& result) { return result.entry.id == id; });
    return part != parts.end() && part->verdict == verdict;
  };
  using enum VerdictKind;
  Names paragraphs;
  if (is("poster.theorem2", refuted) && is("poster.theorem2.fixed-time", consistent) &&
      is("poster.theorem2.all-time", consistent)) {
    paragraphs.emplace_back(
        "D-LinUCB's confidence ellipsoid fails “for all t” [poster.theorem2]. At one fixed time, or with a "
        "union bound, it passes every test [poster.theorem2.all-time].");
  }
  if (is("note.lemma3", refuted) && is("note.eq14", certified) && is("sharp-bound", certified)) {
    paragraphs.emplace_back(
        "Lemma 3, which bounds the bias by the path length, is false: two vectors break it [note.lemma3]. "
        "The note is right that the lost factor can grow like √H [note.eq14], and a bound of that order "
        "is proved [sharp-bound].");
  }
  if (is("poster.theorem3", refuted) && is("poster.theorem4", rejected)) {
    paragraphs.emplace_back(
        "The poster's regret bound is false, not only unproven: a tiny drift can hide the best arm for good "
        "[poster.theorem3]. Certified runs also outgrow its rate [poster.theorem4].");
  }
  if (is("note.theorem3", refuted) && is("note.lemma1.proof", refuted) && is("note.theorem4", consistent) &&
      is("note.theorem3.repaired", consistent)) {
    paragraphs.emplace_back(
        "Nothing here contradicts the note's slower rate [note.theorem4], but its regret bound lacks a "
        "factor [note.theorem3] and two steps of a proof need repair [note.lemma1.proof].");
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
  finding.rerun = "driftcheck verify " + entry.id;
  if (result.seed != Execution{}.seed) finding.rerun += fmt::format(" --seed {}", result.seed);
  finding.checksummed = true;
  return finding;
}

Finding present(const VerifyResult& result) {
  const auto& entries = result.entries;
  const auto unexpected = std::ranges::count(entries, false, &EntryResult::is_as_expected);
  Finding finding{.title = "Verdicts on two papers about non-stationary linear bandits",
                  .summary = main_findings(entries),
                  .parts_detail = entries.size() == 1 ? Detail::full : Detail::overview,
                  .checksummed = true,
                  .failed = unexpected > 0};
  add_entries(finding, entries);
  if (finding.failed)
    finding.summary.push_back(
        fmt::format("{} of {} verdicts differ from those expected.", unexpected, entries.size()));
  finding.summary.emplace_back(
      "The poster is Russac, Vernade and Cappé, “Weighted Linear Bandits for Non-Stationary Environments”. "
      "The note is Zhao and Zhang, “Non-stationary Linear Bandits Revisited”.");
  finding.notes = {
      "The texts judged here are machine extractions of the papers, so a misprint may not be the authors'."};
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
                          Value::stated(expected),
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
