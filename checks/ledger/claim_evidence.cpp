#include "checks/ledger/claim_evidence.hpp"

#include <fmt/format.h>

#include "driftcheck/base/text.hpp"
#include "driftcheck/certificate/claim_certificates.hpp"
#include "driftcheck/claim/evidence/placeholders.hpp"
#include "driftcheck/claim/language/files.hpp"
#include "driftcheck/claim/search/search.hpp"

namespace driftcheck {
namespace {

/// The part of a link's budget that goes to each hint which leaves something to choose.
constexpr Count searches_of_a_hint = 20;

std::optional<Witness> point_of_hint(const Link& hint, Count budget, const Context& context) {
  if (claims::has_one_point(hint)) {
    const auto sizes =
        claims::choose_sizes(hint.program(), [](int, const claims::SizeRange& range) { return range.lower; });
    return sizes ? std::optional(claims::name_values(claims::outline_of(hint, *sizes), {})) : std::nullopt;
  }
  claims::Search search(hint, claims::Aim::violation, context.execution);
  search.explore(budget / searches_of_a_hint * claims::operations_per_evaluation);
  const auto& witness = search.evidence().witness;
  return witness ? std::optional(claims::name_values(hint, *witness)) : std::nullopt;
}

LinkResult judge_link(const Claim& claim, std::size_t link, std::span<const Claim> hints,
                      const Effort& effort, const Context& context, const claims::ProvedLinks& proved) {
  for (const Claim& hint :
       hints.first(claim.link(link).lemma->file.starts_with(claims::standard_folder) ? 0 : hints.size())) {
    try {
      const auto point = point_of_hint(hint.link(link), effort.budget, context);
      if (!point) continue;
      LinkResult result = check_link_at(claim, link, *point, context.digits);
      if (result.verdict == Verdict::refuted) return result;
    } catch (const claims::NotExact&) {
      break;  // a simulation looks for its own point
    }
  }
  return check_link(claim, link, effort, context, proved);
}

void add_hypotheses(const claims::Files& files, const claims::Syntax& holder, claims::Offset block,
                    Names& texts) {
  using enum claims::Form;
  for (const claims::Syntax& part : holder.parts) {
    const claims::Source& source = files.sources()->at(part.offset);
    if (part.form == include_line) add_hypotheses(files, files.included_by(part).syntax, block, texts);
    if (part.form == lemma && part.offset == block) return add_hypotheses(files, part, block, texts);
    if ((part.form >= int_line && part.form <= random_line) || part.form == assume_line)
      texts.push_back(source.excerpt(part.offset, part.end()));
  }
}

}  // namespace

ClaimEvidence judge_claim(const Claim& claim, std::span<const Claim> hints, const Effort& effort,
                          const Context& context) {
  std::vector<LinkResult> links;
  links.reserve(claim.link_count());
  claims::ProvedLinks proved;
  for (std::size_t link = 0; link < claim.link_count(); ++link) {
    links.push_back(judge_link(claim, link, hints, effort, context, proved));
    if (!links.back().proof.empty()) proved.emplace(identity_of(claim.link(link)), links.back().proof);
  }
  return {overall_verdict(links), gather_results(claim, links), claim_certificates(links, context.digits)};
}

std::string links_text(const Claim& claim) {
  constexpr std::size_t most_named = 4;
  Names texts;
  for (const Link& link : claim.links()) {
    if (link.lemma->file == claim.links().back().lemma->file) texts.push_back(link.assertion->text);
  }
  return texts.size() <= most_named
             ? joined(texts, "; ")
             : fmt::format("{} links, of which the last is {}", texts.size(), texts.back());
}

std::string hypotheses_text(const Claim& claim) {
  Names texts;
  add_hypotheses(claim.files(), claim.files().first().syntax, claim.links().back().lemma->offset, texts);
  return texts.empty() ? "None" : joined(texts, "; ");
}

}  // namespace driftcheck
