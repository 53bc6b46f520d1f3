#include "driftcheck/parallel/job.hpp"

#include <fmt/format.h>

#include <array>

#include "driftcheck/base/error.hpp"
#include "driftcheck/base/files.hpp"
#include "driftcheck/base/text.hpp"
#include "driftcheck/parallel/checkpoint.hpp"
#include "driftcheck/parallel/cluster.hpp"
#include "driftcheck/parallel/job_share.hpp"
#include "driftcheck/parallel/message.hpp"

// Ranks work alone for an interval, then report to rank 0, which saves the checkpoint and answers whether
// to go on.
namespace driftcheck {
namespace {

constexpr std::size_t max_checkpoint_bytes = std::size_t{1} << 34;

/// How far one rank has come, or all together.
struct Position {
  double rounds_left = 0;
  JobState state;  ///< left empty when the receiver has no use for it

  void transfer(Archive& archive) { archive(rounds_left, state); }
};

std::string bytes_of(Position position) { return to_bytes(position); }

Position position_in(std::string_view bytes) {
  Position position;
  load_bytes(bytes, position);
  return position;
}

/// Rank 0's duties.
class Coordinator {
 public:
  Coordinator(const Job& job, const Execution& execution)
      : job_(job),
        execution_(execution),
        settings_(fmt::format("{}; runs = {}, horizon = {}, seed = {}", job.settings, job.runs, job.horizon,
                              execution.seed)) {}

  [[nodiscard]] JobState first_state() const {
    const auto& path = execution_.checkpoint;
    if (path.empty() || !exists(path)) {
      save(JobState::at_start(job_));  // finds an unwritable path before any work is done
      return JobState::at_start(job_);
    }
    const std::string bytes = read_file(path, max_checkpoint_bytes);
    return at_place(path.string(), [&] { return resumable(decode_checkpoint(bytes)); });
  }

  [[nodiscard]] Position answer(const std::vector<std::string>& reports) const {
    Position whole;
    for (const auto& bytes : reports) {
      Position report = position_in(open_message(bytes));
      whole.rounds_left += report.rounds_left;
      if (!report.state.totals.empty()) whole.state.merge(std::move(report.state));
    }
    save(whole.state);
    show_progress(whole.rounds_left);
    if (whole.rounds_left > 0) whole.state = {};
    return whole;
  }

 private:
  [[nodiscard]] JobState resumable(Checkpoint saved) const {
    if (saved.settings != settings_) {
      throw InputError(
          "this checkpoint is from other settings; name another file, or remove it to start afresh");
    }
    const bool finished = saved.state.untouched.empty() && saved.state.parked.empty();
    if (!finished && saved.instruction_set != execution_.instruction_set.name()) {
      throw SettingError(
          "instruction-set",
          "this checkpoint is from another instruction set; resume it with `instruction-set` " +
              in_quotes(saved.instruction_set));
    }
    if (job_.first_release_slots > 0 && saved.state.totals.size() == job_.first_release_slots)
      saved.state.totals.resize(job_.slots);
    saved.state.validate(job_);
    return std::move(saved.state);
  }

  void save(const JobState& state) const {
    if (execution_.checkpoint.empty()) return;
    write_atomically(std::array{OutputFile{
        execution_.checkpoint, encode_checkpoint({settings_, execution_.instruction_set.name(), state})}});
  }

  void show_progress(double rounds_left) const {
    const double rounds = static_cast<double>(batch_count(job_)) * static_cast<double>(job_.horizon);
    execution_.progress(job_.name, 1 - rounds_left / rounds);
  }

  const Job& job_;
  const Execution& execution_;
  std::string settings_;
};

}  // namespace

std::vector<Rational> run_job(const Job& job, const Execution& execution) {
  if (job.runs < 1 || job.runs > max_runs)
    throw SettingError("runs", fmt::format("must be from 1 to {}", max_runs));
  if (job.horizon < 1 || job.horizon > max_simulated_horizon) {
    throw InputError(fmt::format("a simulation's horizon must be from 1 to {}", max_simulated_horizon));
  }
  Cluster alone;
  Cluster& cluster = execution.cluster != nullptr ? *execution.cluster : alone;
  const Coordinator coordinator(job, execution);
  const JobState first = position_in(from_rank_0(cluster, [&] {
                           execution.progress.throw_if_cancelled();
                           return bytes_of({.state = coordinator.first_state()});
                         })).state;
  if (first.untouched.empty() && first.parked.empty()) return first.totals;
  std::optional<JobShare> share;
  const auto work_and_report = [&] {
    if (!share) share.emplace(job, first.share(cluster.rank(), cluster.size()));
    share->work(execution);
    const double left = share->rounds_left();
    return bytes_of({left, left == 0 || !execution.checkpoint.empty() ? share->state() : JobState{}});
  };
  while (true) {
    const auto reports = cluster.gather(compose_message(work_and_report));
    Position whole = position_in(from_rank_0(cluster, [&] { return bytes_of(coordinator.answer(reports)); }));
    if (whole.rounds_left == 0) return std::move(whole.state.totals);
  }
}

double simulated(const Rational& value, std::string_view name) {
  const double result = to_double(value);
  if (value != 0 && (std::abs(result) < 1e-30 || std::abs(result) > 1e30)) {
    throw InputError(
        fmt::format("{} must be between 1e-30 and 1e30 in size for a simulation in double precision", name));
  }
  return result;
}

}  // namespace driftcheck
