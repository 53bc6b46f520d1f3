#include <fmt/format.h>
#include <unistd.h>

#include "driftcheck/lanes/instruction_set.hpp"
#include "tests/support/shell.hpp"

// What only real processes can show: kills, ranks, and the limits of the machine.
namespace driftcheck::test {
namespace {

TEST(Checkpoint, AKilledProgramResumesToTheSameResult) {
  const TempDir dir;
  const std::string command =
      "driftcheck concentration --dim 3 --actions sphere --horizon 1e6 --runs 48 --threads 1 --json";
  // The first checkpoint is written before any work, so the kill lands in the middle of the job.
  const Outcome killed = shell(
      dir, command + " --checkpoint saved & until [ -s saved ]; do sleep 0.01; done; kill -9 $!; wait $!");
  EXPECT_EQ(killed.status, 128 + 9);
  const Outcome resumed = shell(dir, command + " --checkpoint saved --threads 2");
  EXPECT_THAT(resumed.out, HasSubstr("\"exits\""));
  EXPECT_EQ(resumed.out, shell(dir, command + " --threads 2").out);
}

TEST(Checkpoint, AKilledCheckOfAClaimResumesToTheSameResult) {
  const TempDir dir;
  dir.write("long.claim",
            "let T = 2000000 random eta[1..T] ~ normal(0, 1) seq z[0] = 0, z[t] = z[t - 1] / 2 + eta[t] "
            "show P(exists t in 1..T: z[t] > 5.5) <= 1");
  const std::string command = "driftcheck check long.claim --runs 160 --json";
  // A checkpoint of some size holds runs that are under way.
  shell(dir, command +
                 " --threads 1 --checkpoint saved & until [ -n \"$(find . -name saved -size +8)\" ] || "
                 "! kill -0 $!; do sleep 0.01; done; kill -9 $!; wait $!");
  const Outcome resumed = shell(dir, command + " --checkpoint saved");
  EXPECT_THAT(resumed.out, HasSubstr("\"left_interval\": ["));
  EXPECT_EQ(resumed.out, shell(dir, command).out);
  EXPECT_THAT(shell(dir, command + " --checkpoint saved --seed 2").err, HasSubstr("other settings"));
}

/// These files were written by the first release, in the middle of a run. They must always resume.
TEST(Checkpoint, StoredOnesOfVersion1StillResume) {
  if (std::ranges::count(InstructionSet::available(), "SSE4", &InstructionSet::name) == 0)
    GTEST_SKIP() << "they were written with SSE4";
  const TempDir dir;
  for (const auto& [name, command] : std::map<std::string, std::string>{
           {"concentration", "concentration --dim 2 --actions adaptive --horizon 300000 --runs 8"},
           {"rare", "concentration --rare --horizon 300000 --runs 8 --valid-for all-time --no-quadrature"},
           {"simulate",
            "simulate slow --arms 2 --runs 16 --policy d-linucb,sw-ucb,restart-ucb-bob,change-detect"}}) {
    std::filesystem::copy(DRIFTCHECK_SOURCE_DIR "/tests/parallel/stored/" + name + ".checkpoint",
                          dir.path(name));
    const Json resumed = run_json(command + " --instruction-set SSE4 --checkpoint " + dir.path(name));
    const Json fresh = run_json(command + " --instruction-set SSE4");
    if (name != "simulate") {
      EXPECT_NEAR(resumed["rate"].get<double>(), fresh["rate"].get<double>(), 1e-15) << name;
      continue;
    }
    for (int p = 0; p < 4; ++p) {
      EXPECT_NEAR(resumed["policies"][p]["mean_regret"].get<double>(),
                  fresh["policies"][p]["mean_regret"].get<double>(), 1e-6);
    }
  }
}

class Ranks : public testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(DRIFTCHECK_BIN_DIR "/driftcheck-mpi"))
      GTEST_SKIP() << "built without Open MPI";
  }

  Outcome on_two_local_ranks(const std::string& programs) {
    return shell(dir, fmt::format("ASAN_OPTIONS=detect_leaks=0 mpirun {} --host localhost:2 --bind-to none "
                                  "--mca plm isolated --mca pml ob1 "
                                  "--mca btl self,vader --mca oob_tcp_if_include lo {}",
                                  geteuid() == 0 ? "--allow-run-as-root" : "", programs));
  }

  TempDir dir;
};

TEST_F(Ranks, GiveTheSameBytesAsOneProcess) {
  for (const std::string command :
       {"simulate slow --runs 21 --arms 3 --policy d-linucb,restart-ucb-bob --json",
        "concentration --rare --horizon 50 --runs 1001 --json",
        "check " DRIFTCHECK_SOURCE_DIR
        "/docs/examples/repaired-radius.claim --budget 100000 --runs 999 --json"}) {
    const Outcome spread = on_two_local_ranks("-n 2 driftcheck-mpi " + command + " --threads 1");
    EXPECT_EQ(spread.status, 0) << spread.err;
    EXPECT_EQ(spread.out, shell(dir, "driftcheck " + command).out);
  }
}

TEST_F(Ranks, AgreeOnAnInstructionSetThatAllHave) {
  const std::string command = "simulate slow --runs 9 --arms 3 --policy d-linucb --json";
  const std::string slowest = " --instruction-set " + InstructionSet::available().back().name();
  EXPECT_EQ(on_two_local_ranks(
                fmt::format("-n 1 driftcheck-mpi {0} : -n 1 driftcheck-mpi {0}{1}", command, slowest))
                .out,
            shell(dir, "driftcheck " + command + slowest).out);
}

TEST_F(Ranks, ShareACheckpointWithOneProcessAndStopTogetherOnAnError) {
  const std::string command = "concentration --runs 100 --horizon 100 --json --checkpoint saved";
  const Outcome spread = on_two_local_ranks("-n 2 driftcheck-mpi " + command);
  EXPECT_EQ(shell(dir, "driftcheck " + command).out, spread.out);
  const Outcome refused = on_two_local_ranks("-n 2 driftcheck-mpi " + command + " --seed 2");
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("other settings"));
}

TEST_F(Ranks, RefuseStandardInputAndAUsersFileTogether) {
  dir.write("report.html", "mine");
  for (const auto& [command, cause] :
       {std::pair{"sigma-max - --split 1", "standard input"}, {"concentration --out .", "--force"}}) {
    const Outcome refused = on_two_local_ranks(fmt::format("-n 2 driftcheck-mpi {} </dev/null", command));
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, testing::AllOf(HasSubstr(cause), Not(HasSubstr("alone"))));
  }
}

TEST_F(Ranks, OneThatFailsAloneSaysWhy) {
  dir.write("here.csv", "x\n1\n2\n");
  const Outcome outcome = on_two_local_ranks(
      "-n 1 driftcheck-mpi sigma-max here.csv --split 1 : -n 1 driftcheck-mpi sigma-max absent.csv --split "
      "1");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("rank 1 failed alone"), HasSubstr("absent.csv")));
}

TEST(Output, AFullDiskOrAClosedPipeIsReportedAndLosesNothing) {
  const TempDir dir;
  const std::string command = "driftcheck beta --gamma 0.9 --t 5";
  EXPECT_EQ(shell(dir, command + " > /dev/full").status, 3);
  EXPECT_EQ(shell(dir, "set -o pipefail; " + command + " --digits 100000 | true").status, 3);

  ASSERT_EQ(shell(dir, command + " --out report").status, 0);
  const std::string before = dir.read("report/results.json") + dir.read("report/report.html");
  // A cap on file size fails a write as a full disk does: results.json fits under it, report.html does not.
  const Outcome capped = shell(dir, "ulimit -f 2; " + command + " --t 6 --out report");
  EXPECT_EQ(capped.status, 3);
  EXPECT_THAT(capped.err, HasSubstr("report.html"));
  EXPECT_EQ(dir.read("report/results.json") + dir.read("report/report.html"), before);
  EXPECT_EQ(shell(dir, "ls report").out, "report.html\nresults.json\n");
}

TEST(CheckPrograms, AreTheirSubcommands) {
  const TempDir dir;
  for (const std::string command :
       {"concentration --horizon 50 --json", "impossibility --H 3000 --json", "lemma3 --help"}) {
    EXPECT_EQ(shell(dir, "check_" + command).out, run(command).out);
  }
}

}  // namespace
}  // namespace driftcheck::test
