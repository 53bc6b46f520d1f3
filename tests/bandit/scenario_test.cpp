#include "driftcheck/bandit/scenario/file/scenario_file.hpp"
#include "tests/support/support.hpp"

namespace driftcheck::test {
namespace {

const std::string clean_scenario =
    "dim = 2\nlambda = 0.1\n[[phase]]\nrounds = 1000\ntheta = [0.25, -0.08]\narms = [[1, 0], [0, 1]]\n";

TEST(ScenarioFile, NumbersAreExact) {
  const Scenario scenario = parse_scenario(
      replaced(clean_scenario, "lambda = 0.1", "gamma = 0.999_999_999_999_999_999_99 # θ\nL = '1/3'"), "s");
  EXPECT_EQ(scenario.gamma, 1 - exactly("1e-20"));
  EXPECT_EQ(scenario.model.L, Rational(1, 3));
  EXPECT_EQ(scenario.phases[0].theta.from(1), Rational(-2, 25));
}

TEST(ScenarioFile, ReadsAsPeopleSaveIt) {
  const std::string expected = parse_scenario(clean_scenario, "s").describe();
  for (const std::string& text : {replaced(clean_scenario, "\n", "\r\n"),
                                  "\xEF\xBB\xBFlambda = 0.1\n" + replaced(clean_scenario, "lambda = 0.1", ""),
                                  replaced(clean_scenario, " ", "\t"),
                                  replaced(replaced(clean_scenario, "dim", "Dim"), "phase", "PHASE"),
                                  replaced(clean_scenario, "1000", "1e3"),
                                  replaced(clean_scenario, ", -0.08]", ", # θ₂ ≤ 0\n -8e-2,\n]")}) {
    EXPECT_EQ(parse_scenario(text, "s").describe(), expected) << text;
  }
}

TEST(ScenarioFile, AMistakeIsNamedWithItsLine) {
  const auto message = [](const char* from, const std::string& to) {
    return refusal([&] { parse_scenario(replaced(clean_scenario, from, to), "s.toml"); });
  };
  EXPECT_THAT(message("lambda", "lamda"),
              testing::AllOf(HasSubstr("s.toml:2:1"), HasSubstr("'lamda' is not one of dim, lambda")));
  EXPECT_THAT(message("[0, 1]", "[0, 1, 2]"),
              HasSubstr("s.toml:6:17: this vector has 3 entries, but dim is 2"));
  EXPECT_THAT(message("0.1", "0"), HasSubstr("s.toml:2:10: λ must be positive"));
  EXPECT_THAT(message("0.1", "nan"), HasSubstr("s.toml:2:10: 'nan' is not a number"));
  EXPECT_THAT(message("0.1", "0,1"), HasSubstr("s.toml:2:"));
  EXPECT_THAT(message("1000", "2.5"), HasSubstr("s.toml:4:10: rounds must be a whole number"));
  EXPECT_THAT(message("rounds = 1000", ""), HasSubstr("s.toml:3:1: a phase lacks the key rounds"));
  EXPECT_THAT(message("[[phase]]", "[phase]"), HasSubstr("[[phase]]"));
  EXPECT_THAT(message("dim = 2", "dim = 2\nDIM = 3"), HasSubstr("dim is given twice"));
  EXPECT_THAT(message("[0.25, -0.08]", "{from = [1, 0], to = [-1, 0], path = 'arc'}"),
              HasSubstr("ambiguous"));
  EXPECT_THAT(message("lambda = 0.1", "repeat = 1e18"), HasSubstr("1e18 rounds"));
  EXPECT_THAT(message("lambda", replaced(std::string(100'000, 'a'), "a", "a.") + "b"), HasSubstr("dots"));
  EXPECT_THAT(message("0.1", std::string(100'000, '[')), HasSubstr("depth"));
}

TEST(ScenarioFile, ANumberThatTomlCannotHoldIsReadInQuotes) {
  for (const std::string& number :
       Names{"1e400", "0." + std::string(300, '3'), "100000000000000000000", "1/3", ".5"}) {
    const auto with = [](const std::string& text) {
      return parse_scenario(replaced(clean_scenario, "0.1", text), "s");
    };
    EXPECT_THAT(refusal([&] { with(number); }),
                testing::AllOf(HasSubstr("s:2:"), HasSubstr("put it in quotes")))
        << number;
    EXPECT_EQ(with('"' + number + '"').model.lambda, exactly(number));
  }
  EXPECT_THAT(refusal([] { parse_scenario(replaced(clean_scenario, "-0.08", "-1e400"), "s"); }),
              HasSubstr("in quotes"));
  EXPECT_THAT(refusal([] { parse_scenario("dim = 2\ndim = 3\n", "s"); }), Not(HasSubstr("in quotes")));
}

TEST(ScenarioFile, OnlyTheDotsOfKeysAreLimited) {
  const std::string dots(500, '.');
  EXPECT_EQ(parse_scenario("# it's " + dots + "\n" + clean_scenario, "s").horizon(), 1000);
  EXPECT_THAT(refusal([&] { parse_scenario("noise = '" + dots + "'\n" + clean_scenario, "s"); }),
              HasSubstr("not one of"));
  for (const char* before : {"'#'.", R"("\"#".)", "a = '''\n#''''\n"})
    EXPECT_THAT(refusal([&] { parse_scenario(before + replaced(dots, ".", "a.") + "b = 1", "s"); }),
                HasSubstr("dots"));
}

TEST(PathLength, MatchesClosedForms) {
  const auto length = [](const Scenario& scenario) { return [=] { return scenario.path_length(); }; };
  EXPECT_TRUE(computes(length(load_scenario("abrupt")), "5.41421356237309504880"));
  EXPECT_TRUE(computes(length(load_scenario("trap")), "0.09000000000000000000"));
  EXPECT_NEAR(to_double(load_scenario("slow").path_length()),
              2999 * 2 * std::sin(std::numbers::pi / 4 / 2999), 1e-14);
}

TEST(PathLength, IsTheSumOfTheSteps) {
  const Scenario scenario = parse_scenario(R"(dim = 3
      repeat = 3
      phase = [{rounds = 7, theta = {from = [1, 0, 0.2], to = [0, 2, -1], path = "arc"}, arms = [[1, 0, 0]]},
               {rounds = 1, theta = {from = [0, 0, 1], to = [5, 5, 5], path = "line"}, arms = [[1, 0, 0]]},
               {rounds = 3, theta = {from = [2, 0, 0], to = [1, 0, 0], path = "arc"}, arms = [[1, 0, 0]]},
               {rounds = 4, theta = {from = [0, 1, 0], to = [1, 1, 1], path = "line"}, arms = [[1, 0, 0]]}])",
                                           "s");
  double sum = 0;
  Vector<double> theta;
  for (Count t = 0; t < scenario.horizon(); ++t) {
    const Vector<double> before = theta;
    const auto [phase, round, left] = Timetable(scenario).locate(t);
    ThetaCurve<double>(scenario.phases[phase].theta)
        .place(to_double(share_of_way(round, round + left)), theta);
    if (t > 0) sum += (theta - before).norm();
  }
  EXPECT_NEAR(to_double(scenario.path_length()), sum, 1e-12);
}

TEST(ScenarioCommand, PrintsAFileThatGivesTheSameResult) {
  const TempDir dir;
  const std::string file = dir.write("mine.toml", run("scenario trap").out);
  EXPECT_EQ(run_json("simulate " + file + " --certify")["policies"],
            run_json("simulate trap --certify")["policies"]);
}

}  // namespace
}  // namespace driftcheck::test
