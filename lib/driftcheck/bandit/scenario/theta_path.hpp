#pragma once

#include "driftcheck/base/text.hpp"
#include "driftcheck/matrix/matrix.hpp"

namespace driftcheck {

enum class Motion {
  line,
  arc,  ///< turns at a steady rate, the short way; the norm changes by a steady factor
};
inline Names names_of(Motion /*tag*/) { return {"line", "arc"}; }

/// θ during a phase: `from` in its first round and `to` in its last.
struct ThetaPath {
  Vector<Rational> from;
  Vector<Rational> to;
  Motion motion = Motion::line;

  static ThetaPath still(const Vector<Rational>& theta) { return {theta, theta}; }

  /// Throws InputError for an arc that its ends do not determine.
  void validate() const;
  [[nodiscard]] bool is_still() const { return from == to; }
  /// Σ ‖θₜ₊₁ − θₜ‖ over a phase of this many rounds.
  [[nodiscard]] Ball length(Count rounds) const;
};

/// The share of its way that θ has come in a round (from 0) of a phase.
inline Rational share_of_way(Count round, Count rounds) { return {round, std::max<Count>(rounds - 1, 1)}; }

/// A ThetaPath, ready to evaluate in T (double or Ball).
template <Scalar T>
class ThetaCurve {
 public:
  explicit ThetaCurve(const ThetaPath& path);

  void place(const T& share, Vector<T>& theta) const {
    if (!is_arc_) {
      theta = from_ + across_ * share;
      return;
    }
    const T scale = exp(share * log_growth_);
    theta = from_ * T(scale * cos(share * angle_)) + across_ * T(scale * sin(share * angle_));
  }

 private:
  bool is_arc_;
  Vector<T> from_;
  Vector<T> across_;  // on a line, to − from; on an arc, `from` after a quarter turn
  T angle_ = 0;
  T log_growth_ = 0;
};

}  // namespace driftcheck
