#include "driftcheck/claim/simulate/candidate.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/claim/simulate/blind_spots.hpp"
#include "driftcheck/stats/binomial.hpp"

namespace driftcheck::claims {
namespace {

double figure_of(const Quantity& x) { return std::clamp(to_double(x.ball()), -no_limit, no_limit); }
Span span_of(const Interval& x) { return {figure_of(x.lo), figure_of(x.hi)}; }

bool fails_throughout(Relation relation, const Interval& gap) {
  if (relation != Relation::equal) return certainly_not(satisfies(relation, gap.hi));
  return certainly(is_positive(gap.lo)) || certainly(is_negative(gap.hi));
}

double merit_of(Relation relation, double gap, Span limits) {
  const bool is_too_large = relation == Relation::equal && gap > 0;
  // Where there is no limit to go by, the other one stands in.
  const double up = limits.hi - gap;
  const double down = gap - limits.lo;
  const double room = std::max(up, down) > no_limit / 2 ? std::min(up, down) : (is_too_large ? down : up);
  return (is_too_large ? gap : -gap) / std::max(room, std::numeric_limits<double>::min());
}

}  // namespace

Candidate::Open Candidate::open(const Link& link, const Sizes& sizes, Count most_operations) {
  Placeholders placeholders(link.program(), Placeholders::Kind::inputs);
  Instance instance = instantiate(link, sizes, fill_entries(), most_operations, &placeholders);
  return {std::move(instance), placeholders.wanted()};
}

Candidate::Candidate(Open open, std::vector<Rational> entries, Count most_operations)
    : open_(std::move(open)),
      entries_(std::move(entries)),
      simulator_({open_.instance, entries_}, open_.wanted, most_operations) {}

Judgement Candidate::judge_hypotheses(const Open& open, std::span<const Rational> entries) {
  const WorkingPrecision precision(exact_bits);
  const Tape& tape = open.instance.tape;
  Evaluator<Quantity> values(tape);
  for (std::size_t i = 0; i < tape.inputs.size(); ++i)
    values.set_input(i, i < entries.size() ? Quantity(entries[i]) : Quantity::unknown());
  values.run(0, open.instance.link_begin);
  return judge_values(open.instance, values);
}

Evaluator<Interval> Candidate::values_within(std::span<const Span> means) const {
  Evaluator<Interval> values(open_.instance.tape);
  for (std::size_t i = 0; i < entries_.size(); ++i) values.set_input(i, Interval(Quantity(entries_[i])));
  for (std::size_t i = 0; i < means.size(); ++i)
    values.set_input(entries_.size() + i, {Quantity(Ball(means[i].lo)), Quantity(Ball(means[i].hi))});
  values.run();
  return values;
}

void Candidate::describe(const Condition& goal, const Evaluator<Interval>& estimates,
                         const Evaluator<Interval>& limits, const Sample& sample,
                         Appraisal& appraisal) const {
  if (goal.sides == Sides::one_and_truth) return;
  LinkSimulation& simulation = appraisal.simulation;
  const auto side = [&](Slot slot) {
    return SimulatedSide{figure_of(estimates[slot].lo), span_of(limits[slot])};
  };
  const bool swapped = open_.instance.link.assertion->swapped;
  simulation.left = side(swapped ? goal.larger : goal.smaller);
  simulation.right = side(swapped ? goal.smaller : goal.larger);
  Span uncertainty = span_of(limits[goal.gap]);

  // A probability that just broke its bound would have other limits than the one that was seen.
  const Program& program = open_.instance.link.program();
  for (const Wanted& wanted : open_.wanted) {
    const Slot slot = wanted.block.slots[0];
    const bool is_side = slot == goal.smaller || slot == goal.larger;
    if (!is_side || !program.terms[program.terms[wanted.term].operands[0]].is_condition) continue;
    const Span bound = span_of(limits[slot == goal.smaller ? goal.larger : goal.smaller]);
    if (bound.hi - bound.lo > 1e-9 * std::abs(bound.hi)) continue;
    if (appraisal.curve && &wanted == open_.wanted.data()) appraisal.curve->bound = bound.hi;
    const Count hits = std::llround(std::clamp(bound.hi, 0.0, 1.0) * static_cast<double>(sample.runs));
    uncertainty = rate_limits(hits, sample.runs, sample.risk / static_cast<double>(2 * open_.wanted.size()));
    if (hits == 0) uncertainty.hi *= 2;
    uncertainty.hi += 2 * to_double(Rational(simulation.doubtful_runs, sample.runs));
    // No probability can break its bound by more than 1.
    if (uncertainty.hi - uncertainty.lo >= 1) uncertainty.hi = no_limit;
  }
  if (uncertainty.hi - uncertainty.lo < no_limit / 2) simulation.detectable = uncertainty.hi - uncertainty.lo;
}

/// A rejection that rests on approximate limits must survive a harder search for what the runs missed.
Appraisal Candidate::appraise(Sample sample, const Execution& execution) const {
  Appraisal first = appraise_once(sample, execution);
  const bool could_search_harder = !sample.is_scouting && sample.runs / runs_for_a_probe < most_skewed_runs;
  if (!first.is_rejected || !first.simulation.is_approximate || !could_search_harder) return first;
  sample.is_wary = true;
  return appraise_once(sample, with_checkpoint_named(".wary", execution));
}

Appraisal Candidate::appraise_once(Sample sample, const Execution& execution) const {
  const Instance& instance = open_.instance;
  sample.subject =
      fmt::format("{}\n{}", fmt::join(instance.link.lemma->texts, "\n"), instance.link.assertion->offset);
  const Measurement measurement = simulator_.measure(sample, execution);
  Appraisal appraisal{{.point = name_values(instance, entries_),
                       .runs = sample.runs,
                       .horizon = simulator_.horizon(),
                       .is_approximate = std::ranges::any_of(measurement.means, &MeanLimits::is_approximate),
                       .undefined = measurement.undefined,
                       .doubtful_runs = measurement.doubtful_runs},
                      measurement.curve};
  appraisal.slowdown = measurement.slowdown;
  if (measurement.undefined) return appraisal;

  const WorkingPrecision precision(exact_bits);
  std::vector<Span> spans(measurement.means.size());
  std::ranges::transform(measurement.means, spans.begin(), &MeanLimits::limits);
  const Evaluator<Interval> limits = values_within(spans);
  std::ranges::transform(measurement.means, spans.begin(),
                         [](const MeanLimits& one) { return Span{one.mean, one.mean}; });
  const Evaluator<Interval> estimates = values_within(spans);

  const Condition* nearest = nullptr;
  appraisal.is_compared = true;
  for (const Condition& goal : instance.goals) {
    appraisal.is_compared =
        limits[goal.need].is_known() && limits[goal.gap].is_known() && estimates[goal.gap].is_known();
    if (!appraisal.is_compared) return appraisal;
    appraisal.is_rejected = fails_throughout(goal.relation, limits[goal.gap]);
    const double merit =
        merit_of(goal.relation, figure_of(estimates[goal.gap].lo), span_of(limits[goal.gap]));
    if (nearest == nullptr || merit > appraisal.merit || appraisal.is_rejected) {
      nearest = &goal;
      appraisal.merit = merit;
    }
    if (appraisal.is_rejected) break;
  }
  if (nearest != nullptr) describe(*nearest, estimates, limits, sample, appraisal);
  return appraisal;
}

}  // namespace driftcheck::claims
