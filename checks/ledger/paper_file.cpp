#include "checks/ledger/paper_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "checks/ledger/judges.hpp"
#include "driftcheck/bandit/policy/catalogue/catalogue.hpp"
#include "driftcheck/bandit/scenario/file/scenario_file.hpp"
#include "driftcheck/bandit/scenario/file/toml_source.hpp"
#include "driftcheck/base/files.hpp"
#include "driftcheck/claim/language/limits.hpp"
#include "driftcheck/parallel/job.hpp"

namespace driftcheck {
namespace {

namespace fs = std::filesystem;
using Fields = TomlSource::Fields;

constexpr std::array paper_files{
#include "embedded/papers.inc"
};

constexpr std::string_view index_file = "paper.toml";
constexpr std::size_t max_index_bytes = 1 << 20;
constexpr std::size_t max_entries = 500;
constexpr Count consistent_link_budget = 100'000;

const Names common_keys{"id",      "title", "source", "kind",  "expect",
                        "reading", "notes", "uses",   "cites", "repairs"};
const Names claim_keys{"claim", "witness", "budget", "runs"};
const Names regret_keys{"claim", "policy", "scenarios", "failure", "valid_for", "certify", "runs"};
const Names judge_keys{"judge", "formula", "hypotheses", "method"};

/// Where a paper's files are.
struct Folder {
  fs::path path;
  bool is_built_in = false;

  [[nodiscard]] std::string name_of(const std::string& file) const {
    return (path / file).lexically_normal().string();
  }
  [[nodiscard]] std::string read(const std::string& file, std::size_t max_bytes) const {
    if (!is_built_in) return read_file(path / file, max_bytes);
    const auto* found = std::ranges::find(paper_files, name_of(file), &EmbeddedFile::name);
    if (found == paper_files.end()) throw InputError("no paper has the file " + in_quotes(name_of(file)));
    return std::string(found->text);
  }
};

/// A name as people give it to a file or a folder, made fit for an id.
std::string as_id(std::string_view name) {
  std::string id = lower_case(name);
  std::ranges::replace_if(id, [](char c) { return c != '.' && !is_id({&c, 1}); }, '-');
  return id;
}

/// Judged as it stands, such a bound would be refuted by any large number.
bool leaves_regret_free(const Link& link) {
  const claims::Program& program = link.program();
  const auto names_regret = [](const auto& assumption) {
    return assumption.text.find("regret") != std::string::npos;
  };
  return std::ranges::count(program.variables, "regret", &claims::Variable::name) > 0 &&
         std::ranges::none_of(program.assumptions, names_regret);
}

std::string claim_method(const std::optional<VerdictKind>& expected, Count budget) {
  if (expected == Verdict::refuted) return "A witness, judged in exact and ball arithmetic.";
  if (expected == Verdict::certified)
    return "A proof of each line over all of its stated range, checked in exact and interval arithmetic.";
  return fmt::format("A search, a proof or a simulation, with {} evaluations a link.", budget);
}

class PaperReader {
 public:
  explicit PaperReader(Folder folder)
      : folder_(std::move(folder)),
        source_(folder_.read(std::string(index_file), max_index_bytes),
                folder_.name_of(std::string(index_file))),
        top_(source_, source_.root(), "a paper",
             {"name", "title", "citation", "notes", "headline", "section", "unstated"}) {
    const fs::path whole =
        folder_.is_built_in ? folder_.path : fs::absolute(folder_.path / "").lexically_normal().parent_path();
    name_ = top_.find("name") != nullptr ? id_at(top_.need("name")) : as_id(whole.filename().string());
  }

  /// This reads no other file.
  [[nodiscard]] Names ids() const {
    Names ids;
    each_entry([&](const std::string& /*group*/, const toml::node& node) {
      const Fields fields = fields_of(node);
      const toml::node& named = fields.find("id") != nullptr || fields.find("claim") == nullptr
                                    ? fields.need("id")
                                    : fields.need("claim");
      ids.push_back(id_of(fields));
      if (!is_id(ids.back())) source_.fail(named, "no id can be made of this name; give one with id = \"…\"");
      if (std::ranges::count(ids, ids.back()) > 1)
        source_.fail(named, "another entry has the id " + ids.back());
      if (ids.size() > max_entries)
        source_.fail(node, fmt::format("more entries than the limit of {}", max_entries));
    });
    return ids;
  }

  Paper read() {
    ids_ = ids();
    if (ids_.empty())
      source_.fail(top_.need("section"),
                   "there is nothing to judge; add [[section.entry]] with claim = \"FILE\"");
    for (const toml::node* node : items(top_.find("unstated"))) {
      const toml::node* id = unstated_fields(*node).find("id");
      if (id != nullptr && std::ranges::count(ids_, id_at(*id)) > 0)
        source_.fail(*id, "another entry has this id");
      if (id != nullptr) ids_.push_back(id_at(*id));
    }
    Paper paper{name_, prose_at(top_.need("title")), text_or(top_, "citation"), texts(top_, "notes")};
    for (const toml::node* node : items(top_.find("headline"))) {
      const toml::node& text = Fields(source_, *node, "a headline", {"text"}).need("text");
      for (const std::string& id : ids_named_in(paper.headlines.emplace_back(prose_at(text))))
        need_entry(id, text);
    }
    each_entry([&](const std::string& group, const toml::node& node) {
      paper.entries.push_back(entry(group, node));
    });
    for (const toml::node* node : items(top_.find("unstated"))) {
      const Fields fields = unstated_fields(*node);
      paper.unstated.push_back({source_.text(fields.need("source")), source_.text(fields.need("reason")),
                                entries_at(fields, "uses"),
                                fields.find("id") == nullptr ? "" : id_of(fields)});
    }
    return paper;
  }

 private:
  /// One thing stands for a list of it.
  static std::vector<const toml::node*> items(const toml::node* node) {
    if (node == nullptr) return {};
    if (!node->is_array()) return {node};
    std::vector<const toml::node*> all;
    for (const toml::node& item : *node->as_array()) all.push_back(&item);
    return all;
  }

  void each_entry(const std::function<void(const std::string& group, const toml::node&)>& visit) const {
    for (const toml::node* section : items(&top_.need("section"))) {
      const Fields fields(source_, *section, "a section", {"title", "entry"});
      for (const toml::node* node : items(fields.find("entry"))) visit(text_or(fields, "title"), *node);
    }
  }

  [[nodiscard]] Fields unstated_fields(const toml::node& node) const {
    return {source_, node, "an unstated result", {"id", "source", "reason", "uses"}};
  }

  /// The keys that an entry may have depend on what judges it.
  [[nodiscard]] Fields fields_of(const toml::node& node) const {
    Names keys = common_keys;
    for (const Names* more : {&claim_keys, &regret_keys, &judge_keys})
      std::ranges::copy_if(*more, std::back_inserter(keys),
                           [&](auto& key) { return std::ranges::count(keys, key) == 0; });
    const Fields any(source_, node, "an entry", keys);
    const bool has_judge = any.find("judge") != nullptr;
    const bool has_policy = any.find("policy") != nullptr || any.find("scenarios") != nullptr;
    keys = has_judge ? judge_keys : (has_policy ? regret_keys : claim_keys);
    keys.insert(keys.end(), common_keys.begin(), common_keys.end());
    Fields own(source_, node,
               has_judge ? "an entry with a judge"
                         : (has_policy ? "a bound on the regret" : "an entry with a claim"),
               keys);
    if (!has_judge) static_cast<void>(own.need("claim"));
    return own;
  }

  /// In double quotes, TOML takes the start of \beta, \frac or \theta for a control character.
  [[nodiscard]] std::string prose_at(const toml::node& node) const {
    std::string text = source_.text(node);
    if (text.find_first_of("\b\f") != std::string::npos || text.find("\theta") != std::string::npos)
      source_.fail(node, "a backslash has made a control character here; put this text in single quotes");
    return text;
  }

  [[nodiscard]] std::string text_or(const Fields& fields, const std::string& key,
                                    const std::string& otherwise = "") const {
    return fields.find(key) == nullptr ? otherwise : prose_at(fields.need(key));
  }

  [[nodiscard]] Names texts(const Fields& fields, const std::string& key) const {
    Names all;
    for (const toml::node* node : items(fields.find(key))) all.push_back(prose_at(*node));
    return all;
  }

  [[nodiscard]] std::string id_at(const toml::node& node) const {
    std::string id = lower_case(source_.text(node));
    if (!is_id(id))
      source_.fail(
          node, "an id has up to 100 letters, digits, dots and hyphens, and starts with a letter or a digit");
    return id;
  }

  [[nodiscard]] std::string id_of(const Fields& fields) const {
    if (fields.find("id") != nullptr) return id_at(fields.need("id"));
    return name_ + "." + as_id(fs::path(path_at(fields.need("claim"))).stem().string());
  }

  [[nodiscard]] std::string path_at(const toml::node& node) const {
    const fs::path path = replaced(trimmed(source_.text(node)), "\\", "/");
    if (path.empty() || path.is_absolute()) source_.fail(node, "give a path from the folder of the paper");
    return path.lexically_normal().generic_string();
  }

  /// An id of this paper, with or without its name in front, or one of a built-in paper.
  [[nodiscard]] std::string entry_at(const toml::node& node) const {
    std::string id = lower_case(source_.text(node));
    if (std::ranges::count(ids_, id) == 0 && std::ranges::count(ids_, name_ + "." + id) > 0)
      return name_ + "." + id;
    need_entry(id, node);
    return id;
  }

  void need_entry(const std::string& id, const toml::node& node) const {
    if (std::ranges::count(ids_, id) > 0 || built_in_paper_with(id)) return;
    const std::string full = id.starts_with(name_) ? id : name_ + "." + id;
    const auto nearest = nearest_word(full, ids_);
    source_.fail(node, fmt::format("no entry is called {}{}", in_quotes(id),
                                   nearest ? "; the nearest is " + *nearest : ""));
  }

  [[nodiscard]] Names entries_at(const Fields& fields, const std::string& key) const {
    Names ids;
    for (const toml::node* node : items(fields.find(key))) ids.push_back(entry_at(*node));
    return ids;
  }

  template <class Read>
  auto at_node(const toml::node& node, const Read& read) const {
    return at_place(source_.place(node.source()), read);
  }

  [[nodiscard]] Claim claim_at(const toml::node& node, const std::string& at = "") const {
    const fs::path file = path_at(node);
    const auto beside = [&](const std::string& other) {
      return folder_.read((file.parent_path() / other).generic_string(), claims::max_file_bytes);
    };
    const std::string text = at_node(node, [&] { return beside(file.filename().string()); });
    Claim claim = Claim::read({.text = text, .at = at}, folder_.name_of(file.string()), beside);
    if (claim.link_count() == 0) claim.refuse_as_empty();
    return claim;
  }

  [[nodiscard]] std::optional<Count> count_at(const Fields& fields, const std::string& key,
                                              Count most) const {
    if (fields.find(key) == nullptr) return {};
    const Count count = source_.count(fields.need(key), key, most);
    if (key == "runs" && count < 2) source_.fail(fields.need(key), "at least 2 runs are needed");
    return count;
  }

  void judge_by_claim(const Fields& fields, Entry& entry) const {
    const Claim& claim = entry.claim.value();
    if (!folder_.is_built_in) std::ranges::for_each(claim.links(), check_limits);
    if (std::ranges::any_of(claim.links(), leaves_regret_free))
      source_.fail(fields.need("claim"),
                   "nothing ties its variable regret to a run; give policy and scenarios");
    std::vector<Claim> hints;
    for (const toml::node* node : items(fields.find("witness"))) {
      const std::string at = source_.text(*node);
      hints.push_back(at_node(*node, [&] { return claim_at(fields.need("claim"), at); }));
      for (const auto& [name, is_found] : hints.back().fixed_names()) {
        if (!is_found) source_.fail(*node, "the claim has no variable " + in_quotes(name));
      }
    }
    // The work on a link ends once it is settled.
    const Count usual =
        entry.statement.expected == Verdict::consistent ? consistent_link_budget : default_claim_budget;
    const Effort effort{.budget = count_at(fields, "budget", max_claim_budget).value_or(usual),
                        .runs = count_at(fields, "runs", max_runs)};
    entry.statement.method = claim_method(entry.statement.expected, effort.budget);
    entry.judge = [=](const Context& context) { return judge_claim(claim, hints, effort, context); };
  }

  [[nodiscard]] Scenario scenario_at(const toml::node& node) const {
    const std::string file = path_at(node);
    if (std::ranges::count(built_in_scenarios(), file) > 0) return load_scenario(file);
    Scenario scenario = parse_scenario(at_node(node, [&] { return folder_.read(file, max_scenario_bytes); }),
                                       folder_.name_of(file));
    scenario.name = fs::path(file).stem().string();
    return scenario;
  }

  void judge_by_runs(const Fields& fields, Entry& entry) const {
    const toml::node* failure = fields.find("failure");
    RegretClaim claim{ClaimedBound(entry.claim.value())};
    if (failure != nullptr) {
      const std::string formula =
          failure->is_string() ? source_.text(*failure) : to_text(source_.number(*failure));
      claim.bound = at_node(*failure, [&] { return ClaimedBound(*entry.claim, formula); });
    }
    for (const toml::node* node : items(&fields.need("policy"))) {
      const std::string name = source_.text(*node);
      at_node(*node,
              [&] { claim.bound.require_settings_of(claim.policies.emplace_back(policy_named(name))); });
    }
    for (const toml::node* node : items(&fields.need("scenarios")))
      claim.scenarios.push_back(scenario_at(*node));
    if (claim.policies.empty() || claim.scenarios.empty())
      source_.fail(fields.need("policy"), "a policy and a scenario are needed");
    if (const toml::node* node = fields.find("valid_for")) claim.valid_for = source_.choice<Validity>(*node);
    if (const toml::node* node = fields.find("certify")) {
      if (!node->is_boolean()) source_.fail(*node, "true or false is needed here");
      claim.certifies = node->as_boolean()->get();
    }
    claim.runs = count_at(fields, "runs", max_runs).value_or(claim.runs);
    entry.statement.method = fmt::format(
        "Runs of {}, which give the variables their values. The bound {}.", joined(texts(fields, "policy")),
        failure == nullptr ? "is on the expected regret"
                           : "may fail with probability " + claim.bound.failure().value());
    entry.judge = [=](const Context& context) { return judge_regret_claim(claim, context); };
  }

  [[nodiscard]] Entry entry(const std::string& group, const toml::node& node) const {
    const Fields fields = fields_of(node);
    Entry entry{.id = id_of(fields),
                .statement = {.source = text_or(fields, "source")},
                .reading = text_or(fields, "reading"),
                .notes = texts(fields, "notes"),
                .group = group,
                .uses = entries_at(fields, "uses"),
                .cites = texts(fields, "cites")};
    if (!folder_.is_built_in) entry.folder = folder_.path.string();
    if (const toml::node* kind = fields.find("kind")) entry.kind = source_.choice<EntryKind>(*kind);
    if (const toml::node* expected = fields.find("expect"))
      entry.statement.expected = source_.choice<VerdictKind>(*expected);
    if (const toml::node* broken = fields.find("repairs")) entry.repairs = entry_at(*broken);
    if (entry.repairs == entry.id) source_.fail(fields.need("repairs"), "an entry cannot repair itself");
    if (const toml::node* judge = fields.find("judge")) {
      const std::string name = source_.text(*judge);
      entry.judge = at_node(*judge, [&] { return judge_named(name); });
      entry.title = source_.text(fields.need("title"));
      entry.statement.formula = source_.text(fields.need("formula"));
      entry.statement.hypotheses = text_or(fields, "hypotheses");
      entry.statement.method = text_or(fields, "method");
      return entry;
    }
    entry.claim = claim_at(fields.need("claim"));
    entry.title = text_or(fields, "title",
                          entry.claim->title() == entry.claim->name() ? entry.id : entry.claim->title());
    entry.statement.formula = links_text(*entry.claim);
    entry.statement.hypotheses = hypotheses_text(*entry.claim);
    const bool is_about_regret = fields.find("policy") != nullptr || fields.find("scenarios") != nullptr;
    is_about_regret ? judge_by_runs(fields, entry) : judge_by_claim(fields, entry);
    return entry;
  }

  Folder folder_;
  TomlSource source_;
  Fields top_;
  std::string name_;
  Names ids_;
};

}  // namespace

Names built_in_papers() {
  Names names;
  for (const EmbeddedFile& file : paper_files) {
    if (fs::path(file.name).filename() == index_file)
      names.push_back(fs::path(file.name).parent_path().string());
  }
  return names;
}

std::optional<std::string> built_in_paper_with(std::string_view id) {
  static const auto papers = [] {
    std::map<std::string, std::string, std::less<>> by_id;
    for (const std::string& paper : built_in_papers()) {
      for (const std::string& own : PaperReader({paper, true}).ids()) by_id[own] = paper;
    }
    return by_id;
  }();
  const auto found = papers.find(id);
  return found == papers.end() ? std::nullopt : std::optional(found->second);
}

Paper built_in_paper(const std::string& name) { return PaperReader({name, true}).read(); }

Paper read_paper(const fs::path& folder) {
  if (std::error_code ignored; !fs::exists(folder / index_file, ignored)) {
    throw InputError(fmt::format("{}: this folder has no {}; for claim files alone, run driftcheck check",
                                 one_line(folder.string()), index_file));
  }
  return PaperReader({folder}).read();
}

}  // namespace driftcheck
