#include "driftcheck/certificate/stored/stored.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "driftcheck/base/error.hpp"
#include "driftcheck/base/text.hpp"

namespace driftcheck {
namespace {

constexpr std::size_t max_stored_depth = 32;

class ValueBuilder final : public nlohmann::json::json_sax_t {
 public:
  explicit ValueBuilder(Count most_values) : most_values_(most_values) {}

  Value take() { return std::move(open_.front().front().value); }

  bool null() override { return add({}); }
  bool boolean(bool truth) override { return add(truth); }
  bool number_integer(std::int64_t whole) override { return add(whole); }
  bool number_unsigned(std::uint64_t whole) override { return add(whole); }
  bool number_float(double figure, const std::string& /*typed*/) override { return add(figure); }
  bool string(std::string& text) override { return add(std::move(text)); }
  bool binary(binary_t& /*bytes*/) override { return false; }
  bool key(std::string& name) override {
    key_ = std::move(name);
    return true;
  }
  bool start_object(std::size_t /*size*/) override { return open(); }
  bool start_array(std::size_t /*size*/) override { return open(); }

  bool end_object() override {
    Record& fields = open_.back();
    std::ranges::sort(fields, {}, &Field::key);
    if (const auto twice = std::ranges::adjacent_find(fields, {}, &Field::key); twice != fields.end())
      throw InputError(fmt::format("the key {} stands twice in one object", in_quotes(twice->key)));
    return close(std::move(fields));
  }

  bool end_array() override {
    List items;
    for (Field& item : open_.back()) items.push_back(std::move(item.value));
    return close(std::move(items));
  }

  bool parse_error(std::size_t /*byte*/, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    // The message starts with the library's own code for it, and may end with any amount of the file.
    std::string_view message = error.what();
    message.remove_prefix(message.find(' ') + 1);
    throw InputError("not JSON: " + one_line(message.substr(0, message.find("; last read")).substr(0, 200)));
  }

 private:
  bool add(Value value) {
    if (++values_ > most_values_) throw InputError(fmt::format("more than {} values", most_values_));
    open_.back().push_back({std::move(key_), std::move(value)});
    key_.clear();
    return true;
  }

  bool open() {
    if (open_.size() > max_stored_depth)
      throw InputError(fmt::format("more than {} levels of nesting", max_stored_depth));
    add({});
    open_.emplace_back();
    return true;
  }

  bool close(Value whole) {
    open_.pop_back();
    open_.back().back().value = std::move(whole);
    return true;
  }

  std::vector<Record> open_{1};  // the document, then each unfinished object or array
  std::string key_;
  Count most_values_;
  Count values_ = 0;
};

/// Versions of Arb can differ in the last digit, so a stored enclosure may be the wider one.
bool encloses(const Stored& stored, const Enclosure& enclosure) {
  const auto lies_outside = [&](const char* key, const Decimal& end, int side) {
    return stored[key].text() == to_text(end) ||
           side * (stored[key].exact() - parse_rational(to_text(end))) >= 0;
  };
  return lies_outside("lo", enclosure.lo, -1) && lies_outside("hi", enclosure.hi, 1);
}

}  // namespace

Value parse_stored(std::string_view text, Count most_values) {
  ValueBuilder builder(most_values);
  nlohmann::json::sax_parse(text, &builder);
  return builder.take();
}

void Stored::fail(const std::string& message) const {
  throw InputError(path_.empty() ? message : path_ + ": " + message);
}

const Record& Stored::fields() const {
  const auto* record = value_->get_if<Record>();
  if (record == nullptr) fail("an object is needed");
  return *record;
}

bool Stored::names(std::string_view key) const {
  return std::ranges::find(fields(), key, &Field::key) != fields().end();
}

bool Stored::has(std::string_view key) const { return names(key) && !(*this)[key].value().is_null(); }

Stored Stored::operator[](std::string_view key) const {
  const auto field = std::ranges::find(fields(), key, &Field::key);
  if (field == fields().end()) fail(fmt::format("the field {} is missing", in_quotes(key)));
  return {field->value, path_to(field->key)};
}

std::vector<Stored> Stored::items(std::size_t most) const {
  const auto* list = value_->get_if<List>();
  if (list == nullptr) fail("a list is needed");
  if (list->size() > most) fail(fmt::format("a list of at most {} items is needed", most));
  std::vector<Stored> found;
  found.reserve(list->size());
  for (const Value& item : *list) found.emplace_back(item, fmt::format("{}[{}]", path_, found.size()));
  return found;
}

const std::string& Stored::text() const {
  const auto* string = value_->get_if<std::string>();
  if (string == nullptr) fail("a string is needed");
  return *string;
}

Rational Stored::exact() const {
  if (const auto* number = value_->get_if<Rational>()) return *number;
  if (const auto* number = value_->get_if<Integer>()) return {*number};
  const auto* typed = value_->get_if<std::string>();
  if (typed == nullptr) fail("an exact number in quotes is needed");
  return at_place(path_, [&] { return parse_rational(*typed); });
}

Integer Stored::whole() const {
  const Rational number = exact();
  if (!is_whole(number)) fail("a whole number is needed");
  return numerator(number);
}

Count Stored::count(Count least, Count most) const {
  const Integer number = whole();
  if (number < least || number > most) fail(fmt::format("it must be from {} to {}", least, most));
  return number.convert_to<Count>();
}

std::size_t Stored::index_among(const Names& names) const {
  const std::string& name = text();
  return at_place(path_, [&] { return index_of_name(name, names); });
}

bool Stored::states(const Value& truth) const {
  if (truth.is_null() || value_->is_null()) return truth.is_null() && value_->is_null();
  if (const auto* enclosure = truth.get_if<Enclosure>()) return encloses(*this, *enclosure);
  if (const auto* verdict = truth.get_if<VerdictKind>()) return choice<VerdictKind>() == *verdict;
  if (const auto* list = truth.get_if<List>()) {
    return std::ranges::equal(items(), *list,
                              [](const Stored& item, const Value& own) { return item.states(own); });
  }
  if (const auto* record = truth.get_if<Record>()) {
    return fields().size() == record->size() && std::ranges::all_of(*record, [&](const Field& field) {
             return names(field.key) && (*this)[field.key].states(field.value);
           });
  }
  if (const auto* string = truth.get_if<std::string>()) return text() == *string;
  return exact() == Stored(truth, path_).exact();
}

void Stored::must_state(const Value& truth) const {
  constexpr std::size_t longest_shown = 200;
  if (states(truth)) return;
  const std::string shown = one_line(to_text(truth, {}));
  fail(shown.size() > longest_shown ? "it is not what the witness gives"
                                    : fmt::format("the witness gives {}, not the stored value", shown));
}

}  // namespace driftcheck
