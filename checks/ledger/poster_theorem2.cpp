#include "checks/ledger/ledger.hpp"
#include "driftcheck/certificate/construction_certificates.hpp"

// Theorem 2 as printed, the part of it that is true, and its two repairs. Theorem 1 contains it, and the
// note's (5) is its case γ = 1.
namespace driftcheck {
namespace {

constexpr const char* theorem2_hypotheses = "σ-subgaussian noise, ‖x‖ ≤ L, ‖θ‖ ≤ S, |⟨x, θ⟩| ≤ 1, 0 < γ < 1";
constexpr const char* coverage_method = "Simulation, with exact binomial limits.";

ExitEvidence judge_endless_exits(const ConcentrationRequest& request, const Context& context) {
  ExitEvidence evidence{.measured = measure_concentration(request, context)};
  evidence.certificates = exit_certificates(evidence.measured, context.digits);
  evidence.verdict = verdict_from(evidence.certificates);
  return evidence;
}

}  // namespace

Entry poster_theorem1_entry() {
  return {"poster.theorem1",
          "Theorem 1: the weighted ellipsoid holds at all times",
          {.source = "The poster, Theorem 1",
           .formula = "P(∀t: ‖θ̂_{t} − θ‖_{VṼ⁻¹V} ≤ λ_{t}S/√μ_{t} + σ·√(2 log(1/δ) + d·log(1 + "
                      "L²Σw_{s}²/(dμ_{t})))) ≥ 1 − δ",
           .hypotheses = "A constant θ with ‖θ‖ ≤ S, predictable actions with ‖x‖ ≤ L, σ-subgaussian noise, "
                         "positive weights, and any regularisers λₜ and μₜ",
           .method = "A lower bound on the exit probability, in ball arithmetic, for d = 1, x = 1, θ = 0, γ "
                     "= 0.9, S = 0.1, δ = 0.05, λ = σ = L = 1 and Gaussian noise.",
           .expected = Verdict::refuted},
          [](const Context& context) {
            return judge_endless_exits({.experiment = {.model = {.S = {1, 10}}}, .runs = 5000}, context);
          },
          "The theorem fails for the weights and regularisers that the poster itself goes on to choose: wₛ = "
          "γ⁻ˢ, λₜ = λγ⁻ᵗ and μₜ = λγ⁻²ᵗ. With those it is Theorem 2 for a constant θ."};
}

Entry note_eq5_entry() {
  return {"note.eq5",
          "(5): the radius holds throughout an epoch",
          {.source = "The note, (5)",
           .formula = "P(∀t: ‖θ̂_{t} − θ̄_{t}‖_{V} ≤ √λ·S + σ·√(2 log(1/δ) + d·log(1 + tL²/(λd)))) ≥ 1 − δ",
           .hypotheses = "σ-subgaussian noise, ‖x‖ ≤ L, ‖θ‖ ≤ S; t counts the observations of one epoch, and "
                         "θ̄ is θ plus the bias from drift",
           .method = coverage_method,
           .expected = Verdict::consistent},
          [](const Context& context) {
            return judge_coverage({Validity::fixed_time}, CoverageEvent::any_time, context, Rational(1));
          }};
}

Entry poster_theorem2_entry() {
  return {
      "poster.theorem2",
      "Theorem 2: the ellipsoid holds at all times",
      {.source = "The poster, Theorem 2 (the intended event)",
       .formula = "P(∀t: ‖θ̂_{t} − θ̄_{t}‖_{VṼ⁻¹V} ≤ β_{t}) ≥ 1 − δ,  where β_{t} = √λ·S + σ·√(2 log(1/δ) + "
                  "d·log(1 + L²(1 − γ^{2t})/(λd(1 − γ²))))",
       .hypotheses = theorem2_hypotheses,
       .method =
           "A lower bound on the exit probability, in ball arithmetic, for d = 1, x = 1, θ = 0, γ = 0.9, "
           "δ = 0.05, λ = σ = L = S = 1 and Gaussian noise. Quadrature and simulation show its true size.",
       .expected = Verdict::refuted},
      [](const Context& context) {
        return judge_endless_exits({.experiment = {.horizon = 10'000}, .runs = 20'000}, context);
      },
      "",
      {"Yi-Shan Wu also reports this failure (arXiv 2608.19643)."}};
}

Entry poster_theorem2_fixed_time_entry() {
  return {"poster.theorem2.fixed-time",
          "Theorem 2 at one fixed time",
          {.source = "The poster, Theorem 2, without “for all t”",
           .formula = "For each t: P(‖θ̂_{t} − θ̄_{t}‖_{VṼ⁻¹V} ≤ β_{t}) ≥ 1 − δ",
           .hypotheses = theorem2_hypotheses,
           .method = coverage_method,
           .expected = Verdict::consistent},
          [](const Context& context) {
            return judge_coverage({Validity::fixed_time}, CoverageEvent::last_time, context);
          }};
}

Entry poster_theorem2_horizon_entry() {
  return {"poster.theorem2.horizon",
          "Theorem 2 repaired with δ/T, up to a horizon",
          {.source = "A union bound over the fixed-time statement",
           .formula = "P(∀t ≤ T: ‖θ̂_{t} − θ̄_{t}‖_{VṼ⁻¹V} ≤ β_{t}(δ/T)) ≥ 1 − δ",
           .hypotheses = theorem2_hypotheses,
           .method = coverage_method,
           .expected = Verdict::consistent},
          [](const Context& context) {
            return judge_coverage({Validity::horizon}, CoverageEvent::any_time, context);
          }};
}

Entry poster_theorem2_all_time_entry() {
  return {"poster.theorem2.all-time",
          "Theorem 2 repaired with δ/(t(t+1)), for all time",
          {.source = "A union bound over the fixed-time statement",
           .formula = "P(∀t: ‖θ̂_{t} − θ̄_{t}‖_{VṼ⁻¹V} ≤ β_{t}(δ/(t(t+1)))) ≥ 1 − δ",
           .hypotheses = theorem2_hypotheses,
           .method = coverage_method,
           .expected = Verdict::consistent},
          [](const Context& context) {
            return judge_coverage({Validity::all_time}, CoverageEvent::any_time, context);
          }};
}

}  // namespace driftcheck
