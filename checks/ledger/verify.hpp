#pragma once

#include "checks/ledger/ledger.hpp"
#include "counterexamples/random_designs.hpp"

// The library functions of the commands that use the ledger.
namespace driftcheck {

struct VerifyRequest {
  /// Built-in papers and their entries, in any letter case; folders; or FOLDER:ID. None for the poster and
  /// the note.
  Names ids;
};

/// What a request names.
struct Selection {
  std::vector<Paper> papers;   ///< only those that are named whole keep their unstated results
  std::vector<Entry> entries;  ///< in the order named, and each once
};

/// Throws SettingError for an unknown name, and InputError for a fault in a folder.
Selection select_entries(const VerifyRequest& request);

/// An entry that ships with the program.
Entry built_in_entry(const std::string& id);

struct VerifyResult {
  std::vector<Paper> papers;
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
