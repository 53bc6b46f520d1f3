#pragma once

#include <string>
#include <vector>

#include "driftcheck/parallel/job.hpp"

namespace driftcheck {

/// A batch that has played some of its rounds.
struct ParkedBatch {
  Count index = 0;
  Count round = 0;
  std::string state;

  void transfer(Archive& archive) { archive(index, round, state); }
};

/// How far a job has come: what a checkpoint holds, and what ranks exchange.
struct JobState {
  std::vector<Rational> totals;
  std::vector<Range> untouched;  ///< batch numbers
  std::vector<ParkedBatch> parked;

  static JobState at_start(const Job& job);

  /// Throws InputError unless this could be a state of `job`.
  void validate(const Job& job) const;
  /// One rank's part. The parts of all ranks merge to the whole.
  [[nodiscard]] JobState share(int rank, int ranks) const;
  void merge(JobState other);
  void transfer(Archive& archive) { archive(totals, untouched, parked); }
};

inline Count batch_count(const Job& job) { return (job.runs + job.batch_size - 1) / job.batch_size; }

}  // namespace driftcheck
