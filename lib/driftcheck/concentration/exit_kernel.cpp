#include <algorithm>
#include <limits>

#include "driftcheck/concentration/exit_plan.hpp"
#include "driftcheck/lanes/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "driftcheck/concentration/exit_kernel.cpp"
#include <hwy/foreach_target.h>

#include "driftcheck/concentration/noise_sum-inl.h"
#include "driftcheck/lanes/lane_stream-inl.h"

HWY_BEFORE_NAMESPACE();
namespace driftcheck::HWY_NAMESPACE {
namespace {

/// Watches the runs of one vector for exits. Spare lanes past the last run are ignored.
class Watch {
 public:
  Watch(const ExitPlan& plan, Count runs)
      : plan_(&plan), runs_(std::min<Count>(runs, lane_count)), exited_(runs_ * plan.boundary_count()) {
    floors_.fill(std::numeric_limits<double>::infinity());
    std::fill_n(floors_.begin(), runs_, plan.first_floor());
  }

  [[nodiscard]] HWY_INLINE Lanes floor() const { return pack(floors_); }

  HWY_INLINE void check(Count t, Lanes squared_statistic, Tally& tally) {
    if (HWY_UNLIKELY(any(squared_statistic > floor()) || t == plan_->constants.horizon)) {
      const LaneValues values = unpack(squared_statistic);
      plan_->judge({t, values, std::span(floors_).first(runs_), exited_}, tally);
    }
  }

  void transfer(Archive& archive) {
    archive.in_place(floors_);
    archive.in_place(exited_);
  }

 private:
  const ExitPlan* plan_;
  std::size_t runs_;
  LaneValues floors_{};
  std::vector<char> exited_;
};

/// With a constant action only the first coordinate moves, and Ṽ is the same in every run.
class ConstantActionBatch : public Batch {
 public:
  ConstantActionBatch(const ExitPlan& plan, Range runs) : c_(plan.constants) {
    groups_.reserve(runs.size() / lane_count + 1);
    for (Count run = runs.first; run < runs.end; run += lane_count) {
      groups_.push_back({LaneStream({plan.seed, static_cast<std::uint64_t>(run), Purpose::noise}, c_.noise),
                         Lanes(0), Watch(plan, runs.end - run)});
    }
  }

  void advance(Range rounds, Tally& tally) override {
    tabulate(rounds);
    for (Group& group : groups_) {
      for (Count done = 0; done < rounds.size();) {
        int count = static_cast<int>(std::min<Count>(LaneStream::block, rounds.size() - done));
        const Lanes* draws = group.noise.take(count);
        play(group, draws, {done, done + count}, rounds.first, tally);
        done += count;
      }
    }
  }

  void transfer(Archive& archive) override {
    for (Group& group : groups_) archive(group.noise, group.sum, group.watch);
  }

 private:
  struct Group {
    LaneStream noise;
    Lanes sum;  // in units of σL
    Watch watch;
  };

  /// The squared statistic of a round is (slope·sum − offset)² + rest.
  struct Row {
    double slope, offset, rest;

    [[nodiscard]] HWY_INLINE Lanes squared_statistic(Lanes sum) const {
      const Lanes first = slope * sum - offset;
      return first * first + rest;
    }
  };

  void tabulate(Range rounds) {
    rows_.resize(rounds.size());
    double mass = c_.mass(static_cast<double>(rounds.first));
    double settled_mass = -1;
    double inverse_root = 0;
    for (Count i = 0; i < rounds.size(); ++i) {
      const auto t = static_cast<double>(rounds.first + i + 1);
      mass = c_.gamma * c_.gamma * mass + 1;
      if (std::exchange(settled_mass, mass) != mass)
        inverse_root = 1 / std::sqrt(c_.lambda + c_.L * c_.L * mass);
      double rest = 0;
      for (int k = 1; k < c_.dim; ++k) rest += c_.centre(k, t) * c_.centre(k, t) / c_.lambda;
      rows_[i] = {c_.sigma * c_.L * inverse_root, c_.centre(0, t) * inverse_root, rest};
    }
  }

  /// Plays a block with no branch, and goes through it again only if something may have happened.
  HWY_INLINE void play(Group& group, const Lanes* draws, Range block, Count first_round, Tally& tally) const {
    const Row* rows = &rows_[block.first];
    const Lanes gamma = c_.gamma;
    Lanes sum = group.sum;
    Lanes peak = 0;
    for (Count i = 0; i < block.size(); ++i) {
      sum = gamma * sum + draws[i];
      peak = max(peak, rows[i].squared_statistic(sum));
    }
    if (any(peak > group.watch.floor()) || first_round + block.end == c_.horizon) {
      sum = group.sum;
      for (Count i = 0; i < block.size(); ++i) {
        sum = gamma * sum + draws[i];
        group.watch.check(first_round + block.first + i + 1, rows[i].squared_statistic(sum), tally);
      }
    }
    group.sum = sum;
  }

  const ExperimentConstants& c_;
  std::vector<Group> groups_;
  std::vector<Row> rows_;
};

template <int D>
class MovingActionBatch : public Batch {
 public:
  MovingActionBatch(const ExitPlan& plan, Range runs) : c_(plan.constants) {
    for (Count run = runs.first; run < runs.end; run += lane_count) {
      const auto first = static_cast<std::uint64_t>(run);
      groups_.push_back({LaneStream({plan.seed, first, Purpose::noise}, c_.noise),
                         LaneStream({plan.seed, first, Purpose::actions}, NoiseLaw::gaussian),
                         NoiseSum<Lanes, D>(c_), Watch(plan, runs.end - run)});
    }
  }

  void advance(Range rounds, Tally& tally) override {
    SmallVector<Lanes, D> x(c_.dim);
    for (auto& [noise, directions, sum, watch] : groups_) {
      for (Count t = rounds.first + 1; t <= rounds.end; ++t) {
        for (int i = 0; i < x.dim(); ++i) x[i] = directions.next();
        sum.aim(x.data());
        watch.check(t, sum.observe(static_cast<double>(t), x.data(), c_.sigma * noise.next()), tally);
      }
    }
  }

  void transfer(Archive& archive) override {
    for (Group& group : groups_) archive(group.noise, group.directions, group.sum, group.watch);
  }

 private:
  struct Group {
    LaneStream noise;
    LaneStream directions;
    NoiseSum<Lanes, D> sum;
    Watch watch;
  };

  const ExperimentConstants& c_;
  std::vector<Group> groups_;
};

template <int D>
std::unique_ptr<Batch> start_moving(const ExitPlan& plan, Range runs) {
  if constexpr (D != any_dim) {
    if (plan.constants.dim != D) return start_moving<D - 1>(plan, runs);
  }
  return std::make_unique<MovingActionBatch<D>>(plan, runs);
}

}  // namespace

std::unique_ptr<Batch> start_batch(const ExitPlan& plan, Range runs) {
  if (plan.constants.actions == ActionRule::constant)
    return std::make_unique<ConstantActionBatch>(plan, runs);
  return start_moving<(unrolls_dimensions ? 6 : any_dim)>(plan, runs);
}

}  // namespace driftcheck::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace driftcheck {

HWY_EXPORT(start_batch);

std::unique_ptr<Batch> start_exit_batch(const ExitPlan& plan, Range runs, InstructionSet set) {
  return DRIFTCHECK_DISPATCH(set, start_batch)(plan, runs);
}

}  // namespace driftcheck
#endif
