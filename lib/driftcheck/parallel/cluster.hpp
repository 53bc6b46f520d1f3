#pragma once

#include <string>
#include <vector>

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

/// Makes every rank use the fastest instruction set that all have, among those no faster than its current
/// one.
void agree_on_instruction_set(Cluster& cluster);

}  // namespace driftcheck
