#include "driftcheck/certificate/claim_certificates.hpp"

#include <fmt/format.h>

#include "driftcheck/claim/proof.hpp"
#include "driftcheck/verdict/seal.hpp"

namespace driftcheck {
namespace {

struct StoredLink {
  explicit StoredLink(const Stored& witness)
      : claim(Claim::parse(witness["claim"].text(), "witness.claim")),
        index(witness["link"].count(1, static_cast<Count>(claim.link_count())) - 1) {}

  Claim claim;
  std::size_t index;
};

Certificate link_certificate(CertificateKind kind, const Claim& claim, std::size_t index, Verdict verdict,
                             int digits) {
  const ClaimLink link{claim.text(), index + 1, claim.link_count(), claim.link_text(index)};
  return {.kind = kind,
          .subject = fmt::format("link {} of {}: {}", link.number, link.count, link.text),
          .verdict = verdict,
          .digits = digits,
          .witness = {{"claim", claim.text()}, {"link", link.number}},
          .link = link};
}

Certificate point_certificate(const Claim& claim, std::size_t index, const Witness& point,
                              const PointJudgement& there, int digits) {
  Certificate certificate =
      link_certificate(CertificateKind::claim_point, claim, index, as_counterexample(there.verdict), digits);
  certificate.values = {{"left", there.left}, {"right", there.right}};
  certificate.witness.push_back({"point", to_record(point)});
  return certificate;
}

}  // namespace

Certificate recheck_claim_point(const Stored& witness, const Context& context) {
  const StoredLink link(witness);
  const Witness point = to_witness(witness["point"].fields());
  return point_certificate(link.claim, link.index, point,
                           judge(link.claim, link.index, point, context.digits), context.digits);
}

Certificate recheck_claim_proof(const Stored& witness, const Context& context) {
  const StoredLink link(witness);
  claims::Evidence evidence;
  if (witness.has("point")) {
    evidence.hypotheses_met =
        judge(link.claim, link.index, to_witness(witness["point"].fields()), context.digits).meets_hypotheses;
  }
  const Count work = witness["budget"].count(1, max_claim_budget) * claims::operations_per_evaluation;
  const bool proved = claims::prove(link.claim.program(), link.index, evidence, work);
  return link_certificate(CertificateKind::claim_proof, link.claim, link.index,
                          proved && evidence.hypotheses_met ? Seal::certified() : Verdict::undecided,
                          context.digits);
}

std::vector<Certificate> claim_certificates(const Claim& claim, std::span<const LinkResult> links,
                                            int digits) {
  std::vector<Certificate> certificates;
  for (std::size_t index = 0; index < links.size(); ++index) {
    const LinkResult& link = links[index];
    if (link.verdict == Verdict::refuted)
      certificates.push_back(
          point_certificate(claim, index, link.witness->values, link.witness->judgement, digits));
    if (link.verdict != Verdict::certified) continue;
    Certificate& proof = certificates.emplace_back(
        link_certificate(CertificateKind::claim_proof, claim, index, link.verdict, digits));
    proof.witness.push_back({"point", link.worst ? Value(to_record(link.worst->values)) : Value()});
    // The margin leaves room for a later prover that splits its boxes differently.
    proof.witness.push_back({"budget", std::min(10 * link.evaluations + 100'000, max_claim_budget)});
  }
  return certificates;
}

}  // namespace driftcheck
