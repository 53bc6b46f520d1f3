#pragma once

#include <string>
#include <string_view>

#include "driftcheck/finding/finding.hpp"
#include "driftcheck/matrix/matrix.hpp"

// Reading back what a results file holds.
namespace driftcheck {

inline constexpr std::size_t max_results_bytes = std::size_t{64} << 20;

/// JSON as a Value, with each object's keys in order. Throws InputError for bad JSON, a repeated key,
/// more than 32 levels of nesting or more than two million values.
Value parse_stored(std::string_view text);

/// A Value to be read as data of a known form. Each reading throws InputError, which gives the path.
class Stored {
 public:
  /// The value must outlive this, and all that is taken from it.
  Stored(const Value& value, std::string path) : value_(&value), path_(std::move(path)) {}

  [[nodiscard]] const Value& value() const { return *value_; }
  /// Whether the field is there and is not null.
  [[nodiscard]] bool has(std::string_view key) const;
  [[nodiscard]] Stored operator[](std::string_view key) const;

  [[nodiscard]] const Record& fields() const;
  [[nodiscard]] std::vector<Stored> items(std::size_t most) const;
  [[nodiscard]] const std::string& text() const;
  /// A whole JSON number, or any number in a string. A JSON decimal has been rounded, so it is refused.
  [[nodiscard]] Rational exact() const;
  [[nodiscard]] Integer whole() const;
  [[nodiscard]] Count count(Count least, Count most) const;
  [[nodiscard]] Vector<Rational> vector(std::size_t most) const;
  [[nodiscard]] std::size_t index_among(const Names& names) const;
  template <NamedEnum Enum>
  [[nodiscard]] Enum choice() const {
    return static_cast<Enum>(index_among(names_of(Enum{})));
  }

  [[noreturn]] void fail(const std::string& message) const;

 private:
  const Value* value_;
  std::string path_;
};

/// A CRC of a result's fields, but for `checksum` itself and those that every command writes. Layout and
/// the order of keys do not matter. It shows an edit, not who made the file.
std::string checksum_of(const Record& result);

/// Adds the fact `checksum`. The Finding must not change afterwards.
void seal(Finding& finding);

}  // namespace driftcheck
