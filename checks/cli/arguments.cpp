#include "checks/cli/arguments.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/base/error.hpp"
#include "driftcheck/base/text.hpp"

namespace driftcheck {
namespace {

std::string setting_of(const std::string& option) {
  return option.starts_with("--") ? option.substr(2) : lower_case(option);
}

}  // namespace

Arguments::Arguments(std::span<const Option> options) {
  for (const auto& option : options) {
    slots_.push_back(
        {.option = option, .value = option.fallback ? option.type.read(*option.fallback) : Value()});
  }
}

void Arguments::set(std::string_view name, std::span<const std::string> typed) {
  Slot& slot = slots_[index_of(name)];
  List values;
  for (const auto& word : typed) {
    values.push_back(at_place(slot.option.name, [&] { return slot.option.type.read(word); }));
  }
  slot.value = slot.option.type.many ? Value(values) : values.at(0);
  slot.given = true;
}

void Arguments::attach(Attachments attachments) {
  attachments_ = std::make_shared<Attachments>(std::move(attachments));
}

TableInput Arguments::take_table(std::string_view name) const {
  const auto named = get<std::string>(name);
  const auto attached = attachments_->tables.find(named);
  if (attached == attachments_->tables.end()) return std::filesystem::path(named);
  return std::move(attached->second);
}

std::optional<std::string> Arguments::attached_text(const std::string& name) const {
  const auto attached = attachments_->texts.find(name);
  return attached == attachments_->texts.end() ? std::nullopt : std::optional(attached->second);
}

std::vector<Option> Arguments::options() const {
  std::vector<Option> options;
  std::ranges::transform(slots_, std::back_inserter(options), &Slot::option);
  return options;
}

bool Arguments::given(std::string_view name) const { return slots_[index_of(name)].given; }

void Arguments::record(std::string_view name, Value value) const {
  const Slot& slot = slots_[index_of(name)];
  slot.value = std::move(value);
  slot.read = true;
}

void Arguments::at_most_one_of(const Names& names) const {
  Names present;
  std::ranges::copy_if(names, std::back_inserter(present), [&](const auto& name) { return given(name); });
  if (present.size() > 1) throw InputError(joined(present, " and ") + " cannot be used together");
}

std::string Arguments::with_option_names(std::string message) const {
  for (const auto& slot : slots_) {
    const std::string& name = slot.option.name;
    message = replaced(message, '`' + setting_of(name) + '`', name);
  }
  return message;
}

Record Arguments::inputs() const {
  Record record;
  for (const auto& [option, given, value, read] : slots_) {
    if (!read || value.is_null()) continue;
    record.push_back({replaced(setting_of(option.name), "-", "_"), value});
  }
  return record;
}

Names Arguments::given_but_unread() const {
  Names names;
  for (const auto& slot : slots_) {
    if (slot.given && !slot.read) names.push_back(slot.option.name);
  }
  return names;
}

Names Arguments::input_files() const {
  Names files;
  for (const auto& slot : slots_) {
    if (!slot.given || !slot.option.type.names_input) continue;
    const Names named =
        slot.option.type.many ? convert<Names>(slot.value) : Names{convert<std::string>(slot.value)};
    files.insert(files.end(), named.begin(), named.end());
  }
  return files;
}

std::size_t Arguments::index_of(std::string_view name) const {
  const auto found = std::ranges::find_if(slots_, [&](const Slot& slot) { return slot.option.name == name; });
  if (found == slots_.end()) throw std::logic_error(fmt::format("the command does not declare {}", name));
  return found - slots_.begin();
}

const Value& Arguments::read(std::string_view name) const {
  const Slot& slot = slots_[index_of(name)];
  slot.read = true;
  return slot.value;
}

void Arguments::throw_missing(std::string_view name) const {
  throw InputError(fmt::format("{} is needed here: {}", name, slots_[index_of(name)].option.help));
}

}  // namespace driftcheck
