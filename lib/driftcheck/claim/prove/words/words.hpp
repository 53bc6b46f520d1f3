#pragma once

#include "driftcheck/claim/prove/provers.hpp"

namespace driftcheck::claims {

/// The proofs of the links that are certified so far, which later ones may cite.
using ProvedLinks = std::map<LinkIdentity, Proof>;

struct WordsAttempt {
  std::optional<Proof> proof;
  bool applies = false;  ///< the link has a normal form
  OpenGoal open;         ///< if there is no proof
};

/// Proves a link for every dimension and length, from the links before it and the lemmas that it uses.
WordsAttempt prove_by_words(const Link& link, const ProvedLinks& proved, Budget& budget);

}  // namespace driftcheck::claims
