#include "driftcheck/bandit/policy/catalogue/catalogue.hpp"
#include "driftcheck/logs/audit.hpp"
#include "driftcheck/logs/replay.hpp"
#include "tests/logs/generated_log.hpp"

namespace driftcheck::test {
namespace {

MemoryColumn doubles(const char* name, std::vector<double> cells) { return {name, std::move(cells)}; }

TEST(FromMemory, AnAuditIsThatOfTheSameNumbersInAFile) {
  const GeneratedLog log(60);
  std::vector<Rational> a;
  std::vector<Rational> b;
  for (const auto& x : log.x) {
    a.push_back(x(0));
    b.push_back(x(1));
  }
  AuditRequest request{
      .log = log.folder.path("log.csv"), .features = {"a", "b"}, .reward = "y", .memory = Window{9}};
  const AuditResult from_file = audit(request);
  request.log = MemoryTable{{{"y", log.reward}, {"B", b}, {"a", a}}};
  const AuditResult from_memory = audit(request);
  EXPECT_EQ(from_memory.rows, 60);
  EXPECT_EQ(to_text(from_memory.standing.sigma_max.lo), to_text(from_file.standing.sigma_max.lo));
  EXPECT_EQ(from_memory.worst.last_row_in_a, from_file.worst.last_row_in_a);
  EXPECT_EQ(from_memory.memories->audited.error, from_file.memories->audited.error);
}

TEST(FromMemory, ADoubleIsItsExactValue) {
  // With λ = 1 and one row, σ_max is x²/(1 + x²).
  const AuditResult result =
      audit({.log = MemoryTable{{doubles("x", {0.1})}}, .features = {"x"}}, {.digits = 30});
  const Rational square = power(Rational(3602879701896397, Integer(1) << 55), 2);
  EXPECT_LE(result.standing.sigma_max.lo.exact(), square / (1 + square));
  EXPECT_GE(result.standing.sigma_max.hi.exact(), square / (1 + square));
  EXPECT_GT(result.standing.sigma_max.lo.exact(), Rational(1, 101));
}

TEST(FromMemory, AReplayFindsTheRowThatDeparts) {
  const double unused = std::nan("");
  const auto replayed = [&](std::vector<double> chosen) {
    return replay(
        {.trace = MemoryTable{{doubles("t", {1, 1, 2, 2}), doubles("chosen", std::move(chosen)),
                               doubles("reward", {1, unused, 1, 1}), doubles("x", {1, 0.5, -1, 1})}},
         .policy = policy_named("linucb")});
  };
  EXPECT_FALSE(replayed({1, 0, 0, 1}).comparison.departure);
  const ReplayResult result = replayed({1, 0, 1, 0});
  ASSERT_TRUE(result.comparison.departure);
  const Departure& departure = *result.comparison.departure;
  EXPECT_EQ(departure.round.t, 2);
  EXPECT_EQ(departure.round.arms[departure.best].line, 4);
  EXPECT_EQ(result.rounds_with_choice, 2);
}

TEST(FromMemory, BadInputIsNamed) {
  const auto message = [](std::vector<MemoryColumn> columns) {
    return refusal([&] { audit({.log = MemoryTable{std::move(columns)}, .features = {"x"}}); });
  };
  EXPECT_THAT(message({doubles("x", {1, std::nan("")})}),
              HasSubstr("the table: row 2, column 1 ('x'): nan is not a finite"));
  EXPECT_THAT(message({doubles("x", {1, 2}), doubles("y", {1})}), HasSubstr("'y' has 1 rows, but 'x' has 2"));
  EXPECT_THAT(message({doubles("x", {})}), HasSubstr("no rows"));
  EXPECT_THAT(message({doubles("y", {1})}), HasSubstr("`features`: the table: no column is called 'x'"));
  EXPECT_THAT(refusal([] {
                replay({.trace = MemoryTable{{doubles("t", {1}), doubles("chosen", {1}),
                                              doubles("reward", {1}), doubles("x", {1})}},
                        .policy = policy_named("sw-ucb")});
              }),
              HasSubstr("`window` is needed"));
}

TEST(FromMemory, AnAuditCanBeCancelled) {
  const StopSignal stop;
  stop.request_stop();
  EXPECT_THROW(audit({.log = MemoryTable{{doubles("x", {1})}}, .features = {"x"}},
                     {.execution = {.progress = Progress(stop)}}),
               Cancelled);
}

}  // namespace
}  // namespace driftcheck::test
