#include "driftcheck/claim/language/scopes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "driftcheck/base/text.hpp"

namespace driftcheck::claims {
namespace {

void collect_names(const Syntax& syntax, std::vector<std::string_view>& names) {
  if (syntax.form == Form::name) names.push_back(syntax.text);
  for (const Syntax& part : syntax.parts) collect_names(part, names);
}

/// The names in the body of a `let`, but for its parameters.
std::vector<std::string_view> names_used_by(const Syntax& let_line) {
  std::vector<std::string_view> names;
  collect_names(let_line.parts.back(), names);
  for (std::size_t i = 1; i + 1 < let_line.parts.size(); ++i) std::erase(names, let_line.parts[i].text);
  return names;
}

}  // namespace

std::optional<Meaning> Scopes::look_up(const Syntax& name) const {
  const auto local = std::find_if(locals_.rbegin(), locals_.rend(),
                                  [&](const auto& entry) { return entry.first == name.text; });
  if (local != locals_.rend()) return Meaning{.term = local->second};
  const auto file = globals_.find(&sources_.at(name.offset));
  if (file == globals_.end()) return {};
  const auto global = file->second.find(name.text);
  if (global == file->second.end() || name.offset < global->second.since) return {};
  return global->second;
}

void Scopes::introduce(const Syntax& name, Meaning meaning) {
  meaning.defined_at = name.offset;
  if (!globals_[&sources_.at(name.offset)].try_emplace(name.text, meaning).second) {
    sources_.refuse(name.offset, in_quotes(name.text) + " is already defined");
  }
}

void Scopes::import(const Source& included, const Syntax& include_line) {
  auto& own = globals_[&sources_.at(include_line.offset)];
  for (auto [name, meaning] : globals_[&included]) {
    meaning.since = include_line.offset;
    if (own.try_emplace(name, meaning).first->second.defined_at == meaning.defined_at) continue;
    sources_.refuse(include_line.offset,
                    fmt::format("{} defines {}, which is already defined", included.name(), in_quotes(name)));
  }
}

std::vector<std::string> Scopes::cycle_through(const Syntax& name) const {
  std::map<std::string_view, const Syntax*> definitions;
  for (const Syntax* line : lets_) {
    if (&sources_.at(line->offset) == &sources_.at(name.offset))
      definitions.emplace(line->parts[0].text, line);
  }
  std::map<std::string_view, std::string_view> user_of;
  for (std::deque pending{name.text}; !pending.empty() && !user_of.contains(name.text); pending.pop_front()) {
    const auto definition = definitions.find(pending.front());
    if (definition == definitions.end()) continue;
    for (const std::string_view used : names_used_by(*definition->second)) {
      if (user_of.emplace(used, pending.front()).second) pending.push_back(used);
    }
  }
  if (!user_of.contains(name.text)) return {};
  std::vector<std::string> cycle{std::string(name.text)};
  do {
    cycle.emplace_back(user_of.at(cycle.back()));
  } while (cycle.back() != name.text);
  std::ranges::reverse(cycle);
  return cycle;
}

}  // namespace driftcheck::claims
