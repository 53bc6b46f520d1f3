#include "driftcheck/claim/check/check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "checks/cli/model_options.hpp"
#include "checks/commands/commands.hpp"
#include "driftcheck/base/files.hpp"
#include "driftcheck/certificate/claim_certificates.hpp"
#include "driftcheck/claim/smt/smt.hpp"
#include "driftcheck/parallel/job.hpp"
#include "driftcheck/present/certificate/certificates.hpp"
#include "driftcheck/present/claim/claims.hpp"

namespace driftcheck {
namespace {

/// Returns a sentence that says what was written.
std::string write_smt(const std::vector<Claim>& claims, const std::filesystem::path& folder) {
  std::error_code failure;
  std::filesystem::create_directories(folder, failure);
  if (failure)
    throw SettingError("smt",
                       fmt::format("cannot make the folder {}: {}", folder.string(), failure.message()));
  std::vector<OutputFile> files;
  std::size_t links = 0;
  for (const Claim& claim : claims) {
    for (std::size_t i = 0; i < claim.link_count(); ++i, ++links) {
      const std::string stem = std::filesystem::path(claim.name()).stem().string();
      const std::filesystem::path path = folder / fmt::format("{}-{}.smt2", stem, i + 1);
      if (std::ranges::count(files, path, &OutputFile::path) > 0)
        throw SettingError("smt",
                           fmt::format("two claim files are named {}; check them one at a time", stem));
      if (auto script = to_smt(claim.link(i))) files.push_back({path, *std::move(script)});
    }
  }
  write_atomically(files);
  return fmt::format("SMT-LIB for {} of {} links is in {}.{}", files.size(), links, folder.string(),
                     files.size() < links ? " The others are not about scalars alone." : "");
}

std::vector<Claim> named_claims(const Arguments& arguments) {
  const auto files = arguments.get<Names>("FILE");
  if (files.size() == 1) arguments.record("FILE", files.front());
  const std::string at = arguments.find<std::string>("--at").value_or("");
  std::vector<Claim> claims;
  for (const std::string& file : files) {
    if (const auto text = arguments.attached_text(file)) {
      claims.push_back(Claim::read(ClaimTexts{.text = *text, .at = at}, file));
    } else {
      std::ranges::move(read_claims(file, at), std::back_inserter(claims));
    }
  }
  return claims;
}

Finding run_check(const Arguments& arguments, const Context& context) {
  CheckRequest request{.claims = named_claims(arguments),
                       .effort = {arguments.get<Count>("--budget"), !arguments.flag("--no-search"), 0,
                                  arguments.find<Count>("--runs")},
                       .strict = arguments.flag("--strict")};
  if (const auto values = arguments.find<std::string>("--sweep")) {
    request.sweep = in_setting("sweep", [&] { return parse_sweep(*values); });
  }
  const auto folder = arguments.find<std::string>("--smt");
  const std::string written = folder ? write_smt(request.claims, *folder) : "";
  const CheckResult result = check(request, context);
  Finding finding = present(result);
  if (folder) finding.notes.push_back(written);
  add_certificates(finding, claim_certificates(result.links, context.digits));
  return finding;
}

Exhibits check_exhibits(const Arguments& arguments) {
  if (arguments.given("--sweep"))
    return {
        {"lemmas", "links", "sweep_fits", "sweep"}, {"sweep-link-*", "probability-link-*"}, {"claim.tex"}};
  return {{"lemmas", "links"}, {"probability-link-*"}, {"claim.tex"}};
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
                  {"--smt", "Write each scalar link into this folder as SMT-LIB, for a second opinion",
                   option::text("DIR")},
                  {"--no-search", "Look for no counterexample, only for a proof", option::flag()},
                  {"--runs", "Runs for the verdict on a simulated link; by default, what the budget pays for",
                   option::count(2, max_runs)},
                  checkpoint_option()},
      .run = run_check,
      .exhibits = check_exhibits};
}

}  // namespace driftcheck
