#pragma once

#include "driftcheck/claim/kernel/rates/rate.hpp"

namespace driftcheck::claims::rates {

/// What a prover of rates may spend. It adds to `work`, and gives up once that is past `limit`.
struct Allowance {
  Count& work;
  Count limit = 0;
  Progress progress;

  [[nodiscard]] bool is_spent() const {
    progress.throw_if_cancelled();
    return work > limit;
  }
};

/// A proof of the statement, with a constant of its own choice. It counts once check_rate accepts it.
std::optional<RateProof> prove_statement(const Link& link, Statement statement, const Allowance& allowance);

/// A bound on |f|/g, with as low a power of the log factor as it can prove.
std::optional<RateProof> prove_bound(const Link& link, const Allowance& allowance);

}  // namespace driftcheck::claims::rates
