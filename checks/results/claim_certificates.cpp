#include "checks/results/claim_certificates.hpp"

#include <fmt/format.h>

#include "driftcheck/claim/proof.hpp"
#include "driftcheck/verdict/seal.hpp"

namespace driftcheck {
namespace {

struct StoredLink {
  explicit StoredLink(const Stored& witness)
      : claim(Claim::parse(witness["claim"].text(), "witness.claim")),
        index(witness["link"].count(1, static_cast<Count>(claim.link_count())) - 1) {}

  [[nodiscard]] Derivation derivation(Verdict verdict, Record values) const {
    return {fmt::format("link {} of {}: {}", index + 1, claim.link_count(), claim.link_text(index)), verdict,
            std::move(values), claim.link_count()};
  }

  Claim claim;
  std::size_t index;
};

}  // namespace

Derivation derive_claim_point(const Stored& witness, int digits) {
  const StoredLink link(witness);
  const PointJudgement there = judge(link.claim, link.index, to_witness(witness["point"].fields()), digits);
  return link.derivation(there.verdict == Verdict::certified ? Verdict::consistent : there.verdict,
                         {{"left", there.left}, {"right", there.right}});
}

Derivation derive_claim_proof(const Stored& witness, int digits) {
  const StoredLink link(witness);
  claims::Evidence evidence;
  if (witness.has("point")) {
    evidence.hypotheses_met =
        judge(link.claim, link.index, to_witness(witness["point"].fields()), digits).meets_hypotheses;
  }
  const Count work = witness["budget"].count(1, max_claim_budget) * claims::operations_per_evaluation;
  const bool proved = claims::prove(link.claim.program(), link.index, evidence, work);
  return link.derivation(proved && evidence.hypotheses_met ? Seal::certified() : Verdict::undecided, {});
}

std::vector<Certificate> claim_certificates(const Claim& claim, std::span<const LinkResult> links) {
  std::vector<Certificate> certificates;
  for (int number = 1; const LinkResult& link : links) {
    Record witness{{"claim", claim.text()},
                   {"link", number++},
                   {"point", link.worst ? Value(to_record(link.worst->values)) : Value()}};
    if (link.verdict == Verdict::refuted) certificates.push_back({CertificateKind::claim_point, witness});
    if (link.verdict != Verdict::certified) continue;
    // The margin leaves room for a later prover that splits its boxes differently.
    witness.push_back({"budget", std::min(10 * link.evaluations + 100'000, max_claim_budget)});
    certificates.push_back({CertificateKind::claim_proof, witness});
  }
  return certificates;
}

}  // namespace driftcheck
