#pragma once

#include <string>
#include <vector>

#include "driftcheck/lanes/instruction_set.hpp"

namespace driftcheck {

/// Processes that run one command together. This base class is the cluster of one.
class Cluster {
 public:
  virtual ~Cluster() = default;

  [[nodiscard]] virtual int rank() const { return 0; }
  [[nodiscard]] virtual int size() const { return 1; }
  /// Rank 0 gets every rank's message, in order of rank. The others get none.
  virtual std::vector<std::string> gather(std::string message) { return {std::move(message)}; }
  /// Every rank gets rank 0's message.
  virtual std::string broadcast(std::string message) { return message; }
};

/// The fastest instruction set that all ranks have, among those no faster than any rank wants.
InstructionSet agree_on_instruction_set(Cluster& cluster, InstructionSet wanted);

}  // namespace driftcheck
