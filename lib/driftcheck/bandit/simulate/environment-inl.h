// The arms and the noise that the runs of one vector meet.
#if defined(DRIFTCHECK_ENVIRONMENT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef DRIFTCHECK_ENVIRONMENT_INL
#undef DRIFTCHECK_ENVIRONMENT_INL
#else
#define DRIFTCHECK_ENVIRONMENT_INL
#endif

#include "driftcheck/bandit/simulate/arms-inl.h"

HWY_BEFORE_NAMESPACE();
namespace driftcheck::HWY_NAMESPACE {

/// What every policy faces in one round.
struct Round {
  Arms arms;
  const double* theta = nullptr;
  Lanes noise = 0;
};

class Environment {
 public:
  Environment(const SimulationPlan& plan, std::uint64_t first_run)
      : plan_(&plan),
        noise_({plan.seed, first_run, Purpose::noise}, plan.simulation.scenario.noise),
        sphere_({plan.seed, first_run, Purpose::sphere_arms}, NoiseLaw::gaussian),
        cube_(plan.seed, first_run, Purpose::actions),
        round_{Arms(plan)} {}

  template <int D>
  HWY_INLINE void draw(const SimulationPlan::PhasePlan& phase, const double* theta) {
    const auto* drawn = std::get_if<DrawnArms>(&phase.arms);
    round_.theta = theta;
    round_.noise = plan_->sigma * noise_.next();
    if (drawn == nullptr) {
      offer_listed(phase.fixed_arms);
    } else if (drawn->pool) {
      draw_from(drawn->pool->rows, drawn->count);
    } else if (drawn->law == ArmLaw::cube) {
      round_.arms.draw_from_cube<D>(cube_, drawn->count, theta);
    } else {
      draw_on_sphere(drawn->count);
    }
  }

  /// The one that was drawn last.
  HWY_INLINE Round& round() { return round_; }

  void transfer(Archive& archive) { archive(noise_, sphere_, cube_); }

 private:
  HWY_NOINLINE void draw_on_sphere(int count) {
    Lanes* arms = round_.arms.replace(count);
    round_.arms.set_best_mean(
        draw_arms<any_dim>(sphere_, {plan_->dim, plan_->L, 0}, round_.theta, count, arms));
  }

  HWY_NOINLINE void offer_listed(const std::vector<double>& entries) {
    Lanes* arms = round_.arms.replace(static_cast<int>(entries.size()) / plan_->dim);
    for (std::size_t i = 0; i < entries.size(); ++i) arms[i] = entries[i];
    find_best_mean();
  }

  HWY_NOINLINE void draw_from(const Matrix<double>& pool, int count) {
    Lanes* arms = round_.arms.replace(count);
    const auto size = static_cast<double>(pool.cols());
    for (int k = 0; k < count; ++k) {
      const LaneValues picks = unpack((LaneGenerator::in_octave(cube_.bits(), 1) - 1) * size);
      for (int i = 0; i < plan_->dim; ++i) {
        LaneValues entries;
        for (int lane = 0; lane < lane_count; ++lane)
          entries[lane] = pool(i, static_cast<Eigen::Index>(picks[lane]));
        arms[k * plan_->dim + i] = pack(entries);
      }
    }
    find_best_mean();
  }

  void find_best_mean() {
    const Rows<Lanes> arms{round_.arms.doubles(), plan_->dim, round_.arms.count()};
    Lanes best = dot(arms[0], round_.theta, plan_->dim);
    for (int k = 1; k < arms.count; ++k) best = max(best, dot(arms[k], round_.theta, plan_->dim));
    round_.arms.set_best_mean(best);
  }

  const SimulationPlan* plan_;
  LaneStream noise_;
  LaneStream sphere_;
  LaneGenerator cube_;
  Round round_;
};

}  // namespace driftcheck::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
