#include "checks/results/certificate.hpp"
#include "driftcheck/verdict/seal.hpp"

#include <array>
#include <set>

namespace driftcheck {

Derivation derive(CertificateKind kind, const Stored& witness, int digits) {
  constexpr std::array by_kind{derive_claim_point, derive_claim_proof, derive_lemma3,
                               derive_exit,        derive_growth,      derive_regret};
  return by_kind.at(static_cast<std::size_t>(kind))(witness, digits);
}

Verdict verdict_from(std::span<const Derivation> derivations) {
  std::set<std::string> proved;
  std::size_t needed = 1;
  for (const Derivation& derivation : derivations) {
    if (derivation.verdict == Verdict::refuted) return derivation.verdict;
    if (derivation.verdict == Verdict::certified) proved.insert(derivation.subject);
    needed = std::max(needed, derivation.subjects_needed);
  }
  return proved.size() >= needed ? Seal::certified() : Verdict::undecided;
}

Verdict add_certificates(Finding& finding, std::span<const Certificate> certificates, int digits) {
  List written;
  std::vector<Derivation> derivations;
  for (const auto& [kind, fields, known] : certificates) {
    const Value witness = fields;
    const Derivation& derived =
        derivations.emplace_back(known ? *known : derive(kind, {witness, "witness"}, digits));
    written.emplace_back(Record{{"kind", name_of(kind)},
                                {"subject", derived.subject},
                                {"verdict", derived.verdict},
                                {"digits", digits},
                                {"values", derived.values},
                                {"witness", witness}});
  }
  finding.facts.push_back({"certificates", "", written});
  return verdict_from(derivations);
}

}  // namespace driftcheck
