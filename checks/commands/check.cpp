#include "driftcheck/claim/check/check.hpp"

#include "checks/commands/commands.hpp"
#include "driftcheck/certificate/claim_certificates.hpp"
#include "driftcheck/present/certificate/certificates.hpp"
#include "driftcheck/present/claim/claims.hpp"

namespace driftcheck {
namespace {

Finding run_check(const Arguments& arguments, const Context& context) {
  const auto files = arguments.get<Names>("FILE");
  if (files.size() == 1) arguments.record("FILE", files.front());
  const std::vector<std::filesystem::path> paths(files.begin(), files.end());
  CheckRequest request{.claims = read_claims(paths, arguments.find<std::string>("--at").value_or("")),
                       .effort = {arguments.get<Count>("--budget"), !arguments.flag("--no-search")},
                       .strict = arguments.flag("--strict")};
  if (const auto values = arguments.find<std::string>("--sweep")) {
    request.sweep = in_setting("sweep", [&] { return parse_sweep(*values); });
  }
  const CheckResult result = check(request, context);
  Finding finding = present(result);
  add_certificates(finding, claim_certificates(result.links, context.digits));
  return finding;
}

Exhibits check_exhibits(const Arguments& arguments) {
  if (arguments.given("--sweep")) return {{"lemmas", "links", "sweep_fits", "sweep"}, {"sweep-link-*"}};
  return {{"lemmas", "links"}};
}

}  // namespace

Command check_command() {
  return {
      .name = "check",
      .summary = "Refute or prove each step of your own lemmas, from claim files",
      .example = "docs/examples/lemma3.claim",
      .options = {{"FILE", "Claim files, or folders of them", option::words(option::input_file())},
                  {"--at", "Fix some or all variables: 'n=3, z=[1, 1, 2]'", option::text("NAME=VALUE,…")},
                  {"--strict", "Exit with status 1 for undecided and inapplicable links too", option::flag()},
                  {"--budget", "Evaluations to spend on each lemma", option::count(1, max_claim_budget),
                   std::to_string(default_claim_budget)},
                  {"--sweep", "Plot the worst ratio against a variable: n=2..200, n=2..200:2 or x=0.1,1,10",
                   option::text("NAME=VALUES")},
                  {"--no-search", "Look for no counterexample, only for a proof", option::flag()}},
      .run = run_check,
      .exhibits = check_exhibits};
}

}  // namespace driftcheck
