#include "checks/ledger/verify.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/base/error.hpp"
#include "driftcheck/base/text.hpp"
#include "driftcheck/parallel/each_index.hpp"

namespace driftcheck {
namespace {

[[noreturn]] void refuse_id(const std::string& id, const std::vector<Entry>& entries) {
  Names ids;
  ids.reserve(entries.size());
  for (const Entry& entry : entries) ids.push_back(entry.id);
  const auto nearest = nearest_word(id, ids);
  throw SettingError("id", fmt::format("no claim is called {}{}; driftcheck list names them all",
                                       in_quotes(id), nearest ? " (the nearest is " + *nearest + ")" : ""));
}

}  // namespace

std::vector<Entry> list_entries(const VerifyRequest& request) {
  std::vector<Entry> all = ledger();
  if (request.ids.empty()) return all;
  std::vector<Entry> chosen;
  for (const auto& id : request.ids) {
    const auto entry = std::ranges::find(all, lower_case(id), &Entry::id);
    if (entry == all.end()) refuse_id(id, all);
    if (std::ranges::count(chosen, entry->id, &Entry::id) == 0) chosen.push_back(*entry);
  }
  return chosen;
}

VerifyResult verify(const VerifyRequest& request, const Context& context) {
  const std::vector<Entry> entries = list_entries(request);
  const Context silent{context.digits, context.execution.silent()};
  // The last entries take the longest, so they start first.
  std::vector<std::optional<EntryResult>> judged(entries.size());
  for_each_index(std::ssize(entries), "verifying", context.execution, [&](Count i) {
    const std::size_t place = entries.size() - 1 - i;
    judged[place] = judge(entries[place], silent);
  });
  VerifyResult result;
  for (std::optional<EntryResult>& entry : judged) result.entries.push_back(*std::move(entry));
  return result;
}

Lemma3Result study_lemma3(const Lemma3Request& request, const Context& context) {
  Lemma3Result result{.random_designs = sample_designs(request.grid, context.execution)};
  for (const Entry& entry : {note_lemma3_entry(), note_eq7_entry(), note_eq8_entry(), note_eq9_entry(),
                             note_eq10_entry(), note_eq11_entry()}) {
    EntryResult judged = judge(entry, context);
    const Lemma3StepResult& step = result.steps.emplace_back(std::get<Lemma3StepResult>(judged.evidence));
    if (step.step != Lemma3Step::eq7) result.entries.push_back(std::move(judged));
  }
  if (std::ranges::all_of(result.steps,
                          [](const Lemma3StepResult& step) { return step.verdict == Verdict::refuted; }))
    result.verdict = result.steps.front().verdict;
  return result;
}

}  // namespace driftcheck
