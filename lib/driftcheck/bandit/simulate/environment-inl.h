// The arms and the noise that the runs of one vector meet.
#if defined(DRIFTCHECK_ENVIRONMENT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef DRIFTCHECK_ENVIRONMENT_INL
#undef DRIFTCHECK_ENVIRONMENT_INL
#else
#define DRIFTCHECK_ENVIRONMENT_INL
#endif

#include "driftcheck/bandit/simulate/simulation_plan.hpp"
#include "driftcheck/lanes/lane_stream-inl.h"
#include "driftcheck/lanes/small_products-inl.h"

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

/// Fills `arms` with draws, shortened to norm L if their squared norm is above `least_square`, and returns
/// the best mean. One pass lets the square roots and divisions overlap with the generator.
template <int D, class Source>
HWY_INLINE Lanes draw_arms(Source& source, double least_square, const SimulationPlan& plan,
                           const Round& round, Lanes* arms) {
  const int d = D == any_dim ? plan.dim : D;
  const int count = round.arm_count;
  const double* theta = round.theta;
  const Lanes L = plan.L;
  Lanes best = -std::numeric_limits<double>::infinity();
  std::array<Lanes, D == any_dim ? 1 : D> in_registers;
  for (int k = 0; k < count; ++k, arms += d) {
    Lanes* x = D == any_dim ? arms : in_registers.data();
    Lanes squared_norm = 0;
    Lanes mean = 0;
    for (int i = 0; i < d; ++i) {
      const Lanes entry = source.next();
      x[i] = entry;
      squared_norm += entry * entry;
      mean += entry * theta[i];
    }
    const Lanes scale = L / sqrt(max(squared_norm, least_square));
    for (int i = 0; i < d; ++i) arms[i] = x[i] * scale;
    best = max(best, mean * scale);
  }
  return best;
}

class Environment {
 public:
  Environment(const SimulationPlan& plan, std::uint64_t first_run)
      : plan_(&plan),
        noise_({plan.seed, first_run, Purpose::noise}, plan.simulation.scenario.noise),
        sphere_({plan.seed, first_run, Purpose::sphere_arms}, NoiseLaw::gaussian),
        cube_(plan.seed, first_run, Purpose::actions),
        arms_(static_cast<std::size_t>(plan.most_arms) * plan.dim) {}

  template <int D>
  HWY_INLINE Round draw(Count elapsed, const SimulationPlan::PhasePlan& phase, const double* theta) {
    const auto* drawn = std::get_if<DrawnArms>(&phase.arms);
    const int count =
        drawn != nullptr ? drawn->count : static_cast<int>(phase.fixed_arms.size()) / plan_->dim;
    Round round{elapsed, theta, arms_.data(), count, {}, plan_->sigma * noise_.next()};
    if (drawn == nullptr) {
      round.best_mean = offer_listed(phase, round);
    } else if (drawn->pool) {
      round.best_mean = draw_from(drawn->pool->rows, round);
    } else if (drawn->law == ArmLaw::cube) {
      CubeSource cube{cube_};  // a local copy stays in registers
      round.best_mean = draw_arms<D>(cube, plan_->L * plan_->L, *plan_, round, arms_.data());
      cube_ = cube.generator;
    } else {
      round.best_mean = draw_on_sphere(round);
    }
    return round;
  }

  void transfer(Archive& archive) { archive(noise_, sphere_, cube_); }

 private:
  struct CubeSource {
    LaneGenerator generator;

    HWY_INLINE Lanes next() { return generator.cube_coordinate(); }
  };

  HWY_NOINLINE Lanes draw_on_sphere(const Round& round) {
    return draw_arms<any_dim>(sphere_, 0, *plan_, round, arms_.data());
  }

  HWY_NOINLINE Lanes offer_listed(const SimulationPlan::PhasePlan& phase, const Round& round) {
    for (std::size_t i = 0; i < phase.fixed_arms.size(); ++i) arms_[i] = phase.fixed_arms[i];
    return best_mean(round);
  }

  HWY_NOINLINE Lanes draw_from(const Matrix<double>& pool, const Round& round) {
    const auto size = static_cast<double>(pool.cols());
    for (int k = 0; k < round.arm_count; ++k) {
      const LaneValues picks = unpack((LaneGenerator::in_octave(cube_.bits(), 1) - 1) * size);
      for (int i = 0; i < plan_->dim; ++i) {
        LaneValues entries;
        for (int lane = 0; lane < lane_count; ++lane)
          entries[lane] = pool(i, static_cast<Eigen::Index>(picks[lane]));
        arms_[k * plan_->dim + i] = pack(entries);
      }
    }
    return best_mean(round);
  }

  [[nodiscard]] Lanes best_mean(const Round& round) const {
    const Rows<Lanes> arms{round.arms, plan_->dim, round.arm_count};
    Lanes best = dot(arms[0], round.theta, plan_->dim);
    for (int k = 1; k < round.arm_count; ++k) best = max(best, dot(arms[k], round.theta, plan_->dim));
    return best;
  }

  const SimulationPlan* plan_;
  LaneStream noise_;
  LaneStream sphere_;
  LaneGenerator cube_;
  Buffer<Lanes> arms_;
};

}  // namespace driftcheck::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
