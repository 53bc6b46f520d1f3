#include "driftcheck/bandit/scenario/file/toml_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace driftcheck {
namespace {

/// The length of the comment or the string that `text` starts with, or 0.
std::size_t comment_or_string_length(std::string_view text) {
  if (text[0] == '#') return std::min(text.find('\n'), text.size());
  const char quote = text[0];
  if (quote != '"' && quote != '\'') return 0;
  const bool many_lines = text.starts_with(std::string(3, quote));
  const std::string_view mark = text.substr(0, many_lines ? 3 : 1);
  for (std::size_t at = mark.size(); at < text.size(); at += quote == '"' && text[at] == '\\' ? 2 : 1) {
    if (!many_lines && (text[at] == quote || text[at] == '\n')) return at + 1;
    if (text.substr(at).starts_with(mark)) return std::min(text.find_first_not_of(quote, at), text.size());
  }
  return text.size();
}

/// toml++ limits the nesting of values, but recurses through a dotted key of any length.
void require_short_keys(std::string_view text, const std::string& name) {
  constexpr int most_dots = 200;
  int dots = 0;
  for (std::size_t at = 0; at < text.size();
       at += std::max<std::size_t>(1, comment_or_string_length(text.substr(at)))) {
    if (text[at] == '\n' || text[at] == ',') dots = 0;
    if (text[at] == '.' && ++dots > most_dots) {
      throw InputError(fmt::format("{}:{}: more than {} dots in one key", name,
                                   std::ranges::count(text.substr(0, at), '\n') + 1, most_dots));
    }
  }
}

/// The bare word at or just before a column of a line, if it is a number to us. TOML has no `1e400`, `1/3` or
/// `.5`, and toml++ limits a number's length.
std::optional<std::string> number_near(std::string_view line, std::size_t column) {
  constexpr std::string_view ends = " \t\r=,[]{}#";
  std::size_t at = std::min(column - 1, line.size());
  if (at == line.size() || ends.find(line[at]) != std::string_view::npos) --at;
  if (at >= line.size()) return {};
  const std::size_t first = line.find_last_of(ends, at) + 1;
  std::string word = replaced(line.substr(first, line.find_first_of(ends, first) - first), "_", "");
  try {
    parse_rational(word);
  } catch (const InputError&) {
    return {};
  }
  try {
    static_cast<void>(toml::parse("number = " + word));
    return {};  // so the fault is not in the number
  } catch (const toml::parse_error&) {
    return word;
  }
}

}  // namespace

TomlSource::TomlSource(std::string_view text, std::string name) : name_(std::move(name)), lines_(1) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  require_short_keys(text, name_);
  for (const char byte : text) {
    if (byte == '\n') {
      lines_.emplace_back();
    } else if (!continues_character(byte)) {
      lines_.back() += byte;
    }
  }
  try {
    root_ = toml::parse(text);
  } catch (const toml::parse_error& error) {
    const auto [line, column] = error.source().begin;
    const auto number =
        line >= 1 && line <= lines_.size() ? number_near(lines_[line - 1], column) : std::nullopt;
    throw InputError(fmt::format(
        "{}: {}", place(error.source()),
        number ? fmt::format("TOML cannot hold the number {}; put it in quotes, and it is read exactly",
                             in_quotes(*number))
               : one_line(error.description())));
  }
}

std::string TomlSource::place(const toml::source_region& where) const {
  return fmt::format("{}:{}:{}", name_, where.begin.line, where.begin.column);
}

void TomlSource::fail(const toml::node& node, const std::string& message) const {
  throw InputError(place(node.source()) + ": " + message);
}

TomlSource::Fields::Fields(const TomlSource& source, const toml::node& node, const std::string& what,
                           const Names& keys)
    : source_(source), node_(node), what_(what) {
  const toml::table* table = node.as_table();
  if (table == nullptr)
    source.fail(node, fmt::format("{} must be a table with the keys {}", what, joined(keys)));
  for (const auto& entry : *table) {
    const std::string where = fmt::format("{}: a key of {}", source.place(entry.first.source()), what);
    const std::string& key = keys[at_place(where, [&] { return index_of_name(entry.first.str(), keys); })];
    if (!values_.emplace(key, &entry.second).second) source.fail(entry.second, key + " is given twice");
  }
}

const toml::node* TomlSource::Fields::find(const std::string& key) const {
  return values_.contains(key) ? values_.at(key) : nullptr;
}

const toml::node& TomlSource::Fields::need(const std::string& key) const {
  if (!values_.contains(key)) source_.fail(node_, fmt::format("{} lacks the key {}", what_, key));
  return *values_.at(key);
}

Rational TomlSource::number(const toml::node& node) const {
  if (const auto* whole = node.as_integer()) return whole->get();
  if (!node.is_floating_point() && !node.is_string()) fail(node, "a number is needed here");
  // toml++ has rounded a decimal to a double, so it is read again from the text.
  const auto [line, column] = node.source().begin;
  const std::string_view rest = std::string_view(lines_.at(line - 1)).substr(column - 1);
  const std::string typed =
      node.is_string() ? text(node) : replaced(rest.substr(0, rest.find_first_of(" \t\r,]}#")), "_", "");
  return at_place(place(node.source()), [&] { return parse_rational(typed); });
}

Count TomlSource::count(const toml::node& node, std::string_view what, Count most) const {
  const Rational value = number(node);
  if (!is_whole(value) || value < 1 || value > most) {
    fail(node, fmt::format("{} must be a whole number from 1 to {}", what, to_text(Rational(most))));
  }
  return numerator(value).convert_to<Count>();
}

std::string TomlSource::text(const toml::node& node) const {
  const auto* string = node.as_string();
  if (string == nullptr) fail(node, "text in quotes is needed here");
  return string->get();
}

}  // namespace driftcheck
