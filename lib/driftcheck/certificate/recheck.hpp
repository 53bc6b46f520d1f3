#pragma once

#include "driftcheck/certificate/certificate.hpp"

namespace driftcheck {

struct RecheckRequest {
  std::string json;  ///< the whole of a results file
};

struct RecheckedCertificate {
  std::string id;  ///< of the result that holds it
  std::size_t number = 1;
  std::string subject;
  Verdict verdict;  ///< what its witness gives
  bool agrees = false;
};

struct RecheckFailure {
  std::string id;
  std::optional<std::size_t> certificate;  ///< its number; none for the result as a whole
  std::string reason;
};

struct RecheckResult {
  std::vector<RecheckedCertificate> certificates;
  std::vector<RecheckFailure> failures;
  Count proved_results = 0;    ///< whose `certified` or `refuted` follows from their witnesses
  Count unproved_results = 0;  ///< with other verdicts, which can only be checked for edits

  // What could not be checked. None of it is a failure.
  bool has_file_checksum = false;  ///< version 0.1.0 wrote none, so whole results may be missing
  Names unknown_statements;        ///< ids of entries with no statement, or one that is not in the ledger
  Names uncertified_verdicts;      ///< paths to verdicts for which version 0.1.0 stored no witness
};

/// Derives each `refuted` and `certified` in a results file again, from the witnesses in it. Throws
/// InputError for a file that is not one, or is from a command that gives no such verdict.
RecheckResult recheck(const RecheckRequest& request, const Context& context);

}  // namespace driftcheck
