#include "checks/results/stored.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/crc.hpp>
#include <nlohmann/json.hpp>

#include "driftcheck/base/error.hpp"
#include "driftcheck/report/report.hpp"

namespace driftcheck {
namespace {

constexpr std::size_t max_stored_depth = 32;
constexpr Count max_stored_values = 2'000'000;

class ValueBuilder final : public nlohmann::json::json_sax_t {
 public:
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
    if (++values_ > max_stored_values)
      throw InputError(fmt::format("more than {} values", max_stored_values));
    open_.back().push_back({std::exchange(key_, {}), std::move(value)});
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
  Count values_ = 0;
};

/// The form that docs/certificates.md fixes.
void write_canonically(const Value& value, std::string& bytes) {
  if (const auto* text = value.get_if<std::string>()) {
    bytes += fmt::format("s{}:{}", text->size(), *text);
  } else if (const auto* items = value.get_if<List>()) {
    bytes += '[';
    for (const Value& item : *items) write_canonically(item, bytes);
    bytes += ']';
  } else if (const auto* fields = value.get_if<Record>()) {
    bytes += '{';
    for (const auto& [key, field] : *fields) {
      write_canonically(key, bytes);
      write_canonically(field, bytes);
    }
    bytes += '}';
  } else if (const auto* truth = value.get_if<bool>()) {
    bytes += *truth ? 't' : 'f';
  } else if (const auto* whole = value.get_if<Integer>()) {
    write_canonically(to_double(Rational(*whole)), bytes);  // some tools rewrite 1.0 as 1
  } else if (const auto* figure = value.get_if<double>()) {
    bytes += fmt::format("{:.16e};", *figure + 0.0);
  } else {
    bytes += 'n';
  }
}

}  // namespace

Value parse_stored(std::string_view text) {
  ValueBuilder builder;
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

bool Stored::has(std::string_view key) const {
  const auto field = std::ranges::find(fields(), key, &Field::key);
  return field != fields().end() && !field->value.is_null();
}

Stored Stored::operator[](std::string_view key) const {
  const auto field = std::ranges::find(fields(), key, &Field::key);
  if (field == fields().end()) fail(fmt::format("the field {} is missing", in_quotes(key)));
  return {field->value, fmt::format("{}{}{}", path_, path_.empty() ? "" : ".", key)};
}

std::vector<Stored> Stored::items(std::size_t most) const {
  const auto* list = value_->get_if<List>();
  if (list == nullptr || list->size() > most) fail(fmt::format("a list of at most {} items is needed", most));
  std::vector<Stored> found;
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

Vector<Rational> Stored::vector(std::size_t most) const {
  std::vector<Rational> entries;
  for (const Stored& item : items(most)) entries.push_back(item.exact());
  return vector_of(entries);
}

std::size_t Stored::index_among(const Names& names) const {
  const std::string& name = text();
  return at_place(path_, [&] { return index_of_name(name, names); });
}

std::string checksum_of(const Record& result) {
  const Names left_out{"checksum", "command", "inputs", "provenance", "schema"};
  Record covered = result;
  std::erase_if(covered, [&](const Field& field) { return std::ranges::count(left_out, field.key) > 0; });
  std::string bytes;
  write_canonically(std::move(covered), bytes);
  boost::crc_32_type crc;
  crc.process_bytes(bytes.data(), bytes.size());
  return fmt::format("crc32:{:08x}", crc.checksum());
}

void seal(Finding& finding) {
  const Value written = parse_stored(render_json({.finding = finding}));
  finding.facts.push_back({"checksum", "", checksum_of(*written.get_if<Record>())});
}

}  // namespace driftcheck
