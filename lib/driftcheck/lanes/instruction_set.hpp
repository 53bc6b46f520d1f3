#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace driftcheck {

/// Vector instructions that this build and this processor both have. dispatch.hpp calls a kernel with one.
class InstructionSet {
 public:
  /// The fastest.
  InstructionSet();

  /// All of them, fastest first.
  static const std::vector<InstructionSet>& available();
  /// Throws InputError, which lists the names, if it is not available.
  static InstructionSet named(std::string_view name);

  [[nodiscard]] std::string name() const;
  /// The runs that one vector of its kernels holds.
  [[nodiscard]] int lanes() const;
  [[nodiscard]] std::int64_t highway_target() const { return target_; }

  friend bool operator==(InstructionSet, InstructionSet) = default;

 private:
  explicit InstructionSet(std::int64_t target) : target_(target) {}

  std::int64_t target_;
};

}  // namespace driftcheck
