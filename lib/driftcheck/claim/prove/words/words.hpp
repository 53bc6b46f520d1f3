#pragma once

#include "driftcheck/claim/prove/provers.hpp"

namespace driftcheck::claims {

/// The proofs of the links that are certified so far, which later ones may cite.
using ProvedLinks = std::map<LinkIdentity, Proof>;

struct WordsAttempt {
  std::optional<Proof> proof;
  bool applies = false;  ///< the link has a normal form
  /// If there is no proof. It names a goal that is no condition only if the budget ran out on it.
  OpenGoal open;
};

/// Proves a link for every dimension and length, from the links before it and the lemmas that it uses.
WordsAttempt prove_by_words(const Link& link, const ProvedLinks& proved, Budget& budget);

}  // namespace driftcheck::claims
