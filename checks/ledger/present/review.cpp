#include "checks/ledger/present/review.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <ranges>
#include <set>

#include "driftcheck/base/text.hpp"
#include "driftcheck/present/claim/accounts.hpp"

namespace driftcheck {
namespace {

ErrorGroup group_for(EntryKind kind) {
  if (kind == EntryKind::statement)
    return {"False statements", "Lemmas, theorems and tunings that do not hold as they are printed."};
  if (kind == EntryKind::step)
    return {"Broken steps", "Steps of proofs that fail. The results that they lead to may still be true."};
  return {"Misprints and small slips", "Their repairs change no result.", {}, true};
}

class Reviewer {
 public:
  Reviewer(const VerifyResult& result, Finding& finding) : result_(result), finding_(finding) {}

  void add_errors() {
    Table table{"errors", "", {{"id"}, {"kind"}, {"repairs"}}};
    finding_.review.emplace();
    for (const EntryKind kind : {EntryKind::statement, EntryKind::step, EntryKind::misprint}) {
      ErrorGroup group = group_for(kind);
      for (std::size_t i = 0; i < result_.entries.size(); ++i) {
        const EntryResult& judged = result_.entries[i];
        if (!judged.is_false() || judged.entry.kind != kind) continue;
        group.errors.push_back(
            {judged.entry.id, explanation_of(judged, finding_.parts[i]), repairs_of(judged.entry.id)});
        table.rows.push_back(
            {judged.entry.id, name_of(kind),
             list_of(group.errors.back().repairs | std::views::transform(&ErrorNote::Repair::id))});
      }
      if (!group.errors.empty()) finding_.review->push_back(std::move(group));
    }
    finding_.tables.push_back(std::move(table));
  }

  void add_dependencies() {
    Table table{
        "dependencies",
        "Results whose proofs use something false",
        {{"id"}, {"", "result"}, {"", "its own verdict"}, {"source"}, {"uses_false"}, {"", "what is false"}},
        {},
        "A result that is not false itself needs a new proof, or the repairs of those steps."};
    const auto add = [&](const Value& id, const std::string& source, const std::string& label,
                         const std::string& verdict, const Names& uses) {
      const Names broken = false_entries_under(uses);
      Names links(broken.size());
      std::ranges::transform(broken, links.begin(),
                             [](const std::string& other) { return "[" + other + "]"; });
      if (!broken.empty())
        table.rows.push_back({id, label, verdict, source, list_of(broken), joined(links, " ")});
    };
    for (const EntryResult& judged : result_.entries) {
      const Entry& entry = judged.entry;
      if (entry.kind == EntryKind::statement)
        add(entry.id, entry.statement.source, label_of(entry), name_of(judged.verdict), entry.uses);
    }
    for (const Paper& paper : result_.papers) {
      for (const Unstated& other : paper.unstated)
        add({}, other.source, other.source, "not judged", other.uses);
    }
    add_table(std::move(table));
  }

  void add_citations() {
    Table table{"citations",
                "Results that rest on a citation",
                {{"id"}, {"", "result"}, {"", "its verdict"}, {"cites"}, {"", "taken on trust"}},
                {},
                "What is cited was not judged here."};
    for (const EntryResult& judged : result_.entries) {
      const Entry& entry = judged.entry;
      if (!entry.cites.empty() && !judged.is_false())
        table.rows.push_back({entry.id, label_of(entry), name_of(judged.verdict), list_of(entry.cites),
                              joined(entry.cites, "; ")});
    }
    add_table(std::move(table));
  }

  void add_unstated() {
    Table table{"unstated", "What could not be stated", {{"source", "result"}, {"reason", "why not"}}};
    for (const Paper& paper : result_.papers) {
      for (const Unstated& other : paper.unstated) table.rows.push_back({other.source, other.reason});
    }
    add_table(std::move(table));
  }

  /// The paper may be at fault, or only its paper.toml, so these are warnings.
  void warn_of_odd_ties() {
    for (const EntryResult& judged : result_.entries) {
      const Entry& entry = judged.entry;
      if (std::ranges::count(all_under(entry.uses, Reach::through_false), entry.id) > 0)
        finding_.warnings.push_back(entry.id + " uses itself, directly or through others");
      const EntryResult* repaired = entry.repairs ? result_of(*entry.repairs) : nullptr;
      if (repaired != nullptr && repaired->verdict == Verdict::certified)
        finding_.warnings.push_back(fmt::format("{} repairs {}, which is true", entry.id, *entry.repairs));
    }
  }

 private:
  enum class Reach { up_to_false, through_false };

  static std::string label_of(const Entry& entry) {
    return fmt::format("{} [{}]", entry.statement.source.empty() ? entry.title : entry.statement.source,
                       entry.id);
  }

  void add_table(Table table) {
    if (table.rows.empty()) table.title.clear();
    finding_.tables.push_back(std::move(table));
  }

  [[nodiscard]] std::vector<ErrorNote::Repair> repairs_of(const std::string& id) const {
    std::vector<ErrorNote::Repair> repairs;
    for (const EntryResult& other : result_.entries) {
      const Names& cites = other.entry.cites;
      if (other.entry.repairs == id)
        repairs.push_back({other.entry.id, cites.empty() ? "" : "It rests on " + joined(cites, "; ") + "."});
    }
    return repairs;
  }

  static Names explanation_of(const EntryResult& judged, const Finding& part) {
    const bool has_reading = judged.is_as_expected() && !judged.entry.reading.empty();
    const auto* claim = std::get_if<ClaimEvidence>(&judged.evidence);
    if (claim == nullptr)
      return {part.summary.begin(),
              part.summary.begin() + std::min<std::ptrdiff_t>(std::ssize(part.summary), 2)};
    Names paragraphs;
    for (const LinkResult& link : claim->checked.links) {
      if (link.verdict == Verdict::refuted || link.verdict == Verdict::rejected)
        paragraphs.push_back((paragraphs.empty() ? "The claim " : "The next claim ") + account_of(link));
    }
    if (has_reading) paragraphs.push_back(judged.entry.reading);
    return paragraphs;
  }

  /// Null unless the entry was judged.
  [[nodiscard]] const EntryResult* result_of(const std::string& id) const {
    const auto found =
        std::ranges::find_if(result_.entries, [&](const EntryResult& any) { return any.entry.id == id; });
    return found == result_.entries.end() ? nullptr : &*found;
  }

  /// These ids and all that they use in turn, the nearest first.
  [[nodiscard]] Names all_under(const Names& uses, Reach reach) const {
    Names reached;
    std::set<std::string> seen;
    for (std::deque open(uses.begin(), uses.end()); !open.empty(); open.pop_front()) {
      const std::string id = open.front();
      if (!seen.insert(id).second) continue;
      reached.push_back(id);
      const EntryResult* judged = result_of(id);
      if (judged != nullptr && (reach == Reach::through_false || !judged->is_false()))
        std::ranges::copy(judged->entry.uses, std::back_inserter(open));
      for (const Paper& paper : result_.papers) {
        const auto used = std::ranges::find(paper.unstated, id, &Unstated::id);
        if (used != paper.unstated.end()) std::ranges::copy(used->uses, std::back_inserter(open));
      }
    }
    return reached;
  }

  /// The nearest ones: what a false entry uses in turn is its own affair.
  [[nodiscard]] Names false_entries_under(const Names& uses) const {
    Names broken = all_under(uses, Reach::up_to_false);
    std::erase_if(broken, [&](const std::string& id) {
      const EntryResult* judged = result_of(id);
      return judged == nullptr || !judged->is_false();
    });
    return broken;
  }

  const VerifyResult& result_;
  Finding& finding_;
};

}  // namespace

void add_review(Finding& finding, const VerifyResult& result) {
  Reviewer reviewer(result, finding);
  reviewer.add_errors();
  reviewer.add_dependencies();
  reviewer.add_citations();
  reviewer.add_unstated();
  reviewer.warn_of_odd_ties();
}

}  // namespace driftcheck
