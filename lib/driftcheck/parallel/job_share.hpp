#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "driftcheck/parallel/job_state.hpp"

namespace driftcheck {

/// One process's share of a job, worked on by all its threads.
class JobShare {
 public:
  JobShare(const Job& job, JobState share);

  /// Works for about one report interval, or until nothing is left or a stop is asked. Each thread plays
  /// at least one slice.
  void work(const Execution& execution);

  /// Rounds still to play, summed over batches. Zero when the share is finished.
  [[nodiscard]] double rounds_left() const;
  [[nodiscard]] JobState state() const;

 private:
  struct Task {
    Count index = 0;
    Count round = 0;
    std::unique_ptr<Batch> batch;
  };

  [[nodiscard]] std::unique_ptr<Batch> start(Count index) const;
  std::optional<Task> next_task();

  const Job& job_;
  std::mutex mutex_;  // guards the three below
  std::vector<Rational> totals_;
  std::vector<Range> untouched_;
  std::vector<Task> paused_;
};

}  // namespace driftcheck
