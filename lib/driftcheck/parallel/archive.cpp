#include "driftcheck/parallel/archive.hpp"

#include <cstring>

#include "driftcheck/base/error.hpp"

namespace driftcheck {

void Archive::require(bool sound) const {
  if (loading_ && !sound) throw InputError("the saved state is damaged");
}

std::size_t Archive::length(std::size_t current) {
  std::uint64_t count = current;
  field(count);
  require(count <= unread_.size());
  return count;
}

void Archive::field(std::string& text) {
  text.resize(length(text.size()));
  in_place(text);
}

void Archive::field(Rational& value) {
  std::string text = value.str();
  field(text);
  if (loading_) value = parse_rational(text);
}

void Archive::raw(void* data, std::size_t size) {
  if (size == 0) return;
  if (!loading_) {
    saved_.append(static_cast<const char*>(data), size);
    return;
  }
  require(size <= unread_.size());
  std::memcpy(data, unread_.data(), size);
  unread_.remove_prefix(size);
}

}  // namespace driftcheck
