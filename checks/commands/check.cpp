#include "driftcheck/claim/check.hpp"

#include "checks/commands/commands.hpp"
#include "driftcheck/base/error.hpp"
#include "driftcheck/certificate/claim_certificates.hpp"
#include "driftcheck/claim/sweep.hpp"
#include "driftcheck/present/certificate/certificates.hpp"

namespace driftcheck {
namespace {

Finding run_check(const Arguments& arguments, const Context& context) {
  const Claim claim = Claim::read(arguments.get<std::string>("FILE"));
  const CheckOptions options{arguments.get<Count>("--budget"), context};
  std::optional<SweepResult> swept;
  if (const auto values = arguments.find<std::string>("--sweep")) {
    swept = at_place("--sweep", [&] { return sweep(claim, parse_sweep(*values), options); });
  }
  const std::vector<LinkResult> links = check(claim, options);
  Finding finding = to_finding(claim, links);
  if (swept) add_sweep(finding, *swept);
  add_certificates(finding, claim_certificates(claim, links, context.digits));
  return finding;
}

Exhibits check_exhibits(const Arguments& arguments) {
  if (!arguments.given("--sweep")) return {{"links"}};
  return {{"links", "sweep", "sweep_fits"}, {"sweep-link-*"}};
}

}  // namespace

Command check_command() {
  return {
      .name = "check",
      .summary = "Refute or prove each step of your own lemma, from a claim file",
      .example = "docs/examples/lemma3.claim",
      .options = {{"FILE", "A claim file", option::input_file()},
                  {"--budget", "Evaluations to spend on the file", option::count(1, max_claim_budget),
                   std::to_string(default_claim_budget)},
                  {"--sweep", "Plot the worst ratio against a variable: n=2..200, n=2..200:2 or x=0.1,1,10",
                   option::text("NAME=VALUES")}},
      .run = run_check,
      .exhibits = check_exhibits};
}

}  // namespace driftcheck
