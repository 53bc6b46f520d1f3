#include <fmt/format.h>

#include <atomic>
#include <mutex>
#include <set>
#include <thread>

#include "driftcheck/parallel/archive.hpp"
#include "driftcheck/parallel/each_index.hpp"
#include "driftcheck/parallel/message.hpp"
#include "tests/support/support.hpp"

namespace driftcheck::test {
namespace {

std::size_t threads_used(int threads) {
  std::mutex mutex;
  std::set<std::thread::id> seen;
  for_each_index(4, "outer", {.threads = threads}, [&](Count) {
    for_each_index(10, "inner", {.threads = threads}, [&](Count) {
      std::this_thread::sleep_for(std::chrono::microseconds(500));
      const std::scoped_lock lock(mutex);
      seen.insert(std::this_thread::get_id());
    });
  });
  return seen.size();
}

TEST(Threads, ALimitHoldsInNestedLoopsAndBindsNoOtherCall) {
  if (std::thread::hardware_concurrency() < 2) GTEST_SKIP() << "one core";
  std::size_t used_by_one = 0;
  std::thread limited([&] { used_by_one = threads_used(1); });
  // Each of two indices waits for the other, which only two threads can do.
  std::atomic<int> arrived = 0;
  std::atomic<int> met = 0;
  for_each_index(2, "meeting", {.threads = 2}, [&](Count) {
    ++arrived;
    for (int wait = 0; arrived < 2 && wait < 20'000; ++wait)
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    if (arrived == 2) ++met;
  });
  limited.join();
  EXPECT_EQ(used_by_one, 1);
  EXPECT_EQ(met, 2);
  EXPECT_THROW(threads_used(-1), SettingError);
}

TEST(Cancellation, EndsALoopAtTheNextIndex) {
  const StopSignal stop;
  std::vector<double> shares;
  const Progress progress([&](std::string_view, double share) { shares.push_back(share); }, stop);
  int done = 0;
  const auto work = [&](Count) {
    if (++done == 3) stop.request_stop();
  };
  EXPECT_THROW(for_each_index(10, "counting", {.threads = 1, .progress = progress}, work), Cancelled);
  EXPECT_EQ(done, 3);
  EXPECT_THAT(shares, testing::ElementsAre(0.1, 0.2, 0.3));
}

TEST(Cancellation, ReachesSilentAndPartialProgress) {
  const StopSignal stop;
  std::string heard;
  const Progress whole(
      [&](std::string_view task, double share) { heard += fmt::format("{} {};", task, share); }, stop);
  const Progress third_of_four = whole.step("whole", 2, 4);
  third_of_four("part", 0.5);
  whole.silent()("unheard", 1);
  Progress()("unheard", 1);
  EXPECT_EQ(heard, "whole 0.625;");
  stop.request_stop();
  EXPECT_THROW(third_of_four("part", 1), Cancelled);
  EXPECT_THROW(whole.silent()("unheard", 1), Cancelled);
}

TEST(Messages, CarryAnErrorWithItsType) {
  const auto pass_on = [](const auto& error) {
    return open_message(compose_message([&]() -> std::string { throw error; }));
  };
  EXPECT_EQ(open_message(compose_message([] { return "bytes"; })), "bytes");
  EXPECT_THROW(pass_on(Cancelled()), Cancelled);
  EXPECT_THROW(pass_on(PrecisionError("coarse")), PrecisionError);
  EXPECT_THROW(pass_on(SettingError("runs", "too many")), SettingError);
  EXPECT_EQ(refusal([&] { pass_on(SettingError("runs", "too many")); }), "`runs`: too many");
}

struct Padded {
  char flag = 1;
  double value = 2;
};
struct WithTransfer : Padded {
  void transfer(Archive& archive) { archive(flag, value); }
};

TEST(Archives, HoldTheFieldsThatAreNamedAndNoPadding) {
  static_assert(!Archivable<Padded> && !Archivable<int*> && !Archivable<bool> && !Archivable<long double>);
  WithTransfer named;
  EXPECT_EQ(to_bytes(named), std::string("\x01\0\0\0\0\0\0\0\x40", 9));
  std::bitset<65> bits;
  bits.set(1).set(64);
  EXPECT_EQ(to_bytes(bits), std::string("\x02\0\0\0\0\0\0\0\x01\0\0\0\0\0\0\0", 16));
}

}  // namespace
}  // namespace driftcheck::test
