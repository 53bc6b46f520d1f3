#include "driftcheck/certificate/certificate.hpp"

#include <algorithm>
#include <set>

#include "driftcheck/certificate/claim_certificates.hpp"
#include "driftcheck/certificate/construction_certificates.hpp"
#include "driftcheck/certificate/run_certificates.hpp"

namespace driftcheck {
namespace {

/// A link is known by its file's text and its place there, since several claims may include that file.
auto identity_of(const Link& link) {
  const claims::Source& source = link.program().sources->at(link.assertion->offset);
  return std::pair(std::string_view(source.text()), link.assertion->offset - source.begin());
}

bool cover_their_claim(std::span<const Certificate> certificates) {
  std::set<std::pair<std::string_view, claims::Offset>> covered;
  for (const Certificate& certificate : certificates) {
    if (certificate.link.has_value() != certificates.front().link.has_value()) return false;
    if (certificate.link) covered.insert(identity_of(certificate.link->claim.link(certificate.link->index)));
  }
  const auto is_covered = [&](const Link& link) { return covered.contains(identity_of(link)); };
  return std::ranges::all_of(certificates, [&](const Certificate& certificate) {
    return !certificate.link || std::ranges::all_of(certificate.link->claim.links(), is_covered);
  });
}

}  // namespace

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
    case CertificateKind::run: break;
  }
  return recheck_run(witness, context);
}

Verdict verdict_from(std::span<const Certificate> certificates) {
  std::vector<Verdict> parts;
  parts.reserve(certificates.size());
  for (const Certificate& certificate : certificates) parts.push_back(certificate.verdict);
  const Verdict joint = all_together(parts);
  const bool follows =
      joint == Verdict::refuted || (joint == Verdict::certified && cover_their_claim(certificates));
  return follows ? joint : Verdict::undecided;
}

Record record_of(const Certificate& certificate) {
  return {{"kind", name_of(certificate.kind)}, {"subject", certificate.subject},
          {"verdict", certificate.verdict},    {"digits", certificate.digits},
          {"values", certificate.values},      {"witness", certificate.witness}};
}

}  // namespace driftcheck
