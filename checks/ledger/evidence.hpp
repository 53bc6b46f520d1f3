#pragma once

#include <variant>

#include "checks/ledger/claim_evidence.hpp"
#include "checks/ledger/claimed_regret.hpp"
#include "checks/ledger/coverage.hpp"
#include "checks/ledger/estimation.hpp"
#include "checks/ledger/rates.hpp"
#include "checks/ledger/regret_evidence.hpp"
#include "checks/ledger/repaired_regret.hpp"
#include "counterexamples/impossibility.hpp"
#include "counterexamples/lemma3_steps.hpp"
#include "driftcheck/concentration/concentration.hpp"

namespace driftcheck {

/// Against "for all t". The verdict rests on the certificate alone; the simulation shows the size of the
/// failure.
struct ExitEvidence {
  Verdict verdict;
  ConcentrationResult measured;
  std::vector<Certificate> certificates;
};

/// What a judge of the ledger found. Each kind has a `verdict`.
using Evidence = std::variant<ClaimEvidence, Lemma3StepResult, ImpossibilityResult, ExitEvidence,
                              CoverageEvidence, ErrorBoundEvidence, ClaimedRegretEvidence, RegretEvidence,
                              TrapFamilyEvidence, SimulatedBoundEvidence, RateEvidence>;

}  // namespace driftcheck
