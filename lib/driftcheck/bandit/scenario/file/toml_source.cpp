#include "driftcheck/bandit/scenario/file/toml_source.hpp"

#include <fmt/format.h>

namespace driftcheck {

TomlSource::TomlSource(std::string_view text, std::string name) : name_(std::move(name)), lines_(1) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  // toml++ limits the nesting of values, but recurses through a dotted key of any length.
  constexpr int most_dots = 200;
  int dots = 0;
  for (const char byte : text) {
    dots = byte == '\n' || byte == ',' ? 0 : dots + (byte == '.' ? 1 : 0);
    if (dots > most_dots)
      throw InputError(
          fmt::format("{}:{}: more than {} dots in one key or value", name_, lines_.size(), most_dots));
    if (byte == '\n') {
      lines_.emplace_back();
    } else if (!continues_character(byte)) {
      lines_.back() += byte;
    }
  }
  try {
    root_ = toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw InputError(fmt::format("{}: {}", place(error.source()), one_line(error.description())));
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
  if (string == nullptr) fail(node, "a name in quotes is needed here");
  return string->get();
}

}  // namespace driftcheck
