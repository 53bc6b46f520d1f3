#include "driftcheck/certificate/run_certificates.hpp"

#include <fmt/format.h>

#include "driftcheck/bandit/policy/catalogue/catalogue.hpp"
#include "driftcheck/base/error.hpp"
#include "driftcheck/certificate/claim_certificates.hpp"
#include "driftcheck/certificate/witness_fields.hpp"

namespace driftcheck {
namespace {

Record phase_record(const Phase& phase) {
  const ThetaPath& theta = phase.theta;
  Record record{{"rounds", phase.rounds},
                {"theta", list_of(theta.from)},
                {"arms", lists_of(std::get<FixedArms>(phase.arms))}};
  if (!theta.is_still())
    record.insert(record.end(), {{"theta_to", list_of(theta.to)}, {"path", name_of(theta.motion)}});
  return record;
}

Phase read_phase(const Stored& stored) {
  ThetaPath theta = ThetaPath::still(read_vector(stored["theta"], max_dimension));
  if (stored.has("theta_to")) {
    theta.to = read_vector(stored["theta_to"], max_dimension);
    theta.motion = stored["path"].choice<Motion>();
  }
  return {stored["rounds"].count(1, max_count), theta, read_vectors(stored["arms"], max_arms, max_dimension)};
}

/// The scenario with the policy's own γ, window or H, so that nothing is left to tune.
Record run_witness(Scenario scenario, const PolicySetup& setup) {
  const Forgetting forgetting = setup.policy.forgetting;
  if (forgetting == Forgetting::discount) scenario.gamma = setup.gamma();
  if (forgetting == Forgetting::window) scenario.window = std::get<Window>(setup.rule.memory).length;
  if (forgetting == Forgetting::restart) scenario.epoch = std::get<Restart>(setup.rule.memory).epoch;
  List phases;
  phases.reserve(scenario.phases.size());
  for (const Phase& phase : scenario.phases) phases.emplace_back(phase_record(phase));
  return {{"policy", setup.policy.name},
          {"model", record_of(scenario.model)},
          {"gamma", scenario.gamma},
          {"window", scenario.window},
          {"H", scenario.epoch},
          {"repeat", scenario.repeat},
          {"phases", phases}};
}

Scenario read_stored_scenario(const Stored& witness) {
  Scenario scenario{.model = read_model(witness["model"]), .noise = NoiseLaw::none};
  if (witness.has("gamma")) scenario.gamma = witness["gamma"].exact();
  if (witness.has("window")) scenario.window = witness["window"].whole();
  if (witness.has("H")) scenario.epoch = witness["H"].whole();
  scenario.repeat = witness["repeat"].count(1, max_count);
  for (const Stored& phase : witness["phases"].items()) scenario.phases.push_back(read_phase(phase));
  scenario.validate();
  return scenario;
}

PolicySetup read_setup(const Stored& witness, const Scenario& scenario, Validity valid_for) {
  PolicySetup setup = set_up(policy_named(witness["policy"].text()), scenario, valid_for);
  if (setup.memory_source != MemorySource::given) witness.fail("the policy's gamma, window or H is missing");
  setup.validate();
  return setup;
}

CertifiedPolicy prove_again(const Scenario& scenario, const PolicySetup& setup, const Context& context) {
  const CertifyOptions options{
      .digits = context.digits, .progress = context.execution.progress, .samples = 0};
  return certify_scenario(scenario, {setup}, options).policies.front();
}

Value total_of(const JudgedBound& bound) {
  return bound.figures.value ? Value(bound.figures.value->total) : Value();
}

Certificate run_certificate(const Scenario& scenario, const CertifiedPolicy& policy, int digits) {
  List bounds;
  bounds.reserve(policy.bounds.size());
  for (const JudgedBound& bound : policy.bounds)
    bounds.emplace_back(Record{
        {"name", name_of(bound.figures.name)}, {"bound", total_of(bound)}, {"on_instance", bound.verdict}});
  Record witness = run_witness(scenario, policy.setup);
  witness.insert(witness.begin() + 1, {"valid_for", name_of(policy.setup.rule.valid_for)});
  return {.kind = CertificateKind::run,
          .subject = "every choice of " + policy.setup.policy.name,
          .verdict = policy.run.choices,
          .digits = digits,
          .values = {{"regret", policy.run.obstacle ? Value() : Value(policy.regret)},
                     {"proved_regret", policy.regret},
                     {"proved_rounds", policy.run.proved_rounds},
                     {"bounds", bounds}},
          .witness = witness};
}

}  // namespace

RegretBound repair_of(RegretBound bound) {
  if (bound == RegretBound::discounted) return RegretBound::discounted_repaired;
  return bound == RegretBound::restart_epoch ? RegretBound::restart_epoch_repaired : bound;
}

JudgedBound judged_bound(const Scenario& scenario, const CertifiedPolicy& policy, RegretBound bound,
                         int digits) {
  for (const JudgedBound& listed : policy.bounds) {
    if (listed.figures.name == bound) return listed;
  }
  return {AppliedBound(bound, scenario, policy.setup).figures(digits), policy.run.verdict_on(bound)};
}

Certificate regret_certificate(const Scenario& scenario, const CertifiedPolicy& policy, RegretBound bound,
                               int digits) {
  const JudgedBound target = judged_bound(scenario, policy, bound, digits);
  const JudgedBound repaired = judged_bound(scenario, policy, repair_of(bound), digits);
  Record witness = run_witness(scenario, policy.setup);
  witness.insert(witness.begin() + 1, {"bound", name_of(bound)});
  return {.kind = CertificateKind::regret,
          .subject = fmt::format("the bound “{}” on {}", name_of(bound), policy.setup.policy.name),
          .verdict = as_counterexample(target.verdict),
          .digits = digits,
          .values = {{"regret", policy.run.still_regret},
                     {"proved_rounds", policy.run.proved_rounds},
                     {"bound", total_of(target)},
                     {"D", target.figures.value ? Value(target.figures.value->lookback) : Value()},
                     {"whole_regret", policy.regret},
                     {"on_instance", target.verdict},
                     {"repaired_bound", total_of(repaired)},
                     {"repaired_on_instance", repaired.verdict}},
          .witness = witness};
}

Certificate recheck_regret(const Stored& witness, const Context& context) {
  const Scenario scenario = read_stored_scenario(witness);
  const PolicySetup setup = read_setup(witness, scenario, Validity::fixed_time);
  const auto bound = witness["bound"].choice<RegretBound>();
  if (std::ranges::count(setup.policy.bounds, bound) == 0)
    witness["bound"].fail("it is not about " + setup.policy.name);
  return regret_certificate(scenario, prove_again(scenario, setup, context), bound, context.digits);
}

Certificate regret_claim_certificate(const ClaimedBound& bound, const Scenario& scenario,
                                     const CertifiedPolicy& policy, int digits) {
  const ClaimTexts& texts = bound.claim().texts();
  Record witness = run_witness(scenario, policy.setup);
  witness.insert(witness.begin(), {{"claim", texts.text},
                                   {"included", included_record(texts)},
                                   {"failure", bound.failure()},
                                   {"valid_for", name_of(policy.setup.rule.valid_for)}});
  return {
      .kind = CertificateKind::regret_claim,
      .subject = fmt::format("{}, for {}", bound.claim().link_text(0), policy.setup.policy.name),
      .verdict = bound.verdict_on(scenario, policy),
      .digits = digits,
      .values = {{"proved_regret", policy.regret}, {"bound", bound.on(scenario, policy.setup, digits).value}},
      .witness = witness};
}

Certificate recheck_regret_claim(const Stored& witness, const Context& context) {
  const ClaimedBound bound(
      Claim::parse(ClaimTexts{witness["claim"].text(), read_included(witness)}, "witness.claim"),
      witness.has("failure") ? std::optional(witness["failure"].text()) : std::nullopt);
  const Scenario scenario = read_stored_scenario(witness);
  const PolicySetup setup = read_setup(witness, scenario, witness["valid_for"].choice<Validity>());
  return regret_claim_certificate(bound, scenario, prove_again(scenario, setup, context), context.digits);
}

std::vector<Certificate> run_certificates(const CertifiedScenario& result, int digits) {
  std::vector<Certificate> certificates;
  certificates.reserve(result.policies.size());
  for (const CertifiedPolicy& policy : result.policies)
    certificates.push_back(run_certificate(result.scenario, policy, digits));
  return certificates;
}

Certificate recheck_run(const Stored& witness, const Context& context) {
  const Scenario scenario = read_stored_scenario(witness);
  const PolicySetup setup = read_setup(witness, scenario, witness["valid_for"].choice<Validity>());
  return run_certificate(scenario, prove_again(scenario, setup, context), context.digits);
}

}  // namespace driftcheck
