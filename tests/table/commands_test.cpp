#include "tests/support/support.hpp"

namespace driftcheck::test {
namespace {

/// `line` with FILE replaced by a file that has `content`.
Outcome run_on(std::string_view content, const std::string& line) {
  const TempDir folder;
  return run(replaced(line, "FILE", folder.write("t.csv", content)) + " --json");
}

Json result_on(std::string_view content, const std::string& line) {
  const Outcome outcome = run_on(content, line);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return Json::parse(outcome.out);
}

TEST(SigmaMaxCommand, SetsTheValueBesideItsBounds) {
  const Json result = result_on("a,name,b\n3,first,0\n2,second,1\n", "sigma-max FILE --split 1");
  EXPECT_TRUE(agrees(result["sigma_max"], "1.060660171779821287"));
  EXPECT_TRUE(agrees(result["sharp_upper"], "1.560660171779821287"));
  EXPECT_TRUE(agrees(result["lemma1_upper"], "6.00000000000000000"));
  EXPECT_EQ(result["features"], Json({"a", "b"}));
  EXPECT_EQ(result["above_one"], true);
  EXPECT_EQ(result_on("a,b\n3,0\n2,1\n", "sigma-max FILE --split 2")["above_one"], false);
  EXPECT_EQ(result_on("a,b\n3,0\n2,1\n", "sigma-max FILE --split 0")["sigma_max"]["hi"], "0");
}

TEST(SigmaMaxCommand, CountsRepeatsAsVectorsAndWeightsAsRows) {
  const char* packed = "a,b,n\n1,0,3\n0.8,0.6,2\n";
  const char* spelt_out = "a,b\n1,0\n1,0\n1,0\n0.8,0.6\n0.8,0.6\n";
  for (const std::string split : {"1", "3", "4", "5"}) {
    const std::string line = "sigma-max FILE --split " + split;
    EXPECT_EQ(result_on(packed, line + " --repeat n")["sigma_max"], result_on(spelt_out, line)["sigma_max"]);
  }
  EXPECT_EQ(result_on(packed, "sigma-max FILE --split 1 --weight N")["sigma_max"],
            result_on(spelt_out, "sigma-max FILE --split 3")["sigma_max"]);
}

TEST(SigmaMaxCommand, RefusesBadInputByName) {
  const auto message = [](const char* content, const std::string& options) {
    const Outcome outcome = run_on(content, "sigma-max FILE " + options);
    EXPECT_EQ(outcome.status, 2);
    return outcome.err;
  };
  EXPECT_THAT(message("a\n1\n2\n", "--split 3"), HasSubstr("--split: 3 is past the end"));
  EXPECT_THAT(message("a\n1\n2\n", "--split 1 --lambda 0"), HasSubstr("--lambda"));
  EXPECT_THAT(message("a,w\n1,-1\n", "--split 1 --weight w"), HasSubstr("line 2, column 2"));
  EXPECT_THAT(message("a,n\n1,1.5\n", "--split 1 --repeat n"), HasSubstr("whole number"));
  EXPECT_THAT(message("a,b\n0.58,0.83\n", "--split 1 --L 1"), HasSubstr("above L"));
  EXPECT_THAT(message("a,b\n1,1\n", "--split 1 --L 1"), HasSubstr("above L"));
}

TEST(SigmaMaxCommand, AcceptsUnitVectorsThatRoundUp) {
  // The note's (13) with p = 3.
  for (const char* content :
       {"a,b\n0.58,0.82\n", "a,b\n5.774e-1,8.165e-1\n", "a,b\n0.5773502691896258,0.8164965809277261\n"}) {
    EXPECT_EQ(run_on(content, "sigma-max FILE --split 1 --L 1").status, 0) << content;
  }
}

TEST(BetaCommand, ReadsWeightsFromAFile) {
  // These are the weights of γ = 1/2 after three rounds.
  const Json expected = run_json("beta --dim 2 --gamma 0.5 --t 3")["beta"];
  const std::string line = "beta --estimator weighted --dim 2 --mu 1 --weights FILE";
  for (const char* content : {"w\n0.25\n0.5\n1\n", "0.25\n0.5\n1\n", "s;Weight\n1;0,25\n2;0,5\n3;1\n"}) {
    EXPECT_EQ(result_on(content, line)["beta"], expected) << content;
  }
  EXPECT_EQ(result_on("s,w\n1,0.25\n2,0.5\n3,1\n4,9\n", line + " --t 3 --weight w")["beta"], expected);
  EXPECT_THAT(run_on("w\n1\n", line + " --t 2").err, HasSubstr("only 1"));
  EXPECT_THAT(run_on("s,w\n1,1\n", line).err, HasSubstr("--weight"));
}

}  // namespace
}  // namespace driftcheck::test
