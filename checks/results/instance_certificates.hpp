#pragma once

#include "checks/results/certificate.hpp"
#include "counterexamples/lemma3.hpp"
#include "counterexamples/note_construction.hpp"
#include "driftcheck/concentration/kernel/exit_witness.hpp"
#include "driftcheck/present/bandit/findings.hpp"

// The constructions of counterexamples/, as certificates.
namespace driftcheck {

Certificate lemma3_certificate(Lemma3Step step, const Lemma3Witness& witness);
/// For a solvable experiment with θ = 0.
Certificate exit_certificate(const Experiment& experiment, const ExitWitness& witness);
Certificate growth_certificate(const GrowthClaim& claim);
/// For a noiseless scenario with listed arms, in which θ stands still during each phase.
Certificate regret_certificate(const Scenario& scenario, const std::string& policy, RegretBound bound);
/// What derive_regret gives, once the run is certified.
Derivation regret_derivation(const std::string& policy, const AppliedBound& bound, const CertifiedRun& run,
                             int digits);

}  // namespace driftcheck
