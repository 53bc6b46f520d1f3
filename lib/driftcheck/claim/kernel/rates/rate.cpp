#include "driftcheck/claim/kernel/rates/rate.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/verdict/seal.hpp"

namespace driftcheck::claims::rates {
namespace {

constexpr std::size_t most_facts = 1000;
constexpr std::size_t most_path_terms = 4;
/// From here on, log log n is positive.
constexpr int least_start = 3;

Case with_facts(Case goal, std::initializer_list<Fact> facts) {
  goal.known.facts.insert(goal.known.facts.end(), facts);
  return goal;
}

/// Two cases, which part at a ≥ 1. The caller knows that b ≥ 1 just where a is.
std::vector<Case> parted(const Case& goal, const Monomial& a, const Monomial& b) {
  return {with_facts(goal, {{a}, {b}}), with_facts(goal, {{raised(a, -1), true}, {raised(b, -1), true}})};
}

bool is_absurd(const Case& goal, const Step& step) {
  std::map<std::string, Fact> by_name;
  for (const Fact& fact : goal.known.facts) {
    by_name.try_emplace(to_text(fact.larger), fact).first->second.strict |= fact.strict;
  }
  if (goal.excess) by_name[std::string(failure_name)] = {*goal.excess, true};
  if (step.subjects.size() != step.weights.size()) return false;
  Fact product;
  for (std::size_t i = 0; i < step.subjects.size(); ++i) {
    const auto fact = by_name.extract(step.subjects[i]);
    if (fact.empty() || step.weights[i] <= 0) return false;
    product = {product.larger * raised(fact.mapped().larger, step.weights[i]),
               product.strict || fact.mapped().strict};
  }
  const Ball logarithm = goal.known.log_of(product.larger);
  return certainly(product.strict ? logarithm <= 0 : logarithm < 0);
}

std::optional<std::vector<Case>> refined(Case goal, const Step& step) {
  Magnitudes& known = goal.known;
  if (step.number <= 0 || step.subjects.empty() || known.facts.size() > most_facts) return {};
  const Monomial number = known.number(step.number).size;
  if (step.kind == Step::Kind::share) {
    const auto sum = std::ranges::find(known.sums, step.subjects.front(), &Sum::name);
    if (sum == known.sums.end() || step.number >= 1) return {};
    const Monomial rest = known.number(1 - step.number).size;
    return parted(goal, sum->first / sum->whole / number, rest * sum->whole / sum->second);
  }
  const auto argument_of = [](const Logarithm& one) { return to_text(one.argument); };
  const auto a = std::ranges::find(known.logarithms, step.subjects.front(), argument_of);
  const auto b = std::ranges::find(known.logarithms, step.subjects.back(), argument_of);
  if (a == known.logarithms.end() || b == known.logarithms.end()) return {};
  if (step.kind == Step::Kind::tangent)
    return std::vector{with_facts(goal, {{raised(a->argument, step.number) / number / a->value}})};
  return parted(goal, a->value / b->value / number, a->argument / raised(b->argument, step.number));
}

/// Whether it would settle the link. Along a path every |log v| is O(log n), so a power of n outgrows O~.
bool settles(const Statement& statement, const Rate& rate) {
  if (statement.constant <= 0 || statement.log_power < 0 ||
      statement.log_power > (rate.hides_logs ? max_log_power : 0))
    return false;
  const auto& path = statement.path;
  const auto is_short = [](const auto& value) { return value.second.size() <= most_path_terms; };
  return !path ||
         (path->start >= least_start && path->power > 0 && path->logarithms >= 0 &&
          path->logarithms <= (rate.hides_logs ? 0 : 2) && std::ranges::all_of(path->values, is_short));
}

}  // namespace

std::optional<std::vector<Case>> premises(const Link& link, const Statement& statement, const Case& goal,
                                          const Step& step) {
  if (step.kind == Step::Kind::settled || step.kind == Step::Kind::absurd) {
    const bool holds = step.kind == Step::Kind::settled ? goal.is_settled : is_absurd(goal, step);
    return holds ? std::optional(std::vector<Case>()) : std::nullopt;
  }
  if (step.kind == Step::Kind::decide) {
    std::vector<bool> decisions = goal.known.decisions();
    if (goal.stop != Stop::needs_decision || decisions.size() == max_decisions) return {};
    decisions.push_back(true);
    const Case first(link, statement, decisions);
    decisions.back() = false;
    return std::vector{first, Case(link, statement, decisions)};
  }
  try {
    return refined(goal, step);
  } catch (const Stop /*past_a_limit*/) {
    return {};
  }
}

ProofCheck check_rate(const Link& link, const RateProof& proof, const std::optional<Witness>& example,
                      const Progress& progress) {
  const auto& [statement, steps] = proof;
  if (!link.assertion->rate || !settles(statement, *link.assertion->rate))
    return {.fault = "what the proof sets out to show would not settle the link"};
  if (steps.size() > max_rate_steps)
    return {.fault = fmt::format("the proof has over {} steps", max_rate_steps)};
  const WorkingPrecision precision(exact_bits);
  std::vector<Case> open{Case(link, statement, {})};
  for (std::size_t i = 0; i < steps.size(); ++i) {
    progress.throw_if_cancelled();
    const auto next = open.empty() ? std::nullopt : premises(link, statement, open.back(), steps[i]);
    if (!next) return {.fault = fmt::format("step {} of the proof does not hold", i + 1)};
    open.pop_back();
    open.insert(open.end(), next->rbegin(), next->rend());
  }
  if (!open.empty()) return {.fault = "the proof ends before all its cases are covered"};
  if (statement.path) return {Seal::refuted()};
  if (!example || !judge(link, *example).judgement.meets_hypotheses())
    return {.fault = "no point is shown to meet the hypotheses"};
  return {Seal::certified()};
}

}  // namespace driftcheck::claims::rates
