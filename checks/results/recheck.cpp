#include "checks/results/recheck.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "checks/results/certificate.hpp"
#include "driftcheck/base/error.hpp"
#include "driftcheck/report/report.hpp"

namespace driftcheck {
namespace {

constexpr std::size_t most_claims = 1000;
constexpr std::size_t most_certificates = 200;

bool needs_certificate(VerdictKind verdict) {
  return verdict == Verdict::refuted || verdict == Verdict::certified;
}

/// A stored enclosure may be the wider one, since versions of Arb can differ in the last digit.
bool bears_out(const Value& derived, const Stored& stored) {
  if (const auto* enclosure = derived.get_if<Enclosure>()) {
    const auto outside = [&](const char* key, const Decimal& end, int side) {
      return stored[key].text() == to_text(end) ||
             side * (stored[key].exact() - parse_rational(to_text(end))) >= 0;
    };
    return outside("lo", enclosure->lo, -1) && outside("hi", enclosure->hi, 1);
  }
  if (derived.is_null()) return stored.value().is_null();
  return stored.exact() == Stored(derived, "").exact();
}

/// The first difference between a certificate and what its witness gives, or "".
std::string difference(const Stored& certificate, const Derivation& derived) {
  if (const auto stated = certificate["verdict"].choice<VerdictKind>(); stated != derived.verdict)
    return fmt::format("its witness gives {}, not {}", name_of(derived.verdict), name_of(stated));
  if (certificate["subject"].text() != derived.subject) return "its witness is about " + derived.subject;
  for (const auto& [key, value] : derived.values) {
    if (!bears_out(value, certificate["values"][key]))
      return fmt::format("its witness gives {} = {}, not the stored value", key, to_text(value, {}));
  }
  return "";
}

class Rechecker {
 public:
  void add(const Stored& claim, const std::string& id) {
    const auto stated = claim["verdict"].choice<VerdictKind>();
    const Count failed_before = failed_;
    std::vector<Derivation> derivations;
    if (claim.has("certificates")) {
      for (const Stored& certificate : claim["certificates"].items(most_certificates))
        derivations.push_back(add_certificate({certificate.value(), ""}, id, derivations.size() + 1));
    }
    if (failed_ > failed_before) return;
    const Verdict derived = verdict_from(derivations);
    if (derived != stated && (needs_certificate(stated) || needs_certificate(derived))) {
      fail(id, {},
           fmt::format("its verdict is {}, but its certificates give {}", name_of(stated), name_of(derived)));
    } else if (!claim.has("checksum") ||
               to_text(claim["checksum"].value(), {}) != checksum_of(claim.fields())) {
      fail(id, {}, "its checksum does not match, so a witness, value or text in it was changed");
    } else {
      (needs_certificate(stated) ? derived_ : unproved_) += 1;
    }
  }

  Finding finding() && {
    Finding result{
        .title = "Certificates, derived again", .summary = std::move(failures_), .failed = failed_ > 0};
    result.summary.push_back(fmt::format(
        "Verdicts that follow from the witnesses in the file: {}. Verdicts of other kinds, which have no "
        "certificate and were only checked for edits: {}.",
        derived_, unproved_));
    result.facts = {{"certificates", "certificates", certificates_}, {"failed", "failed", failed_}};
    result.tables = {std::move(checked_), std::move(problems_)};
    return result;
  }

 private:
  Derivation add_certificate(const Stored& certificate, const std::string& id, std::size_t number) {
    ++certificates_;
    Derivation derived;
    std::string problem;
    try {
      derived = derive(certificate["kind"].choice<CertificateKind>(), certificate["witness"],
                       static_cast<int>(certificate["digits"].count(1, max_digits)));
      problem = difference(certificate, derived);
    } catch (const InputError& error) {
      problem = error.what();
    } catch (const PrecisionError& error) {
      problem = error.what();
    }
    checked_.rows.push_back({id, number, derived.verdict, problem.empty(), derived.subject});
    if (!problem.empty()) fail(id, number, problem);
    return derived;
  }

  void fail(const std::string& id, std::optional<std::size_t> certificate, const std::string& reason) {
    ++failed_;
    problems_.rows.push_back({id, certificate, reason});
    failures_.push_back(fmt::format(
        "{}{} fails: {}.", id, certificate ? fmt::format(", certificate {},", *certificate) : "", reason));
  }

  Table checked_{"checked",
                 "Certificate by certificate",
                 {{"id", "claim"},
                  {"certificate", "no."},
                  {"verdict", "derived"},
                  {"agrees", "agrees"},
                  {"subject", ""}}};
  Table problems_{"failures", "", {{"id"}, {"certificate"}, {"reason"}}};
  Names failures_;
  Count certificates_ = 0;
  Count failed_ = 0;
  Count derived_ = 0;
  Count unproved_ = 0;
};

}  // namespace

Finding recheck(std::string_view results) {
  const Value parsed = parse_stored(results);
  const Stored file(parsed, "");
  if (parsed.get_if<Record>() == nullptr || !file.has("schema") || !file.has("command"))
    file.fail("not a results file of driftcheck: it needs the fields schema and command");
  if (file["schema"].whole() != json_schema)
    file["schema"].fail(fmt::format("this version of driftcheck reads schema {}", json_schema));
  Rechecker rechecker;
  if (const std::string& command = file["command"].text(); command == "check") {
    rechecker.add(file, file.has("title") ? file["title"].text() : "the claim");
  } else if (command == "verify") {
    const auto claims = file["claims"].items(most_claims);
    if (claims.empty()) file["claims"].fail("there is nothing to recheck");
    for (const Stored& claim : claims) rechecker.add(claim, claim["id"].text());
  } else {
    file.fail(fmt::format("this is the output of {}; only verify and check write certificates",
                          in_quotes(command)));
  }
  return std::move(rechecker).finding();
}

}  // namespace driftcheck
