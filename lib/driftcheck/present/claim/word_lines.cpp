#include "driftcheck/present/claim/word_lines.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/base/text.hpp"
#include "driftcheck/claim/stored/proof_text.hpp"
#include "driftcheck/present/claim/word_formulas.hpp"

namespace driftcheck::claims::words {
namespace {

constexpr std::size_t longest_formula = 300;
constexpr std::size_t most_named_terms = 4;

std::string shortened(const Poly& poly) {
  std::string text = readable(poly);
  if (text.size() > longest_formula) text = text.substr(0, text.rfind(' ', longest_formula)) + " …";
  return text;
}

std::string reason_for(const Step& step) {
  if (step.rule == Rule::cite && step.name.empty())
    return fmt::format("By link {} of this lemma", step.link + 1);
  if (step.rule == Rule::cite) return "By " + step.name;
  if (step.rule == Rule::product) return "As a product";
  if (step.rule == Rule::total) return "Summing";
  if (step.rule == Rule::cut) return "Cutting the range";
  if (step.rule != Rule::instance) return "By definition";
  return is_comparison((*step.formulas[0].atom())->kind) ? "As a quadratic form" : "In particular";
}

/// Goes through the steps as the kernel did, to know the goal that each one meets.
class SentenceWriter {
 public:
  explicit SentenceWriter(std::span<const ProofStep> steps) : rest_(steps) {}

  Names write(const Link& link) && {
    const std::vector<Goal> goals = goals_of(link);
    for (const Goal& goal : goals) claim(goal, &goal == &goals.back() ? 0 : silent);
    return lines_;
  }

 private:
  static constexpr int silent = -1'000'000;

  void say(int depth, const std::string& line) {
    if (depth >= 0) lines_.push_back(std::string(2 * static_cast<std::size_t>(depth), ' ') + line);
  }

  void claim(const Goal& goal, int depth) {
    if (depth >= 0) say(depth, fmt::format("Claim: {}.", readable(goal.target)));
    for (std::optional<Goal> next = goal; next;) next = meet(*next, depth + 1);
  }

  /// Returns the goal that goes on at the same depth.
  std::optional<Goal> meet(const Goal& goal, int depth) {
    const Step& step = std::get<Step>(rest_.front());
    rest_ = rest_.subspan(1);
    const std::vector<Goal> open = premises(step, goal);
    if (step.rule == Rule::cases) {
      for (const Goal& premise : open) {
        say(depth,
            fmt::format("If {}:", readable(&premise == open.data() ? step.formulas[0]
                                                                   : negation(*step.formulas[0].atom()))));
        for (std::optional<Goal> next = premise; next;) next = meet(*next, depth + 1);
      }
      return {};
    }
    const bool fixes = step.rule == Rule::fix || step.rule == Rule::induct;
    if (fixes && (goal.target->kind == Kind::for_all || !goal.target[0].dims().is_scalar())) {
      say(depth, fmt::format("Take any {}{}.", step.name.substr(1),
                             step.rule == Rule::induct ? ", and let it hold for all before" : ""));
    }
    const bool shows_claims = fixes || step.rule == Rule::have || step.rule == Rule::total;
    // A rewriting may leave nothing but its own condition.
    const bool goes_on = !open.empty() && (step.rule != Rule::rewrite || open.size() > 1 ||
                                           is_evident(equal(step.formulas[0], step.formulas[1])));
    for (const Goal& condition : std::span(open).first(open.size() - (goes_on ? 1 : 0))) {
      const Atom& target = condition.target;
      const bool is_an_order = target->kind == Kind::at_least && !target[0].dims().is_scalar();
      claim(condition, (shows_claims || is_an_order) && !condition.has(target) ? depth : silent);
    }
    auto next = goes_on ? std::optional(open.back()) : std::nullopt;
    if (depth >= 0) describe(step, goal, next, depth);
    return next;
  }

  void describe(const Step& step, const Goal& goal, const std::optional<Goal>& next, int depth) {
    if (step.rule == Rule::suppose) say(depth, "Suppose not.");
    if (step.rule == Rule::rewrite)
      say(depth, fmt::format("Write {} as {}.", readable(step.formulas[0]), readable(step.formulas[1])));
    if (step.rule == Rule::fix || step.rule == Rule::rewrite)
      say(depth,
          next ? fmt::format("It remains to show that {}.", readable(next->target)) : "That is evident.");
    if (step.rule > Rule::have)
      say(depth, fmt::format("{}, {}.", reason_for(step), readable(inference_of(step, goal).conclusion)));
    if (step.rule != Rule::absurd) return;
    say(depth, "These add up to a contradiction:");
    for (std::size_t i = 0; i < step.formulas.size(); i += 2) {
      const Poly& weight = step.formulas[i];
      say(depth + 1,
          readable(step.formulas[i + 1]) +
              (weight == 1 ? ""
                           : fmt::format(", {} {}", weight.dims().is_scalar() ? "times" : "in the trace with",
                                         readable(weight))));
    }
  }

  std::span<const ProofStep> rest_;
  Names lines_;
};

}  // namespace

Names proof_in_sentences(const LinkResult& link) {
  return SentenceWriter(own_steps(link.proof).subspan(1)).write(link.link());
}

std::string account_of(const OpenGoal& open) {
  std::string text;
  for (const std::string& lemma : open.unused)
    text += fmt::format(
        " The lemma {} gave nothing: it is not certified, or its hypotheses could not be proved here.",
        lemma);
  if (open.goal && open.is_condition)
    return text + fmt::format(" It could not be shown to be defined; that needs {}.", shortened(*open.goal));
  if (open.goal)
    text += " The budget ran out while known facts were added up; a larger one may find a proof.";
  Names terms;
  for (const Poly& term : std::span(open.terms).first(std::min(open.terms.size(), most_named_terms)))
    terms.push_back(shortened(term));
  if (terms.empty()) return text;
  return text + fmt::format(" Nothing known bounds {} well enough; a line before this one could.",
                            joined(terms, " or "));
}

}  // namespace driftcheck::claims::words
