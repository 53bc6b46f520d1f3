#include "driftcheck/value/value.hpp"

#include <fmt/format.h>

#include <cmath>

#include "driftcheck/base/text.hpp"

namespace driftcheck {
namespace {

struct ValueText {
  std::optional<int> digits;

  std::string operator()(std::monostate /*null*/) const { return "–"; }
  std::string operator()(bool truth) const { return truth ? "yes" : "no"; }
  std::string operator()(const Integer& count) const { return to_text(Rational(count)); }
  std::string operator()(double figure) const {
    const bool large = std::abs(figure) >= 1e5 && std::abs(figure) < 1e12;
    return large ? fmt::format("{:.0f}", figure) : fmt::format("{:.6g}", figure);
  }
  std::string operator()(const Rational& exact) const { return to_text(exact); }
  std::string operator()(const Enclosure& enclosure) const {
    return digits ? to_text(enclosure, *digits) : to_text(enclosure);
  }
  std::string operator()(VerdictKind verdict) const { return name_of(verdict); }
  std::string operator()(const std::string& text) const { return text; }
  std::string operator()(const List& items) const {
    Names pieces;
    for (const auto& item : items) pieces.push_back(to_text(item, digits));
    return "(" + joined(pieces) + ")";
  }
  std::string operator()(const Record& fields) const {
    Names pieces;
    for (const auto& [key, value] : fields) pieces.push_back(key + " = " + to_text(value, digits));
    return joined(pieces);
  }
};

}  // namespace

Value::Value() = default;
Value::Value(bool truth) : content_(std::in_place_type<bool>, truth) {}
Value::Value(Integer count) : content_(std::in_place_type<Integer>, std::move(count)) {}
Value::Value(double figure) : content_(std::in_place_type<double>, figure) {}
Value::Value(Rational exact) : content_(std::in_place_type<Rational>, std::move(exact)) {}
Value::Value(Enclosure enclosure) : content_(std::in_place_type<Enclosure>, std::move(enclosure)) {}
Value::Value(Verdict verdict) : content_(std::in_place_type<VerdictKind>, verdict) {}

Value Value::stated(VerdictKind kind) {
  Value value;
  value.content_ = kind;
  return value;
}

Value::Value(std::string text) : content_(std::in_place_type<std::string>, std::move(text)) {}
Value::Value(const char* text) : Value(std::string(text)) {}
Value::Value(List items) : content_(std::in_place_type<List>, std::move(items)) {}
Value::Value(Record fields) : content_(std::in_place_type<Record>, std::move(fields)) {}

Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

std::string to_text(const Value& value, std::optional<int> digits) {
  return std::visit(ValueText{digits}, value.content());
}

}  // namespace driftcheck
