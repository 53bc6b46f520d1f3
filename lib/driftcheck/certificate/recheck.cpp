#include "driftcheck/certificate/recheck.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/base/error.hpp"
#include "driftcheck/base/text.hpp"
#include "driftcheck/certificate/statements.hpp"
#include "driftcheck/certificate/stored/checksum.hpp"
#include "driftcheck/certificate/ties.hpp"
#include "driftcheck/parallel/each_index.hpp"

namespace driftcheck {
namespace {

constexpr std::size_t most_claims = 1000;
constexpr std::size_t most_certificates = 1000;

/// The commands that can say `certified` or `refuted`.
enum class Writer { verify, check, lemma3, impossibility, concentration, simulate };
Names names_of(Writer /*tag*/) {
  return {"verify", "check", "lemma3", "impossibility", "concentration", "simulate"};
}

/// Whether the command's own verdict can rest on such a certificate. Its `claims` are those of verify.
bool relies_on(Writer writer, const Certificate& certificate) {
  switch (writer) {
    case Writer::check: return certificate.link.has_value();
    case Writer::lemma3: return certificate.kind == CertificateKind::lemma3;
    case Writer::impossibility: return certificate.kind == CertificateKind::growth;
    case Writer::concentration: return certificate.kind == CertificateKind::exit;
    case Writer::simulate: return certificate.kind == CertificateKind::run;
    case Writer::verify: break;
  }
  return certificate.kind != CertificateKind::run;
}

/// One statement with its verdict: an entry of the ledger, or the file of another command.
struct StoredResult {
  Stored fields;
  std::string id;
  Writer writer;
  VerdictKind stated;
};

bool needs_certificate(VerdictKind verdict) {
  return verdict == Verdict::refuted || verdict == Verdict::certified;
}

/// The message of the error, if `check` finds fault with the file.
std::optional<std::string> objection_to(const std::function<void()>& check) {
  try {
    check();
  } catch (const InputError& error) {
    return error.what();
  } catch (const PrecisionError& error) {
    return error.what();
  }
  return std::nullopt;
}

void compare_certificate(const Stored& stored, const Certificate& derived) {
  if (const auto stated = stored["verdict"].choice<VerdictKind>(); stated != derived.verdict)
    stored.fail(fmt::format("its witness gives {}, not {}", name_of(derived.verdict), name_of(stated)));
  if (stored["subject"].text() != derived.subject) stored.fail("its witness is about " + derived.subject);
  const Stored values = stored["values"];
  for (const auto& [key, value] : derived.values) {
    // An earlier version may have stored fewer values.
    if (values.names(key) && !values[key].states(value))
      stored.fail(fmt::format("its witness gives {} = {}, not the stored value", key, to_text(value, {})));
  }
}

/// A stored certificate, and what its witness gives.
struct Derivation {
  Stored stored;
  Certificate derived{};
  std::optional<std::string> objection;
};

/// For each result, those of its certificates. They do not depend on each other.
std::vector<std::vector<Derivation>> derive_all(std::span<const StoredResult> results,
                                                const Context& context) {
  std::vector<std::vector<Derivation>> derivations(results.size());
  std::vector<Derivation*> all;
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (!results[i].fields.has("certificates")) continue;
    for (const Stored& stored : results[i].fields["certificates"].items(most_certificates))
      derivations[i].push_back({{stored.value(), ""}});
    for (Derivation& one : derivations[i]) all.push_back(&one);
  }
  for_each_index(std::ssize(all), "rechecking", context.execution, [&](Count i) {
    Derivation& one = *all[i];
    one.objection = objection_to([&] {
      const Context own{static_cast<int>(one.stored["digits"].count(1, max_digits)),
                        context.execution.silent()};
      one.derived = recheck_witness(one.stored["kind"].choice<CertificateKind>(), one.stored["witness"], own);
      compare_certificate(one.stored, one.derived);
    });
  });
  return derivations;
}

class Rechecker {
 public:
  Rechecker(const Stored& file, bool from_first_version)
      : file_(file), from_first_version_(from_first_version) {
    found_.has_file_checksum = file.has("file_checksum");
  }

  void add(const StoredResult& result, std::span<const Derivation> derivations) {
    const std::size_t earlier_failures = found_.failures.size();
    std::vector<Certificate> certificates;
    for (const auto& [stored, derived, objection] : derivations) {
      certificates.push_back(derived);
      found_.certificates.push_back(
          {result.id, certificates.size(), derived.subject, derived.verdict, !objection});
      if (objection) found_.failures.push_back({result.id, certificates.size(), *objection});
      if (!objection) backed_.insert(&stored["verdict"].value());
    }
    if (found_.failures.size() > earlier_failures) return;
    const auto objection = objection_to([&] {
      check_verdict(result, certificates);
      if (states_nothing(result)) {
        found_.unknown_statements.push_back(result.id);
      } else {
        tie_to_result(certificates, result.fields, backed_);
        check_statement(result, certificates);
        check_other_verdicts(result.fields);
      }
      check_checksum(result);
    });
    if (objection) {
      found_.failures.push_back({result.id, {}, *objection});
    } else if (needs_certificate(result.stated)) {
      ++found_.proved_results;
    } else {
      ++found_.unproved_results;
    }
  }

  RecheckResult finish() && {
    // Any other failure changes the file too, and says more.
    if (found_.failures.empty()) {
      if (const auto objection = objection_to([&] { check_file(); }))
        found_.failures.push_back({"the file", {}, *objection});
    }
    return std::move(found_);
  }

 private:
  void check_verdict(const StoredResult& result, std::span<const Certificate> certificates) {
    for (const Certificate& certificate : certificates) {
      if (!relies_on(result.writer, certificate))
        throw InputError(fmt::format("{} writes no certificate of the kind {}", name_of(result.writer),
                                     name_of(certificate.kind)));
    }
    const Verdict derived = verdict_from(certificates, parts_of(result, certificates));
    if (derived != result.stated && (needs_certificate(result.stated) || derived.is_proved()))
      throw InputError(fmt::format("its verdict is {}, but its certificates give {}", name_of(result.stated),
                                   name_of(derived)));
    backed_.insert(&result.fields["verdict"].value());
  }

  /// How many links must be certified for the whole to be.
  [[nodiscard]] std::size_t parts_of(const StoredResult& result,
                                     std::span<const Certificate> certificates) const {
    if (certificates.empty() || !certificates.front().link) return 1;
    // tie_to_result sees to it that the rows are all the links, and that no two certificates share one.
    if (!states_nothing(result)) return result.fields["links"].items().size();
    const Claim& claim = certificates.front().link->claim;
    std::set<std::size_t> seen;
    for (const Certificate& certificate : certificates) {
      if (!certificate.link || certificate.link->claim.texts() != claim.texts())
        throw InputError("its certificates are about different claims");
      if (!seen.insert(certificate.link->index).second)
        throw InputError(
            fmt::format("the certificate of link {} is given twice", certificate.link->index + 1));
    }
    return claim.link_count();
  }

  /// Version 0.1.0 passed an entry that was cut down to its id, verdict and certificates.
  [[nodiscard]] bool states_nothing(const StoredResult& result) const {
    const auto wording = {"title", "source", "statement", "hypotheses", "claim_text", "summary"};
    return from_first_version_ && result.writer == Writer::verify &&
           std::ranges::none_of(wording, [&](const char* key) { return result.fields.names(key); });
  }

  void check_statement(const StoredResult& result, std::span<const Certificate> certificates) {
    if (certificates.empty() || (result.writer != Writer::verify && result.writer != Writer::impossibility))
      return;
    const std::string id = result.writer == Writer::impossibility ? "note.eq14" : result.id;
    if (result.fields.has("folder") || (!is_known_entry(id) && certificates.front().link)) {
      found_.unknown_statements.push_back(id);
    } else if (!is_published(id, statement_fingerprint(result.fields))) {
      throw InputError(
          fmt::format("its certificates are not about the statement that is published as {}", in_quotes(id)));
    }
  }

  void check_other_verdicts(const Stored& fields) {
    for (const Stored& verdict : unbacked_verdicts(fields, backed_)) {
      // That version stored no witness for the runs against the poster's Theorem 4.
      if (!from_first_version_ || !verdict.path().starts_with(fields.path_to("family[")))
        verdict.fail(fmt::format("it is {}, but no certificate says so", verdict.text()));
      found_.uncertified_verdicts.push_back(verdict.path());
    }
  }

  void check_checksum(const StoredResult& result) const {
    const Stored& fields = result.fields;
    if (from_first_version_ && result.writer == Writer::impossibility && !fields.has("checksum")) return;
    if (!fields.has("checksum") || to_text(fields["checksum"].value(), {}) != checksum_of(fields))
      throw InputError("its checksum does not match, so a witness, value or text in it was changed");
  }

  void check_file() {
    if (file_["command"].text() == name_of(Writer::verify)) {
      const auto stray = unbacked_verdicts(file_, backed_);
      if (!stray.empty()) stray.front().fail("no certificate is about the file as a whole");
    }
    if (from_first_version_) return;
    if (!file_.has("file_checksum")) throw InputError("its file_checksum has been removed");
    if (to_text(file_["file_checksum"].value(), {}) != file_checksum_of(file_))
      throw InputError(
          "its file_checksum does not match, so a result was dropped, added or changed, or so was the "
          "summary or an input");
  }

  const Stored& file_;
  bool from_first_version_;
  BackedVerdicts backed_;
  RecheckResult found_;
};

Writer writer_of(const Stored& file) {
  if (file.value().get_if<Record>() == nullptr || !file.has("schema") || !file.has("command"))
    file.fail("not a results file of driftcheck: it needs the fields schema and command");
  if (file["schema"].whole() != json_schema)
    file["schema"].fail(fmt::format("this version of driftcheck reads schema {}", json_schema));
  const std::string& command = file["command"].text();
  const Names writers = names_of(Writer{});
  if (std::ranges::count(writers, command) == 0 ||
      (command == name_of(Writer::simulate) && !file.has("verdict")))
    file.fail(fmt::format("this output of {} certifies and refutes nothing, so there is nothing to recheck",
                          in_quotes(command)));
  return parse_name<Writer>(command);
}

std::vector<StoredResult> results_in(const Stored& file, Writer writer) {
  std::vector<StoredResult> results;
  if (writer != Writer::verify)
    results.push_back({file, file.has("title") ? file["title"].text() : "the result", writer,
                       file["verdict"].choice<VerdictKind>()});
  if (writer == Writer::verify || file.has("claims")) {
    for (const Stored& claim : file["claims"].items(most_claims))
      results.push_back({claim, claim["id"].text(), Writer::verify, claim["verdict"].choice<VerdictKind>()});
  }
  if (results.empty()) file["claims"].fail("there is nothing to recheck");
  return results;
}

bool is_from_first_version(const Stored& file, std::span<const StoredResult> results) {
  return !file.names("file_checksum") && !file.names("results_format") &&
         std::ranges::none_of(
             results, [](const StoredResult& result) { return result.fields.names("results_format"); });
}

}  // namespace

RecheckResult recheck(const RecheckRequest& request, const Context& context) {
  const Value parsed = parse_stored(request.json);
  const Stored file(parsed, "");
  const Writer writer = writer_of(file);
  const std::vector<StoredResult> results = results_in(file, writer);
  const bool from_first_version = is_from_first_version(file, results);
  if (from_first_version && writer != Writer::verify && writer != Writer::check && !file.has("certificates"))
    file.fail(
        fmt::format("version 0.1.0 of {} stored no certificate; run the command again", name_of(writer)));
  Rechecker rechecker(file, from_first_version);
  const auto derivations = derive_all(results, context);
  for (std::size_t i = 0; i < results.size(); ++i) rechecker.add(results[i], derivations[i]);
  return std::move(rechecker).finish();
}

}  // namespace driftcheck
