#include "driftcheck/certificate/statements.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/uuid/name_generator_sha1.hpp>
#include <boost/uuid/uuid_io.hpp>
#include <set>

namespace driftcheck {
namespace {

struct PublishedStatement {
  std::string_view id;
  std::string_view fingerprint;
};

constexpr auto published_statements = std::to_array<PublishedStatement>({
#include "driftcheck/certificate/statements.def"
});

}  // namespace

std::string statement_fingerprint(const Stored& entry) {
  std::string bytes;
  const auto add = [&](const std::string& text) { bytes += fmt::format("{}:{}", text.size(), text); };
  for (const char* key : {"title", "source", "statement", "hypotheses"}) add(entry[key].text());
  if (entry.has("claim_text")) add(entry["claim_text"].text());
  std::set<std::string> subjects;
  if (entry.has("certificates")) {
    for (const Stored& certificate : entry["certificates"].items()) {
      // Those of a claim file are tied to its text, and a later prover may certify more of its links.
      if (!certificate["kind"].text().starts_with("claim-")) subjects.insert(certificate["subject"].text());
    }
  }
  for (const std::string& subject : subjects) add(subject);
  return to_string(boost::uuids::name_generator_sha1(boost::uuids::ns::oid())(bytes));
}

bool is_known_entry(std::string_view id) {
  return std::ranges::count(published_statements, id, &PublishedStatement::id) > 0;
}

bool is_published(std::string_view id, std::string_view fingerprint) {
  return std::ranges::any_of(published_statements, [&](const PublishedStatement& statement) {
    return statement.id == id && statement.fingerprint == fingerprint;
  });
}

}  // namespace driftcheck
