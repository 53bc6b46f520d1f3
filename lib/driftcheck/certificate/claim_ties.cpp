#include "driftcheck/certificate/claim_ties.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/certificate/claim_certificates.hpp"
#include "driftcheck/certificate/witness_fields.hpp"

namespace driftcheck {
namespace {

constexpr std::size_t most_sources = 1000;

std::vector<Claim> claims_in(const Stored& result) {
  const bool is_fixed = result.has("inputs") && result["inputs"].has("at");
  const std::string at = is_fixed ? result["inputs"]["at"].text() : "";
  if (!result.has("sources"))
    return {Claim::parse(ClaimTexts{result["claim_text"].text(), {}, at}, "claim_text")};
  std::vector<Claim> claims;
  for (const Stored& source : result["sources"].items(most_sources)) {
    claims.push_back(
        Claim::parse(ClaimTexts{source["text"].text(), read_included(source), at}, source["file"].text()));
  }
  if (claims.size() != 1) {
    result["claim_text"].must_state(Value());
  } else if (result["claim_text"].text() != claims.front().text()) {
    result["claim_text"].fail("the certificates are about another claim, the one in sources");
  }
  return claims;
}

class LinkTies {
 public:
  LinkTies(const Stored& result, BackedVerdicts& backed)
      : result_(result),
        backed_(backed),
        claims_(claims_in(result)),
        listed_(distinct_links(claims_)),
        rows_(result["links"].items()),
        proved_(listed_.size()) {}

  void to_certificate(const Certificate& certificate) {
    const std::size_t place = place_of(*certificate.link);
    const Stored& row = rows_[place];
    row["verdict"].must_state(certificate.verdict);
    backed_.insert(&row["verdict"].value());
    proved_[place] = certificate.verdict;
    if (certificate.kind == CertificateKind::claim_rate) return row["rate"].must_state(certificate.values);
    if (certificate.verdict != Verdict::refuted) return;
    row["witness"].must_state(field_of(certificate.witness, "point"));
    for (const char* side : {"left", "right"}) row[side].must_state(field_of(certificate.values, side));
  }

  void to_rows() const {
    for (std::size_t place = 0; place < listed_.size(); ++place) {
      const Stored& row = rows_[place];
      row["link"].must_state(place + 1);
      row["text"].must_state(link_at(place).assertion->text);
      if (!result_.has("sources")) continue;
      to_names(row, *link_at(place).lemma);
      row["source"].must_state(listed_[place].claim + 1);
      row["link_in_source"].must_state(listed_[place].index + 1);
    }
  }

  void to_lemmas() const {
    if (!result_.has("lemmas")) return;
    std::vector<const Lemma*> lemmas;
    std::map<const Lemma*, std::vector<Verdict>> verdicts;
    for (std::size_t place = 0; place < listed_.size(); ++place) {
      const Lemma* lemma = link_at(place).lemma;
      if (!verdicts.contains(lemma)) lemmas.push_back(lemma);
      verdicts[lemma].push_back(proved_[place].value_or(Verdict::undecided));
    }
    const auto rows = result_["lemmas"].items();
    if (rows.size() != lemmas.size())
      result_["lemmas"].fail(fmt::format("the claims have {} lemmas", lemmas.size()));
    for (std::size_t i = 0; i < rows.size(); ++i) {
      to_names(rows[i], *lemmas[i]);
      const Verdict joint = all_together(verdicts[lemmas[i]]);
      if (!joint.is_proved()) continue;
      rows[i]["verdict"].must_state(joint);
      backed_.insert(&rows[i]["verdict"].value());
    }
  }

 private:
  [[nodiscard]] const Link& link_at(std::size_t place) const {
    return claims_[listed_[place].claim].link(listed_[place].index);
  }

  static void to_names(const Stored& row, const Lemma& lemma) {
    row["lemma"].must_state(lemma.name);
    row["file"].must_state(lemma.file);
  }

  [[nodiscard]] std::size_t place_of(const ClaimLink& link) const {
    const ClaimTexts& texts = link.claim.texts();
    const auto refuse = [&](std::string_view what) {
      result_.fail(fmt::format("the certificate of link {} is {}", link.index + 1, what));
    };
    if (!claims_.empty() && texts.at != claims_.front().texts().at)
      refuse("about other fixed values than the result");
    if (std::ranges::count(claims_, texts, &Claim::texts) == 0) {
      refuse(claims_.size() == 1 ? "about another claim than claim_text" : "about none of the sources");
    }
    if (rows_.size() != listed_.size())
      result_["links"].fail(fmt::format("the claim has {} links", listed_.size()));
    std::size_t place = 0;
    while (place < listed_.size() && (proved_[place] || listed_[place].index != link.index ||
                                      claims_[listed_[place].claim].texts() != texts))
      ++place;
    if (place == listed_.size()) refuse("given twice");
    return place;
  }

  const Stored& result_;
  BackedVerdicts& backed_;
  std::vector<Claim> claims_;
  std::vector<ListedLink> listed_;
  std::vector<Stored> rows_;
  std::vector<std::optional<Verdict>> proved_;
};

}  // namespace

void tie_to_links(std::span<const Certificate> certificates, const Stored& result, BackedVerdicts& backed) {
  LinkTies ties(result, backed);
  for (const Certificate& certificate : certificates) ties.to_certificate(certificate);
  ties.to_rows();
  ties.to_lemmas();
}

}  // namespace driftcheck
