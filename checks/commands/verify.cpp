#include <fmt/format.h>

#include <algorithm>

#include "checks/commands/commands.hpp"
#include "checks/ledger/ledger.hpp"
#include "driftcheck/base/error.hpp"

namespace driftcheck {
namespace {

std::vector<Entry> chosen_entries(const Names& ids) {
  const std::vector<Entry> all = ledger();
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

/// The lead of the report. A sentence appears only if this run gave the verdicts that it rests on.
Names main_findings(const std::vector<Finding>& parts) {
  const auto is = [&](std::string_view id, Verdict verdict) {
    const auto part = std::ranges::find(parts, id, &Finding::id);
    return part != parts.end() && part->verdict == verdict;
  };
  Names paragraphs;
  if (is("poster.theorem2", Verdict::refuted) && is("poster.theorem2.fixed-time", Verdict::consistent)) {
    paragraphs.emplace_back(
        "The confidence ellipsoid of D-LinUCB (the poster's Theorem 2) holds at each fixed time, but not "
        "“for all t”: over a long run the estimate leaves it with probability 1. A union bound repairs it.");
  }
  if (is("note.lemma3", Verdict::refuted) && is("note.eq14", Verdict::certified)) {
    paragraphs.emplace_back(
        "Lemma 3, which bounds the bias by the path length, is false: two small vectors break it. The note "
        "is right that σ_max(V⁻¹A) can grow like √H instead of staying under 1.");
  }
  if (is("poster.theorem3", Verdict::refuted) && is("poster.theorem4", Verdict::rejected)) {
    paragraphs.emplace_back(
        "The poster's regret bound (Theorem 3) is false, not only unproven: a tiny drift can keep D-LinUCB "
        "from ever "
        "trying the best arm. Certified runs also outgrow the rate of its Theorem 4.");
  }
  return paragraphs;
}

Finding run_verify(const Arguments& arguments, const Context& context) {
  const auto entries = chosen_entries(arguments.find<Names>("ID").value_or(Names()));
  Finding finding{.title = "Verdicts on two papers about non-stationary linear bandits",
                  .parts_key = "claims",
                  .parts_detail = entries.size() == 1 ? Detail::full : Detail::overview};
  Context silent = context;
  silent.execution.progress = nullptr;
  for (const Entry& entry : entries) {
    const double done = static_cast<double>(finding.parts.size()) / static_cast<double>(entries.size());
    if (context.execution.progress) context.execution.progress("verifying", done);
    finding.parts.push_back(judge(entry, silent));
  }
  finding.summary = main_findings(finding.parts);
  const auto unexpected = std::ranges::count(finding.parts, true, &Finding::failed);
  finding.failed = unexpected > 0;
  if (finding.failed)
    finding.summary.push_back(
        fmt::format("{} of {} verdicts differ from those expected.", unexpected, entries.size()));
  finding.notes = {
      "The poster is Russac, Vernade and Cappé, “Weighted Linear Bandits for Non-Stationary Environments”. "
      "The note is Zhao and Zhang, “Non-stationary Linear Bandits Revisited”."};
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
