#include "checks/ledger/verify.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "checks/ledger/paper_file.hpp"
#include "driftcheck/base/error.hpp"
#include "driftcheck/base/text.hpp"
#include "driftcheck/parallel/each_index.hpp"

namespace driftcheck {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_id(const std::string& id, Names known, const std::vector<Entry>& entries) {
  for (const Entry& entry : entries) known.push_back(entry.id);
  const auto nearest = nearest_word(id, known);
  throw SettingError(
      "id",
      fmt::format("no claim is called {}{}; driftcheck list names them, and the papers are {} or a folder",
                  in_quotes(id), nearest ? " (the nearest is " + *nearest + ")" : "",
                  joined(built_in_papers())));
}

class Selector {
 public:
  void add(const std::string& word) {
    const std::string name = lower_case(word);
    if (std::ranges::count(built_in_papers(), name) > 0) return add_whole(paper({name, true}));
    if (const auto holder = built_in_paper_with(name)) return add_one(paper({*holder, true}), name);
    if (const auto folder = folder_in(word)) return add_whole(paper({*folder, false}));
    const auto colon = word.rfind(':');
    if (const auto folder = colon == std::string::npos ? std::nullopt : folder_in(word.substr(0, colon)))
      return add_one(paper({*folder, false}), name.substr(colon + 1));
    std::vector<Entry> all;
    for (const std::string& other : built_in_papers())
      std::ranges::move(built_in_paper(other).entries, std::back_inserter(all));
    refuse_id(word, built_in_papers(), all);
  }

  Selection finish() && {
    for (const auto& [place, is_whole] : used_) {
      Paper& kept = selection_.papers.emplace_back(std::move(papers_.at(place)));
      kept.entries.clear();
      if (!is_whole) kept.unstated.clear();
    }
    return std::move(selection_);
  }

 private:
  /// A name or a path, and whether it is built in.
  using Place = std::pair<std::string, bool>;

  static std::optional<std::string> folder_in(const std::string& word) {
    std::error_code ignored;
    fs::path path = word;
    if (path.filename() == "paper.toml") path = path.has_parent_path() ? path.parent_path() : ".";
    if (!fs::is_directory(path, ignored)) return {};
    path = (path / "").lexically_normal();
    return path.has_parent_path() ? path.parent_path().string() : ".";
  }

  Place paper(const Place& place) {
    if (papers_.contains(place)) return place;
    papers_.emplace(place, place.second ? built_in_paper(place.first) : read_paper(place.first));
    used_.emplace_back(place, false);
    return place;
  }

  void take(const Entry& entry) {
    std::vector<Entry>& entries = selection_.entries;
    const auto known = std::ranges::find(entries, entry.id, &Entry::id);
    if (known == entries.end()) return entries.push_back(entry);
    if (known->folder != entry.folder)
      throw SettingError("id", "two of these papers have an entry " + entry.id);
  }

  void add_one(const Place& place, const std::string& id) {
    const Paper& holder = papers_.at(place);
    const auto entry = std::ranges::find_if(
        holder.entries, [&](const Entry& any) { return any.id == id || any.id == holder.name + "." + id; });
    if (entry == holder.entries.end()) refuse_id(id, {}, holder.entries);
    take(*entry);
  }

  /// A section that an earlier paper has too joins this paper's.
  void add_whole(const Place& place) {
    std::ranges::find(used_, place, [](const auto& use) { return use.first; })->second = true;
    std::vector<Entry>& entries = selection_.entries;
    std::set<std::string> groups;
    for (const Entry& entry : papers_.at(place).entries) {
      if (groups.insert(entry.group).second)
        std::ranges::stable_partition(entries,
                                      [&](const Entry& other) { return other.group != entry.group; });
      take(entry);
    }
  }

  std::map<Place, Paper> papers_;
  std::vector<std::pair<Place, bool>> used_;  ///< in order, each with whether it is named whole
  Selection selection_;
};

}  // namespace

Selection select_entries(const VerifyRequest& request) {
  Selector selector;
  for (const std::string& word : request.ids.empty() ? Names{"poster", "note"} : request.ids)
    selector.add(word);
  return std::move(selector).finish();
}

Entry built_in_entry(const std::string& id) { return select_entries({{id}}).entries.front(); }

VerifyResult verify(const VerifyRequest& request, const Context& context) {
  const Selection selection = select_entries(request);
  const std::vector<Entry>& entries = selection.entries;
  const Context silent{context.digits, context.execution.silent()};
  // The last entries take the longest, so they start first.
  std::vector<std::optional<EntryResult>> judged(entries.size());
  for_each_index(std::ssize(entries), "verifying", context.execution, [&](Count i) {
    const std::size_t place = entries.size() - 1 - i;
    judged[place] = judge(entries[place], silent);
  });
  VerifyResult result{selection.papers};
  for (std::optional<EntryResult>& entry : judged) result.entries.push_back(*std::move(entry));
  return result;
}

Lemma3Result study_lemma3(const Lemma3Request& request, const Context& context) {
  Lemma3Result result{.random_designs = sample_designs(request.grid, context.execution)};
  const Selection steps =
      select_entries({{"note.lemma3", "note.eq7", "note.eq8", "note.eq9", "note.eq10", "note.eq11"}});
  for (const Entry& entry : steps.entries) {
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
