#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/claim/check.hpp"

namespace driftcheck {
namespace {

constexpr int usual_digits = 8;

/// Both sides to a few digits, or in full if those would not be right or would not tell them apart.
std::string sides_text(const Enclosure& left, const Enclosure& right) {
  const auto rounded = [](const Decimal& end) {
    return std::strtod(to_text({end, end}, usual_digits).c_str(), nullptr);
  };
  const bool alike = rounded(left.lo) == rounded(right.lo);
  const auto text = [&](const Enclosure& side) {
    return alike || rounded(side.lo) != rounded(side.hi) ? to_text(side) : to_text(side, usual_digits);
  };
  return fmt::format("the left side is {} and the right side is {}", text(left), text(right));
}

std::string account_of(const LinkResult& link) {
  const bool searched = link.evaluations > 0;
  if (link.witness) {
    return fmt::format("is false. The witness meets every hypothesis, and there {}.",
                       sides_text(*link.witness->judgement.left, *link.witness->judgement.right));
  }
  if (link.obstacle) {
    const PointJudgement& judgement = link.obstacle->judgement;
    if (judgement.undefined) {
      return fmt::format("is undefined at a point that meets every hypothesis: {}.", judgement.reason);
    }
    return fmt::format("{} the point shown: {}.",
                       searched && !judgement.meets_hypotheses ? "seems to fail near" : "is not decided at",
                       judgement.reason);
  }
  switch (link.verdict) {
    case Verdict::certified:
      return searched ? "is proved at every point that meets the hypotheses." : "holds at the given point.";
    case Verdict::consistent:
      return fmt::format("survived a search of {} evaluations. That is not a proof.", link.evaluations);
    case Verdict::inapplicable: return "says nothing: it is proved that no point meets the assumptions.";
    default: return "was not tested: the search found no point that meets the assumptions exactly.";
  }
}

std::string headline_of(std::span<const LinkResult> links) {
  Names counts;
  using enum VerdictKind;
  for (const VerdictKind verdict : {refuted, undecided, inapplicable, consistent, certified}) {
    const auto count = std::ranges::count(links, verdict, &LinkResult::verdict);
    if (count > 0) counts.push_back(fmt::format("{} {}", count, name_of(verdict)));
  }
  return fmt::format("{} links: {}.", links.size(), joined(counts));
}

Value values_of(const std::optional<JudgedPoint>& point) {
  return point ? Value(to_record(point->values)) : Value();
}

List row_of(std::size_t number, const LinkResult& link) {
  const PointJudgement at_witness = link.witness ? link.witness->judgement : PointJudgement{};
  return {number,
          link.line,
          link.verdict,
          link.worst ? link.worst->judgement.ratio : std::nullopt,
          link.text,
          values_of(link.witness),
          at_witness.left,
          at_witness.right,
          values_of(link.worst),
          values_of(link.obstacle),
          link.obstacle ? Value(link.obstacle->judgement.reason) : Value(),
          link.evaluations};
}

void add_listings(std::size_t number, const LinkResult& link, std::vector<Listing>& listings) {
  const auto add = [&](const std::string& title, const std::string& text) {
    if (!text.empty()) listings.push_back({fmt::format("Link {}: {}", number, title), text});
  };
  if (link.witness) {
    add("the witness", to_text(link.witness->values));
    add("the witness in LaTeX", to_latex(link.witness->values));
  } else if (link.obstacle) {
    add("the point in question", to_text(link.obstacle->values));
  } else if (link.worst && link.worst->judgement.ratio) {
    add(fmt::format("where the ratio is {:.6g}", *link.worst->judgement.ratio), to_text(link.worst->values));
  }
}

}  // namespace

Finding to_finding(const Claim& claim, std::span<const LinkResult> links) {
  Finding finding{.title = claim.title(), .verdict = overall_verdict(links)};
  finding.failed = finding.verdict == Verdict::refuted;
  finding.facts = {{"claim_text", "", claim.text()}};
  if (links.size() > 1) finding.summary.push_back(headline_of(links));
  Table table{
      .key = "links",
      .title = "Link by link",
      .columns = {{"link", "link"},
                  {"line", "line"},
                  {"verdict", "verdict"},
                  {"worst_ratio", "worst ratio"},
                  {"text", "statement"},
                  {"witness"},
                  {"left"},
                  {"right"},
                  {"worst_point"},
                  {"undecided_at"},
                  {"reason"},
                  {"evaluations"}},
      .caption = "The ratio is the side claimed to be smaller over the other, where both are positive."};
  for (std::size_t number = 1; const LinkResult& link : links) {
    finding.summary.push_back(fmt::format("Link {} {}", number, account_of(link)));
    table.rows.push_back(row_of(number, link));
    add_listings(number++, link, finding.listings);
  }
  finding.tables = {table};
  return finding;
}

}  // namespace driftcheck
