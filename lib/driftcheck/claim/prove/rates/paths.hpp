#pragma once

#include "driftcheck/claim/prove/rates/bounds.hpp"

namespace driftcheck::claims::rates {

/// A path along which |f|/g grows, with the proof of that. It counts once check_rate accepts it.
std::optional<RateProof> find_path(const Link& link, const Allowance& allowance);

}  // namespace driftcheck::claims::rates
