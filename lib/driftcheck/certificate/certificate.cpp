#include "driftcheck/certificate/certificate.hpp"

#include <algorithm>

#include "driftcheck/certificate/claim_certificates.hpp"
#include "driftcheck/certificate/construction_certificates.hpp"
#include "driftcheck/certificate/run_certificates.hpp"

namespace driftcheck {

Certificate recheck_witness(CertificateKind kind, const Stored& witness, const Context& context) {
  switch (kind) {
    case CertificateKind::claim_point: return recheck_claim_point(witness, context);
    case CertificateKind::claim_proof: return recheck_claim_proof(witness, context);
    case CertificateKind::claim_tree: return recheck_claim_tree(witness, context);
    case CertificateKind::claim_rate: return recheck_claim_rate(witness, context);
    case CertificateKind::lemma3: return recheck_lemma3(witness, context);
    case CertificateKind::exit: return recheck_exit(witness, context);
    case CertificateKind::growth: return recheck_growth(witness, context);
    case CertificateKind::regret: return recheck_regret(witness, context);
    case CertificateKind::regret_claim: return recheck_regret_claim(witness, context);
    case CertificateKind::run: break;
  }
  return recheck_run(witness, context);
}

Verdict verdict_from(std::span<const Certificate> certificates, std::size_t parts) {
  std::vector<Verdict> verdicts(std::max(parts, certificates.size()));
  std::ranges::transform(certificates, verdicts.begin(), &Certificate::verdict);
  const Verdict joint = all_together(verdicts);
  return joint.is_proved() ? joint : Verdict::undecided;
}

Record record_of(const Certificate& certificate) {
  return {{"kind", name_of(certificate.kind)}, {"subject", certificate.subject},
          {"verdict", certificate.verdict},    {"digits", certificate.digits},
          {"values", certificate.values},      {"witness", certificate.witness}};
}

}  // namespace driftcheck
