#include "driftcheck/bandit/claimed/claimed_bound.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/base/text.hpp"
#include "driftcheck/claim/kernel/judgement.hpp"
#include "driftcheck/verdict/seal.hpp"

namespace driftcheck {
namespace {

using namespace claims;

const Names whole_settings{"T", "d", "K", "window", "H"};
const Names real_settings{"regret", "B", "gamma", "memory", "lambda", "L", "S", "sigma", "delta", "beta"};

/// A name may be written with its Greek letter.
std::string setting_of(const Variable& variable) {
  static const std::map<std::string, std::string> greek{
      {"γ", "gamma"}, {"λ", "lambda"}, {"σ", "sigma"}, {"δ", "delta"}, {"β", "beta"}};
  return greek.contains(variable.name) ? greek.at(variable.name) : variable.name;
}

Claim with_failure_below_one(const Claim& claim, const std::optional<std::string>& failure) {
  if (!failure) return claim;
  ClaimTexts texts = claim.texts();
  texts.text += fmt::format("\nassume ({}) < 1\n", *failure);
  Claim judged = Claim::parse(texts, claim.name());
  if (judged.link_count() != 1 ||
      judged.link(0).program().assumptions.size() != claim.link(0).program().assumptions.size() + 1)
    throw InputError("the probability of failure must be one formula");
  return judged;
}

/// Whether the link has the regret on its smaller side.
bool bounds_from_above(const Claim& claim) {
  const Link& link = claim.links().back();
  const Program& program = link.program();
  const Term& comparison = program.terms[link.assertion->condition];
  const auto is_regret = [&](std::size_t side) {
    const Term& term = program.terms[comparison.operands[side]];
    return term.op == Operator::variable && program.variables[term.variable].name == "regret";
  };
  const bool is_order = comparison.op == Operator::at_most || comparison.op == Operator::less;
  if (claim.link_count() != 1 || link.lemma->name || link.assertion->rate || !is_order ||
      is_regret(0) == is_regret(1))
    program.sources->refuse(link.assertion->offset,
                            "a bound on the regret has one link, outside any lemma: show regret <= …");
  for (const Variable& variable : program.variables) {
    const bool is_whole = std::ranges::count(whole_settings, setting_of(variable)) > 0;
    const bool is_real =
        std::ranges::count(real_settings, setting_of(variable)) > 0 && variable.kind == VariableKind::real;
    if (variable.is_array() || !variable.is_scalar() || (!is_whole && !is_real)) {
      program.sources->refuse(
          variable.offset,
          fmt::format("a run gives only the ints {} and the reals {}; define others with let",
                      joined(whole_settings), joined(real_settings)));
    }
  }
  return is_regret(0);
}

/// The regret is anything that the norms allow, so the bound holds for it even if it mentions it.
std::map<std::string, Interval> settings_of(const Scenario& scenario, const PolicySetup& setup) {
  const auto exactly = [](const Rational& value) { return Interval(Quantity(value)); };
  const auto within = [](const Ball& ball) { return Interval::around(Quantity(ball)); };
  const Model& model = scenario.model;
  int arms = 0;
  for (const Phase& phase : scenario.phases) arms = std::max(arms, arm_count(phase.arms));
  const Rational gamma = setup.gamma();
  const Count horizon = scenario.horizon();
  return {
      {"regret", {Quantity(), Quantity(trivial_bound(model, scenario.horizon()))}},
      {"T", exactly(scenario.horizon())},
      {"d", exactly(model.dim)},
      {"K", exactly(arms)},
      {"window", exactly(setup.window())},
      {"H", exactly(setup.epoch())},
      {"B", within(scenario.path_length())},
      {"gamma", exactly(gamma)},
      {"memory",
       exactly(gamma < 1 ? 1 / (1 - gamma)
                         : Rational(setup.window() + setup.epoch() > 0 ? setup.window() + setup.epoch()
                                                                       : scenario.horizon()))},
      {"lambda", exactly(model.lambda)},
      {"L", exactly(model.L)},
      {"S", exactly(model.S)},
      {"sigma", exactly(model.sigma)},
      {"delta", exactly(model.delta)},
      {"beta", within(setup.epoch() > horizon ? PolicyRadius<Ball>(setup)(horizon) : largest_radius(setup))}};
}

struct Evaluated {
  std::optional<Interval> bound;
  BoundOnRun result;
};

Evaluated stopped(Verdict verdict, std::string obstacle) {
  return {{}, {.obstacle = std::move(obstacle), .verdict_without_a_run = verdict}};
}

Truth holds_throughout(const Condition& hypothesis, const Evaluator<Interval>& values) {
  const Interval& gap = values[hypothesis.gap];
  if (values[hypothesis.need].is_undefined()) return Truth::no;
  if (!values[hypothesis.need].is_known() || !gap.is_known()) return Truth::unknown;
  const Truth at_lower = satisfies(hypothesis.relation, gap.lo);
  const Truth at_upper = satisfies(hypothesis.relation, gap.hi);
  const bool straddles = hypothesis.relation == Relation::equal && gap.lo.sign() != gap.hi.sign();
  return at_lower == at_upper && !straddles ? at_lower : Truth::unknown;
}

Evaluated evaluate(const Link& link, bool is_upper, bool may_fail, const Scenario& scenario,
                   const PolicySetup& setup) {
  if (scenario_figures(scenario, 1).broken_hypothesis)
    return stopped(Verdict::inapplicable, "‖x‖ ≤ L or ‖θ‖ ≤ S is not met");
  const Program& program = link.program();
  const auto settings = settings_of(scenario, setup);
  Sizes sizes(program.variables.size());
  for (int number = 0; number < std::ssize(sizes); ++number) {
    const Variable& variable = program.variables[number];
    if (!variable.is_size) continue;
    sizes[number] = numerator(settings.at(setting_of(variable)).lo.rational().value()).convert_to<Count>();
    const SizeRange range = size_range(program, number, sizes);
    if (sizes[number] < range.lower || sizes[number] > range.upper)
      return stopped(Verdict::inapplicable, fmt::format("the domain of {} is not met", variable.name));
  }
  const Instance instance = instantiate(link, sizes);
  Evaluator<Interval> values(instance.tape);
  for (const Element& element : instance.elements)
    values.set_input(element.first_input, settings.at(setting_of(instance.variable_of(element))));
  values.run();
  for (const Truth fault : {Truth::no, Truth::unknown}) {
    for (const Condition& hypothesis : instance.hypotheses) {
      if (holds_throughout(hypothesis, values) != fault) continue;
      const std::string name = hypothesis.assumption != nullptr
                                   ? hypothesis.assumption->text
                                   : "the domain of " + program.variables[hypothesis.variable].name;
      return fault == Truth::no ? stopped(Verdict::inapplicable, name + " is not met")
                                : stopped(Verdict::undecided, name + " could not be decided");
    }
  }
  const Condition& goal = instance.goals.front();
  const Interval& bound = values[is_upper ? goal.larger : goal.smaller];
  if (!values[goal.need].is_known() || !bound.hull().ball().is_finite())
    return stopped(Verdict::undecided, "the bound has no value");
  Evaluated evaluated{bound};
  if (may_fail) evaluated.result.failure = to_double(values[instance.hypotheses.back().smaller].hi.ball());
  if (may_fail && evaluated.result.failure < 0)
    return stopped(Verdict::undecided, "the probability of failure is negative");
  return evaluated;
}

}  // namespace

ClaimedBound::ClaimedBound(const Claim& claim, const std::optional<std::string>& failure)
    : claim_(claim), failure_(failure), judged_(claim) {
  if (claim.link_count() == 0) claim.refuse_as_empty();
  bounds_from_above(claim);
  judged_ = with_failure_below_one(claim, failure);
  is_upper_ = bounds_from_above(judged_);
}

void ClaimedBound::require_settings_of(const Policy& policy) const {
  for (const Variable& variable : judged_.link(0).program().variables) {
    const std::string name = setting_of(variable);
    const Forgetting forgetting = policy.forgetting;
    if ((name == "gamma" && forgetting != Forgetting::discount) ||
        (name == "window" && forgetting != Forgetting::window) ||
        (name == "H" && forgetting != Forgetting::restart) ||
        ((name == "beta" || name == "memory") && !policy.scoring))
      throw InputError(
          fmt::format("the claim has the variable {}, which {} lacks", variable.name, policy.name));
  }
}

BoundOnRun ClaimedBound::on(const Scenario& scenario, const PolicySetup& setup, int digits) const {
  require_settings_of(setup.policy);
  const WorkingPrecision precision(exact_bits + 4 * std::int64_t{digits});
  auto [bound, result] = evaluate(judged_.link(0), is_upper_, failure_.has_value(), scenario, setup);
  if (bound) result.value = round_outward(bound->hull().ball(), digits);
  return result;
}

Verdict ClaimedBound::verdict_on(const Scenario& scenario, const CertifiedPolicy& played) const {
  require_settings_of(played.setup.policy);
  const WorkingPrecision precision(2 * exact_bits);
  const auto [bound, result] =
      evaluate(judged_.link(0), is_upper_, failure_.has_value(), scenario, played.setup);
  if (!bound) return result.verdict_without_a_run;
  // Regret never falls, so even a run that stopped early can pass an upper bound.
  const bool is_whole_run = played.run.choices == Verdict::certified;
  const Ball excess = played.run.regret() - bound->hull().ball();
  if (is_upper_ ? certainly(excess > 0) : is_whole_run && certainly(excess < 0)) return Seal::refuted();
  const Link& link = judged_.link(0);
  const bool is_strict = link.program().terms[link.assertion->condition].op == Operator::less;
  if (is_strict && !certainly(abs(excess) > 0)) return Verdict::undecided;
  return is_whole_run || (!is_upper_ && certainly(excess > 0)) ? Verdict::consistent : Verdict::undecided;
}

}  // namespace driftcheck
