#include <fmt/format.h>

#include "tests/logs/generated_log.hpp"

namespace driftcheck::test {
namespace {

/// A log as a service writes it, and the same with its categories and actions spread into columns by hand.
struct RawLog {
  TempDir folder;

  RawLog() {
    Stream stream(1, 0, Purpose::actions);
    std::string raw = "when,item_id,colour,price,click\n";
    std::string spread = "p0,r0,b0,i0,p1,r1,b1,i1,p2,r2,b2,i2,click\n";
    for (int row = 0; row < 59; ++row) {
      const auto item = stream.below(3);
      const bool is_red = row == 0 || stream.below(2) == 0;
      const auto price = stream.below(9);
      const auto click = stream.below(2);
      raw += fmt::format("2024-03-09 14:{:02}:00+00:00,{},{},{},{}\n", row, item, is_red ? "red" : "blue",
                         price, click);
      for (int block = 0; block < 3; ++block)
        spread += block == item ? fmt::format("{},{:d},{:d},1,", price, is_red, !is_red) : "0,0,0,0,";
      spread += fmt::format("{}\n", click);
    }
    folder.write("raw.csv", raw);
    folder.write("spread.csv", spread);
  }

  [[nodiscard]] std::string audit(const char* file, const std::string& options) const {
    return fmt::format("audit {} --reward click {}", folder.path(file), options);
  }
};

TEST(RawLogs, GiveWhatTheSpreadColumnsDo) {
  const RawLog log;
  for (const std::string memory : {"--H 25", "--window 12", "--gamma 0.9"}) {
    const Json raw = run_json(log.audit(
        "raw.csv",
        memory + " --action item_id --features price --categorical colour --intercept --time when"));
    const Json spread = run_json(log.audit("spread.csv", memory));
    EXPECT_EQ(raw["features"], Json::array({"price", "colour=red", "colour=blue", "intercept"}));
    EXPECT_EQ(raw["worst"]["sigma_max"], spread["worst"]["sigma_max"]) << memory;
    EXPECT_NEAR(raw["prediction_error"], spread["prediction_error"], 1e-12) << memory;
    EXPECT_FALSE(raw.contains("warnings"));
  }
}

TEST(RawLogs, AreGuardedAgainstCommonSlips) {
  const RawLog log;
  const auto complaint = [&](const std::string& options) {
    return run(log.audit("raw.csv", "--H 9 " + options)).err;
  };
  EXPECT_THAT(complaint("--features price,click"), HasSubstr("--features: 'click' is the reward"));
  EXPECT_THAT(complaint("--categorical click"), HasSubstr("--categorical: 'click' is the reward"));
  EXPECT_THAT(complaint("--features price,item_id"), HasSubstr("'item_id' looks like an identifier"));
  EXPECT_EQ(complaint("--features price,item_id --categorical item_id"), "");
  EXPECT_THAT(complaint("--features price --time price"), HasSubstr("the log runs backwards"));
}

TEST(RawLogs, HaveTheirTimesComparedAsInstants) {
  const TempDir folder;
  const auto complaint = [&](const char* first, const char* second) {
    const std::string file = folder.write("log.csv", fmt::format("when,x\n{},1\n{},0.5\n", first, second));
    return run("audit " + file + " --H 2 --time when").err;
  };
  EXPECT_EQ(complaint("2024-03-09T14:00:00+02:00", "2024-03-09T12:00Z"), "");
  EXPECT_EQ(complaint("2024-02-29", "2024-03-01 00:00:00.5"), "");
  EXPECT_EQ(complaint("9", "10"), "");
  EXPECT_THAT(complaint("2024-03-09T12:00:00-01:00", "2024-03-09T12:59:59Z"), HasSubstr("line 3, column 1"));
  EXPECT_THAT(complaint("2024-03-09 12:00:00.5", "2024-03-09 12:00:00.49"), HasSubstr("runs backwards"));
  EXPECT_THAT(complaint("1700000000000000001", "1700000000000000000"), HasSubstr("runs backwards"));
  EXPECT_THAT(complaint("2024-03-09 12:00", "2024-03-09 13:00Z"), HasSubstr("all have a zone"));
  EXPECT_THAT(complaint("2023-02-29", "2023-03-01"), HasSubstr("ISO 8601"));
  EXPECT_THAT(complaint("03/09/2024", "03/10/2024"), HasSubstr("ISO 8601"));
}

TEST(MemoryAdvice, DoesNotDependOnTheGuess) {
  const GeneratedLog drifting(1200, 100);
  const Json first = run_json(drifting.audit("--H 2 --reward y"));
  const Json second = run_json(drifting.audit("--window 1000 --stride 600 --reward y"));
  for (const char* key : {"best_memory", "memory_range", "baselines"})
    EXPECT_EQ(first[key], second[key]) << key;
  EXPECT_EQ(first["memory_range"].back()["length"], 1024);
}

/// The advice on 2,000 rows with one feature, whose rewards `next` gives.
Json advice_on(const std::function<double(int row, double x, double noise)>& next) {
  Stream stream(1, 0, Purpose::noise);
  std::string text = "x,y\n";
  for (int row = 0; row < 2000; ++row) {
    const double x = 1 + stream.uniform();
    text += fmt::format("{},{}\n", x, next(row, x, stream.gaussian()));
  }
  const TempDir folder;
  return run_json("audit " + folder.write("log.csv", text) + " --H 100 --reward y");
}

TEST(MemoryAdvice, IsToForgetOnlyWhereThatClearlyWins) {
  const Json drifting =
      advice_on([](int row, double x, double noise) { return x * std::sin(row / 50.0) + noise / 2; });
  EXPECT_TRUE(drifting["recommends_forgetting"]);
  EXPECT_EQ(drifting["best_memory"], drifting["least_error_memory"]);
  const Json still = advice_on([](int /*row*/, double x, double noise) { return x + noise; });
  EXPECT_EQ(still["best_memory"], "--gamma 1");
  // With independent noise of variance 1, the error is 1, give or take 1/√(2n).
  EXPECT_NEAR(still["baselines"][0]["standard_error"], 1 / std::sqrt(4000.0), 0.007);
  const Json sticky = advice_on([](int row, double /*x*/, double /*noise*/) { return row / 40 % 2; });
  EXPECT_TRUE(sticky["baselines"][0]["clearly_beaten"]);
  EXPECT_NEAR(sticky["baselines"][2]["error"], std::sqrt(49 / 2000.0), 1e-12);
  EXPECT_EQ(sticky["best_memory"], "--gamma 1");
}

}  // namespace
}  // namespace driftcheck::test
