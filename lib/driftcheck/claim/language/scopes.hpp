#pragma once

#include <map>
#include <span>
#include <string_view>
#include <utility>

#include "driftcheck/claim/language/program.hpp"
#include "driftcheck/claim/language/syntax.hpp"

namespace driftcheck::claims {

/// What a name stands for: just one of the first five is set.
struct Meaning {
  std::optional<TermId> term;
  std::optional<int> array;
  std::optional<int> sequence;
  std::optional<int> random_array;
  const Syntax* function = nullptr;
  Offset defined_at = 0;
  Offset since = 0;  ///< it is known from here on
};

/// The names in force. Each file has its own, and gains those of the files that it includes.
class Scopes {
 public:
  using Locals = std::vector<std::pair<std::string_view, TermId>>;

  explicit Scopes(const Sources& sources) : sources_(sources) {}

  [[nodiscard]] std::optional<Meaning> look_up(const Syntax& name) const;
  void introduce(const Syntax& name, Meaning meaning);
  void import(const Source& included, const Syntax& include_line);

  /// Counters and parameters, innermost last.
  Locals& locals() { return locals_; }

  /// Tells of a statement that is still to be read, so that cycle_through can follow it.
  void expect(const Syntax& let_line) { lets_.push_back(&let_line); }
  /// The names on a cycle of definitions that leads from an unknown name back to it, or none.
  [[nodiscard]] std::vector<std::string> cycle_through(const Syntax& name) const;

 private:
  const Sources& sources_;
  std::map<const Source*, std::map<std::string_view, Meaning>> globals_;
  Locals locals_;
  std::vector<const Syntax*> lets_;
};

}  // namespace driftcheck::claims
