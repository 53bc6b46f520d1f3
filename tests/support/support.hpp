#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "driftcheck/base/error.hpp"
#include "driftcheck/base/text.hpp"
#include "driftcheck/number/enclosure.hpp"

namespace driftcheck::test {

using Json = nlohmann::json;
using testing::HasSubstr;
using testing::Not;

inline Rational exactly(std::string_view text) { return parse_rational(text); }

/// Whether every point of the enclosure is within one unit of the last digit of `reference`.
testing::AssertionResult agrees(const Enclosure& enclosure, std::string_view reference);
testing::AssertionResult agrees(const Json& enclosure, std::string_view reference);
/// The same for a computation, enclosed to more digits than `reference` has.
testing::AssertionResult computes(const Computation& compute, std::string_view reference);

/// The message of the InputError that `action` throws, or "no error".
std::string refusal(const std::function<void()>& action);

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

/// Runs the program in this process. A line is split at spaces.
Outcome run_words(const Names& words);
Outcome run(std::string_view line);
/// Runs it with --json, and expects the given exit status.
Json run_json(std::string_view line, int status = 0);

/// A new folder that is removed with all in it.
class TempDir {
 public:
  TempDir();
  ~TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;

  [[nodiscard]] std::string path(std::string_view name = "") const { return (path_ / name).string(); }
  /// Returns the file's path.
  std::string write(std::string_view name,
                    std::string_view content) const;  // NOLINT(modernize-use-nodiscard)
  [[nodiscard]] std::string read(std::string_view name) const;

 private:
  std::filesystem::path path_;
};

}  // namespace driftcheck::test
