#pragma once

#include "driftcheck/claim/simulate/play.hpp"
#include "driftcheck/random/stream.hpp"

namespace driftcheck::claims {

/// What makes one run of a probe differ from a fair one. Every draw that it gives could have come.
class Skew {
 public:
  /// One-sided runs go through all that they can do in this many.
  static constexpr Count one_sided_runs = 32;

  Skew(const Play& play, std::uint64_t run);

  double gaussian(double z, int draw);
  double uniform(double u, int draw);
  /// Whether a comparison gives the other answer, in this round of a phase.
  bool forces(Count round, Count rounds);
  /// Of the true density of the tilted draws so far, over the one that they came from.
  [[nodiscard]] double log_weight() const { return log_weight_; }

 private:
  /// A Gaussian becomes shift + scale·z. A uniform draw is squeezed into a stretch at one end.
  struct Tilt {
    double shift = 0;
    double log_scale = 0;
    double log_stretch = 0;
    bool goes_up = false;
  };

  Tilt any_tilt();
  [[nodiscard]] const Tilt& tilt_of(int draw) const;
  [[nodiscard]] bool goes_up(int draw) const;

  std::span<const int> variable_of_draw_;
  Probe probe_;
  std::uint64_t run_;
  Stream stream_;
  std::vector<Tilt> tilts_;              ///< two for each variable
  std::uint64_t takes_second_tilt_ = 0;  ///< a bit for each draw
  double forced_moment_ = 0;             ///< as a share of a phase
  double forced_share_ = 0;              ///< of the comparisons at that moment
  double log_weight_ = 0;
};

}  // namespace driftcheck::claims
