#include <future>

#include "driftcheck/concentration/concentration.hpp"
#include "tests/support/support.hpp"

namespace driftcheck::test {
namespace {

TEST(ConcentrationCall, KeepsTheWitnessOfItsVerdict) {
  const ConcentrationRequest request{.experiment = {.horizon = 50}, .runs = 64};
  const ConcentrationResult result = measure_concentration(request, {});
  EXPECT_EQ(result.verdict, Verdict::refuted);
  EXPECT_EQ(result.theory.value().refutation.value().witness.horizon, Integer(32'895));
  EXPECT_EQ(std::get<CountedExits>(result.simulation).of(Validity::all_time).by_horizon().count, 0);
  EXPECT_THAT(refusal([] { measure_concentration({.experiment = {.theta = {0, 0}}}, {}); }),
              HasSubstr("`theta`: has 2 coordinates"));
}

TEST(ConcentrationCall, IsCancelledFromAnotherThreadWithoutWaitingForAReport) {
  const StopSignal stop;
  const TempDir dir;
  const Execution execution{
      .progress = Progress(stop), .checkpoint = dir.path("saved"), .report_interval = std::chrono::hours(1)};
  auto call = std::async(std::launch::async, [&] {
    measure_concentration({.experiment = {.horizon = 1'000'000'000'000}}, {.execution = execution});
  });
  while (!std::filesystem::exists(dir.path("saved"))) call.wait_for(std::chrono::milliseconds(1));
  stop.request_stop();
  EXPECT_THROW(call.get(), Cancelled);
}

/// A checkpoint holds whole vectors, so its size shows which kernel really ran.
TEST(ConcentrationCall, TwoAtOnceEachKeepTheirInstructionSet) {
  const TempDir dir;
  const auto first_checkpoint = [&](InstructionSet set, const std::string& name) {
    const StopSignal stop;
    const Execution execution{
        .threads = 1,
        .instruction_set = set,
        .progress = Progress([&](std::string_view, double) { stop.request_stop(); }, stop),
        .checkpoint = dir.path(name),
        .report_interval = {}};
    EXPECT_THROW(count_exits({.horizon = 5000}, {{}}, 1, execution), Cancelled);
    return dir.read(name);
  };
  const InstructionSet fastest;
  const InstructionSet slowest = InstructionSet::available().back();
  auto slow = std::async(std::launch::async, first_checkpoint, slowest, "slow");
  const std::string fast = first_checkpoint(fastest, "fast");
  const std::string slow_beside_it = slow.get();
  EXPECT_EQ(fast, first_checkpoint(fastest, "fast alone"));
  EXPECT_EQ(slow_beside_it, first_checkpoint(slowest, "slow alone"));

  // For each lane: a block of 64 draws, four words of the generator, the sum and the floor.
  constexpr int bytes_per_lane = 8 * (64 + 4 + 1 + 1);
  const auto longer_name = std::ssize(fastest.name()) - std::ssize(slowest.name());
  EXPECT_EQ(std::ssize(fast) - std::ssize(slow_beside_it) - longer_name,
            bytes_per_lane * (fastest.lanes() - slowest.lanes()));
}

}  // namespace
}  // namespace driftcheck::test
