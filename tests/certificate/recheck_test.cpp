#include "driftcheck/base/files.hpp"
#include "tests/certificate/forgery.hpp"

namespace driftcheck::test {
namespace {

/// Entries that version 0.1 wrote, cut down, with a certificate of each kind. It must stay readable.
const char* const kept_results = DRIFTCHECK_SOURCE_DIR "/tests/certificate/results-schema1.json";

Json kept_entry(std::string_view id) {
  Json results = Json::parse(read_file(kept_results, max_results_bytes));
  for (const Json& claim : Json(results["claims"])) {
    if (claim["id"] == id) results["claims"] = Json::array({claim});
  }
  return results;
}

/// Why recheck fails after one change. With a fresh checksum, only the mathematics can object.
std::string objection(const std::string& id, const std::string& pointer, const Json& value,
                      bool reseal = true) {
  Json results = kept_entry(id);
  Json& claim = results["claims"][0];
  claim.at(Json::json_pointer(pointer)) = value;
  if (reseal) claim["checksum"] = checksum_of({parse_stored(claim.dump()), ""});
  const Outcome outcome = recheck_text(results.dump());
  EXPECT_EQ(outcome.status, 1) << id << pointer << outcome.err;
  const Json answer = Json::parse(outcome.out);
  EXPECT_EQ(answer["failed"], 1);
  EXPECT_EQ(answer.at("failures").at(0)["id"], id);
  return answer["failures"][0]["reason"];
}

TEST(Recheck, AcceptsAKeptFileInAnyLayout) {
  const std::string text = read_file(kept_results, max_results_bytes);
  for (const std::string& form :
       {text, "\xEF\xBB\xBF" + replaced(Json::parse(text).dump(4, ' ', true), "\n", "\r\n")}) {
    const Outcome outcome = recheck_text(form);
    EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
    EXPECT_EQ(Json::parse(outcome.out)["certificates"], 10);
    EXPECT_THAT(outcome.err, HasSubstr("'poster.theorem1' and 5 more are tied to no statement"));
  }
}

TEST(Recheck, NamesAChangedWitness) {
  const std::string witness = "/certificates/0/witness/";
  EXPECT_THAT(objection("note.eq9", witness + "z/1", "0"), HasSubstr("gives consistent, not refuted"));
  EXPECT_THAT(objection("note.eq9", witness + "z/1", "4"), HasSubstr("left = "));
  EXPECT_THAT(objection("note.eq9", witness + "lambda", "-1"), HasSubstr("inapplicable"));
  EXPECT_THAT(objection("note.eq9", witness + "lambda", 1.5), HasSubstr("witness.lambda: an exact number"));
  EXPECT_THAT(objection("note.eq9", witness + "step", "(11)"), HasSubstr("not refuted"));
  EXPECT_THAT(objection("poster.theorem1", witness + "horizon", 615), HasSubstr("not refuted"));
  EXPECT_THAT(objection("note.eq14", witness + "constant", "0.2"), HasSubstr("gives refuted"));
  EXPECT_THAT(objection("note.theorem3", witness + "model/L", "99"), HasSubstr("inapplicable"));
  EXPECT_THAT(objection("note.theorem3", witness + "phases/0/arms/1/0", "-98"), HasSubstr("regret = 198"));
  EXPECT_THAT(objection("note.theorem3", witness + "H", nullptr), HasSubstr("is missing"));
  EXPECT_THAT(objection("note.theorem3", witness + "policy", "linucb"), HasSubstr("not about linucb"));
  EXPECT_THAT(objection("note.algorithm1", witness + "point/H", 11), HasSubstr("inapplicable"));
  EXPECT_THAT(objection("note.example", witness + "claim", "show 1 == 2"), HasSubstr("does not hold"));
}

TEST(Recheck, NamesAChangedValueOrVerdict) {
  EXPECT_THAT(objection("note.eq9", "/certificates/0/values/left", "-0.16"), HasSubstr("left = -0.15"));
  EXPECT_THAT(objection("note.theorem3", "/certificates/0/values/bound/hi", "62"), HasSubstr("bound = "));
  for (const char* verdict : {"certified", "consistent"})
    EXPECT_THAT(objection("note.eq9", "/verdict", verdict), HasSubstr("certificates give refuted"));
  EXPECT_THAT(objection("note.eq9", "/certificates", Json::array()), HasSubstr("give undecided"));
  const Json first = kept_entry("note.example")["claims"][0]["certificates"][0];
  EXPECT_THAT(objection("note.example", "/certificates/1", first), HasSubstr("given twice"));
  EXPECT_THAT(objection("note.eq9", "/witnesses/0/left", "-0.16", false), HasSubstr("checksum"));
}

TEST(Recheck, CoversTheOutputOfCheck) {
  const TempDir dir;
  const auto file = dir.write("two.claim", "real x in [0, 2]\nshow x^2 <= 5 <= 4 * x\n");
  Json results = Json::parse(run_words({"check", file, "--json"}).out);
  const Outcome untouched = recheck_text(results.dump());
  EXPECT_EQ(untouched.status, 0) << untouched.out;
  EXPECT_EQ(Json::parse(untouched.out)["certificates"], 2);
  results["links"][1]["witness"]["x"] = "2";
  EXPECT_EQ(recheck_text(results.dump()).status, 1);
}

TEST(Recheck, RefusesWhatIsNotAResultsFile) {
  std::string many = "[";
  for (int i = 0; i < 2'000'001; ++i) many += "0,";
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "not JSON"},
           {"{\n\"schema\": 1,", "line 2"},
           {"[1]", "not a results file"},
           {R"({"schema": 2, "command": "verify"})", "reads schema 1"},
           {R"({"schema": 1, "schema": 1})", "twice"},
           {R"({"schema": 1, "command": "list"})", "certifies and refutes nothing"},
           {R"({"schema": 1, "command": "verify", "claims": []})", "nothing to recheck"},
           {R"({"schema": 1, "command": "verify", "claims": [{"id": 3}]})", "claims[0].id"},
           {std::string(100'000, '['), "levels of nesting"},
           {many, "more than 2000000 values"},
           {std::string(max_results_bytes + 1, ' '), "results.json"}}) {
    const Outcome outcome = recheck_text(text);
    EXPECT_EQ(outcome.status, 2) << message;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

}  // namespace
}  // namespace driftcheck::test
