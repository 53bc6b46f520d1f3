#include "driftcheck/parallel/job_share.hpp"

#include <chrono>

#include "driftcheck/parallel/each_index.hpp"

namespace driftcheck {

JobShare::JobShare(const Job& job, JobState share)
    : job_(job), totals_(std::move(share.totals)), untouched_(std::move(share.untouched)) {
  for (const auto& [index, round, state] : share.parked) {
    paused_.push_back({index, round, start(index)});
    load_bytes(state, *paused_.back().batch);
  }
}

std::unique_ptr<Batch> JobShare::start(Count index) const {
  return job_.start({index * job_.batch_size, std::min(job_.runs, (index + 1) * job_.batch_size)});
}

std::optional<JobShare::Task> JobShare::next_task() {
  const std::scoped_lock lock(mutex_);
  if (!paused_.empty()) {
    Task task = std::move(paused_.back());
    paused_.pop_back();
    return task;
  }
  if (untouched_.empty()) return std::nullopt;
  Task task{untouched_.back().first++};
  if (untouched_.back().size() == 0) untouched_.pop_back();
  return task;
}

void JobShare::work(const Execution& execution) {
  const auto deadline = std::chrono::steady_clock::now() + execution.report_interval;
  on_each_thread(execution, [&] {
    std::optional<Task> task = next_task();
    if (!task) return;
    Tally tally(job_.slots - job_.single_slots);
    do {
      if (!task->batch) task->batch = start(task->index);
      const Range rounds{task->round, std::min(job_.horizon, task->round + job_.slice)};
      task->batch->advance(rounds, tally);
      task->round = rounds.end;
      if (task->round == job_.horizon) task = next_task();
    } while (task && std::chrono::steady_clock::now() < deadline && !execution.progress.stop_requested());
    if (task && !task->batch) task->batch = start(task->index);
    const std::scoped_lock lock(mutex_);
    tally.empty_into(totals_);
    if (task) paused_.push_back(std::move(*task));
  });
}

double JobShare::rounds_left() const {
  double rounds = 0;
  for (const Range& range : untouched_)
    rounds += static_cast<double>(range.size()) * static_cast<double>(job_.horizon);
  for (const Task& task : paused_) rounds += static_cast<double>(job_.horizon - task.round);
  return rounds;
}

JobState JobShare::state() const {
  JobState state{totals_, untouched_};
  for (const auto& [index, round, batch] : paused_) state.parked.push_back({index, round, to_bytes(*batch)});
  return state;
}

}  // namespace driftcheck
