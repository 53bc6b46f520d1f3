#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "driftcheck/bandit/scenario/theta_path.hpp"
#include "driftcheck/bounds/model.hpp"
#include "driftcheck/random/stream.hpp"

namespace driftcheck {

inline constexpr int max_arms = 100'000;

/// The same arms in every round. A tie goes to the one listed first.
using FixedArms = std::vector<Vector<Rational>>;

enum class ArmLaw {
  cube,    ///< uniform on [−1, 1]^d, and shortened to norm L if longer
  sphere,  ///< uniform among the vectors of norm L
};
inline Names names_of(ArmLaw /*tag*/) { return {"cube", "sphere"}; }

/// Vectors taken from a user's data.
struct ArmPool {
  Matrix<double> rows;  ///< one a column
  Rational norm_bound;
};

/// Arms drawn afresh in every round.
struct DrawnArms {
  ArmLaw law = ArmLaw::cube;
  int count = 1;
  /// If set, it replaces the law: each arm is one of its vectors, all equally likely.
  std::shared_ptr<const ArmPool> pool;
};

using Arms = std::variant<FixedArms, DrawnArms>;
int arm_count(const Arms& arms);

struct Phase {
  Count rounds = 1;
  ThetaPath theta;
  Arms arms;
};

/// A bandit problem, and the settings that policies are told.
struct Scenario {
  std::string name;
  Model model;
  NoiseLaw noise = NoiseLaw::gaussian;
  // Each of these three is tuned from the path length if it is not set.
  std::optional<Rational> gamma;
  std::optional<Integer> window;
  std::optional<Integer> epoch;
  Count repeat = 1;  ///< the whole list of phases is played this often
  std::vector<Phase> phases;

  /// Throws InputError if the parts do not fit together.
  void validate() const;
  [[nodiscard]] Count horizon() const;
  [[nodiscard]] bool is_noiseless() const { return noise == NoiseLaw::none || model.sigma == 0; }
  /// Σ ‖θₜ₊₁ − θₜ‖, at the working precision.
  [[nodiscard]] Ball path_length() const;
  /// All that a run depends on besides the policy, as text.
  [[nodiscard]] std::string describe() const;
};

/// Finds the phase of a round.
class Timetable {
 public:
  explicit Timetable(const Scenario& scenario);

  struct Position {
    std::size_t phase;
    Count round;  ///< within the phase, from 0
    Count left;   ///< rounds left in the phase, this one included
  };
  /// For a round counted from 0.
  [[nodiscard]] Position locate(Count round) const;

 private:
  std::vector<Count> ends_;
};

}  // namespace driftcheck
