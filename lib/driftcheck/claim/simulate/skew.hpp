#pragma once

#include "driftcheck/claim/simulate/play.hpp"

namespace driftcheck::claims {

/// Turns the standard draws of one run into those of a Play whose draws are not fair. Every result is a draw
/// that could have come.
class Skew {
 public:
  /// One-sided runs go through all that they can do in this many.
  static constexpr Count one_sided_runs = 32;

  Skew(const Play& play, std::uint64_t run);

  double gaussian(double z, int variable);
  double uniform(double u, int variable);
  /// Of the true density of the tilted draws so far, over the one that they came from.
  [[nodiscard]] double log_weight() const { return log_weight_; }

 private:
  [[nodiscard]] bool goes_up(int variable) const;
  [[nodiscard]] bool is_tilted(int variable) const;

  Draws draws_;
  std::uint64_t run_;
  std::optional<int> only_variable_;
  double shift_ = 0;  ///< of a Gaussian. Its sign also picks the end of a uniform draw
  // The distance of a uniform draw from that end, as a share of `reach_`, is raised to this power.
  double reach_ = 1;
  double power_ = 1;
  double log_weight_ = 0;
};

}  // namespace driftcheck::claims
