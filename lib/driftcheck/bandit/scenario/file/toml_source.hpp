#pragma once

#include <toml++/toml.h>

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "driftcheck/base/error.hpp"
#include "driftcheck/base/text.hpp"
#include "driftcheck/number/rational.hpp"

namespace driftcheck {

/// A parsed TOML file that gives numbers exactly as typed, and errors with their line and column.
class TomlSource {
 public:
  TomlSource(std::string_view text, std::string name);

  [[nodiscard]] const toml::table& root() const { return root_; }
  [[nodiscard]] std::string place(const toml::source_region& where) const;
  [[noreturn]] void fail(const toml::node& node, const std::string& message) const;

  /// A table's values, under the spelling in `keys`. Letter case is ignored, and other keys are refused.
  class Fields {
   public:
    Fields(const TomlSource& source, const toml::node& node, const std::string& what, const Names& keys);
    [[nodiscard]] const toml::node* find(const std::string& key) const;
    [[nodiscard]] const toml::node& need(const std::string& key) const;

   private:
    const TomlSource& source_;
    const toml::node& node_;
    std::string what_;
    std::map<std::string, const toml::node*> values_;
  };

  /// A TOML number, or a string such as "1/3".
  [[nodiscard]] Rational number(const toml::node& node) const;
  [[nodiscard]] Count count(const toml::node& node, std::string_view what, Count most = max_count) const;
  [[nodiscard]] std::string text(const toml::node& node) const;

  template <NamedEnum Enum>
  [[nodiscard]] Enum choice(const toml::node& node) const {
    const std::string name = text(node);
    return at_place(place(node.source()), [&] { return parse_name<Enum>(name); });
  }

 private:
  std::string name_;
  std::vector<std::string> lines_;  // with one byte for each character, so that columns index them
  toml::table root_;
};

}  // namespace driftcheck
