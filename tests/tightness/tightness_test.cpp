#include "checks/tightness/tightness.hpp"

#include "driftcheck/concentration/quadrature.hpp"
#include "tests/support/support.hpp"

namespace driftcheck::test {
namespace {

TEST(SigmaTightness, MatchesReferenceValues) {
  const Json row = run_json("tightness sigma-max --H 3000 --dim 2 --lambda 1 --digits 25")["designs"][0];
  EXPECT_TRUE(agrees(row["construction"], "5.8521108789"));
  EXPECT_TRUE(agrees(row["worst"], "13.7021926509767600363"));
  EXPECT_TRUE(agrees(row["sharp_upper"], "14.2022"));
  EXPECT_TRUE(agrees(row["lemma1"], "77.46"));
}

TEST(RadiusTightness, TheNeededRadiusHasTheRightCoverageByQuadrature) {
  const Json row = run_json("tightness radius --dim 1 --gamma 0.9 --horizon 2000")["radii"][0];
  const auto exit_probability = [](double scale) {
    return exit_curve({.horizon = 2000, .theta = {1}}, {.scale = scale}).value().by_time.back();
  };
  EXPECT_GT(exit_probability(row["needed_up_to_T_interval"][0]), 0.05);
  EXPECT_LT(exit_probability(row["needed_up_to_T_interval"][1]), 0.05);
  EXPECT_GT(row["needed_up_to_T"], 1);
  EXPECT_LT(row["needed_at_T"], 1);
  EXPECT_GT(row["horizon_repair"], row["needed_up_to_T"]);
}

TEST(RegretTightness, AgreesWithTheBoundCommand) {
  const Json result = run_json("tightness regret --budget 3 --horizon 1001 --runs 4");
  for (const Json& row : result["terms"]) {
    const Json bound =
        run_json("bound " + row["name"].get<std::string>() + " --dim 2 --budget 3 --horizon 1001")["bound"];
    EXPECT_NEAR(row["bound"].get<double>() / std::stod(bound["lo"].get<std::string>()), 1, 1e-8) << row;
    EXPECT_NEAR(row["drift_share"].get<double>() + row["forgetting_share"].get<double>() +
                    row["noise_share"].get<double>(),
                1, 0.002);
  }
  for (const Json& row : result["crossings"]) {
    const auto worse_than_trivial = [&](double factor) {
      const auto horizon = std::to_string(std::llround(factor * row["best_tuning"].get<double>()));
      const BoundFamily family{parse_name<RegretBound>(row["name"].get<std::string>()), {.dim = 2}, 3};
      return family.value(parse_integer(horizon), family.best_memory(parse_integer(horizon))) >
             2 * std::stod(horizon);
    };
    EXPECT_TRUE(worse_than_trivial(0.95)) << row;
    EXPECT_FALSE(worse_than_trivial(1.05)) << row;
  }
}

TEST(RegretTightness, TheBestMemoryBeatsAScan) {
  const BoundFamily family{RegretBound::discounted_repaired, {.dim = 2}, 2};
  const double best = family.value(100'000, family.best_memory(100'000));
  for (int memory = 2; memory < 100'000; memory += memory / 2)
    EXPECT_LE(best, family.value(100'000, memory) * (1 + 1e-5));
}

TEST(MemoryTightness, LiesBetweenItsBoundsAndIsLeastAtAMiddlingMemory) {
  const MemoryTightness result = memory_tightness({{256, 1024, 4096}, 100'000, 2}, {});
  std::map<Count, double> worst;
  for (const auto& [memory, policy, too_short, too_long, upper, lower] : result.cells) {
    EXPECT_GE(std::max(too_short, too_long), lower) << policy << memory;
    EXPECT_LE(std::max(too_short, too_long), upper) << policy << memory;
    // The hidden arm is worth 0.99 in a quarter of each period at most, and a period takes 40/√H of the
    // budget.
    EXPECT_LE(too_long, (0.1 * std::sqrt(memory) + 1) / 2 * static_cast<double>(memory) / 4 * 1.1);
    worst[memory] = std::max({worst[memory], too_short, too_long});
  }
  EXPECT_LT(worst[1024], std::min(worst[256], worst[4096]));
  EXPECT_THAT(run("tightness memory --H 100").err, HasSubstr("--H: a memory must be from 204"));
}

TEST(TightnessCall, ChecksEveryGridBeforeAnyWork) {
  int reports = 0;
  const Context context{.execution = {.progress = Progress([&](std::string_view, double) { ++reports; })}};
  const auto refusal_of = [&](const RegretGrid& grid) {
    return refusal([&] { measure_tightness({.sigma_max = SigmaGrid(), .regret = grid}, context); });
  };
  EXPECT_THAT(refusal_of({.budgets = {1, 10'000}}), HasSubstr("`budget`"));
  EXPECT_THAT(refusal_of({.horizons = {}}), HasSubstr("`horizon`"));
  EXPECT_THAT(refusal_of({.models = {.dims = {0}}}), HasSubstr("`dim`"));
  EXPECT_EQ(reports, 0);
  EXPECT_THAT(run("tightness radius --runs 5").err, HasSubstr("--runs must be at least"));
}

TEST(TightnessCall, EachTopicCanBeCancelled) {
  for (const TightnessRequest& request :
       {TightnessRequest{.sigma_max = SigmaGrid()}, {.radius = RadiusGrid()}, {.regret = RegretGrid()}}) {
    const StopSignal stop;
    const Progress progress([&](std::string_view, double) { stop.request_stop(); }, stop);
    EXPECT_THROW(measure_tightness(request, {.execution = {.progress = progress, .report_interval = {}}}),
                 Cancelled);
  }
}

}  // namespace
}  // namespace driftcheck::test
