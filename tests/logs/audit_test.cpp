#include "driftcheck/matrix/design.hpp"
#include "driftcheck/matrix/linear_algebra.hpp"
#include "tests/logs/generated_log.hpp"

namespace driftcheck::test {
namespace {

/// A memory spelt out: the first row that V holds once it has seen `time` rows, and the discount.
struct NaiveMemory {
  std::string option;
  std::function<int(int time)> first;
  Rational gamma = 1;
};

std::vector<NaiveMemory> naive_memories() {
  return {{"--H 7", [](int time) { return (time - 1) / 7 * 7; }},
          {"--window 6", [](int time) { return std::max(0, time - 6); }},
          {"--gamma 0.8", [](int /*time*/) { return 0; }, {4, 5}}};
}

Design design_at(const GeneratedLog& log, const NaiveMemory& memory, int time, int split) {
  Design design{.lambda = {1, 100}};
  for (int row = memory.first(time); row < time; ++row) {
    (row < memory.first(time) + split ? design.early : design.late)
        .push_back({log.x[row], power(memory.gamma, time - 1 - row)});
  }
  return design;
}

/// V⁻¹ Σ w x·response(row), exactly.
Vector<Rational> naive_ridge(const GeneratedLog& log, const NaiveMemory& memory, int time,
                             const std::function<Rational(int)>& response) {
  const Design design = design_at(log, memory, time, 0);
  Vector<Rational> moment = Vector<Rational>::Zero(2);
  int row = memory.first(time);
  for (const auto& [x, weight] : design.late) moment += x * (weight * response(row++));
  return *solve(regularised(gram<Rational>(design.late, 2), design.lambda), Matrix<Rational>(moment));
}

TEST(Audit, FindsTheWorstPointOfAnExhaustiveSearch) {
  constexpr int rows = 25;
  const GeneratedLog log(rows);
  for (const auto& memory : naive_memories()) {
    const bool restarts = memory.option.starts_with("--H");
    std::tuple<double, int, int> worst;
    int above_one = 0;
    for (int time = 1; time <= rows; ++time) {
      if (restarts && time % 7 != 0 && time != rows) continue;
      std::tuple<double, int, int> here;
      for (int split = 1; split <= time - memory.first(time); ++split) {
        here = std::max(here, {to_double(sigma_max(design_at(log, memory, time, split))), time, split});
      }
      above_one += std::get<0>(here) > 1 ? 1 : 0;
      worst = std::max(worst, here);
    }
    const Design design = design_at(log, memory, std::get<1>(worst), std::get<2>(worst));
    const Json result = run_json(log.audit(memory.option + " --digits 50"));
    EXPECT_EQ(result["rows"], rows);
    EXPECT_EQ(result["times_examined"], restarts ? 4 : rows);
    EXPECT_EQ(result["times_above_one"], above_one);
    EXPECT_EQ(result["worst"]["time"], std::get<1>(worst));
    EXPECT_EQ(result["worst"]["split"], std::get<2>(worst));
    EXPECT_EQ(result["worst"]["epoch"], restarts ? Json((std::get<1>(worst) + 6) / 7) : Json());
    EXPECT_EQ(result["worst"]["sigma_max"]["lo"], to_text(enclose([&] { return sigma_max(design); }, 50).lo));

    const double p = to_double(total_weight(design.early));
    const double H = p + to_double(total_weight(design.late));
    EXPECT_NEAR(std::stod(result["sharp_upper"]["lo"].get<std::string>()),
                p / H + result["L"].get<double>() / 2 * sqrt(p * (H - p) / (0.01 * H)), 1e-6);
  }
}

TEST(Audit, CertifiesADiscountWithoutSummingRowsThatHaveFaded) {
  const GeneratedLog log(600);
  const Json worst = run_json(log.audit("--gamma 0.5 --stride 600"))["worst"];
  const Design design = design_at(log, {"", [](int /*time*/) { return 0; }, {1, 2}}, 600, worst["split"]);
  EXPECT_GT(worst["split"], 590);
  EXPECT_EQ(worst["sigma_max"]["lo"], to_text(enclose([&] { return sigma_max(design); }).lo));
}

TEST(Audit, EstimatesAsTheDefinitionsDo) {
  constexpr int rows = 25;
  const GeneratedLog log(rows);
  for (const auto& memory : naive_memories()) {
    const Json result = run_json(log.audit(memory.option + " --reward y --theta t1,t2"));
    EXPECT_NEAR(result["path_length"], 2 * sqrt(2), 1e-12);
    Rational squares = power(log.reward[0], 2);
    for (int time = 1; time <= rows; ++time) {
      const Json& moment = result["timeline"][time - 1];
      const Vector<Rational> estimate =
          naive_ridge(log, memory, time, [&](int row) { return log.reward[row]; });
      EXPECT_NEAR(moment["theta_hat_2"], to_double(estimate(1)), 1e-9);
      const Vector<Rational> bias = naive_ridge(
          log, memory, time, [&](int row) { return log.x[row].dot(log.theta[row] - log.theta[time - 1]); });
      EXPECT_NEAR(moment["bias"], as<double>(bias).norm(), 1e-9);
      if (time == rows) break;
      const bool cleared = memory.first(time + 1) == time;
      squares += power(log.reward[time] - (cleared ? 0 : log.x[time].dot(estimate)), 2);
    }
    EXPECT_NEAR(result["prediction_error"], sqrt(to_double(squares) / rows), 1e-9) << memory.option;
  }
}

TEST(Audit, AnOutlierLeavesNothingBehindInAWindow) {
  const NaiveMemory window{"--window 6", [](int time) { return std::max(0, time - 6); }};
  for (const auto& [feature, reward] : {std::pair{"1e8", "1"}, {"3e6", "1"}, {"1", "1e17"}}) {
    GeneratedLog log(25);
    log.x[6](0) = exactly(feature);
    log.reward[6] = exactly(reward);
    log.save();
    const Json timeline = run_json(log.audit(window.option + " --reward y"))["timeline"];
    for (int time = 13; time <= 25; ++time) {
      const Vector<Rational> estimate =
          naive_ridge(log, window, time, [&](int row) { return log.reward[row]; });
      EXPECT_NEAR(timeline[time - 1]["theta_hat_1"], to_double(estimate(0)), 1e-9)
          << feature << " at " << time;
    }
  }
}

TEST(Audit, NamesTheRowThatMakesVSingular) {
  GeneratedLog log(25);
  log.x[8] = vector_of<Rational>({1 << 30, 1 << 30});
  log.save();
  for (const auto& memory : naive_memories()) {
    const Outcome outcome = run(log.audit(memory.option + " --reward y"));
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("line 10: V is singular")) << memory.option;
  }
}

TEST(Audit, GivesTheRadiiOfBeta) {
  const Json result = run_json(GeneratedLog(25).audit("--H 7 --L 9 --sigma 0.3"));
  const Json beta = run_json(
      "beta --estimator restart --dim 2 --lambda 0.01 --L 9 --sigma 0.3 --t 4 --H 7 --valid-for horizon "
      "--horizon 25");
  EXPECT_NEAR(result["beta_horizon"], std::stod(beta["beta"]["lo"].get<std::string>()), 1e-12);
  EXPECT_THAT(result["notes"].dump(), HasSubstr("cannot be known"));
}

TEST(Audit, PrefersAShortMemoryOnlyUnderDrift) {
  const auto gain = [](int period) {
    const Json result = run_json(GeneratedLog(600, period).audit("--window 10 --stride 100 --reward y"));
    return result["prediction_error_no_forgetting"].get<double>() / result["prediction_error"].get<double>();
  };
  EXPECT_GT(gain(100), 1.5);
  EXPECT_LT(gain(600), 1);
}

TEST(Audit, DoesNotDependOnThreads) {
  const GeneratedLog log(200);
  EXPECT_EQ(run_json(log.audit("--H 9 --reward y --threads 1")),
            run_json(log.audit("--H 9 --reward y --threads 7")));
}

TEST(Audit, RefusesBadInputByName) {
  const GeneratedLog log(5);
  EXPECT_THAT(run(log.audit("--reward y")).err, HasSubstr("one of --H, --window and --gamma"));
  EXPECT_THAT(run(log.audit("--H 2 --gamma 0.5")).err, HasSubstr("cannot be used together"));
  EXPECT_THAT(run(log.audit("--H 2 --theta t1")).err, HasSubstr("--theta"));
  EXPECT_THAT(run(log.audit("--H 2 --dim 3")).err, HasSubstr("--dim"));
  EXPECT_THAT(run(log.audit("--H 2 --L 1")).err, HasSubstr("line 2: the vector has norm"));
  log.folder.write("log.csv", "a,b\n1,2\nnan,3\n");
  const Outcome outcome = run(log.audit("--H 2"));
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("line 3, column 1"));
}

}  // namespace
}  // namespace driftcheck::test
