#include "checks/commands/commands.hpp"
#include "checks/ledger/present/reports.hpp"

namespace driftcheck {
namespace {

Finding run_lemma3(const Arguments& arguments, const Context& context) {
  const DesignGrid grid{.sizes = arguments.get<std::vector<Count>>("--H"),
                        .dims = arguments.get<std::vector<int>>("--dim"),
                        .lambdas = arguments.get<std::vector<Rational>>("--lambda"),
                        .runs = arguments.get<Count>("--runs")};
  return present(study_lemma3({grid}, context));
}

Exhibits lemma3_exhibits(const Arguments& /*arguments*/) {
  return {{"witnesses", "violation_overview", "violation_rates", "note.eq[0-9]*.*", "note.lemma3.*"},
          {"violation_rate"}};
}

}  // namespace

Command lemma3_command() {
  return {.name = "lemma3",
          .summary = "Refute Lemma 3 step by step, and count how often random designs break it",
          .example = "--H 10,100 --dim 1,3 --lambda 0.1 --runs 1000",
          .options = {{"--H", "Vectors in a random design",
                       option::list(option::count(1, max_random_design_size)), "4,16,64,256"},
                      {"--dim", "Their dimension d", option::list(option::count(1, max_random_design_dim)),
                       "1,2,5"},
                      {"--lambda", "The regulariser λ", option::list(option::positive()), "0.01,0.1,1"},
                      {"--runs", "Random designs for each setting", option::count(1), "200"}},
          .run = run_lemma3,
          .exhibits = lemma3_exhibits};
}

}  // namespace driftcheck
