#include "driftcheck/present/claim/accounts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/base/numeral.hpp"
#include "driftcheck/base/text.hpp"
#include "driftcheck/claim/language/randomness.hpp"
#include "driftcheck/present/claim/rates.hpp"
#include "driftcheck/present/claim/simulation.hpp"
#include "driftcheck/present/claim/word_lines.hpp"

namespace driftcheck {
namespace {

using claims::Judgement;
using claims::Operator;
using claims::Outcome;
using claims::Program;
using claims::scalar_shape;
using claims::Sides;
using claims::Source;
using claims::Term;
using claims::Variable;

constexpr int usual_digits = 8;

/// Both sides to a few digits, or in full if those would not be right or would not tell them apart.
std::string sides_text(const Enclosure& left, const Enclosure& right) {
  const auto rounded = [](const Decimal& end) { return read_double(to_text({end, end}, usual_digits)); };
  const bool alike = rounded(left.lo) == rounded(right.lo);
  const auto text = [&](const Enclosure& side) {
    return alike || rounded(side.lo) != rounded(side.hi) ? to_text(side) : to_text(side, usual_digits);
  };
  return fmt::format("the left side is {} and the right side is {}", text(left), text(right));
}

std::string account_of_witness(const Link& link, const JudgedPoint& point) {
  const std::string opening = "is false. The witness meets every hypothesis";
  const bool is_one_probability = point.values.empty() && !link.program().random_variables.empty();
  if (!point.left || !point.right) return opening + ", and breaks the link.";
  if (point.sides == Sides::zero_and_least_eigenvalue) {
    const bool swapped = link.assertion->swapped;
    return fmt::format("{}, and there the {} has the eigenvalue {}.", opening,
                       swapped ? "left side less the right" : "right side less the left",
                       to_text(swapped ? *point.left : *point.right, usual_digits));
  }
  const Term& condition = link.program().terms[link.assertion->condition];
  const bool is_plain =
      condition.op != Operator::all_over && link.program().terms[condition.operands[0]].shape == scalar_shape;
  if (is_one_probability && is_plain)
    return fmt::format("is false: {}.", sides_text(*point.left, *point.right));
  return fmt::format("{}, and {} {}.", opening, is_plain ? "there" : "in the first case that fails",
                     sides_text(*point.left, *point.right));
}

std::string reach_text(const LinkResult& link) {
  const auto roughly = [](const Rational& x, Rounding inward) {
    return is_whole(x) && abs(x) < 1'000'000 ? to_text(x) : to_text(to_decimal(x, 2, inward).shortest());
  };
  Names ranges;
  for (const Variable& variable : link.link().program().variables) {
    const auto reach = std::ranges::find(link.reach, variable.name, &Reach::variable);
    if (reach == link.reach.end() || reach->least == reach->most) continue;
    const std::string top = roughly(reach->most, Rounding::down);
    ranges.push_back(variable.is_scalar() ? fmt::format("{} from {} to {}", variable.name,
                                                        roughly(reach->least, Rounding::up), top)
                                          : fmt::format("entries of {} up to {}", variable.name, top));
  }
  return ranges.empty() ? "" : ", with " + joined(ranges);
}

std::string account_of_provers(const LinkResult& link) {
  if (!link.proof_fault.empty())
    return fmt::format(" A proof was found, but it does not count: {}.", link.proof_fault);
  if (link.methods_tried.empty()) return "";
  return fmt::format(" No proof was found by {}.", joined(link.methods_tried, ", or by ")) +
         claims::words::account_of(link.open);
}

std::string account_of_search(const LinkResult& link) {
  std::string text = fmt::format("survived a search of {} evaluations{}. That is not a proof.",
                                 link.evaluations, reach_text(link)) +
                     account_of_provers(link);
  Names edges;
  for (const RisingEdge& edge : link.rising_edges) {
    edges.push_back(fmt::format("the {} end of {}", edge.is_upper ? "upper" : "lower", edge.variable));
  }
  if (edges.empty()) return text;
  return text + fmt::format(" The ratio is still rising at {}, so the link may fail in a wider range.",
                            joined(edges, " and "));
}

std::string account_of_obstacle(const LinkResult& link) {
  const std::string reason = *reason_for(link);
  if (link.obstacle == Obstacle::not_searched)
    return fmt::format("was not tested: {}.{}", reason, account_of_provers(link));
  if (link.simulation) return fmt::format("is not decided: {}.", reason);
  if (!link.undecided_at) return fmt::format("was not tested: {}.", reason);
  const Judgement& there = link.undecided_at->judgement;
  if (there.outcome == Outcome::undefined)
    return fmt::format("is undefined at a point that meets every hypothesis: {}.", reason);
  if (link.evaluations > 0 && !there.meets_hypotheses())
    return fmt::format("seems to fail near the point shown: {}.", reason);
  return fmt::format("is not decided at the point shown: {}.", reason);
}

}  // namespace

std::string explain(const Link& link, const Judgement& judgement) {
  const Program& program = link.program();
  if (const auto& hypothesis = judgement.hypothesis) {
    const std::string name = hypothesis->assumption != nullptr
                                 ? "the assumption " + hypothesis->assumption->text
                                 : "the domain of " + program.variables[hypothesis->variable].name;
    return name + (judgement.is_settled() ? " is not met" : " could be neither proved nor disproved");
  }
  if (judgement.failure.empty())
    return judgement.is_settled() ? "" : "the sides could be neither separated nor proved equal";
  const auto law =
      std::ranges::find(program.random_variables, judgement.place, &claims::RandomVariable::law_offset);
  return fmt::format("{} {} {}", place_text(link, judgement.place),
                     judgement.is_settled() ? "has" : "is out of reach of the precision, and may have",
                     law == program.random_variables.end() ? judgement.failure : claims::fault_of(law->law));
}

std::string place_text(const Link& link, claims::Offset place) {
  const Source& source = link.program().sources->at(place);
  return fmt::format("{}line {}, column {}", source.name() == link.lemma->file ? "" : source.name() + ", ",
                     source.line(place), source.column(place));
}

std::optional<std::string> reason_for(const LinkResult& link) {
  if (!link.obstacle) return {};
  switch (*link.obstacle) {
    case Obstacle::at_the_point: return explain(link.link(), link.undecided_at->judgement);
    case Obstacle::tie_at_irrational:
      return "it seems to fail next to that point, at a number that is not a fraction, where no witness can "
             "lie";
    case Obstacle::pole_at_irrational:
      return "it seems to be undefined next to that point, at a number that is not a fraction";
    case Obstacle::past_range: return "its numbers are too large or too small to compare";
    case Obstacle::no_point: return "the search found no point that meets the assumptions exactly";
    case Obstacle::short_of_budget: return "the budget is too small to judge even one point of this size";
    case Obstacle::ratio_grows: return "the ratio of the sides was seen to grow, but no path is proved";
    case Obstacle::undefined_on_draws: return explain(link.link(), *link.simulation);
    case Obstacle::too_few_runs:
      return link.simulation
                 ? "the limits of its P or E reach values at which it is undefined; more --runs may help"
                 : "the budget pays for too few runs; raise --budget, or give --runs";
    case Obstacle::inexact_hypothesis:
      return "a hypothesis has a P or an E with no exact value, and a simulation cannot show that it is met";
    case Obstacle::not_searched: break;
  }
  return "no proof was found, and no search was asked for";
}

std::string account_of(const LinkResult& link) {
  if (auto account = account_of_rate(link)) return *std::move(account);
  if (link.witness) return account_of_witness(link.link(), *link.witness);
  if (link.obstacle) return account_of_obstacle(link);
  if (link.simulation) return account_of_simulation(link, reach_text(link));
  if (link.verdict == Verdict::certified) return "is proved at every point that meets the hypotheses.";
  if (link.verdict == Verdict::consistent) return account_of_search(link);
  return "says nothing: it is proved that no point meets the hypotheses.";
}

}  // namespace driftcheck
