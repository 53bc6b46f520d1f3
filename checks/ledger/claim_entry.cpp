#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "checks/ledger/ledger.hpp"
#include "driftcheck/base/error.hpp"
#include "driftcheck/base/files.hpp"
#include "driftcheck/base/text.hpp"
#include "driftcheck/certificate/claim_certificates.hpp"
#include "driftcheck/claim/stored/witness_record.hpp"

namespace driftcheck {
namespace {

constexpr std::array ledger_claim_files{
#include "embedded/ledger_claims.inc"
};

constexpr Count usual_link_budget = 100'000;

/// A claim file, split into the `# key: text` comments that open it and the rest.
struct LedgerFile {
  explicit LedgerFile(std::string_view file) : body(file) {
    std::string* text = nullptr;
    while (body.starts_with("# ")) {
      const std::string_view line = body.substr(2, body.find('\n') - 2);
      body.remove_prefix(std::min(body.size(), line.size() + 3));
      if (line.starts_with(' ') && text != nullptr) {
        *text += " " + std::string(trimmed(line));
      } else {
        const auto colon = line.find(':');
        text = &header[std::string(line.substr(0, colon))];
        *text = trimmed(line.substr(colon + 1));
      }
    }
  }

  [[nodiscard]] std::string need(const std::string& key) const {
    if (!header.contains(key)) throw InputError("a claim in the ledger needs the comment # " + key + ":");
    return header.at(key);
  }
  [[nodiscard]] std::string find(const std::string& key) const {
    return header.contains(key) ? header.at(key) : "";
  }

  std::map<std::string, std::string> header;
  std::string_view body;
};

/// A stored witness is only a first guess: a link that none of them breaks is searched like any other.
LinkResult judge_link(const Claim& claim, std::size_t link, std::span<const Witness> witnesses,
                      const Effort& effort, const Context& context, const claims::ProvedLinks& proved) {
  for (const Witness& witness : witnesses) {
    LinkResult result = check_link_at(claim, link, witness, context.digits);
    if (result.verdict == Verdict::refuted) return result;
  }
  return check_link(claim, link, effort, context, proved);
}

ClaimEvidence judge_claim(const Claim& claim, std::span<const Witness> witnesses, const Effort& effort,
                          const Context& context) {
  std::vector<LinkResult> links;
  links.reserve(claim.link_count());
  claims::ProvedLinks proved;
  for (std::size_t link = 0; link < claim.link_count(); ++link) {
    links.push_back(judge_link(claim, link, witnesses, effort, context, proved));
    if (!links.back().proof.empty()) proved.emplace(identity_of(claim.link(link)), links.back().proof);
  }
  return {overall_verdict(links), gather_results(claim, links), claim_certificates(links, context.digits)};
}

std::string method_for(VerdictKind expected, Count budget) {
  if (expected == Verdict::refuted) return "A witness, judged in exact and ball arithmetic.";
  if (expected == Verdict::certified)
    return "A proof of each line over all of its stated range, checked in exact and interval arithmetic.";
  return fmt::format("A search of {} evaluations a link, over the ranges in the claim file.", budget);
}

}  // namespace

std::string_view ledger_claim(std::string_view id) {
  const auto* file = std::ranges::find(ledger_claim_files, id, &EmbeddedFile::name);
  if (file == ledger_claim_files.end()) throw InputError("the ledger has no claim file for " + in_quotes(id));
  return file->text;
}

Entry claim_entry(const std::string& id, std::string_view file) {
  return at_place(id, [&]() -> Entry {
    const LedgerFile parts(file);
    const Claim claim = Claim::parse(parts.body, id);
    const auto expected = parse_name<VerdictKind>(parts.need("expected"));
    // The work on a link ends once it is proved.
    const Count budget = parts.find("budget").empty()
                             ? (expected == Verdict::certified ? default_claim_budget : usual_link_budget)
                             : parse_integer(parts.need("budget")).convert_to<Count>();
    const Value points = parse_stored("[" + parts.find("witness") + "]");
    std::vector<Witness> witnesses;
    for (const Stored& point : Stored(points, "witness").items(claim.link_count()))
      witnesses.push_back(to_witness(point.fields()));
    return {id,
            claim.title(),
            {parts.need("source"), parts.need("formula"), parts.need("hypotheses"),
             method_for(expected, budget), expected},
            [=](const Context& context) { return judge_claim(claim, witnesses, {budget}, context); },
            parts.find("reading")};
  });
}

}  // namespace driftcheck
