#include <fmt/format.h>

#include <Eigen/LU>

#include "driftcheck/matrix/matrix.hpp"
#include "driftcheck/random/stream.hpp"
#include "tests/support/support.hpp"

namespace driftcheck::test {
namespace {

/// A textbook implementation in d = 3 that writes its own trace, and can be told to make one mistake.
struct TraceWriter {
  std::string policy = "d-linucb";
  std::string mistake;
  int worst_arm_in_round = 0;
  bool logs_scores = true;

  static constexpr double lambda = 0.5, sigma = 0.3, delta = 0.1, gamma = 0.9;
  static constexpr int window = 5, epoch = 7, rounds = 30, arms = 4;
  static constexpr std::string_view settings =
      "--lambda 0.5 --sigma 0.3 --delta 0.1 --gamma 0.9 --window 5 --H 7";

  using Played = std::vector<std::pair<Eigen::Vector3d, double>>;

  [[nodiscard]] double beta(double mass) const {
    const double noise = mistake == "sigma-squared" ? sigma * sigma : sigma;
    if (policy == "sw-ucb") return sqrt(lambda) + noise * sqrt(3 * log((1 + window / lambda) / delta));
    const double factor = mistake == "d-log-delta" ? 3 : mistake == "2d-log-delta" ? 6 : 2;
    return sqrt(lambda) + noise * sqrt(factor * log(1 / delta) + 3 * log(1 + mass / (3 * lambda)));
  }

  [[nodiscard]] double score(const Played& played, const Eigen::Vector3d& a) const {
    const int t = static_cast<int>(played.size());
    const int first = policy == "sw-ucb"        ? std::max(0, t - window)
                      : policy == "restart-ucb" ? t - t % epoch
                                                : 0;
    const double g = policy == "d-linucb" || policy == "lb-weight-ucb" ? gamma : 1;
    const Eigen::Matrix3d prior = lambda * Eigen::Matrix3d::Identity();
    const double refill = mistake == "decaying-prior" ? 0 : 1;
    Eigen::Matrix3d v = prior;
    Eigen::Matrix3d tilde = prior;
    Eigen::Vector3d b = Eigen::Vector3d::Zero();
    double mass = 0;
    for (const auto& [x, reward] : std::span(played).subspan(first)) {
      v = g * v + x * x.transpose() + refill * (1 - g) * prior;
      tilde = g * g * (mistake == "d-linucb-released" ? v : tilde) + x * x.transpose() +
              refill * (1 - g * g) * prior;
      b = g * b + reward * x;
      mass = g * g * mass + 1;
    }
    const Eigen::Matrix3d inverse = v.inverse();
    Eigen::Matrix3d norm = inverse;
    if (policy == "d-linucb") norm = inverse * tilde * inverse;
    if (mistake == "misprinted-norm") norm = inverse * tilde.inverse() * v;
    return a.dot(inverse * b) + beta(mass) * sqrt(a.dot(norm * a));
  }

  [[nodiscard]] std::string text() const {
    Stream stream(1, 0, Purpose::actions);
    Played played;
    std::string lines = logs_scores ? "t,chosen,reward,x1,x2,x3,ucb\n" : "t,chosen,reward,x1,x2,x3\n";
    for (int t = 1; t <= rounds; ++t) {
      Eigen::Matrix<double, 3, arms> offered;
      for (double& entry : offered.reshaped()) entry = stream.uniform() - 0.5;
      Eigen::Vector4d scores;
      for (int k = 0; k < arms; ++k) scores(k) = score(played, offered.col(k));
      int chosen = 0;
      t == worst_arm_in_round ? scores.minCoeff(&chosen) : scores.maxCoeff(&chosen);
      played.emplace_back(offered.col(chosen), offered(0, chosen) + sigma * stream.gaussian());
      for (int k = 0; k < arms; ++k) {
        lines += fmt::format("{},{:d},{},{},{},{}", t, k == chosen,
                             k == chosen ? fmt::format("{}", played.back().second) : "", offered(0, k),
                             offered(1, k), offered(2, k));
        lines += logs_scores ? fmt::format(",{}\n", scores(k)) : "\n";
      }
    }
    return lines;
  }

  [[nodiscard]] Json replayed(int status, std::string_view options = "") const {
    const TempDir folder;
    return run_json(
        fmt::format("replay {} --policy {} {}{}", folder.write("t.csv", text()), policy, settings, options),
        status);
  }
};

Outcome replay_text(std::string_view content, std::string_view options = "") {
  const TempDir folder;
  return run(fmt::format("replay {} --policy linucb{}", folder.write("t.csv", content), options));
}

TEST(Replay, AcceptsEachFaithfulPolicy) {
  for (const char* policy : {"linucb", "d-linucb", "lb-weight-ucb", "sw-ucb", "restart-ucb"}) {
    const Json result = TraceWriter{policy}.replayed(0);
    EXPECT_TRUE(result["first_departure"].is_null()) << policy;
    EXPECT_EQ(result["explained_by"], Json::array());
    EXPECT_EQ(result["rounds"], 30);
    EXPECT_LT(result["largest_gap"], 1e-13);
  }
}

TEST(Replay, NamesEachKnownMistakeAndNoOther) {
  // Ṽ equals V until the second observation, so the misprinted norm first shows in round 3.
  for (const auto& [mistake, round] : {std::pair{"d-linucb-released", 2},
                                       {"misprinted-norm", 3},
                                       {"decaying-prior", 2},
                                       {"sigma-squared", 1},
                                       {"d-log-delta", 1},
                                       {"2d-log-delta", 1}}) {
    const Json result = TraceWriter{.mistake = mistake}.replayed(1);
    EXPECT_EQ(result["first_departure"], round) << mistake;
    EXPECT_EQ(result["explained_by"], Json::array({mistake}));
  }
  EXPECT_EQ((TraceWriter{"lb-weight-ucb", "decaying-prior"}.replayed(1)["explained_by"]),
            Json::array({"decaying-prior"}));
}

TEST(Replay, FindsAWrongChoiceWithOrWithoutScores) {
  for (const bool logs_scores : {true, false}) {
    const Json result = TraceWriter{.worst_arm_in_round = 17, .logs_scores = logs_scores}.replayed(1);
    EXPECT_EQ(result["first_departure"], 17);
    EXPECT_EQ(result["explained_by"], Json::array());
  }
}

TEST(Replay, AllowsTiesAndNearTiesUpToTheTolerance) {
  const std::string start = "t,chosen,reward,x1,x2\n1,0,,1,0\n1,1,0.5,";
  EXPECT_EQ(replay_text(start + "0.5376,0.8432\n").status, 0);
  EXPECT_EQ(replay_text(start + "0,0.9999999\n").status, 0);
  EXPECT_EQ(replay_text(start + "0,0.9999\n").status, 1);
  EXPECT_EQ(replay_text(start + "0,0.9999\n", " --tolerance 1e-3").status, 0);
}

TEST(Replay, AllowsForTheRoundingOfAScore) {
  // The score is 1 + √(2·log 20) = 3.44775.
  EXPECT_EQ(replay_text("t;chosen;reward;x;UCB\n0;TRUE;1;1;3,45\n").status, 0);
  EXPECT_EQ(replay_text("t,chosen,reward,x,ucb\n0,1,1,1,3.450\n").status, 1);
  EXPECT_EQ(replay_text("t,chosen,reward,x,ucb\n0,1,1,1,3.450\n0,0,,0,9\n", " --choices-only").status, 0);
  EXPECT_EQ(replay_text("t,chosen,reward,x,ucb\n0,1,1,0,7\n").status, 1);
}

TEST(Replay, RefusesATraceWithNothingToCheck) {
  for (const char* rows : {"1,1,0,1,3\n2,1,0,0.5,3\n", "1,1,0,1,3\n1,0,,1.0,3\n2,1,0,0.5,3\n"}) {
    const Outcome outcome = replay_text(std::string("t,chosen,reward,x,ucb\n") + rows, " --choices-only");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("0 of its 2 rounds offer a real choice"));
  }
  EXPECT_THAT(replay_text("t,chosen,reward,x\n1,1,0,1\n1,0,,-1\n").err,
              HasSubstr("any choices would have agreed"));
}

TEST(Replay, SaysHowManyRoundsOfferedAChoice) {
  const std::string start = "t,chosen,reward,x\n1,1,0,1\n2,1,0,0.5\n2,0,,";
  const Outcome agreeing = replay_text(start + "0.25\n");
  EXPECT_THAT(agreeing.out, HasSubstr("1 of them offered a real choice"));
  EXPECT_EQ(agreeing.err, "");
  EXPECT_EQ(Json::parse(replay_text(start + "1\n", " --json").out)["rounds_with_choice"], 1);
}

TEST(Replay, ChecksEveryArmAgainstL) {
  const std::string trace = "t,chosen,reward,x\n1,1,0,1\n1,0,,0\n2,1,0,3e150\n2,0,,2\n";
  const Outcome stated = replay_text(trace, " --L 2");
  EXPECT_EQ(stated.status, 2);
  EXPECT_THAT(stated.err, HasSubstr("line 4: the vector has norm 3e+150, which is above L = 2 (see --L)"));
  EXPECT_THAT(replay_text(trace).err, HasSubstr("line 4 has norm 3e+150, which is above the default L = 1"));
  EXPECT_EQ(replay_text(trace, " --L 1e151").err, "");
}

TEST(Replay, RefusesATraceThatIsNotOne) {
  for (const auto& [rows, cause] : {std::pair{"1,0,,1\n", "line 2: round 1 has no chosen arm"},
                                    {"1,1,0,1\n1,1,0,1\n", "second chosen arm"},
                                    {"1,1,0,1\n3,1,0,1\n", "round 3 follows round 1"},
                                    {"5,1,0,1\n", "must start at round 0 or 1"},
                                    {"1,2,0,1\n", "column 2 ('chosen')"},
                                    {"1,1,,1\n", "column 3 ('reward')"},
                                    {"1,1,0,1\n2,1,0,nan\n", "line 3, column 4"}}) {
    const Outcome outcome = replay_text(std::string("t,chosen,reward,x\n") + rows);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace driftcheck::test
