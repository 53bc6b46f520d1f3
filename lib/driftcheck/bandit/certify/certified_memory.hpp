#pragma once

#include <deque>
#include <optional>
#include <set>

#include "driftcheck/bandit/certify/stretch_sums.hpp"

namespace driftcheck {

/// One arm of the scenario, played for a reward.
struct Play {
  const Vector<Rational>* arm;
  Observation<Ball> observation;
  std::optional<Rational> exact_reward;  ///< absent on an arc
};

/// What a policy remembers in a certified run: always in balls, and also exactly while that is cheap.
class CertifiedMemory {
 public:
  explicit CertifiedMemory(const PolicySetup& setup);

  [[nodiscard]] const GramSums<Ball>& sums() const { return sums_; }
  [[nodiscard]] const std::optional<GramSums<Rational>>& exact_sums() const { return exact_; }
  /// Whether every arm played since the last restart is orthogonal to `direction`.
  [[nodiscard]] bool is_blind_to(const Vector<Rational>& direction) const;

  /// The most rounds of `play` for which line(play) holds.
  [[nodiscard]] Count longest_stretch(const Play& play) const;
  [[nodiscard]] StretchLine<Ball> line(const Play& play) const;
  void advance(const Play& play, Count rounds);

 private:
  struct Stretch {
    Play play;
    Count rounds;
  };

  [[nodiscard]] const Play* leaving() const {
    return held_ == setup_.window() && held_ > 0 ? &window_.front().play : nullptr;
  }
  void advance_exactly(const Play& play, Count rounds);
  void clear();

  const PolicySetup& setup_;
  GramSums<Ball> sums_;
  std::optional<GramSums<Rational>> exact_;
  Count held_ = 0;
  std::deque<Stretch> window_;
  std::set<const Vector<Rational>*> played_;
};

}  // namespace driftcheck
