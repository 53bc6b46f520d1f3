#pragma once

#include "driftcheck/claim/language/claim.hpp"
#include "driftcheck/claim/words/reading.hpp"

namespace driftcheck::claims::words {

/// The target holds wherever the hypotheses of the lemma and the facts do.
struct Goal {
  const Lemma* lemma = nullptr;
  std::shared_ptr<Reader> reader;
  std::vector<Atom> facts;
  Atom target;

  /// Whether each of its parts is evident, or is among the facts.
  [[nodiscard]] bool has(const Atom& proposition) const;
  [[nodiscard]] Goal with(const Atom& fact) const;
  /// A goal for each part that is not evident, with the parts before it as facts.
  [[nodiscard]] std::vector<Goal> aiming_at(const Atom& proposition) const;
};

/// docs/matrix-proofs.md gives the formulas and the premises of each.
enum class Rule {
  lemma,
  words,
  known,
  fix,
  induct,
  suppose,
  cases,
  rewrite,
  absurd,
  // The rest draw an inference.
  have,
  instance,
  product,
  total,
  cut,
  define,
  vanish,
  cite,
};

struct Step {
  Rule rule = Rule::words;
  std::vector<Poly> formulas;
  std::string name;      ///< of a new variable, or of a cited lemma; empty for the lemma at hand
  std::size_t link = 0;  ///< among those of the cited lemma
};

/// The facts that are assumed. Their lemmas are cited as `textbook/NAME`.
const Claim& textbook();
inline constexpr std::string_view textbook_prefix = "textbook/";

/// These throw PastLimit if the step does not apply.
Link cited_by(const Step& step, const Lemma& from);
std::vector<Goal> goals_of(const Link& link);
Inference inference_of(const Step& step, const Goal& goal);
/// That a cited link is proved is for the caller to check.
std::vector<Goal> premises(const Step& step, const Goal& goal);

}  // namespace driftcheck::claims::words
