#include "driftcheck/logs/comparison.hpp"

#include "driftcheck/logs/replayed_learner.hpp"

namespace driftcheck {
namespace {

struct RoundVerdict {
  bool agrees = false;
  std::size_t best = 0;
  std::optional<std::size_t> wrong_score;
  double gap = 0;          ///< of that score, or else of the choice
  double largest_gap = 0;  ///< of any score
  bool is_clear = false;   ///< some other choice would have departed
};

template <class T>
RoundVerdict judge_round(const LoggedRound& round, const RoundScores<T>& scores, double tolerance) {
  using std::abs, std::isfinite;
  const auto& arms = scores.arms;
  const auto share = [&](const T& gap) { return gap == 0 ? 0 : static_cast<double>(gap / scores.scale); };
  const auto best = std::ranges::max_element(arms, {}, &ArmScore<T>::value);
  const auto worst = std::ranges::min_element(arms, {}, &ArmScore<T>::value);
  RoundVerdict verdict{.best = static_cast<std::size_t>(best - arms.begin())};
  bool all_defined = true;
  for (std::size_t k = 0; k < arms.size(); ++k) {
    all_defined = all_defined && isfinite(arms[k].value());
    const LoggedArm& arm = round.arms[k];
    if (!arm.score_rounding) continue;
    const T difference = abs(round.numbers<T>().scores[arm.row] - arms[k].value());
    const double gap = share(difference);
    verdict.largest_gap = std::max(verdict.largest_gap, gap);
    if (difference > tolerance * scores.scale + *arm.score_rounding && gap > verdict.gap) {
      verdict.wrong_score = k;
      verdict.gap = gap;
    }
  }
  if (!verdict.wrong_score) verdict.gap = share(best->value() - arms[round.chosen].value());
  verdict.agrees = all_defined && !verdict.wrong_score && verdict.gap <= 2 * tolerance;
  verdict.is_clear = share(best->value() - worst->value()) > 2 * tolerance;
  return verdict;
}

struct ChoiceCounts {
  Count near_ties = 0;
  Count clear_choices = 0;

  void add(const RoundVerdict& verdict, const LoggedRound& round) {
    near_ties += verdict.best == round.chosen ? 0 : 1;
    clear_choices += verdict.is_clear ? 1 : 0;
  }
};

/// A round to score in high precision.
struct Revisit {
  Count index = 0;
  bool is_settled = false;  ///< it agrees, and is there only to have its gap measured
  ChoiceCounts settled_before;
};

struct FirstPass {
  std::vector<Revisit> revisits;
  ChoiceCounts settled;
  bool ends_early = false;
};

/// It ends at the first round that departs beyond doubt.
FirstPass pass_in_doubles(const Trace& trace, const Implementation& implementation,
                          const ComparisonPlan& plan) {
  ReplayedLearner<double> learner(implementation, trace.models());
  FirstPass pass;
  double widest_gap = 0;
  Count index = 0;
  for (TraceReader reader(trace); const auto round = reader.next(); ++index) {
    plan.on_round(index);
    const RoundScores<double> scores = learner.score(*round);
    learner.observe(*round);
    const double margin = 2 * scores.error;
    // A choice that leads by more than the margin agrees, even if the margin is above the tolerance.
    const auto is_rival = [&](const ArmScore<double>& arm) {
      return arm.value() + margin * scores.scale >= scores.arms[round->chosen].value();
    };
    const bool leads = !trace.ucb && margin < 1 && std::ranges::count_if(scores.arms, is_rival) == 1;
    const RoundVerdict strict = judge_round(*round, scores, leads ? plan.tolerance : plan.tolerance - margin);
    if (!leads && (margin >= plan.tolerance || !strict.agrees)) {
      pass.revisits.push_back({index, false, pass.settled});
      pass.ends_early = margin < 1 && !judge_round(*round, scores, plan.tolerance + 2 * margin).agrees;
      if (pass.ends_early) break;
      continue;
    }
    pass.settled.add(strict, *round);
    if (strict.largest_gap <= widest_gap) continue;
    widest_gap = strict.largest_gap;
    if (!pass.revisits.empty() && pass.revisits.back().is_settled) pass.revisits.pop_back();
    pass.revisits.push_back({index, true, pass.settled});
  }
  return pass;
}

Departure departure_at(const LoggedRound& round, const RoundScores<Real>& scores,
                       const RoundVerdict& verdict) {
  Departure departure{round, {}, verdict.best, verdict.wrong_score, verdict.gap};
  for (const auto& arm : scores.arms) departure.scores.push_back(to_double(arm.value()));
  if (const auto k = verdict.wrong_score; k && scores.arms[*k].bonus > 0) {
    const Real logged_bonus = round.numbers<Real>().scores[round.arms[*k].row] - scores.arms[*k].mean;
    departure.bonus_ratio = to_double(logged_bonus / scores.arms[*k].bonus);
  }
  return departure;
}

}  // namespace

Comparison compare_trace(const Trace& trace, const Implementation& implementation,
                         const ComparisonPlan& plan) {
  // The bounds on rounding do not cover a slip.
  const bool visits_all = plan.is_all_precise || implementation.slip != Slip::none;
  FirstPass pass = visits_all ? FirstPass() : pass_in_doubles(trace, implementation, plan);
  ReplayedLearner<Real> learner(implementation, trace.models());
  TraceReader reader(trace);
  Comparison result;
  ChoiceCounts counts;
  auto revisit = pass.revisits.begin();
  for (Count index = 0; visits_all || revisit != pass.revisits.end(); ++index) {
    plan.on_round(index);
    const bool is_scored = visits_all || revisit->index == index;
    const auto round = reader.next(is_scored ? Precisely::everything : Precisely::choice);
    if (!round) break;
    if (is_scored) {
      const Revisit visit = visits_all ? Revisit() : *revisit++;
      const RoundScores<Real> scores = learner.score(*round);
      const RoundVerdict verdict = judge_round(*round, scores, plan.tolerance);
      ++result.precise_rounds;
      if (!verdict.agrees) {
        result.departure = departure_at(*round, scores, verdict);
        pass.settled = visit.settled_before;
        break;
      }
      result.largest_gap = std::max(result.largest_gap, verdict.largest_gap);
      if (!visit.is_settled) counts.add(verdict, *round);
    }
    learner.observe(*round);
  }
  // Doubles erred by more than their bound, and the rest of the trace has not been looked at.
  if (!result.departure && pass.ends_early)
    return compare_trace(trace, implementation, {plan.tolerance, true, plan.on_round});
  result.near_ties = pass.settled.near_ties + counts.near_ties;
  result.clear_choices = pass.settled.clear_choices + counts.clear_choices;
  return result;
}

}  // namespace driftcheck
