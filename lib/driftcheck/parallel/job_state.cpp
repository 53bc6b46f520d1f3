#include "driftcheck/parallel/job_state.hpp"

#include <algorithm>

#include "driftcheck/base/error.hpp"

namespace driftcheck {

JobState JobState::at_start(const Job& job) {
  return {std::vector<Rational>(job.slots), {{0, batch_count(job)}}};
}

void JobState::validate(const Job& job) const {
  const auto fits = [&](Range range) {
    return 0 <= range.first && range.first < range.end && range.end <= batch_count(job);
  };
  const auto in_progress = [&](const ParkedBatch& batch) {
    return 0 <= batch.index && batch.index < batch_count(job) && 0 <= batch.round &&
           batch.round < job.horizon;
  };
  if (totals.size() != job.slots || !std::ranges::all_of(untouched, fits) ||
      !std::ranges::all_of(parked, in_progress)) {
    throw InputError("the saved state is damaged");
  }
}

JobState JobState::share(int rank, int ranks) const {
  JobState part{rank == 0 ? totals : std::vector<Rational>(totals.size())};
  for (std::size_t i = rank; i < parked.size(); i += ranks) part.parked.push_back(parked[i]);
  Count remaining = 0;
  for (const Range& range : untouched) remaining += range.size();
  // The rank's stretch of the untouched batches, as if the ranges lay end to end.
  Range mine{remaining * rank / ranks, remaining * (rank + 1) / ranks};
  for (const Range& range : untouched) {
    const Range overlap{range.first + std::max<Count>(mine.first, 0),
                        range.first + std::min(mine.end, range.size())};
    if (overlap.size() > 0) part.untouched.push_back(overlap);
    mine = {mine.first - range.size(), mine.end - range.size()};
  }
  return part;
}

void JobState::merge(JobState other) {
  totals.resize(other.totals.size());
  for (std::size_t i = 0; i < totals.size(); ++i) totals[i] += other.totals[i];
  untouched.insert(untouched.end(), other.untouched.begin(), other.untouched.end());
  std::ranges::move(other.parked, std::back_inserter(parked));
}

}  // namespace driftcheck
