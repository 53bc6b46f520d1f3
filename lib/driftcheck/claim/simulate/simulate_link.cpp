#include "driftcheck/claim/simulate/simulate_link.hpp"

#include <algorithm>
#include <cmath>

#include "driftcheck/claim/simulate/scout.hpp"
#include "driftcheck/stats/confidence.hpp"

// Points are found with one set of draws, and judged with fresh ones in two looks. A short look at the best
// few ends the work if a link is plainly false, and a long one goes to the best of those. The looks share the
// risk.
namespace driftcheck::claims {
namespace {

// Parts of the work.
constexpr Count scouting = 4;
constexpr Count short_look = 12;
constexpr Count long_look = 2;
constexpr double risk_of_short_look = 0.2;

constexpr Count fewest_runs = 64;
constexpr Count most_usual_runs = 4'000'000;
constexpr Count sketching_work = 30'000'000;
constexpr Count most_sketching_runs = 20'000;
/// Once a link is rejected, runs go on only to pin each side down to this part of it.
constexpr double enough_accuracy = 0.2;

Count runs_within(Count work, const Candidate& candidate, Count most) {
  return std::min(static_cast<Count>(static_cast<double>(work) / candidate.simulator().cost_of_a_run()),
                  most);
}

/// About how many runs would give enough accuracy.
double runs_for_accuracy(const LinkSimulation& simulation) {
  if (!simulation.left || !simulation.right) return 0;
  const double size = std::max(std::abs(simulation.left->estimate), std::abs(simulation.right->estimate));
  double excess = 0;
  for (const auto& [estimate, limits] : {*simulation.left, *simulation.right})
    excess = std::max(
        excess, (limits.hi - limits.lo) / enough_accuracy / (estimate == 0 ? size : std::abs(estimate)));
  return excess * excess * static_cast<double>(simulation.runs);
}

class Looks {
 public:
  Looks(const SimulationEffort& effort, const Execution& execution)
      : effort_(effort), execution_(execution) {}

  /// Nothing if the work cannot pay for a look.
  std::optional<Appraisal> judge(std::span<const std::shared_ptr<const Candidate>> candidates) {
    const Candidate* chosen = candidates.front().get();
    std::optional<Appraisal> best;
    Execution unsaved = execution_;
    unsaved.checkpoint.clear();
    const bool has_short_look = !effort_.runs || candidates.size() > 1;
    for (const auto& candidate : candidates.first(has_short_look ? candidates.size() : 0)) {
      const auto count = std::ssize(candidates);
      const Count runs =
          runs_within(effort_.work / short_look / count, *candidate, most_usual_runs / short_look);
      if (runs < fewest_runs) continue;
      Appraisal seen = look(
          *candidate,
          {first_run_of(Look::brief), runs, effort_.risk * risk_of_short_look / static_cast<double>(count)},
          unsaved);
      if (seen.simulation.undefined && !seen.simulation.undefined->overflowed) return seen;
      if (best && std::pair(seen.is_rejected, seen.merit) <= std::pair(best->is_rejected, best->merit))
        continue;
      best = std::move(seen);
      chosen = candidate.get();
    }
    double most_runs = most_usual_runs;
    if (!effort_.runs && best && best->is_rejected) {
      const double needed = runs_for_accuracy(best->simulation);
      if (needed <= static_cast<double>(best->simulation.runs)) return best;
      most_runs = std::min(most_runs, needed);
    }
    // Slower runs get more time as well as fewer runs.
    const Count work = effort_.work / long_look / (best ? std::llround(std::sqrt(best->slowdown)) : 1);
    const Count runs = effort_.runs.value_or(runs_within(work, *chosen, static_cast<Count>(most_runs)));
    if (!effort_.runs && runs < fewest_runs) return {};
    Appraisal last =
        look(*chosen, {first_run_of(Look::full), runs, effort_.risk * (1 - risk_of_short_look)}, execution_);
    const bool says_less = best && best->is_rejected && !last.is_rejected && !last.simulation.undefined;
    return says_less ? best : last;
  }

  [[nodiscard]] Count work() const { return static_cast<Count>(std::min(work_, 1e18)); }

 private:
  Appraisal look(const Candidate& candidate, const Sample& sample, const Execution& execution) {
    Appraisal seen = candidate.appraise(sample, execution);
    work_ += candidate.simulator().cost_of_a_run() * seen.slowdown * static_cast<double>(sample.runs);
    return seen;
  }

  const SimulationEffort& effort_;
  const Execution& execution_;
  double work_ = 0;
};

void take_scouted_reach(const Scouted& scouted, LinkResult& result) {
  result.reach.clear();
  for (const auto& [variable, reach] : scouted.evidence.reach)
    result.reach.push_back({result.link().program().variables[variable].name, reach.least, reach.most});
}

}  // namespace

Count simulate_link(LinkResult& result, const SimulationEffort& effort, const Execution& execution) {
  const Scouted scouted = scout(result.link(), effort.work / scouting, execution);
  result.verdict = Verdict::undecided;
  result.undecided_at = scouted.broken;
  result.simulation = scouted.undefined;
  result.obstacle = scouted.broken ? Obstacle::at_the_point
                                   : (scouted.undefined ? Obstacle::undefined_on_draws : Obstacle::no_point);
  if (scouted.broken || scouted.undefined || scouted.best.empty()) return scouted.evidence.work;

  Looks looks(effort, execution);
  const auto appraisal = looks.judge(scouted.best);
  result.obstacle = Obstacle::too_few_runs;
  if (appraisal) {
    result.simulation = appraisal->simulation;
    result.simulation->points_searched = scouted.points;
    if (appraisal->simulation.undefined) result.obstacle = Obstacle::undefined_on_draws;
  }
  if (appraisal && appraisal->is_compared) {
    result.verdict = appraisal->is_rejected ? Verdict::rejected : Verdict::consistent;
    result.obstacle.reset();
    result.curve = appraisal->curve;
  }
  if (result.verdict == Verdict::consistent) {
    result.simulation->horizon = std::max(result.simulation->horizon, scouted.horizon);
    take_scouted_reach(scouted, result);
  }
  return scouted.evidence.work + looks.work();
}

std::optional<ProbabilityCurve> sketch_curve(const Link& link, const Trial& point,
                                             const Execution& execution) {
  const auto is_quantified = [](const Term& term) { return term.random && term.op == Operator::all_over; };
  if (std::ranges::none_of(link.program().terms, is_quantified)) return {};
  try {
    const Count most_operations = operations_within(sketching_work);
    const Candidate candidate(Candidate::open(link, point.sizes, most_operations), point.entries,
                              most_operations);
    const Count runs = runs_within(sketching_work, candidate, most_sketching_runs);
    if (!candidate.simulator().has_curve() || runs < fewest_runs) return {};
    const Execution alone{execution.seed, execution.threads, execution.instruction_set,
                          execution.progress.silent()};
    return candidate.appraise({first_run_of(Look::brief), runs, 2 * risk_on_each_side}, alone).curve;
  } catch (const PastLimit&) {
    return {};
  }
}

}  // namespace driftcheck::claims
