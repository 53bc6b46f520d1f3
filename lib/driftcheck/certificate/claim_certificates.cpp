#include "driftcheck/certificate/claim_certificates.hpp"

#include <fmt/format.h>

#include "driftcheck/claim/stored/proof_text.hpp"
#include "driftcheck/claim/stored/release_splitting.hpp"
#include "driftcheck/claim/stored/witness_record.hpp"

namespace driftcheck {
namespace {

constexpr Count max_release_budget = 1'000'000'000'000;

ClaimLink read_link(const Stored& witness) {
  const ClaimTexts texts{witness["claim"].text(), read_included(witness),
                         witness.has("at") ? witness["at"].text() : ""};
  const Claim claim = Claim::parse(texts, "witness.claim");
  if (claim.link_count() == 0) claim.refuse_as_empty();
  return {claim,
          static_cast<std::size_t>(witness["link"].count(1, static_cast<Count>(claim.link_count())) - 1)};
}

std::optional<Witness> read_example(const Stored& witness) {
  return witness.has("point") ? std::optional(to_witness(witness["point"].fields())) : std::nullopt;
}

Certificate link_certificate(CertificateKind kind, const ClaimLink& link, Verdict verdict, int digits) {
  const auto& [claim, index] = link;
  const ClaimTexts& texts = claim.texts();
  Certificate certificate{
      .kind = kind,
      .subject = fmt::format("link {} of {}: {}", index + 1, claim.link_count(), claim.link_text(index)),
      .verdict = verdict,
      .digits = digits,
      .witness = {{"claim", texts.text}, {"link", index + 1}},
      .link = link};
  if (!texts.included.empty()) certificate.witness.push_back({"included", included_record(texts)});
  if (!texts.at.empty()) {
    certificate.witness.push_back({"at", texts.at});
    certificate.subject += ", at " + texts.at;
  }
  return certificate;
}

Certificate point_certificate(const ClaimLink& link, const JudgedPoint& point, int digits) {
  Certificate certificate = link_certificate(CertificateKind::claim_point, link, point.verdict, digits);
  certificate.values = {{"left", point.left}, {"right", point.right}};
  certificate.witness.push_back({"point", to_record(point.values)});
  return certificate;
}

Certificate checked(CertificateKind kind, const ClaimLink& link, const claims::RebuiltProof& found,
                    const Context& context) {
  const auto [verdict, fault] = claims::check_proof(link.claim.link(link.index), found.proof, found.example,
                                                    context.execution.progress);
  if (!fault.empty()) throw InputError(fault);
  return link_certificate(kind, link, verdict, context.digits);
}

}  // namespace

Record included_record(const ClaimTexts& texts) {
  Record record;
  for (const auto& [path, text] : texts.included) record.push_back({path, text});
  return record;
}

std::map<std::string, std::string> read_included(const Stored& holder) {
  std::map<std::string, std::string> included;
  if (!holder.has("included")) return included;
  const Stored texts = holder["included"];
  for (const Field& file : texts.fields()) included[file.key] = texts[file.key].text();
  return included;
}

Certificate recheck_claim_point(const Stored& witness, const Context& context) {
  const ClaimLink link = read_link(witness);
  const Witness point = to_witness(witness["point"].fields());
  return point_certificate(link, judge(link.claim.link(link.index), point, context.digits), context.digits);
}

Certificate recheck_claim_tree(const Stored& witness, const Context& context) {
  return checked(CertificateKind::claim_tree, read_link(witness),
                 {claims::parse_proof(witness["tree"].text()), read_example(witness)}, context);
}

Certificate recheck_claim_proof(const Stored& witness, const Context& context) {
  const ClaimLink link = read_link(witness);
  const auto rebuilt = claims::rebuild_release_proof(link.claim.link(link.index), read_example(witness),
                                                     witness["budget"].count(1, max_release_budget),
                                                     context.execution.progress);
  if (!rebuilt)
    return link_certificate(CertificateKind::claim_proof, link, Verdict::undecided, context.digits);
  return checked(CertificateKind::claim_proof, link, *rebuilt, context);
}

std::vector<Certificate> claim_certificates(std::span<const LinkResult> links, int digits) {
  std::vector<Certificate> certificates;
  for (const LinkResult& result : links) {
    const ClaimLink link{result.claim, result.index};
    if (result.verdict == Verdict::refuted)
      certificates.push_back(point_certificate(link, *result.witness, digits));
    if (result.verdict != Verdict::certified) continue;
    Record& witness =
        certificates.emplace_back(link_certificate(CertificateKind::claim_tree, link, result.verdict, digits))
            .witness;
    witness.push_back({"point", to_record(*result.example)});
    witness.push_back({"tree", claims::to_text(result.proof)});
  }
  return certificates;
}

}  // namespace driftcheck
