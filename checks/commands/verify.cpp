#include <fmt/format.h>

#include <algorithm>

#include "checks/commands/commands.hpp"
#include "checks/ledger/ledger.hpp"
#include "driftcheck/base/error.hpp"

namespace driftcheck {
namespace {

std::vector<Entry> chosen_entries(const Names& ids) {
  std::vector<Entry> all = ledger();
  if (ids.empty()) return all;
  std::vector<Entry> chosen;
  for (const auto& id : ids) {
    const auto entry = std::ranges::find(all, lower_case(id), &Entry::id);
    if (entry == all.end())
      throw InputError(
          fmt::format("ID: no claim is called {}; driftcheck list names them all", in_quotes(id)));
    if (std::ranges::count(chosen, entry->id, &Entry::id) == 0) chosen.push_back(*entry);
  }
  return chosen;
}

/// The lead of the report, in which an id in brackets becomes a link. A sentence appears only if this run
/// gave the verdicts that it rests on.
Names main_findings(const std::vector<Finding>& parts) {
  const auto is = [&](std::string_view id, VerdictKind verdict) {
    const auto part = std::ranges::find(parts, id, &Finding::id);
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
  if (is("note.lemma3", refuted) && is("note.eq14", certified) && is("sharp-bound", consistent)) {
    paragraphs.emplace_back(
        "Lemma 3, which bounds the bias by the path length, is false: two vectors break it [note.lemma3]. "
        "The note is right that the lost factor can grow like √H [note.eq14], and a bound of that order "
        "survives the search [sharp-bound].");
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
    const auto count = std::ranges::count(parts, std::optional(verdict), &Finding::verdict);
    if (count > 0) counts.push_back(fmt::format("{} {}", count, name_of(verdict)));
  }
  if (parts.size() > 1)
    paragraphs.push_back(fmt::format("{} statements and repairs: {}.", parts.size(), joined(counts)));
  return paragraphs;
}

Finding run_verify(const Arguments& arguments, const Context& context) {
  const auto entries = chosen_entries(arguments.find<Names>("ID").value_or(Names()));
  Finding finding{.title = "Verdicts on two papers about non-stationary linear bandits",
                  .parts_key = "claims",
                  .parts_detail = entries.size() == 1 ? Detail::full : Detail::overview};
  Context silent = context;
  silent.execution.progress = context.execution.progress.silent();
  for (const Entry& entry : entries) {
    const double done = static_cast<double>(finding.parts.size()) / static_cast<double>(entries.size());
    context.execution.progress("verifying", done);
    finding.parts.push_back(judge(entry, silent));
  }
  finding.summary = main_findings(finding.parts);
  const auto unexpected = std::ranges::count(finding.parts, true, &Finding::failed);
  finding.failed = unexpected > 0;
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

}  // namespace

Command verify_command() {
  return {.name = "verify",
          .summary = "Judge the statements of both papers, and write a report",
          .example = "poster.theorem2 note.lemma3",
          .options = {{"ID", "The claims to judge (default all); see driftcheck list",
                       option::words(option::text("ID"))}},
          .run = run_verify,
          .default_out = "report"};
}

}  // namespace driftcheck
