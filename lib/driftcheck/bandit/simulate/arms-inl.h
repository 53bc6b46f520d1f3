// The arms of one round, for the runs of one vector.
#if defined(DRIFTCHECK_ARMS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef DRIFTCHECK_ARMS_INL
#undef DRIFTCHECK_ARMS_INL
#else
#define DRIFTCHECK_ARMS_INL
#endif

#include "driftcheck/bandit/simulate/cube_screen-inl.h"
#include "driftcheck/bandit/simulate/simulation_plan.hpp"

HWY_BEFORE_NAMESPACE();
namespace driftcheck::HWY_NAMESPACE {

/// Arms from the cube may be only screened at first. Their doubles are then worked out when they are asked
/// for.
class Arms {
 public:
  explicit Arms(const SimulationPlan& plan)
      : cube_{plan.dim, plan.L, plan.L * plan.L},
        screen_(cube_),
        doubles_(static_cast<std::size_t>(plan.most_arms) * plan.dim) {}

  [[nodiscard]] HWY_INLINE int count() const { return count_; }

  /// Begins a round whose arms the caller writes, one after another, before it calls set_best_mean.
  HWY_INLINE Lanes* replace(int count) {
    count_ = count;
    is_screened_ = false;
    has_doubles_ = true;
    return doubles_.data();
  }

  HWY_INLINE void set_best_mean(Lanes mean) {
    best_mean_ = mean;
    has_best_mean_ = true;
  }

  /// Begins a round.
  template <int D>
  HWY_INLINE void draw_from_cube(LaneGenerator& generator, int count, const double* theta) {
    if (!is_worth_screening(count)) {
      Generated source{generator};  // a local copy stays in registers
      set_best_mean(draw_arms<D>(source, cube_, theta, count, replace(count)));
      generator = source.generator;
      return;
    }
    count_ = count;
    is_screened_ = true;
    has_doubles_ = has_best_mean_ = false;
    if (!screen_.draw<D>(generator, count, theta, best_)) doubles();
  }

  /// One arm after another.
  HWY_INLINE const Lanes* doubles() {
    if (HWY_UNLIKELY(!has_doubles_)) set_best_mean(screen_.work_out_all(doubles_.data()));
    has_doubles_ = true;
    return doubles_.data();
  }

  template <int D = any_dim>
  HWY_INLINE Lanes best_mean() {
    if (!has_best_mean_) set_best_mean(screen_.work_out<D>(best_, doubles_.data()));
    return best_mean_;
  }

  /// Sets the arm with the highest score, and returns true, if the screen leaves no doubt of it.
  template <int D>
  HWY_INLINE bool find_clear_winner(const Scoring<D>& scoring, LaneIndices& winner) {
    return is_screened_ && screen_.find_winner(scoring, winner);
  }

  template <int D = any_dim>
  HWY_INLINE void copy(const LaneIndices& chosen, Lanes* x) const {
    if (has_doubles_) return gather(doubles_.data(), chosen, D == any_dim ? cube_.dim : D, x);
    screen_.work_out<D>(chosen, x);
  }

 private:
  struct Generated {
    LaneGenerator generator;

    HWY_INLINE Lanes next() { return LaneGenerator::cube_coordinate(generator.cube_word()); }
  };

  /// The screen only costs time in a round whose doubles are needed anyway. After several of those it rests.
  HWY_INLINE bool is_worth_screening(int count) {
    constexpr int fewest_arms = 16;
    constexpr int most_arms = 10'000;  // among more, the winner is seldom clear
    constexpr int cost_of_doubles = 4;
    constexpr int rounds_of_rest = 500;
    if (!can_screen || count < fewest_arms || count > most_arms) return false;
    credit_ = std::min(full_credit, credit_ + (is_screened_ && has_doubles_ ? -cost_of_doubles : 1));
    if (credit_ < 0) {
      credit_ = full_credit;
      rest_ = rounds_of_rest;
    }
    if (rest_ == 0) return true;
    --rest_;
    return false;
  }

  static constexpr int full_credit = 60;

  ArmShape cube_;
  CubeScreen screen_;
  Buffer<Lanes> doubles_;
  int count_ = 0;
  bool is_screened_ = false;
  bool has_doubles_ = false;
  bool has_best_mean_ = false;
  LaneIndices best_{};
  Lanes best_mean_ = 0;
  int credit_ = full_credit;
  int rest_ = 0;
};

}  // namespace driftcheck::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
