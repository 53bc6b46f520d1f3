#include "driftcheck/certificate/construction_certificates.hpp"

#include <fmt/format.h>

#include "driftcheck/certificate/witness_fields.hpp"

namespace driftcheck {
namespace {

constexpr std::size_t most_design_coordinates = 16;
constexpr std::size_t most_design_vectors = 100;
constexpr Count latest_tail_start = 1'000'000;

Design read_design(const Stored& witness) {
  const auto vectors = read_vectors(witness["vectors"], most_design_vectors, most_design_coordinates);
  const auto repeats = witness["repeats"].items(most_design_vectors);
  if (repeats.size() != vectors.size()) witness["repeats"].fail("each vector needs one count");
  Design design{.lambda = witness["lambda"].exact()};
  Integer before_split = witness["split"].whole();
  for (std::size_t i = 0; i < vectors.size(); ++i) {
    const Count rounds = repeats[i].count(1, max_count);
    if (before_split > 0) {
      design.early.push_back({vectors[i], rounds});
      before_split -= rounds;
    } else {
      design.late.push_back({vectors[i], rounds});
    }
  }
  if (before_split != 0) witness["split"].fail("it must fall at the end of a vector's repeats");
  return design;
}

/// `verdict` is the kernel's, on this witness.
Certificate exit_certificate(const Experiment& experiment, const ExitWitness& witness, Verdict verdict,
                             int digits) {
  Certificate certificate{.kind = CertificateKind::exit,
                          .subject = "the poster's radius, for all t",
                          .verdict = verdict,
                          .digits = digits,
                          .witness = {{"model", record_of(experiment.model)},
                                      {"gamma", experiment.gamma},
                                      {"block", witness.block},
                                      {"horizon", witness.horizon}}};
  if (!experiment.theta.empty()) certificate.witness.push_back({"theta", list_of(experiment.theta)});
  if (!experiment.drift_to.empty()) certificate.witness.push_back({"drift_to", list_of(experiment.drift_to)});
  if (verdict != Verdict::refuted) return certificate;
  const auto of_a_block = [&] { return block_exit_probability(experiment, witness.block); };
  const auto by_horizon = [&] { return exit_lower_bound(experiment, witness.block, *witness.horizon); };
  certificate.values = {{"block_exit_probability", enclose(of_a_block, digits)},
                        {"exit_lower_bound", witness.horizon ? Value(enclose(by_horizon, digits)) : Value()}};
  return certificate;
}

}  // namespace

Record record_of(const Lemma3Witness& witness) {
  List vectors;
  List repeats;
  for (const auto& [x, rounds] : witness.played()) {
    vectors.emplace_back(list_of(x));
    repeats.emplace_back(rounds);
  }
  Record record{{"lambda", witness.design.lambda},
                {"vectors", vectors},
                {"repeats", repeats},
                {"split", total_weight(witness.design.early)}};
  if (!witness.theta.empty()) record.push_back({"theta", lists_of(witness.theta)});
  if (witness.z.size() > 0) record.push_back({"z", list_of(witness.z)});
  return record;
}

Lemma3Witness read_lemma3_witness(const Stored& stored) {
  Lemma3Witness witness{read_design(stored)};
  if (stored.has("theta"))
    witness.theta = read_vectors(stored["theta"], most_design_vectors + 1, most_design_coordinates);
  if (stored.has("z")) witness.z = read_vector(stored["z"], most_design_coordinates);
  return witness;
}

Value value_of(const Lemma3Side& side) {
  if (const auto* exact = std::get_if<Rational>(&side)) return *exact;
  if (const auto* enclosure = std::get_if<Enclosure>(&side)) return *enclosure;
  return {};
}

Certificate lemma3_certificate(const Lemma3Judgement& judgement, int digits) {
  Record witness = record_of(judgement.witness);
  witness.insert(witness.begin(), {"step", name_of(judgement.step)});
  return {.kind = CertificateKind::lemma3,
          .subject = "the note's " + name_of(judgement.step),
          .verdict = as_counterexample(judgement.verdict),
          .digits = digits,
          .values = {{"left", value_of(judgement.left)}, {"right", value_of(judgement.right)}},
          .witness = witness};
}

Certificate recheck_lemma3(const Stored& witness, const Context& context) {
  const auto step = witness["step"].choice<Lemma3Step>();
  return lemma3_certificate(judge(step, read_lemma3_witness(witness), context.digits), context.digits);
}

Certificate growth_certificate(const GrowthJudgement& judgement, int digits) {
  const auto& [constant, tail_start] = judgement.claim;
  return {.kind = CertificateKind::growth,
          .subject = fmt::format("σ_max ≥ {}·√H in the note's (13), for all H ≥ 3", to_text(constant)),
          .verdict = judgement.verdict,
          .digits = digits,
          .values = {{"least_ratio_before_tail",
                      round_outward(judgement.least_before_tail, std::min(digits, growth_ratio_digits))},
                     {"counterexample", judgement.counterexample}},
          .witness = {{"constant", constant}, {"tail_start", tail_start}}};
}

Certificate recheck_growth(const Stored& witness, const Context& context) {
  const GrowthClaim claim{witness["constant"].exact(),
                          witness["tail_start"].count(least_construction_size + 1, latest_tail_start)};
  return growth_certificate(judge(claim), context.digits);
}

std::vector<Certificate> exit_certificates(const ConcentrationResult& result, int digits) {
  if (result.verdict != Verdict::refuted) return {};
  return {exit_certificate(result.request.experiment, result.theory->refutation->witness, result.verdict,
                           digits)};
}

Certificate recheck_exit(const Stored& witness, const Context& context) {
  Experiment experiment{read_model(witness["model"]), witness["gamma"].exact()};
  const auto coordinates = [&](const char* key) {
    const Vector<Rational> theta = witness.has(key) ? read_vector(witness[key], 1) : Vector<Rational>();
    return std::vector<Rational>(theta.begin(), theta.end());
  };
  experiment.theta = coordinates("theta");
  experiment.drift_to = coordinates("drift_to");
  ExitWitness exit{witness["block"].whole()};
  if (witness.has("horizon")) exit.horizon = witness["horizon"].whole();
  return exit_certificate(experiment, exit, judge_exit_witness(experiment, exit), context.digits);
}

}  // namespace driftcheck
