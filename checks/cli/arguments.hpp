#pragma once

#include <concepts>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "checks/cli/attachments.hpp"
#include "checks/cli/option.hpp"
#include "driftcheck/table/input.hpp"

namespace driftcheck {

/// The options of one call, already checked against their types. It notes which ones the command
/// reads: those are the `inputs` of the result, and the others get a warning.
class Arguments {
 public:
  explicit Arguments(std::span<const Option> options);

  /// Takes what the user typed for an option. The InputError names the option.
  void set(std::string_view name, std::span<const std::string> typed);

  void attach(Attachments attachments);

  /// Whether the user typed the option.
  [[nodiscard]] bool given(std::string_view name) const;

  /// The value, or else the default. T is Rational, Integer, a built-in integer, std::string, a
  /// NamedEnum, or a vector of one of those.
  template <class T>
  [[nodiscard]] std::optional<T> find(std::string_view name) const {
    const Value& value = read(name);
    return value.is_null() ? std::nullopt : std::optional<T>(convert<T>(value));
  }

  /// The same for an option that is needed. Throws InputError if it is missing.
  template <class T>
  [[nodiscard]] T get(std::string_view name) const {
    const Value& value = read(name);
    if (value.is_null()) throw_missing(name);
    return convert<T>(value);
  }

  [[nodiscard]] bool flag(std::string_view name) const { return !read(name).is_null(); }

  /// The attached table that an option names, or else the file. A table may be large, so it is handed over,
  /// and can be taken only once.
  [[nodiscard]] TableInput take_table(std::string_view name) const;
  /// The attached text of this name, if there is one.
  [[nodiscard]] std::optional<std::string> attached_text(const std::string& name) const;
  [[nodiscard]] std::span<const Policy> attached_policies() const { return attachments_->policies; }

  /// Records the value that the command worked out for an option, such as a tuned γ.
  void record(std::string_view name, Value value) const;

  /// Throws InputError if more than one of the options was given.
  void at_most_one_of(const Names& names) const;

  /// A SettingError's message, with each setting that is one of these options shown as that option.
  [[nodiscard]] std::string with_option_names(std::string message) const;

  [[nodiscard]] std::vector<Option> options() const;
  [[nodiscard]] Record inputs() const;
  [[nodiscard]] Names given_but_unread() const;
  /// The files that the user named as inputs.
  [[nodiscard]] Names input_files() const;

 private:
  struct Slot {
    Option option;
    bool given = false;
    mutable Value value;
    mutable bool read = false;
  };

  [[nodiscard]] std::size_t index_of(std::string_view name) const;
  [[nodiscard]] const Value& read(std::string_view name) const;
  [[noreturn]] void throw_missing(std::string_view name) const;

  template <class T>
  static T convert(const Value& value) {
    if constexpr (NamedEnum<T>) {
      return parse_name<T>(convert<std::string>(value));
    } else if constexpr (std::integral<T>) {
      return convert<Integer>(value).convert_to<T>();
    } else if constexpr (requires { std::declval<T>().emplace_back(); }) {
      T items;
      for (const Value& item : std::get<List>(value.content()))
        items.push_back(convert<typename T::value_type>(item));
      return items;
    } else {
      return std::get<T>(value.content());
    }
  }

  std::vector<Slot> slots_;
  std::shared_ptr<Attachments> attachments_ = std::make_shared<Attachments>();
};

}  // namespace driftcheck
