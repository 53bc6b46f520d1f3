#include <fmt/format.h>

#include <Eigen/LU>

#include "driftcheck/bandit/policy/catalogue/catalogue.hpp"
#include "driftcheck/logs/replay.hpp"
#include "driftcheck/random/stream.hpp"
#include "tests/support/support.hpp"

namespace driftcheck::test {
namespace {

/// LinUCB with a model for each of three actions and a constant α, as libraries have it.
struct Library {
  double alpha = 0.5;
  double lambda = 4;
  double gamma = 1;
  int batch = 1;
  std::string mistake;
  double skew = 1;  ///< a small one makes the two features nearly the same

  static constexpr int rounds = 120, actions = 3;

  struct Decision {
    Eigen::Vector2d x;
    Eigen::Vector3d scores;
    int action = 0;
    double reward = 0;
  };

  [[nodiscard]] double score(std::span<const Decision> past, int action, const Eigen::Vector2d& x) const {
    Eigen::Matrix2d gram = Eigen::Matrix2d::Zero();
    Eigen::Vector2d b = Eigen::Vector2d::Zero();
    for (const Decision& seen : past.first(past.size() / batch * batch)) {
      const double played = seen.action == action ? 1 : 0;
      gram = gamma * gram + played * seen.x * seen.x.transpose();
      b = gamma * b + played * seen.reward * seen.x;
    }
    const double prior = mistake == "inverted-lambda" || (mistake == "inverse-starts-wrong" && gram.isZero(0))
                             ? 1 / lambda
                             : lambda;
    const Eigen::Matrix2d inverse = (gram + prior * Eigen::Matrix2d::Identity()).inverse();
    const double square = x.dot(inverse * x);
    return x.dot(inverse * b) + alpha * (mistake == "bonus-without-root" ? square : std::sqrt(square));
  }

  [[nodiscard]] std::vector<Decision> play() const {
    Stream stream(1, 0, Purpose::actions);
    std::vector<Decision> past;
    while (past.size() < rounds) {
      Decision now;
      now.x(0) = stream.uniform() - 0.5;
      now.x(1) = (1 - skew) * now.x(0) + skew * (stream.uniform() - 0.5);
      for (int k = 0; k < actions; ++k) now.scores(k) = score(past, k, now.x);
      now.scores.maxCoeff(&now.action);
      now.reward = now.x(now.action % 2) * (now.action - 0.7) + 0.3 * stream.gaussian();
      past.push_back(now);
    }
    return past;
  }

  [[nodiscard]] std::string decisions(bool with_scores) const {
    std::string text = "item,click,a,b,ucb\n";
    for (const auto& [x, scores, action, reward] : play())
      text +=
          fmt::format("item {},{},{},{},{}\n", action, reward, x(0), x(1), with_scores ? scores(action) : 0);
    return text;
  }

  /// The same run with a row for each arm, whose features stand in a block of their own.
  [[nodiscard]] std::string reshaped() const {
    std::string text = "t,chosen,reward,ucb,a0,b0,a1,b1,a2,b2\n";
    for (int t = 0; const auto& [x, scores, action, reward] : play()) {
      for (int k = 0; k < actions; ++k) {
        text += fmt::format("{},{:d},{},{}", t, k == action, reward, scores(k));
        for (int block = 0; block < actions; ++block)
          text += block == k ? fmt::format(",{},{}", x(0), x(1)) : ",0,0";
        text += '\n';
      }
      ++t;
    }
    return text;
  }

  [[nodiscard]] Json replayed(std::string_view options, int status, bool with_scores = true) const {
    const TempDir folder;
    return run_json(fmt::format("replay {} --action item --reward click --lambda 4 {}{}",
                                folder.write("t.csv", decisions(with_scores)), options,
                                with_scores ? "" : " --choices-only"),
                    status);
  }
};

TEST(PerArmReplay, AcceptsTheRightSettingsOnly) {
  for (const bool with_scores : {true, false}) {
    EXPECT_EQ(Library{}.replayed("--alpha 0.5", 0, with_scores)["actions"].size(), 3);
    EXPECT_FALSE(Library{}.replayed("--alpha 1", 1, with_scores)["first_departure"].is_null());
    EXPECT_EQ(Library{.batch = 10}.replayed("--alpha 0.5 --batch 10", 0, with_scores)["rounds"], 120);
    EXPECT_EQ(Library{.gamma = 0.9}.replayed("--alpha 0.5 --policy lb-weight-ucb --gamma 0.9", 0,
                                             with_scores)["rounds"],
              120);
  }
}

TEST(PerArmReplay, FitsWhatTheListLacks) {
  const Json constant = Library{}.replayed("--alpha 0.125", 1);
  EXPECT_EQ(constant["explained_by"], Json::array({"constant-alpha"}));
  EXPECT_EQ(constant["fits"][0]["alpha"], "0.5");
  EXPECT_NEAR(constant["bonus_ratio"], 4, 1e-12);
  for (const char* mistake : {"bonus-without-root", "inverse-starts-wrong", "inverted-lambda"})
    EXPECT_EQ(Library{.mistake = mistake}.replayed("--alpha 0.5", 1)["explained_by"], Json::array({mistake}));
  EXPECT_EQ(Library{.batch = 10}.replayed("--alpha 0.5", 1, false)["fits"][0]["description"],
            "it learns in batches of 10");
  EXPECT_EQ(Library{.batch = 7}.replayed("--L 1", 1)["fits"][0]["description"],
            "the radius is a constant 0.5, and it learns in batches of 7");
  EXPECT_EQ(Library{.gamma = 0.8}.replayed("--alpha 0.5", 1)["explained_by"], Json::array());
}

TEST(PerArmReplay, AgreesWithTheReshapedTrace) {
  const TempDir folder;
  const std::string file = folder.write("t.csv", Library{.gamma = 0.9}.reshaped());
  EXPECT_EQ(run("replay " + file + " --policy lb-weight-ucb --gamma 0.9 --lambda 4 --alpha 0.5").status, 0);
}

TEST(PerArmReplay, DecidesInDoublesAsInFiftyDigits) {
  const TempDir folder;
  Count departures = 0;
  Count spared = 0;
  for (const auto& [skew, lambda] :
       {std::pair{1.0, 4.0}, {1e-3, 0x1p-20}, {1e-5, 0x1p-32}, {1e-7, 0x1p-44}}) {
    const Library library{.lambda = lambda, .skew = skew};
    ReplayRequest request{.trace = folder.write("t.csv", library.decisions(true)),
                          .policy = policy_named("linucb"),
                          .model = {.lambda = Rational(lambda)},
                          .action = "item",
                          .reward = "click",
                          .alpha = Rational(1, 2)};
    for (const int digits : {3, 6, 9, 12, 15}) {
      request.tolerance = power(Rational(1, 10), digits);
      request.choices_only = digits == 12;
      const auto compared = [&](bool is_all_precise) {
        request.is_all_precise = is_all_precise;
        return replay(request).comparison;
      };
      const Comparison quick = compared(false);
      const Comparison slow = compared(true);
      ASSERT_EQ(quick.departure.has_value(), slow.departure.has_value()) << skew << ' ' << digits;
      EXPECT_EQ(quick.departure ? quick.departure->round.t : 0, slow.departure ? slow.departure->round.t : 0);
      departures += slow.departure ? 1 : 0;
      spared += slow.precise_rounds - quick.precise_rounds;
    }
  }
  EXPECT_GT(departures, 2);
  EXPECT_GT(spared, 500);
}

TEST(PerArmReplay, NamesRoundsByTAndRefusesWhatIsNoTrace) {
  const TempDir folder;
  const auto replayed = [&](const std::string& text, const std::string& options = " --action arm --alpha 0") {
    return run("replay " + folder.write("t.csv", text) + options);
  };
  EXPECT_THAT(replayed("T;Arm;Reward;x\n10;1;1;1\n20;1,0;1;1\n30;2;0;1\n").out, HasSubstr("in round 30"));
  EXPECT_THAT(replayed("arm,reward,x\n1,1,1\n1,1,1\n2,0,1\n").out, HasSubstr("in round 3."));
  EXPECT_THAT(replayed("t,arm,reward,x\n2,1,1,1\n1,2,1,1\n").err, HasSubstr("round 1 follows round 2"));
  EXPECT_THAT(replayed("arm,reward,x\n1,1,1\n,1,1\n").err,
              HasSubstr("line 3, column 1 ('arm'): the cell is empty"));
  EXPECT_THAT(replayed("arm,reward,x\n1,1,1\n1,1,1\n").err, HasSubstr("the same action"));
  EXPECT_THAT(replayed("arm,reward,x\n1,1,1\n2,1,1\n", " --action arm --features x,reward").err,
              HasSubstr("is the reward"));
  EXPECT_THAT(replayed("t,action,reward,x\n1,1,1,1\n", " --policy linucb").err, HasSubstr("with --action"));
}

}  // namespace
}  // namespace driftcheck::test
