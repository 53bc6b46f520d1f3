#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "driftcheck/number/rational.hpp"

namespace driftcheck {

/// Moves state to bytes or back. A class lists its state once, in `transfer(Archive&)`, for both ways.
class Archive {
 public:
  /// For saving.
  Archive() = default;
  /// For loading. Bytes that run out or make no sense throw InputError.
  explicit Archive(std::string_view bytes) : unread_(bytes), loading_(true) {}

  [[nodiscard]] bool loading() const { return loading_; }
  [[nodiscard]] std::string take_saved() { return std::move(saved_); }
  void require(bool sound) const;

  template <class... Values>
  void operator()(Values&... values) {
    (one(values), ...);
  }

  /// An array of plain values whose length both sides already know.
  template <class Array>
  void in_place(Array& values) {
    static_assert(std::is_trivially_copyable_v<std::remove_pointer_t<decltype(values.data())>>);
    raw(values.data(), values.size() * sizeof *values.data());
  }

  /// A container's length, which on loading cannot pass the number of bytes left.
  std::size_t length(std::size_t current);

 private:
  template <class T>
  void one(T& value) {
    if constexpr (requires { value.transfer(*this); }) {
      value.transfer(*this);
    } else {
      static_assert(std::is_trivially_copyable_v<T>);
      raw(&value, sizeof value);
    }
  }
  template <class T>
  void one(std::vector<T>& values) {
    const auto count = length(values.size());
    if (loading_) values.clear();
    for (std::size_t i = 0; i < count; ++i) one(loading_ ? values.emplace_back() : values[i]);
  }
  void one(std::string& text);
  void one(Rational& value);
  void raw(void* data, std::size_t size);

  std::string saved_;
  std::string_view unread_;
  bool loading_ = false;
};

template <class T>
std::string to_bytes(T& value) {
  Archive archive;
  archive(value);
  return archive.take_saved();
}

template <class T>
void load_bytes(std::string_view bytes, T& value) {
  Archive archive(bytes);
  archive(value);
}

}  // namespace driftcheck
