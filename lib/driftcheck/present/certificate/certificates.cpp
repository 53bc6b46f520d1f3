#include "driftcheck/present/certificate/certificates.hpp"

#include <fmt/format.h>

#include "driftcheck/base/text.hpp"

namespace driftcheck {
namespace {

Names recheck_warnings(const RecheckResult& result) {
  Names warnings;
  if (!result.has_file_checksum && result.failures.empty()) {
    warnings.emplace_back(
        "this file is in the format of version 0.1.0, which has no checksum on the whole file, so its "
        "completeness cannot be vouched for: results may have been dropped, or its summary changed");
  }
  if (!result.uncertified_verdicts.empty()) {
    warnings.push_back(
        fmt::format("version 0.1.0 stored no witness for {} verdicts on single runs, the first at {}",
                    result.uncertified_verdicts.size(), result.uncertified_verdicts.front()));
  }
  if (const Names& ids = result.unknown_statements; !ids.empty()) {
    const std::string subject =
        ids.size() == 1 ? in_quotes(ids.front()) + " is"
                        : fmt::format("{} and {} more are", in_quotes(ids.front()), ids.size() - 1);
    warnings.push_back(subject + " tied to no statement of this version's ledger, so only the subjects of " +
                       (ids.size() == 1 ? "its" : "their") +
                       " certificates are vouched for, as is usual for a paper from a folder");
  }
  return warnings;
}

}  // namespace

void add_certificates(Finding& finding, std::span<const Certificate> certificates) {
  List records;
  records.reserve(certificates.size());
  for (const Certificate& certificate : certificates) records.emplace_back(record_of(certificate));
  finding.facts.push_back({"certificates", "", records});
  finding.checksummed = true;
}

Finding present(const RecheckResult& result) {
  Finding finding{.title = "Certificates, derived again", .failed = !result.failures.empty()};
  Table checked{"checked",
                "Certificate by certificate",
                {{"id", "claim"},
                 {"certificate", "no."},
                 {"verdict", "derived"},
                 {"agrees", "agrees"},
                 {"subject", ""}}};
  for (const auto& [id, number, subject, verdict, agrees] : result.certificates)
    checked.rows.push_back({id, number, verdict, agrees, subject});
  Table failures{"failures", "", {{"id"}, {"certificate"}, {"reason"}}};
  for (const auto& [id, certificate, reason] : result.failures) {
    failures.rows.push_back({id, certificate, reason});
    const std::string part = certificate ? fmt::format(", certificate {},", *certificate) : "";
    finding.summary.push_back(fmt::format("{}{} fails: {}.", id, part, reason));
  }
  finding.summary.push_back(fmt::format(
      "Verdicts that follow from the witnesses in the file: {}. Verdicts of other kinds, which have no "
      "certificate and were only checked for edits: {}.",
      result.proved_results, result.unproved_results));
  finding.facts = {{"certificates", "certificates", result.certificates.size()},
                   {"failed", "failed", result.failures.size()},
                   {"has_file_checksum", "", result.has_file_checksum}};
  finding.tables = {checked, failures};
  finding.warnings = recheck_warnings(result);
  return finding;
}

}  // namespace driftcheck
