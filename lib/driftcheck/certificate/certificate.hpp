#pragma once

#include <span>

#include "driftcheck/certificate/stored/stored.hpp"
#include "driftcheck/claim/language/claim.hpp"
#include "driftcheck/parallel/execution.hpp"

// docs/certificates.md gives the format. A kind, once written, keeps its fields and its meaning.
//
// Each kind has a writer, which turns what a kernel has just concluded into a Certificate, and a function
// recheck_KIND, which reads a stored witness, puts it to the same kernel and calls the same writer.
namespace driftcheck {

enum class CertificateKind {
  claim_point,
  claim_proof,
  lemma3,
  exit,
  growth,
  regret,
  run,
  claim_tree,
  claim_rate,
  regret_claim
};
inline Names names_of(CertificateKind /*tag*/) {
  return {"claim-point", "claim-proof", "lemma3",     "exit",       "growth",
          "regret",      "run",         "claim-tree", "claim-rate", "regret-claim"};
}

/// One link of a claim.
struct ClaimLink {
  Claim claim;
  std::size_t index = 0;
};

/// A witness, and what a kernel concludes from it alone.
struct Certificate {
  CertificateKind kind;
  std::string subject;  ///< the statement that it bears on
  /// On the whole subject, so a counterexample that fails to break it gives `consistent`.
  Verdict verdict;
  int digits = default_digits;
  Record values;
  Record witness;
  std::optional<ClaimLink> link;  ///< for the kinds that are about a claim file
};

/// Judges a stored witness, to the context's digits. Throws InputError if it is malformed or past the limits.
Certificate recheck_witness(CertificateKind kind, const Stored& witness, const Context& context);

/// A statement that holds on one instance is not thereby proved.
inline Verdict as_counterexample(Verdict on_instance) {
  return on_instance == Verdict::certified ? Verdict::consistent : on_instance;
}

/// Refuted if one of them refutes; certified if all certify, and there are at least `parts`; otherwise
/// undecided.
Verdict verdict_from(std::span<const Certificate> certificates, std::size_t parts = 1);

/// The certificate as a results file holds it.
Record record_of(const Certificate& certificate);

}  // namespace driftcheck
