#pragma once

#include "driftcheck/certificate/stored/checksum.hpp"
#include "tests/support/support.hpp"

namespace driftcheck::test {

inline Outcome recheck_text(std::string_view text) {
  const TempDir dir;
  return run_words({"recheck", dir.write("results.json", text), "--json"});
}

/// The file with fresh checksums wherever it has them, so that only the reasoning can object.
inline Json with_fresh_checksums(Json file) {
  const auto refresh = [](Json& object, const char* key, auto checksum) {
    if (object.contains(key)) object[key] = checksum({parse_stored(object.dump()), ""});
  };
  if (file.contains("claims")) {
    for (Json& claim : file["claims"]) refresh(claim, "checksum", checksum_of);
  }
  refresh(file, "checksum", checksum_of);
  refresh(file, "file_checksum", file_checksum_of);
  return file;
}

/// The first reason for which recheck fails the file, or "passes".
inline std::string first_failure(const Json& file) {
  const Outcome outcome = recheck_text(file.dump());
  if (outcome.status > 1) return "refused: " + outcome.err;
  return outcome.status == 0 ? "passes" : Json::parse(outcome.out).at("failures").at(0).at("reason");
}

/// The same after one change, and with fresh checksums.
inline std::string failure_after(Json file, const std::string& pointer, const Json& value) {
  file[Json::json_pointer(pointer)] = value;
  return first_failure(with_fresh_checksums(file));
}

}  // namespace driftcheck::test
