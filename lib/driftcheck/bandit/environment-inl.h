// The arms and the noise that the runs of one vector meet.
#if defined(DRIFTCHECK_ENVIRONMENT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef DRIFTCHECK_ENVIRONMENT_INL
#undef DRIFTCHECK_ENVIRONMENT_INL
#else
#define DRIFTCHECK_ENVIRONMENT_INL
#endif

#include "driftcheck/bandit/simulation_plan.hpp"
#include "driftcheck/lanes/lane_stream-inl.h"
#include "driftcheck/lanes/small_matrix-inl.h"

HWY_BEFORE_NAMESPACE();
namespace driftcheck::HWY_NAMESPACE {

/// What every policy faces in one round.
struct Round {
  Count elapsed;  ///< rounds before this one
  const double* theta;
  const Lanes* arms;  ///< one after another
  int arm_count;
  Lanes best_mean;
  Lanes noise;
};

template <int D>
class Environment {
 public:
  Environment(const SimulationPlan& plan, std::uint64_t first_run)
      : plan_(&plan),
        noise_({plan.seed, first_run, Purpose::noise}, plan.simulation.scenario.noise),
        sphere_({plan.seed, first_run, Purpose::sphere_arms}, NoiseLaw::gaussian),
        cube_(plan.seed, first_run, Purpose::actions),
        arms_(static_cast<std::size_t>(plan.most_arms) * plan.dim),
        scales_(plan.most_arms) {}

  HWY_INLINE Round draw(Count elapsed, const SimulationPlan::PhasePlan& phase, const double* theta) {
    const auto* drawn = std::get_if<DrawnArms>(&phase.arms);
    const int count = drawn != nullptr ? drawn->count : static_cast<int>(phase.fixed_arms.size()) / dim();
    if (drawn == nullptr) {
      for (std::size_t i = 0; i < phase.fixed_arms.size(); ++i) arms_[i] = phase.fixed_arms[i];
    } else if (drawn->law == ArmLaw::cube) {
      LaneGenerator cube = cube_;  // a local copy stays in registers
      fill(count, cube, plan_->L * plan_->L);
      cube_ = cube;
    } else {
      fill(count, sphere_, 0);
    }
    Lanes best = -std::numeric_limits<double>::infinity();
    Lanes* x = arms_.data();
    for (int k = 0; k < count; ++k, x += dim()) {
      const Lanes scale = drawn != nullptr ? plan_->L / sqrt(scales_[k]) : Lanes(1);
      Lanes mean = 0;
      for (int i = 0; i < dim(); ++i) {
        x[i] *= scale;
        mean += x[i] * theta[i];
      }
      best = max(best, mean);
    }
    return {elapsed, theta, arms_.data(), count, best, plan_->sigma * noise_.next()};
  }

  void transfer(Archive& archive) { archive(noise_, sphere_, cube_); }

 private:
  [[nodiscard]] HWY_INLINE int dim() const { return D == any_dim ? plan_->dim : D; }
  HWY_INLINE static Lanes coordinate(LaneGenerator& cube) { return cube.symmetric(); }
  HWY_INLINE static Lanes coordinate(LaneStream& gaussians) { return gaussians.next(); }

  /// Draws arms, and notes each one's squared norm, or `least_square` if that is larger.
  template <class Source>
  HWY_INLINE void fill(int count, Source& source, double least_square) {
    const int d = dim();
    Lanes* x = arms_.data();
    Lanes* scales = scales_.data();
    for (int k = 0; k < count; ++k) {
      Lanes squared_norm = 0;
      for (int i = 0; i < d; ++i, ++x) {
        const Lanes entry = coordinate(source);
        *x = entry;
        squared_norm += entry * entry;
      }
      scales[k] = max(squared_norm, least_square);
    }
  }

  const SimulationPlan* plan_;
  LaneStream noise_;
  LaneStream sphere_;
  LaneGenerator cube_;
  Buffer<Lanes> arms_;
  Buffer<Lanes> scales_;
};

}  // namespace driftcheck::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
