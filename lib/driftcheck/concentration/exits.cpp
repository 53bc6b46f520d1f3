#include "driftcheck/concentration/exits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "driftcheck/base/error.hpp"
#include "driftcheck/concentration/exit_plan.hpp"

namespace driftcheck {

ExitPlan::ExitPlan(const Experiment& experiment, std::vector<Boundary> boundaries, std::uint64_t stream_seed)
    : constants(experiment),
      seed(stream_seed),
      boundaries_(std::move(boundaries)),
      times_(log_spaced_times(experiment.horizon)),
      first_floor_(std::numeric_limits<double>::infinity()) {
  for (const auto valid_for : {Validity::fixed_time, Validity::horizon, Validity::all_time}) {
    radii_.emplace_back(experiment.model, experiment.radius_rule(valid_for));
  }
  for (const auto& [valid_for, scale] : boundaries_) {
    first_floor_ = std::min(first_floor_, exit_level(scale * radii_[static_cast<int>(valid_for)](1)));
  }
}

void ExitPlan::judge(const Moment& moment, Tally& tally) const {
  const auto t = static_cast<double>(moment.t);
  const double mass = constants.mass(t);
  const std::array radii{radii_[0].of_mass(mass, t), radii_[1].of_mass(mass, t), radii_[2].of_mass(mass, t)};
  const std::size_t bin = std::ranges::lower_bound(times_, moment.t) - times_.begin();
  for (std::size_t run = 0; run < moment.floors.size(); ++run) {
    if (!std::isfinite(moment.squared_statistics[run]))
      throw PrecisionError("the statistic left the range of double precision");
    moment.floors[run] = std::numeric_limits<double>::infinity();
    for (std::size_t k = 0; k < boundaries_.size(); ++k) {
      const double level =
          exit_level(boundaries_[k].scale * radii[static_cast<int>(boundaries_[k].valid_for)]);
      const bool outside = moment.squared_statistics[run] > level;
      const std::size_t first_slot = k * (times_.size() + 1);
      char& exited = moment.exited[run * boundaries_.size() + k];
      if (outside && moment.t == constants.horizon) tally.add(first_slot + times_.size(), 1);
      if (outside && exited == 0) {
        exited = 1;
        tally.add(first_slot + bin, 1);
      }
      if (exited == 0) moment.floors[run] = std::min(moment.floors[run], level);
    }
  }
}

std::vector<BoundaryExits> ExitPlan::read(const std::vector<Rational>& totals) const {
  std::vector<BoundaryExits> all(boundaries_.size());
  auto total = totals.begin();
  for (auto& [by_time, at_last_time] : all) {
    Count so_far = 0;
    for (std::size_t i = 0; i < times_.size(); ++i) {
      so_far += numerator(*total++).convert_to<Count>();
      by_time.push_back(so_far);
    }
    at_last_time = numerator(*total++).convert_to<Count>();
  }
  return all;
}

std::vector<BoundaryExits> count_exits(const Experiment& experiment, const std::vector<Boundary>& boundaries,
                                       Count runs, const Execution& execution) {
  const ExitPlan plan(experiment, boundaries, execution.seed);
  std::string settings = "exits: " + experiment.describe();
  for (const auto& [valid_for, scale] : boundaries)
    settings += fmt::format(", {} × {}", scale, name_of(valid_for));
  const Count d = experiment.model.dim;
  const bool constant = experiment.actions == ActionRule::constant;
  // Batches with a constant action share a table, so they are large unless that would idle the cores.
  const Job job{.name = "simulating",
                .settings = settings,
                .runs = runs,
                .horizon = experiment.horizon,
                .slots = plan.slots(),
                .batch_size = constant ? std::clamp<Count>(runs / 128 * 8, 8, 128) : 8,
                .slice = constant ? 1024 : std::max<Count>(1, 4'000'000 / (d * d * d + 100)),
                .start = [&](Range batch_runs) {
                  return start_exit_batch(plan, batch_runs, execution.instruction_set);
                }};
  return plan.read(run_job(job, execution));
}

}  // namespace driftcheck
