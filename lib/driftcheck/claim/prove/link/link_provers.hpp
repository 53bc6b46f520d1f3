#pragma once

#include "driftcheck/claim/prove/provers.hpp"

namespace driftcheck::claims {

/// Proves that a link is defined and true, by offering each of its obligations to every prover of sequents at
/// rising effort. Adds the methods that it tries to `tried`.
std::optional<Proof> prove_symbolically(const Link& link, Budget& budget, Names& tried);

}  // namespace driftcheck::claims
