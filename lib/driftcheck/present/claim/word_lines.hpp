#pragma once

#include "driftcheck/claim/stored/link_result.hpp"

namespace driftcheck::claims::words {

/// A proof for every dimension, in sentences. Side conditions and the proofs of cited links are left out.
Names proof_in_sentences(const LinkResult& link);

/// Where the prover stopped, as sentences that each follow a space.
std::string account_of(const OpenGoal& open);

}  // namespace driftcheck::claims::words
