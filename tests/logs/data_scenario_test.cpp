#include "driftcheck/bandit/scenario/file/scenario_file.hpp"
#include "driftcheck/matrix/linear_algebra.hpp"
#include "tests/logs/generated_log.hpp"

namespace driftcheck::test {
namespace {

constexpr std::string_view data_table =
    "[data]\nfile = \"log.csv\"\nfeatures = [\"a\", \"b\"]\nreward = \"y\"\n";

TEST(DataScenario, FitsThetaOnEachStretch) {
  const GeneratedLog log(400, 100);
  const Scenario scenario = load_scenario(
      log.folder.write("s.toml", fmt::format("lambda = 1e-6\n{}stretches = 4\narms = 5\n", data_table)));
  ASSERT_EQ(scenario.phases.size(), 4U);
  EXPECT_EQ(scenario.horizon(), 400);
  for (std::size_t i = 0; i < 4; ++i) {
    Matrix<Rational> v = Matrix<Rational>::Zero(2, 2);
    Matrix<Rational> moment = Matrix<Rational>::Zero(2, 1);
    for (std::size_t row = 100 * i; row < 100 * (i + 1); ++row) {
      v += outer(log.x[row]);
      moment += log.x[row] * log.reward[row];
    }
    const Vector<Rational> exact_fit = *solve(regularised(v, exactly("1e-6")), moment);
    const Vector<Rational>& theta = scenario.phases[i].theta.from;
    EXPECT_LT(as<double>(Vector<Rational>(theta - exact_fit)).norm(), 1e-9) << i;
    EXPECT_LE(theta.dot(theta), power(scenario.model.S, 2));
  }
  for (const auto& x : log.x) EXPECT_LE(x.dot(x), power(scenario.model.L, 2));
}

TEST(DataScenario, DrawsArmsUniformlyFromTheRowsOfTheStretch) {
  // θ = (1, 0) in both stretches. With H = 1 and S = σ = 0 every score is 0, so the first arm is played.
  const TempDir folder;
  folder.write("log.csv", "a,b,y\n0,1,0\n1,1,1\n0,2,0\n3,2,3\n");
  const std::string path = folder.write(
      "s.toml",
      fmt::format("lambda = 1e-9\nS = 0\nsigma = 0\n{}stretches = 2\nrounds = 500\narms = 2\n", data_table));
  const std::string line = "simulate " + path + " --policy restart-ucb --H 1 --runs 21";
  const Json result = run_json(line + " --threads 1");
  // The second arm beats the first in a quarter of the rounds, by 1 and then by 3.
  const Json& outcome = result["policies"][0];
  EXPECT_NEAR(outcome["mean_regret"], 500 * (1 + 3) / 4.0, 4 * outcome["standard_error"].get<double>());
  EXPECT_LT(outcome["standard_error"], 12);
  EXPECT_EQ(result, run_json(line + " --threads 3"));
  EXPECT_NEAR(run_json(line + " --arms 1")["policies"][0]["mean_regret"], 0, 1e-10);
}

TEST(DataScenario, IsDescribedByItsRows) {
  const TempDir folder;
  const std::string path = folder.write("s.toml", fmt::format("{}stretches = 1\n", data_table));
  const auto description_with = [&](const char* rows) {
    folder.write("log.csv", rows);
    return load_scenario(path).describe();
  };
  // A checkpoint must not be resumed on other data, even if θ and L are the same.
  EXPECT_NE(description_with("a,b,y\n1,0,0\n"), description_with("a,b,y\n0,1,0\n"));
}

TEST(DataScenario, RefusesBadInputByPlace) {
  const GeneratedLog log(3);
  const auto fault = [&](const std::string& text) {
    return refusal([&] { load_scenario(log.folder.write("s.toml", text)); });
  };
  const std::string data(data_table);
  EXPECT_THAT(fault(data + "stretches = 4\n"), HasSubstr("3 rows cannot be cut into 4"));
  EXPECT_THAT(fault("dim = 3\n" + data + "stretches = 1\n"), HasSubstr("2 features"));
  EXPECT_THAT(fault(replaced(data, "\"y\"", "\"z\"") + "stretches = 1\n"),
              HasSubstr("no column is called 'z'"));
  EXPECT_THAT(fault(replaced(data, "log.csv", "none.csv") + "stretches = 1\n"),
              HasSubstr("none.csv: cannot open"));
  EXPECT_THAT(fault(data + "stretches = 1\n[[phase]]\nrounds = 1\n"), HasSubstr("not both"));
}

}  // namespace
}  // namespace driftcheck::test
