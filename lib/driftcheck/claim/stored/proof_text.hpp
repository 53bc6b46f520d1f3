#pragma once

#include "driftcheck/claim/kernel/proof.hpp"

namespace driftcheck::claims {

/// The steps between semicolons, each a word and its arguments; see docs/certificates.md.
std::string to_text(const Proof& proof);
/// The reverse. Throws InputError, which names the step.
Proof parse_proof(std::string_view text);

/// The steps for the link itself, without the proofs of the links that it cites. The proof has some step.
std::span<const ProofStep> own_steps(const Proof& proof);

}  // namespace driftcheck::claims
