#include "driftcheck/parallel/job.hpp"

#include <atomic>

#include "driftcheck/parallel/job_state.hpp"
#include "driftcheck/random/stream.hpp"
#include "tests/support/support.hpp"

namespace driftcheck::test {
namespace {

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

    void transfer(Archive& archive) { archive(stream, position); }
  };
  std::vector<Walk> walks_;
  std::atomic<Count>& rounds_played_;
};

class Jobs : public testing::Test {
 protected:
  /// Plays a few slices, and is then cancelled.
  void interrupt() {
    const StopSignal stop;
    int reports = 0;
    const auto stop_at_the_seventh = [&](std::string_view /*task*/, double /*share*/) {
      if (++reports == 7) stop.request_stop();
    };
    const Execution brief{.threads = 1,
                          .progress = Progress(stop_at_the_seventh, stop),
                          .checkpoint = dir.path("saved"),
                          .report_interval = {}};
    EXPECT_THROW(run_job(job, brief), Cancelled);
  }
  std::vector<Rational> resume() { return run_job(job, {.checkpoint = dir.path("saved")}); }

  TempDir dir;
  std::atomic<Count> rounds_played = 0;
  Job job{.name = "walking",
          .settings = "walks",
          .runs = 23,
          .horizon = 50,
          .slots = 1,
          .batch_size = 4,
          .slice = 11,
          .start = [this](Range runs) { return std::make_unique<Walks>(runs, rounds_played); }};
};

TEST_F(Jobs, SumEveryRunOnceWhateverTheThreads) {
  Rational expected;
  for (int run = 0; run < job.runs; ++run) {
    Stream stream(1, run, Purpose::noise);
    double position = 0;
    for (int t = 0; t < job.horizon; ++t) expected += Rational(position += stream.gaussian());
  }
  for (const int threads : {1, 2}) {
    EXPECT_EQ(run_job(job, {.threads = threads, .report_interval = {}})[0], expected);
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
