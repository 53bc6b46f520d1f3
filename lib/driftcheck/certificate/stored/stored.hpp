#pragma once

#include <string>
#include <string_view>

#include "driftcheck/value/value.hpp"

// Reading back what a results file holds.
namespace driftcheck {

inline constexpr std::size_t max_results_bytes = std::size_t{64} << 20;
inline constexpr Count max_stored_values = 2'000'000;

/// JSON as a Value, with each object's keys in order. Throws InputError for bad JSON, a repeated key,
/// more than 32 levels of nesting or too many values.
Value parse_stored(std::string_view text, Count most_values = max_stored_values);

/// A Value to be read as data of a known form. Each reading throws InputError, which gives the path.
class Stored {
 public:
  /// The value must outlive this, and all that is taken from it.
  Stored(const Value& value, std::string path) : value_(&value), path_(std::move(path)) {}

  [[nodiscard]] const Value& value() const { return *value_; }
  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::string path_to(const std::string& key) const {
    return path_.empty() ? key : path_ + '.' + key;
  }
  /// Whether the field is there, even as null.
  [[nodiscard]] bool names(std::string_view key) const;
  /// Whether the field is there and is not null.
  [[nodiscard]] bool has(std::string_view key) const;
  [[nodiscard]] Stored operator[](std::string_view key) const;

  [[nodiscard]] const Record& fields() const;
  [[nodiscard]] std::vector<Stored> items(std::size_t most = max_stored_values) const;
  [[nodiscard]] const std::string& text() const;
  /// A whole JSON number, or any number in a string. A JSON decimal has been rounded, so it is refused.
  [[nodiscard]] Rational exact() const;
  [[nodiscard]] Integer whole() const;
  [[nodiscard]] Count count(Count least, Count most) const;
  [[nodiscard]] std::size_t index_among(const Names& names) const;
  template <NamedEnum Enum>
  [[nodiscard]] Enum choice() const {
    return static_cast<Enum>(index_among(names_of(Enum{})));
  }

  /// Whether this is how a file says `truth`, which is exact, an enclosure or text, or is made of such.
  [[nodiscard]] bool states(const Value& truth) const;
  void must_state(const Value& truth) const;

  [[noreturn]] void fail(const std::string& message) const;

 private:
  const Value* value_;
  std::string path_;
};

}  // namespace driftcheck
