#include "driftcheck/certificate/claim_certificates.hpp"

#include <fmt/format.h>

#include "driftcheck/claim/stored/proof_text.hpp"
#include "driftcheck/claim/stored/rate_record.hpp"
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

claims::rates::Statement read_rate_statement(const Stored& stored) {
  using namespace claims::rates;
  if (!stored.has("path"))
    return {stored["constant"].exact(), static_cast<int>(stored["log_power"].count(0, max_log_power))};
  Path path{{},
            stored["start"].whole(),
            static_cast<int>(stored["logarithms"].count(0, 2)),
            stored["power"].exact()};
  for (const Field& variable : stored["path"].fields()) {
    std::vector<PathTerm>& sum = path.values[variable.key];
    for (const Stored& term : stored["path"][variable.key].items())
      sum.push_back({term["coefficient"].exact(), term["exponent"].exact()});
  }
  return {stored["constant"].exact(), 0, path};
}

Certificate rate_certificate(const ClaimLink& link, const claims::rates::RateProof& proof,
                             const std::optional<Witness>& example, Verdict verdict, int digits) {
  Certificate certificate = link_certificate(CertificateKind::claim_rate, link, verdict, digits);
  certificate.values = to_record(proof.statement);
  certificate.witness.push_back({"statement", certificate.values});
  if (example) certificate.witness.push_back({"point", to_record(*example)});
  certificate.witness.push_back({"tree", to_text(proof.steps)});
  return certificate;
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

Certificate recheck_claim_rate(const Stored& witness, const Context& context) {
  const ClaimLink link = read_link(witness);
  const claims::rates::RateProof proof{read_rate_statement(witness["statement"]),
                                       claims::rates::parse_steps(witness["tree"].text())};
  const auto example = read_example(witness);
  const auto [verdict, fault] =
      check_rate(link.claim.link(link.index), proof, example, context.execution.progress);
  if (!fault.empty()) throw InputError(fault);
  return rate_certificate(link, proof, example, verdict, context.digits);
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
    if (result.rate) {
      certificates.push_back(rate_certificate(link, *result.rate, result.example, result.verdict, digits));
      continue;
    }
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
