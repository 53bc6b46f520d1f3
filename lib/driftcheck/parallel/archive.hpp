#pragma once

#include <array>
#include <bitset>
#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "driftcheck/number/rational.hpp"

namespace driftcheck {

class Archive;

/// A number with no padding and no bit pattern that is invalid.
template <class T>
concept PlainNumber = (std::integral<T> && !std::same_as<T, bool>) || std::same_as<T, double> ||
                      (std::is_enum_v<T> && !std::convertible_to<T, int>);

template <class T>
concept NamesItsFields = requires(T& value, Archive& archive) { value.transfer(archive); };

/// Moves state to bytes or back. A class names its fields once, in `transfer(Archive&)`, for both ways.
/// No object is copied as bytes, so only a change to a `transfer` can change the format.
class Archive {
 public:
  /// For saving.
  Archive() = default;
  /// For loading. Bytes that run out or make no sense throw InputError.
  explicit Archive(std::string_view bytes) : unread_(bytes), loading_(true) {}

  [[nodiscard]] std::string take_saved() { return std::move(saved_); }
  void require(bool sound) const;

  template <class... Values>
  void operator()(Values&... values) {
    (field(values), ...);
  }

  /// An array whose length both sides already know.
  template <class Array>
  void in_place(Array& values) {
    auto* const first = values.data();
    if constexpr (PlainNumber<std::remove_pointer_t<decltype(values.data())>>) {
      raw(first, values.size() * sizeof *first);
    } else {
      for (std::size_t i = 0; i < values.size(); ++i) field(first[i]);
    }
  }

  /// A container's length, which on loading cannot pass the number of bytes left.
  std::size_t length(std::size_t current);

  // The kinds of field. There is no overload for any other type.
  template <PlainNumber T>
  void field(T& value) {
    raw(&value, sizeof value);
  }
  template <NamesItsFields T>
  void field(T& value) {
    value.transfer(*this);
  }
  template <class T, std::size_t size>
  void field(std::array<T, size>& values) {
    in_place(values);
  }
  template <class T>
  void field(std::vector<T>& values) {
    const auto count = length(values.size());
    if (loading_) values.clear();
    for (std::size_t i = 0; i < count; ++i) field(loading_ ? values.emplace_back() : values[i]);
  }
  /// As 64-bit words, the lowest bits first.
  template <std::size_t size>
  void field(std::bitset<size>& bits) {
    std::array<std::uint64_t, (size + 63) / 64> words{};
    for (std::size_t i = 0; i < size; ++i) words[i / 64] |= std::uint64_t{bits.test(i)} << (i % 64);
    field(words);
    for (std::size_t i = 0; i < size; ++i) bits.set(i, ((words[i / 64] >> (i % 64)) & 1U) != 0);
  }
  void field(std::string& text);
  void field(Rational& value);

 private:
  void raw(void* data, std::size_t size);

  std::string saved_;
  std::string_view unread_;
  bool loading_ = false;
};

template <class T>
concept Archivable = requires(T& value, Archive& archive) { archive.field(value); };

template <Archivable T>
std::string to_bytes(T& value) {
  Archive archive;
  archive(value);
  return archive.take_saved();
}

template <Archivable T>
void load_bytes(std::string_view bytes, T& value) {
  Archive archive(bytes);
  archive(value);
}

}  // namespace driftcheck
