#pragma once

#include "checks/ledger/ledger.hpp"
#include "counterexamples/random_designs.hpp"

// The library functions of the commands that use the ledger.
namespace driftcheck {

struct VerifyRequest {
  Names ids;  ///< in any letter case; none for all
};

/// The entries that a request names, in its order and each once. Throws SettingError for an unknown id.
std::vector<Entry> list_entries(const VerifyRequest& request);

struct VerifyResult {
  std::vector<EntryResult> entries;
};

VerifyResult verify(const VerifyRequest& request, const Context& context);

struct Lemma3Request {
  DesignGrid grid;
};

struct Lemma3Result {
  Verdict verdict;  ///< `refuted` if every step is
  std::vector<Lemma3StepResult> steps;
  std::vector<std::vector<GridCell>> random_designs;
  std::vector<EntryResult> entries;  ///< the same steps in the ledger, but for (7)
};

/// Refutes Lemma 3 step by step, and counts how often random designs break it.
Lemma3Result study_lemma3(const Lemma3Request& request, const Context& context);

}  // namespace driftcheck
