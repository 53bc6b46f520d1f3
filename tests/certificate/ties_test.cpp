#include "tests/certificate/forgery.hpp"
#include "tests/support/pattern.hpp"

// Good certificates, filed under something that they do not prove.
namespace driftcheck::test {
namespace {

Json checked(const std::string& claim) {
  const TempDir dir;
  return Json::parse(run_words({"check", dir.write("some.claim", claim), "--budget", "20000", "--json"}).out);
}

Json& entry_called(Json& results, std::string_view id) {
  return *std::find_if(results["claims"].begin(), results["claims"].end(),
                       [&](const Json& claim) { return claim["id"] == id; });
}

TEST(Ties, AProofOnASmallRangeIsNotOneOnALargeRange) {
  const Json narrow = checked("real u in [0, 2]\nshow u <= 7\nshow u^3 <= 9\n");
  Json wide = checked("real u in [0, 6]\nshow u <= 7\nshow u^3 <= 9\n");
  EXPECT_EQ(first_failure(narrow), "passes");
  EXPECT_EQ(first_failure(wide), "passes");
  wide["verdict"] = "certified";
  wide["links"][1]["verdict"] = "certified";
  EXPECT_THAT(failure_after(wide, "/certificates/1", narrow["certificates"][1]),
              HasSubstr("about another claim"));
  EXPECT_THAT(failure_after(wide, "/certificates", narrow["certificates"]), HasSubstr("about another claim"));
  wide["verdict"] = "consistent";
  EXPECT_THAT(failure_after(wide, "/certificates/1", narrow["certificates"][1]),
              HasSubstr("its verdict is consistent, but"));
}

TEST(Ties, EachLinkMustSayWhatItsCertificateSays) {
  for (const Json& file : {release_file("results/mixed.json"),
                           checked("real u in [0, 2]\nshow sqrt(u)^2 == u\nshow u <= 1\nshow u <= 3\n")}) {
    ASSERT_EQ(first_failure(with_fresh_checksums(file)), "passes");
    const std::string text = file["claim_text"];
    EXPECT_THAT(failure_after(file, "/claim_text", text + "assume 1 > 2\n"),
                HasSubstr("about another claim"));
    EXPECT_THAT(failure_after(file, "/links/0/verdict", "refuted"), HasSubstr("links[0].verdict"));
    EXPECT_THAT(failure_after(file, "/links/1/verdict", "certified"), HasSubstr("links[1].verdict"));
    EXPECT_THAT(failure_after(file, "/links/2/verdict", "consistent"), HasSubstr("links[2].verdict"));
    EXPECT_THAT(failure_after(file, "/links/2/text", "0 == 1"), HasSubstr("links[2].text"));
    EXPECT_THAT(failure_after(file, "/links/1/witness/other", 1), HasSubstr("links[1].witness"));
    EXPECT_THAT(failure_after(file, "/links/1/left", {{"lo", "8"}, {"hi", "9"}}), HasSubstr("links[1].left"));
    EXPECT_THAT(failure_after(file, "/links/3", file["links"][2]), HasSubstr("has 3 links"));
    Json bare = file;
    bare["certificates"].erase(bare["certificates"].size() - 1);
    EXPECT_THAT(first_failure(with_fresh_checksums(bare)),
                HasSubstr("links[2].verdict: it is certified, but no"));
  }
}

TEST(Ties, AnEntryMustBeAboutItsPublishedStatement) {
  const TempDir dir;
  for (const Json& file :
       {release_file("results/ledger.json"),
        run_json("verify note.eq9 note.algorithm1 note.algorithm1.repaired note.eq4 --out " + dir.path())}) {
    ASSERT_EQ(first_failure(file), "passes");
    for (const auto& [from, to] :
         {std::pair{"note.eq9", "note.eq4"}, {"note.algorithm1.repaired", "note.algorithm1"}}) {
      // All of the evidence moves, so the entry is sound in itself.
      Json forged = file;
      Json evidence = entry_called(forged, from);
      Json& target = entry_called(forged, to);
      for (const char* key : {"id", "title", "source", "statement", "hypotheses"})
        evidence[key] = target[key];
      target = evidence;
      EXPECT_THAT(first_failure(with_fresh_checksums(forged)), HasSubstr("not about the statement")) << from;
    }
    for (const char* key : {"id", "title", "statement", "hypotheses"}) {
      Json forged = file;
      entry_called(forged, "note.eq9")[key] = "note.eq10";
      EXPECT_THAT(first_failure(with_fresh_checksums(forged)), HasSubstr("not about the statement")) << key;
    }
    Json foreign = file;
    entry_called(foreign, "note.algorithm1")["id"] = "some.other.paper";
    const Outcome outcome = recheck_text(with_fresh_checksums(foreign).dump());
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("'some.other.paper' is tied to no statement"));
  }
}

TEST(Ties, ACommandRestsOnlyOnItsOwnKinds) {
  Json ledger = release_file("results/ledger.json");
  const Json borrowed = entry_called(ledger, "note.eq9")["certificates"];
  EXPECT_THAT(failure_after(release_file("results/mixed.json"), "/certificates", borrowed),
              HasSubstr("check writes no certificate of the kind lemma3"));
}

TEST(WholeFile, AnyEditOfANewFileFails) {
  const TempDir dir;
  const Json file = run_json("verify note.eq9 note.eq10 --out " + dir.path());
  const Outcome untouched = recheck_text(file.dump(1, '\t'));
  EXPECT_EQ(untouched.status, 0);
  EXPECT_EQ(untouched.err, "");
  const auto after = [&](const char* patch) { return first_failure(file.patch(Json::parse(patch))); };
  for (const char* patch : {R"([{"op": "remove", "path": "/claims/1"}])",
                            R"([{"op": "move", "from": "/claims/1", "path": "/claims/0"}])",
                            R"([{"op": "replace", "path": "/summary/0", "value": "All is well."}])",
                            R"([{"op": "replace", "path": "/provenance/seed", "value": 2}])"}) {
    EXPECT_THAT(after(patch), HasSubstr("file_checksum does not match")) << patch;
  }
  Json stripped = file;
  for (const char* key : {"file_checksum", "checksum", "results_format"}) {
    stripped.erase(key);
    EXPECT_THAT(first_failure(stripped), HasSubstr("file_checksum has been removed")) << key;
  }
  for (Json& claim : stripped["claims"]) claim.erase("results_format");
  EXPECT_THAT(first_failure(stripped), HasSubstr("its checksum does not match"));
  EXPECT_THAT(failure_after(file, "/verdict", "certified"), HasSubstr("the file as a whole"));
}

TEST(WholeFile, OneOfTheFirstVersionPassesWithAWarning) {
  Json file = release_file("results/ledger.json");
  file["claims"] = Json::array({entry_called(file, "note.eq9")});
  const Outcome outcome = recheck_text(file.dump());
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("completeness cannot be vouched for"));
}

TEST(EveryVerdict, OfACertifiedSimulationIsRechecked) {
  const Json file = run_json("simulate " DRIFTCHECK_SOURCE_DIR
                             "/tests/release/inputs/noiseless.toml --certify "
                             "--policy d-linucb,sw-ucb,restart-ucb,linucb --valid-for horizon");
  EXPECT_EQ(first_failure(file), "passes");
  EXPECT_THAT(failure_after(file, "/bounds/0/verdict", "refuted"), HasSubstr("bounds[0].verdict"));
  EXPECT_THAT(failure_after(file, "/policies/1/regret/hi", "0"), HasSubstr("policies[1].regret"));
  EXPECT_THAT(failure_after(file, "/policies/1/name", "linucb"), HasSubstr("policies[1].name"));
  EXPECT_THAT(failure_after(file, "/inputs/gamma", "0.5"), HasSubstr("inputs.gamma"));
  EXPECT_THAT(failure_after(file, "/inputs/noise", "gaussian"), HasSubstr("inputs.noise"));
  EXPECT_THAT(failure_after(file, "/inputs/lambda", "2"), HasSubstr("inputs.lambda"));
  EXPECT_THAT(failure_after(file, "/certificates/0/witness/phases/1/theta_to/0", "0.9"),
              HasSubstr("not the stored value"));
  EXPECT_EQ(first_failure(run_json("simulate trap --certify --policy d-linucb,lb-weight-ucb --digits 6")),
            "passes");
  EXPECT_THAT(first_failure(run_json("simulate slow --runs 1 --arms 2 --policy linucb")),
              HasSubstr("nothing to recheck"));
}

TEST(EveryVerdict, OfConcentrationIsRechecked) {
  const std::string command = "concentration --horizon 10 --runs 10 --no-quadrature";
  const Json file = run_json(command + " --theta 0.5 --drift-to -1");
  ASSERT_EQ(file["verdict"], "refuted");
  EXPECT_EQ(first_failure(file), "passes");
  EXPECT_THAT(failure_after(file, "/inputs", nullptr), HasSubstr("inputs: an object is needed"));
  EXPECT_THAT(failure_after(file, "/certified_horizon", 100), HasSubstr("certified_horizon"));
  for (const auto& [key, value] : std::map<std::string, Json>{
           {"gamma", "1"}, {"S", "3"}, {"noise", "uniform"}, {"valid_for", "all-time"}, {"theta", {"2"}}})
    EXPECT_THAT(failure_after(file, "/inputs/" + key, value), HasSubstr("inputs." + key));
  EXPECT_THAT(failure_after(file, "/certificates/0/witness/theta/0", "2"), HasSubstr("not refuted"));

  const Json endless = run_json(command + " --rare --delta 1e-9 --S 100");
  ASSERT_TRUE(endless["verdict"] == "refuted" && endless["certified_horizon"].is_null());
  EXPECT_EQ(first_failure(endless), "passes");
  const Json repaired = run_json(command + " --valid-for all-time");
  EXPECT_EQ(first_failure(repaired), "passes");
  EXPECT_THAT(failure_after(repaired, "/verdict", "refuted"), HasSubstr("give undecided"));
}

TEST(EveryVerdict, OfImpossibilityAndLemma3IsRechecked) {
  const Json growth = run_json("impossibility --H 30 --digits 3");
  EXPECT_EQ(first_failure(growth), "passes");
  EXPECT_THAT(failure_after(growth, "/statement", "σ ≥ H"), HasSubstr("not about the statement"));
  const Json steps = run_json("lemma3 --H 4 --runs 1");
  EXPECT_EQ(first_failure(steps), "passes");
  EXPECT_THAT(failure_after(steps, "/witnesses/2/witness/lambda", "100"), HasSubstr("witnesses[2].verdict"));
  EXPECT_THAT(failure_after(steps, "/claims/1/true_cases/3/witness/lambda", "1"),
              HasSubstr("true_cases[3].verdict"));
}

}  // namespace
}  // namespace driftcheck::test
