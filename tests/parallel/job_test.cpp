#include "driftcheck/parallel/job.hpp"

#include <tbb/task_arena.h>

#include <atomic>

#include "driftcheck/parallel/job_state.hpp"
#include "driftcheck/random/stream.hpp"
#include "tests/support/support.hpp"

namespace driftcheck::test {
namespace {

TEST(Tally, SumsExactly) {
  Tally tally(3);
  for (const double value : {1e300, 0.1, -1e300, 5e-324, -0.0}) tally.add(0, value);
  tally.add_with_square(1, -0.1);
  std::vector<Rational> totals(3);
  tally.empty_into(totals);
  tally.empty_into(totals);
  EXPECT_THAT(totals,
              testing::ElementsAre(Rational(0.1) + power(2, -1074), -Rational(0.1), power(Rational(0.1), 2)));
  EXPECT_THROW(tally.add(0, std::nan("")), PrecisionError);
}

TEST(Tally, GivesMeansAndErrors) {
  Tally tally(2);
  for (const double value : {1e9 + 1, 1e9 + 2, 1e9 + 6}) tally.add_with_square(0, value);
  std::vector<Rational> totals(2);
  tally.empty_into(totals);
  const auto [mean, deviation, error] = estimate_at(totals, 0, 3);
  EXPECT_EQ(mean, 1e9 + 3);
  EXPECT_DOUBLE_EQ(deviation, std::sqrt(7.0));
  EXPECT_DOUBLE_EQ(error, std::sqrt(7.0 / 3));
}

/// Each run is a random walk, tallied in every round.
class Walks : public Batch {
 public:
  Walks(Range runs, std::atomic<Count>& rounds_played) : rounds_played_(rounds_played) {
    for (Count run = runs.first; run < runs.end; ++run) walks_.push_back({Stream(1, run, Purpose::noise)});
  }
  void advance(Range rounds, Tally& tally) override {
    for (auto& [stream, position] : walks_) {
      for (Count t = 0; t < rounds.size(); ++t, ++rounds_played_) tally.add(0, position += stream.gaussian());
    }
  }
  void transfer(Archive& archive) override { archive.in_place(walks_); }

 private:
  struct Walk {
    Stream stream;
    double position = 0;
  };
  std::vector<Walk> walks_;
  std::atomic<Count>& rounds_played_;
};

class Jobs : public testing::Test {
 protected:
  /// Plays a few slices, and then stops as a killed process would.
  void interrupt() {
    Execution brief{.checkpoint = dir.path("saved"), .report_interval = {}};
    brief.progress = Progress([reports = 0](std::string_view /*task*/, double /*share*/) mutable {
      if (++reports == 7) throw WorkError("stopped");
    });
    EXPECT_THROW(tbb::task_arena(1).execute([&] { run_job(job, brief); }), WorkError);
  }
  std::vector<Rational> resume() { return run_job(job, {.checkpoint = dir.path("saved")}); }

  TempDir dir;
  std::atomic<Count> rounds_played = 0;
  Job job{
      "walking", "walks", 23, 50,
      1,         4,       11, [this](Range runs) { return std::make_unique<Walks>(runs, rounds_played); }};
};

TEST_F(Jobs, SumEveryRunOnceWhateverTheThreads) {
  Rational expected;
  for (int run = 0; run < job.runs; ++run) {
    Stream stream(1, run, Purpose::noise);
    double position = 0;
    for (int t = 0; t < job.horizon; ++t) expected += Rational(position += stream.gaussian());
  }
  for (const int threads : {1, 2}) {
    EXPECT_EQ(tbb::task_arena(threads).execute([&] { return run_job(job, {.report_interval = {}}); })[0],
              expected);
  }
}

TEST_F(Jobs, ResumeToTheSameResultWithoutRepeatingWork) {
  const auto unbroken = run_job(job, {});
  rounds_played = 0;
  interrupt();
  EXPECT_EQ(rounds_played, 4 * 50 + 4 * 22);
  interrupt();
  EXPECT_EQ(resume(), unbroken);
  EXPECT_EQ(resume(), unbroken);  // a finished checkpoint stays
  EXPECT_EQ(rounds_played, job.runs * job.horizon);
}

TEST_F(Jobs, RefuseACheckpointFromOtherSettingsAndLeaveItAlone) {
  interrupt();
  const std::string before = dir.read("saved");
  EXPECT_THAT(refusal([&] { run_job(job, {.seed = 2, .checkpoint = dir.path("saved")}); }),
              HasSubstr("other settings"));
  job.runs += 1;
  EXPECT_THAT(refusal([&] { resume(); }), HasSubstr("other settings"));
  EXPECT_EQ(dir.read("saved"), before);
}

TEST_F(Jobs, RefuseADamagedCheckpointAndLeaveItAlone) {
  interrupt();
  const std::string whole = dir.read("saved");
  for (std::size_t i = 0; i < whole.size(); i += 7) {
    std::string flipped = whole;
    flipped[i] ^= 4;
    for (const std::string& damaged : {flipped, whole.substr(0, i)}) {
      dir.write("saved", damaged);
      EXPECT_THAT(refusal([&] { resume(); }), HasSubstr(dir.path("saved")));
      EXPECT_EQ(dir.read("saved"), damaged);
    }
  }
}

TEST_F(Jobs, FindAnUnwritableCheckpointBeforeWorking) {
  EXPECT_THROW(run_job(job, {.checkpoint = dir.path("missing/saved")}), WorkError);
  EXPECT_EQ(rounds_played, 0);
}

TEST(JobShares, CoverEveryBatchOnce) {
  const JobState whole{{5}, {{2, 5}, {9, 10}, {20, 27}}, {{0, 1, "a"}, {7, 2, "b"}}};
  for (const int ranks : {1, 2, 3, 16}) {
    JobState merged;
    for (int rank = 0; rank < ranks; ++rank) merged.merge(whole.share(rank, ranks));
    std::vector<Count> batches;
    batches.reserve(13);
    for (const auto& parked : merged.parked) batches.push_back(parked.index);
    for (auto [first, end] : merged.untouched) {
      while (first < end) batches.push_back(first++);
    }
    EXPECT_THAT(batches, testing::UnorderedElementsAreArray({0, 7, 2, 3, 4, 9, 20, 21, 22, 23, 24, 25, 26}));
    EXPECT_EQ(merged.totals, whole.totals);
  }
}

}  // namespace
}  // namespace driftcheck::test
