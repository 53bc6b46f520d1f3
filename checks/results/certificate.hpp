#pragma once

#include <span>

#include "checks/results/stored.hpp"

// docs/certificates.md gives the format. A kind, once written, keeps its fields and its meaning.
namespace driftcheck {

enum class CertificateKind { claim_point, claim_proof, lemma3, exit, growth, regret };
inline Names names_of(CertificateKind /*tag*/) {
  return {"claim-point", "claim-proof", "lemma3", "exit", "growth", "regret"};
}

/// What follows from a witness alone.
struct Derivation {
  std::string subject;  ///< the statement that it bears on
  /// On the whole subject, so a counterexample that fails to break it gives `consistent`.
  Verdict verdict = Verdict::undecided;
  Record values;
  std::size_t subjects_needed = 1;  ///< to certify all of a claim: one for each link
};

/// Throws InputError if the witness is malformed, or past the limits.
using Derive = Derivation(const Stored& witness, int digits);
Derive derive_claim_point, derive_claim_proof, derive_lemma3, derive_exit, derive_growth, derive_regret;
Derivation derive(CertificateKind kind, const Stored& witness, int digits);

/// Refuted if any of them refutes, certified if they certify every part, and otherwise undecided.
Verdict verdict_from(std::span<const Derivation> derivations);

/// A witness as exact data.
struct Certificate {
  CertificateKind kind;
  Record witness;
  std::optional<Derivation> derived;  ///< if it is at hand already, and slow to repeat
};

/// Derives each one, just as `recheck` will, and adds the fact `certificates`. Returns their joint verdict.
Verdict add_certificates(Finding& finding, std::span<const Certificate> certificates, int digits);

}  // namespace driftcheck
