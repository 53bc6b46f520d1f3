#include "driftcheck/toolkit/toolkit.hpp"

#include "driftcheck/bandit/policy/catalogue/catalogue.hpp"
#include "driftcheck/bandit/scenario/file/scenario_file.hpp"
#include "driftcheck/base/version.hpp"
#include "driftcheck/present/bandit/findings.hpp"
#include "driftcheck/present/claim/claims.hpp"
#include "driftcheck/present/logs/findings.hpp"
#include "driftcheck/report/report.hpp"
#include "driftcheck/toolkit/own_policy.hpp"

namespace driftcheck::toolkit {
namespace {

Context context_of(const Work& work) {
  return {work.digits, {.seed = work.seed, .threads = work.threads, .progress = work.progress}};
}

Account account_of(Finding finding, const Work& work) {
  const Report report{.provenance = {{"version", std::string(version())}, {"seed", work.seed}},
                      .finding = std::move(finding)};
  Account account{.text = render_text(report), .warnings = all_warnings(report.finding)};
  account.html = render_html(report, draw_figures(report.finding, account.warnings), HtmlForm::page);
  return account;
}

std::vector<Claim> claims_in(const CheckOptions& options) {
  if (const auto* given = std::get_if<Text>(&options.claim))
    return {Claim::read(ClaimTexts{.text = given->text, .at = options.at}, "claim")};
  return read_claims(std::get<std::filesystem::path>(options.claim), options.at);
}

CheckedLink summary_of(const LinkResult& result) {
  CheckedLink link{.lemma = result.link().lemma->name,
                   .text = result.link().assertion->text,
                   .verdict = result.verdict,
                   .worst_ratio = result.worst_ratio};
  if (!result.witness) return link;
  link.witness.emplace();
  for (const Assignment& assignment : result.witness->values)
    link.witness->emplace(assignment.name, assignment.value);
  link.left = result.witness->left;
  link.right = result.witness->right;
  return link;
}

Scenario scenario_in(const Document& document) {
  const auto* given = std::get_if<Text>(&document);
  return given != nullptr ? parse_scenario(given->text, "scenario")
                          : load_scenario(std::get<std::filesystem::path>(document).string());
}

Policy built_in_policy(const std::string& name) {
  return in_setting("policy", [&] { return policy_named(name); });
}

PlayedPolicy summary_of(const SimulatedPolicy& result) {
  const PolicySetup& setup = result.setup;
  PlayedPolicy played{.name = setup.policy.name, .alpha = setup.alpha};
  if (setup.policy.forgetting != Forgetting::none && setup.policy.forgetting != Forgetting::adaptive)
    played.memory = setup.rule.memory;
  for (const RunSample& sample : result.outcome.samples)
    played.curve.push_back({sample.t, sample.regret.mean, sample.regret.standard_error});
  played.regret = played.curve.back();
  for (const JudgedBound& bound : result.bounds) played.bounds.emplace(bound.figures.name, bound.verdict);
  return played;
}

StatedModel stated_model_of(const LogOptions& log) {
  return {.lambda = log.lambda, .sigma = log.sigma, .delta = log.delta, .L = log.L, .S = log.S};
}

}  // namespace

Checked check(const CheckOptions& options, const Work& work) {
  const CheckResult result =
      driftcheck::check({.claims = claims_in(options),
                         .effort = {.budget = options.budget.value_or(default_claim_budget),
                                    .search = options.search,
                                    .runs = options.runs},
                         .strict = options.strict},
                        context_of(work));
  Checked checked{
      .verdict = result.verdict, .passes = result.passes, .account = account_of(present(result), work)};
  for (const LinkResult& link : result.links) checked.links.push_back(summary_of(link));
  return checked;
}

Simulated simulate(const SimulateOptions& options, const Work& work) {
  ContestRequest request{.scenario = scenario_in(options.scenario),
                         .valid_for = options.valid_for,
                         .runs = options.runs,
                         .sweep = {options.gammas, options.windows, options.epochs, options.alphas}};
  for (const auto& policy : options.policies) {
    const auto* own = std::get_if<OwnPolicy>(&policy);
    request.policies.push_back(own != nullptr ? as_policy(*own)
                                              : built_in_policy(std::get<std::string>(policy)));
  }
  const SimulatedScenario result = simulate_contest(request, context_of(work));
  Simulated simulated{.account = account_of(present(result), work)};
  for (const SimulatedPolicy& policy : result.policies) simulated.policies.push_back(summary_of(policy));
  return simulated;
}

Audited audit(const AuditOptions& options, const Work& work) {
  const AuditResult result = driftcheck::audit({.log = options.log.rows,
                                                .features = options.log.features,
                                                .reward = options.log.reward,
                                                .theta = options.theta,
                                                .memory = options.memory,
                                                .stride = options.stride,
                                                .model = stated_model_of(options.log),
                                                .action = options.log.action,
                                                .categorical = options.categorical,
                                                .intercept = options.intercept,
                                                .time = options.time},
                                               context_of(work));
  Audited audited{.rows = result.rows,
                  .features = result.features,
                  .sigma_max = result.standing.sigma_max,
                  .worst_case = result.standing.worst_case,
                  .above_one = result.standing.above_one,
                  .account = account_of(present(result), work)};
  if (result.memories && result.memories->recommends_forgetting())
    audited.recommended = result.memories->best.memory;
  return audited;
}

Replayed replay(const ReplayOptions& options, const Work& work) {
  ReplayRequest request{.trace = options.trace.rows,
                        .policy = built_in_policy(options.policy),
                        .model = stated_model_of(options.trace),
                        .valid_for = options.valid_for,
                        .horizon = options.horizon,
                        .choices_only = options.choices_only,
                        .action = options.trace.action,
                        .alpha = options.alpha,
                        .batch = options.batch};
  if (!options.trace.features.empty()) request.features = options.trace.features;
  request.reward = options.trace.reward.value_or(request.reward);
  request.tolerance = options.tolerance.value_or(request.tolerance);
  if (const auto& memory = options.memory) {
    if (request.policy.forgetting == Forgetting::none)
      throw SettingError("memory", "the policy " + options.policy + " does not forget");
    if (const auto* discount = std::get_if<Discount>(&*memory)) request.gamma = discount->gamma;
    if (const auto* window = std::get_if<Window>(&*memory)) request.window = window->length;
    if (const auto* restart = std::get_if<Restart>(&*memory)) request.epoch = restart->epoch;
  }
  const ReplayResult result = driftcheck::replay(request, context_of(work));
  const auto& departure = result.comparison.departure;
  return {.rounds = result.rounds,
          .first_departure = departure ? std::optional(departure->round.t) : std::nullopt,
          .explained_by = result.explanations(),
          .account = account_of(present(result), work)};
}

}  // namespace driftcheck::toolkit
