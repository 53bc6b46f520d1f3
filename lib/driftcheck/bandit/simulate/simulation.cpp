#include "driftcheck/bandit/simulate/simulation.hpp"

#include <fmt/format.h>

#include "driftcheck/bandit/simulate/simulation_plan.hpp"
#include "driftcheck/base/error.hpp"
#include "driftcheck/lanes/instruction_set.hpp"

namespace driftcheck {
namespace {

// A contestant's slots: four for each sample (regret, its square, θ̂₁, θ̂₂), three final sums, then the levels.
constexpr std::size_t slots_of_a_sample = 4;
constexpr std::size_t first_coordinate_slot = 2;
constexpr std::size_t second_coordinate_slot = 3;
constexpr std::size_t final_sums = 3;
constexpr Count max_stored_numbers = 20'000'000;
constexpr Count max_offered_numbers = 200'000'000;
constexpr Count operations_in_a_slice = 30'000'000;  // some milliseconds' work

SimulationPlan::PhasePlan plan_phase(const Phase& phase) {
  SimulationPlan::PhasePlan plan{ThetaCurve<double>(phase.theta),
                                 phase.theta.is_still() ? 0 : to_double(share_of_way(1, phase.rounds)),
                                 phase.arms};
  for (const auto* end : {&phase.theta.from, &phase.theta.to}) simulated(end->cwiseAbs().maxCoeff(), "θ");
  if (const auto* fixed = std::get_if<FixedArms>(&phase.arms)) {
    for (const auto& arm : *fixed) {
      simulated(arm.cwiseAbs().maxCoeff(), "an arm");
      for (const Rational& entry : arm) plan.fixed_arms.push_back(to_double(entry));
    }
  }
  return plan;
}

}  // namespace

SimulationPlan::SimulationPlan(const Simulation& source, std::uint64_t stream_seed)
    : simulation(source),
      seed(stream_seed),
      timetable(source.scenario),
      dim(source.scenario.model.dim),
      sigma(simulated(source.scenario.model.sigma, "σ")),
      L(simulated(source.scenario.model.L, "L")) {
  const Scenario& scenario = simulation.scenario;
  simulated(scenario.model.lambda, "λ");
  simulated(scenario.model.S, "S");
  for (const Phase& phase : scenario.phases) {
    phases.push_back(plan_phase(phase));
    most_arms = std::max(most_arms, arm_count(phase.arms));
  }
  const Count horizon = scenario.horizon();
  const Count samples = std::clamp<Count>(simulation.samples, 1, horizon);
  for (Count i = 1; i <= samples; ++i)
    sample_times.push_back((Integer(horizon) * i / samples).convert_to<Count>());
  for (const auto& [setup, levels] : simulation.contestants) {
    setup.validate();
    if (setup.alpha) simulated(*setup.alpha, "α");
    if (setup.model.dim != dim) throw InputError(setup.policy.name + " was set up for another dimension");
    policies.push_back({&setup, LearnerSettings<double>(setup, most_arms), PolicyRadius<double>(setup),
                        simulation.engine == Engine::lanes && (setup.policy.scoring || setup.policy.drawing),
                        slots});
    slots += slots_of_a_sample * samples + final_sums + levels.size();
    if (std::max<Count>(policies.back().settings.window, most_arms) > max_stored_numbers / (dim + 2)) {
      throw InputError(
          fmt::format("in dimension {} a simulation stores at most {} arms, or rounds of a window", dim,
                      max_stored_numbers / (dim + 2)));
    }
  }
  count_slot = slots;
  first_listed_slot = count_slot + 1 + policies.size() * (policies.size() - 1);
  listed_runs = std::clamp<Count>(simulation.runs, 0, most_listed_regrets / std::ssize(policies));
  slots = first_listed_slot + listed_runs * policies.size();
}

void SimulationPlan::place_theta(const Timetable::Position& position, Vector<double>& theta) const {
  const PhasePlan& phase = phases[position.phase];
  phase.theta.place(static_cast<double>(position.round) * phase.share_of_a_round, theta);
}

void SimulationPlan::record(Count run, std::size_t sample, std::span<const RunSums<double>> sums,
                            Tally& tally) const {
  for (std::size_t p = 0; p < sums.size(); ++p) record_alone(p, sample, sums[p], tally);
  if (sample + 1 < sample_times.size()) return;
  tally.add(count_slot, 1);
  std::size_t slot = count_slot + 1;
  for (std::size_t p = 0; p < sums.size(); ++p) {
    for (std::size_t q = 0; q < p; ++q, slot += 2)
      tally.add_with_square(slot, sums[p].regret - sums[q].regret);
    if (run < listed_runs) tally.add_single(first_listed_slot + p * listed_runs + run, sums[p].regret);
  }
}

void SimulationPlan::read_runs(const std::vector<Rational>& totals,
                               std::vector<PolicyOutcome>& outcomes) const {
  if (totals[count_slot] != simulation.runs) return;
  std::size_t slot = count_slot + 1;
  for (std::size_t p = 0; p < outcomes.size(); ++p) {
    outcomes[p].excess.resize(outcomes.size());
    for (std::size_t q = 0; q < p; ++q, slot += 2) {
      outcomes[p].excess[q] = outcomes[q].excess[p] = estimate_at(totals, slot, simulation.runs);
      outcomes[q].excess[p].mean *= -1;
    }
    for (const Rational& regret : std::span(totals).subspan(first_listed_slot + p * listed_runs, listed_runs))
      outcomes[p].run_regrets.push_back(to_double(regret));
  }
}

void SimulationPlan::record_alone(std::size_t contestant, std::size_t sample, const RunSums<double>& sums,
                                  Tally& tally) const {
  std::size_t slot = policies[contestant].first_slot + slots_of_a_sample * sample;
  tally.add_with_square(slot, sums.regret);
  tally.add(slot + first_coordinate_slot, sums.estimate[0]);
  tally.add(slot + second_coordinate_slot, sums.estimate[1]);
  if (sample + 1 < sample_times.size()) return;
  slot += slots_of_a_sample;
  for (const double sum : {sums.bias, sums.widths, sums.noise}) tally.add(slot++, sum);
  for (const double level : simulation.contestants[contestant].regret_levels)
    tally.add(slot++, sums.regret > level ? 1 : 0);
}

std::vector<PolicyOutcome> SimulationPlan::read(const std::vector<Rational>& totals) const {
  const auto mean_at = [&](std::size_t slot) { return to_double(totals[slot] / simulation.runs); };
  const int shown = std::min(dim, 2);
  std::vector<PolicyOutcome> outcomes;
  std::size_t slot = 0;
  Vector<double> theta(dim);
  for (const Contestant& contestant : simulation.contestants) {
    PolicyOutcome& outcome = outcomes.emplace_back();
    for (const Count t : sample_times) {
      place_theta(timetable.locate(t - 1), theta);
      const Eigen::Vector2d estimate(mean_at(slot + first_coordinate_slot),
                                     mean_at(slot + second_coordinate_slot));
      outcome.samples.push_back(
          {t, estimate_at(totals, slot, simulation.runs), estimate.head(shown), theta.head(shown)});
      slot += slots_of_a_sample;
    }
    for (double* sum : {&outcome.bias, &outcome.widths, &outcome.noise}) *sum = mean_at(slot++);
    outcome.runs_above.resize(contestant.regret_levels.size());
    for (Count& count : outcome.runs_above) count = numerator(totals[slot++]).convert_to<Count>();
  }
  read_runs(totals, outcomes);
  return outcomes;
}

std::vector<PolicyOutcome> simulate(const Simulation& simulation, const Execution& execution) {
  simulation.scenario.validate();
  if (simulation.contestants.empty()) throw InputError("a simulation needs a policy");
  if (simulation.contestants.size() > max_contestants) {
    throw InputError(fmt::format("{} policies and settings pass the limit of {} in one simulation",
                                 simulation.contestants.size(), max_contestants));
  }
  const SimulationPlan plan(simulation, execution.seed);
  std::string settings =
      fmt::format("bandit: {}; {} samples", simulation.scenario.describe(), simulation.samples);
  bool small = plan.dim <= 4 && simulation.runs >= 64;
  Count runs_at_once = 1;
  for (const auto& [setup, levels] : simulation.contestants) {
    settings += "; " + setup.describe();
    for (const double level : levels) settings += fmt::format(", {}", level);
    small = small && setup.window() < 100'000;
    runs_at_once =
        std::clamp<Count>(setup.policy.runs_at_once, runs_at_once, std::max<Count>(1, simulation.runs));
  }
  // In small problems several vectors share each round's θ and β.
  const Count vectors = small ? std::clamp<Count>(simulation.runs / 64, 4, 8) : 1;
  const Count lanes = execution.instruction_set.lanes();
  const Count batch_size = lanes * std::max(vectors, (runs_at_once + lanes - 1) / lanes);
  if (runs_at_once > 1 && batch_size * plan.most_arms > max_offered_numbers / plan.dim) {
    throw InputError(fmt::format("the arms of {} runs at once pass the limit of {} numbers", runs_at_once,
                                 max_offered_numbers));
  }
  const Count d = plan.dim;
  const Count work = batch_size * std::ssize(plan.policies) *
                     (d * d * (3 * d + plan.most_arms) + 30 * Count{plan.most_arms} + 100);
  const Job job{
      .name = "simulating",
      .settings = settings,
      .runs = simulation.runs,
      .horizon = simulation.scenario.horizon(),
      .slots = plan.slots,
      .single_slots = plan.slots - plan.first_listed_slot,
      .first_release_slots = plan.count_slot,
      .batch_size = batch_size,
      .slice = std::max<Count>(1, operations_in_a_slice / work),
      .start = [&](Range runs) { return start_bandit_batch(plan, runs, execution.instruction_set); }};
  return plan.read(run_job(job, execution));
}

}  // namespace driftcheck
