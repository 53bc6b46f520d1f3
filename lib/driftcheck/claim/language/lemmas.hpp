#pragma once

#include "driftcheck/claim/language/declarations.hpp"
#include "driftcheck/claim/language/files.hpp"

namespace driftcheck::claims {

/// Turns the statements that one lemma sees into its program.
class LemmaWriter {
 public:
  LemmaWriter(const Files& files, const std::optional<Override>& replaced, Names& warnings,
              const Lemma* previous);

  /// A block sees the statements before it in its file. Without one, the lemma is all that lies outside
  /// blocks. Adds to `fixed_names` whether each fixed value found its variable.
  Lemma write(const ParsedFile& file, const Syntax* block, std::map<std::string, bool>& fixed_names) &&;

 private:
  /// Links, titles and expectations count only if the statements are the lemma's own.
  void read(std::span<const Syntax> statements, bool own);
  void read_own(const Syntax& statement);
  void include(const Syntax& include_line);
  void add(std::vector<Assertion> assertions, std::vector<Assertion>& to) const;
  void warn_of_free_subscripts();

  const Files& files_;
  const std::optional<Override>& replaced_;
  Names& warnings_;
  Lemma lemma_;
  Formulas formulas_;
  std::set<const ParsedFile*> included_;
};

}  // namespace driftcheck::claims
