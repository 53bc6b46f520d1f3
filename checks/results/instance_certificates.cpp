#include "checks/results/instance_certificates.hpp"
#include "driftcheck/bandit/policy/catalogue/catalogue.hpp"
#include "driftcheck/verdict/seal.hpp"

#include <fmt/format.h>

namespace driftcheck {
namespace {

constexpr std::size_t most_coordinates = 16;
constexpr std::size_t most_vectors = 100;
constexpr std::size_t most_phases = 10'000;
constexpr Count latest_tail_start = 1'000'000;

/// A statement that holds on one instance is not thereby proved.
Verdict as_counterexample(Verdict on_instance) {
  return on_instance == Verdict::certified ? Verdict::consistent : on_instance;
}

Record model_record(const Model& model) {
  const auto& [dim, lambda, sigma, delta, L, S] = model;
  return {{"dim", dim}, {"lambda", lambda}, {"sigma", sigma}, {"delta", delta}, {"L", L}, {"S", S}};
}

Model read_model(const Stored& stored) {
  Model model{static_cast<int>(stored["dim"].count(1, most_coordinates)),
              stored["lambda"].exact(),
              stored["sigma"].exact(),
              stored["delta"].exact(),
              stored["L"].exact(),
              stored["S"].exact()};
  model.validate();
  return model;
}

std::vector<Vector<Rational>> read_vectors(const Stored& stored, std::size_t most = most_vectors) {
  std::vector<Vector<Rational>> vectors;
  for (const Stored& item : stored.items(most)) vectors.push_back(item.vector(most_coordinates));
  return vectors;
}

Design read_design(const Stored& witness) {
  const auto vectors = read_vectors(witness["vectors"]);
  const auto repeats = witness["repeats"].items(most_vectors);
  if (repeats.size() != vectors.size()) witness["repeats"].fail("each vector needs one count");
  Design design{.lambda = witness["lambda"].exact()};
  Integer before_split = witness["split"].whole();
  for (std::size_t i = 0; i < vectors.size(); ++i) {
    const Count rounds = repeats[i].count(1, max_count);
    (before_split > 0 ? design.early : design.late).push_back({vectors[i], rounds});
    if (before_split > 0) before_split -= rounds;
  }
  if (before_split != 0) witness["split"].fail("it must fall at the end of a vector's repeats");
  return design;
}

Scenario read_scenario(const Stored& witness) {
  Scenario scenario{.model = read_model(witness["model"]), .noise = NoiseLaw::none};
  if (witness.has("gamma")) scenario.gamma = witness["gamma"].exact();
  if (witness.has("window")) scenario.window = witness["window"].count(1, max_count);
  if (witness.has("H")) scenario.epoch = witness["H"].count(1, max_count);
  scenario.repeat = witness["repeat"].count(1, max_count);
  for (const Stored& phase : witness["phases"].items(most_phases)) {
    scenario.phases.push_back({phase["rounds"].count(1, max_count),
                               ThetaPath::still(phase["theta"].vector(most_coordinates)),
                               read_vectors(phase["arms"])});
  }
  scenario.validate();
  return scenario;
}

}  // namespace

Certificate lemma3_certificate(Lemma3Step step, const Lemma3Witness& witness) {
  Record record = record_of(witness);
  record.insert(record.begin(), {"step", name_of(step)});
  return {CertificateKind::lemma3, record};
}

Derivation derive_lemma3(const Stored& witness, int digits) {
  const auto step = witness["step"].choice<Lemma3Step>();
  Lemma3Witness instance{read_design(witness)};
  if (witness.has("theta")) instance.theta = read_vectors(witness["theta"], most_vectors + 1);
  if (witness.has("z")) instance.z = witness["z"].vector(most_coordinates);
  const auto [verdict, left, right] = judge(step, instance, digits);
  return {"the note's " + name_of(step), as_counterexample(verdict), {{"left", left}, {"right", right}}};
}

Certificate exit_certificate(const Experiment& experiment, const ExitWitness& witness) {
  return {CertificateKind::exit,
          {{"model", model_record(experiment.model)},
           {"gamma", experiment.gamma},
           {"block", witness.block},
           {"horizon", witness.horizon}}};
}

Derivation derive_exit(const Stored& witness, int digits) {
  const Experiment experiment{read_model(witness["model"]), witness["gamma"].exact()};
  const Integer block = witness["block"].count(1, max_count);
  const Integer horizon = witness["horizon"].whole();
  Derivation derivation{"the poster's radius, for all t"};
  derivation.verdict = judge_exit_witness(experiment, {block, horizon});
  if (derivation.verdict != Verdict::refuted) return derivation;
  derivation.values = {
      {"block_exit_probability", enclose([&] { return block_exit_probability(experiment, block); }, digits)},
      {"exit_lower_bound", enclose([&] { return exit_lower_bound(experiment, block, horizon); }, digits)}};
  return derivation;
}

Certificate growth_certificate(const GrowthClaim& claim) {
  return {CertificateKind::growth, {{"constant", claim.constant}, {"tail_start", claim.tail_start}}};
}

Derivation derive_growth(const Stored& witness, int digits) {
  constexpr int range_digits = 4;
  const GrowthClaim claim{witness["constant"].exact(), witness["tail_start"].count(4, latest_tail_start)};
  const GrowthJudgement judgement = judge(claim);
  return {fmt::format("σ_max ≥ {}·√H in the note's (13), for all H ≥ 3", to_text(claim.constant)),
          judgement.verdict,
          {{"least_ratio_before_tail",
            round_outward(judgement.least_before_tail, std::min(digits, range_digits))},
           {"counterexample", judgement.counterexample}}};
}

Certificate regret_certificate(const Scenario& scenario, const std::string& policy, RegretBound bound) {
  List phases;
  for (const auto& [rounds, theta, arms] : scenario.phases) {
    List listed;
    for (const auto& arm : std::get<FixedArms>(arms)) listed.emplace_back(list_of(arm));
    phases.emplace_back(Record{{"rounds", rounds}, {"theta", list_of(theta.from)}, {"arms", listed}});
  }
  return {CertificateKind::regret,
          {{"policy", policy},
           {"bound", name_of(bound)},
           {"model", model_record(scenario.model)},
           {"gamma", scenario.gamma},
           {"window", scenario.window},
           {"H", scenario.epoch},
           {"repeat", scenario.repeat},
           {"phases", phases}}};
}

Derivation derive_regret(const Stored& witness, int digits) {
  const Scenario scenario = read_scenario(witness);
  const Policy policy = policy_named(witness["policy"].text());
  const auto name = witness["bound"].choice<RegretBound>();
  if (std::ranges::count(policy.bounds, name) == 0) witness["bound"].fail("it is not about " + policy.name);
  if ((policy.forgetting == Forgetting::discount && !scenario.gamma) ||
      (policy.forgetting == Forgetting::window && !scenario.window) ||
      (policy.forgetting == Forgetting::restart && !scenario.epoch)) {
    witness.fail("the policy's gamma, window or H is missing");
  }
  const PolicySetup setup = set_up(policy, scenario);
  setup.rule.validate();
  const AppliedBound bound(name, scenario, setup);
  if (bound.broken_hypothesis()) return regret_derivation(policy.name, bound, {}, digits);
  return regret_derivation(policy.name, bound, certify_run(scenario, setup, {.digits = digits, .samples = 0}),
                           digits);
}

Derivation regret_derivation(const std::string& policy, const AppliedBound& bound, const CertifiedRun& run,
                             int digits) {
  Derivation derivation{
      fmt::format("the bound “{}” on {}", name_of(bound.name()), policy),
      as_counterexample(bound.broken_hypothesis() ? Verdict::inapplicable : run.verdict_on(bound.name()))};
  if (bound.broken_hypothesis()) return derivation;
  derivation.values = {{"regret", run.still_regret},
                       {"proved_rounds", run.proved_rounds},
                       {"bound", enclose([&] { return bound.terms().total(); }, digits)},
                       {"D", bound.lookback()}};
  return derivation;
}

}  // namespace driftcheck
