#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "driftcheck/number/enclosure.hpp"
#include "driftcheck/verdict/verdict.hpp"

namespace driftcheck {

class Value;
struct Field;
using List = std::vector<Value>;
using Record = std::vector<Field>;

/// One datum of a result. Its type says how far to trust it: a Rational is exact, an Enclosure is
/// guaranteed, and a double comes from floating point or sampling. The default is "does not exist".
class Value {
 public:
  using Content = std::variant<std::monostate, bool, Integer, double, Rational, Enclosure, VerdictKind,
                               std::string, List, Record>;

  Value();
  template <std::integral Whole>
  Value(Whole whole) : Value(Integer(whole)) {}
  Value(bool truth);
  Value(Integer count);
  Value(double figure);
  Value(Rational exact);
  Value(Enclosure enclosure);
  Value(Verdict verdict);
  Value(std::string text);
  Value(const char* text);
  Value(List items);
  Value(Record fields);
  template <class T>
  Value(const std::optional<T>& maybe) : Value(maybe ? Value(*maybe) : Value()) {}

  /// A verdict that is only expected, or stated in a file.
  static Value stated(VerdictKind kind);

  // Out of line: inlined at every use, the variant's copies would dominate the build time.
  Value(const Value& other);
  Value(Value&& other) noexcept;
  Value& operator=(const Value& other);
  Value& operator=(Value&& other) noexcept;
  ~Value();

  [[nodiscard]] const Content& content() const { return content_; }
  [[nodiscard]] bool is_null() const { return content_.index() == 0; }
  template <class T>
  [[nodiscard]] const T* get_if() const {
    return std::get_if<T>(&content_);
  }

 private:
  Content content_;
};

struct Field {
  std::string key;
  Value value;
};

/// A List of the elements of any range, such as a vector of Rationals.
template <class Range>
List list_of(const Range& range) {
  List items;
  for (const auto& element : range) items.emplace_back(element);
  return items;
}

/// The value for a reader. An enclosure is shown as one decimal of `digits` digits if that is given.
std::string to_text(const Value& value, std::optional<int> digits);

}  // namespace driftcheck
