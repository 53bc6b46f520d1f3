#include "driftcheck/bandit/simulate/agent_desk.hpp"
#include "driftcheck/lanes/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "driftcheck/bandit/simulate/bandit_kernel.cpp"
#include <hwy/foreach_target.h>

#include "driftcheck/bandit/policy/learner/theta_sampler-inl.h"
#include "driftcheck/bandit/simulate/environment-inl.h"

HWY_BEFORE_NAMESPACE();
namespace driftcheck::HWY_NAMESPACE {
namespace {

/// A policy playing the runs of one vector.
class Player {
 public:
  virtual ~Player() = default;
  virtual void choose(Arms& arms, double beta) = 0;
  virtual void learn(Round& round, double beta) = 0;
  [[nodiscard]] virtual RunSums<double> sums(int lane) const = 0;
  virtual void transfer(Archive& archive) = 0;
};

/// What a player in lanes is made from.
struct Seat {
  const LearnerSettings<double>& settings;
  const SimulationPlan& plan;
  Count first_run;

  [[nodiscard]] LaneGenerator draws() const {
    return {plan.seed, static_cast<std::uint64_t>(first_run), Purpose::policy};
  }
};

/// The draws of a randomised policy that learns.
struct Explorer {
  explicit Explorer(const Seat& seat) : gaussians(seat.draws(), NoiseLaw::gaussian), sampler(seat.settings) {}

  LaneStream gaussians;
  ThetaSampler<Lanes> sampler;
};

struct ScaledGaussians {
  LaneStream& stream;
  double scale;

  HWY_INLINE Lanes operator()() const { return scale * stream.next(); }
};

class RandomPlayer : public Player {
 public:
  explicit RandomPlayer(const Seat& seat) : draws_(seat.draws()), x_(seat.settings.dim) {}

  void choose(Arms& arms, double /*beta*/) override {
    const Lanes uniform = LaneGenerator::in_octave(draws_.bits(), 1) - 1;
    arms.copy(as_indices(hn::Floor((uniform * arms.count()).raw)), x_.data());
  }

  void learn(Round& round, double /*beta*/) override {
    regret_ += round.arms.best_mean() - dot(x_.data(), round.theta, x_.dim());
  }

  [[nodiscard]] RunSums<double> sums(int lane) const override { return {.regret = unpack(regret_)[lane]}; }
  void transfer(Archive& archive) override { archive(draws_, regret_); }

 private:
  LaneGenerator draws_;
  SmallVector<Lanes, any_dim> x_;
  Lanes regret_ = 0;
};

template <int D>
class LanePlayer : public Player {
 public:
  LanePlayer(const Seat& seat, const LearnerSettings<double>& settings)
      : lambda_(settings.lambda),
        L_(seat.plan.L),
        draw_(settings.draw),
        explorer_(draw_ ? std::make_unique<Explorer>(seat) : nullptr),
        estimator_(settings),
        confidence_(settings),
        x_(settings.dim),
        target_(settings.dim) {}

  void choose(Arms& arms, double beta) override {
    confidence_.update(estimator_);
    if (draw_ == Draw::theta) {
      choice_ =
          as_indices(explorer_->sampler.choose(belief_of(estimator_, confidence_), arms.doubles(),
                                               arms.count(), ScaledGaussians{explorer_->gaussians, beta}));
      return;
    }
    Lanes radius = beta;
    if (draw_ == Draw::radius) radius *= explorer_->gaussians.next();
    const auto* form = confidence_.form();
    if (form != nullptr && arms.find_clear_winner<D>({confidence_.estimate(), *form, radius}, choice_))
      return;
    choice_ = as_indices(confidence_.choose(arms.doubles(), arms.count(), radius));
  }

  void learn(Round& round, double beta) override {
    const int d = x_.dim();
    const Lanes best_mean = round.arms.best_mean<D>();
    round.arms.copy<D>(choice_, x_.data());
    std::array<Lanes, D == any_dim ? 1 : D> in_registers;
    for (int i = 0; i < D; ++i) in_registers[i] = x_[i];
    const Lanes* x = D == any_dim ? x_.data() : in_registers.data();
    const Lanes mean = dot<D>(x, round.theta, d);
    sums_.regret += best_mean - mean;
    sums_.widths += 2 * beta * confidence_.width(x);
    measure_errors(x, round.theta);
    estimator_.observe(x, mean + round.noise, mean);
  }

  [[nodiscard]] RunSums<double> sums(int lane) const override {
    return {unpack(sums_.regret)[lane],
            unpack(sums_.bias)[lane],
            unpack(sums_.widths)[lane],
            unpack(sums_.noise)[lane],
            {unpack(confidence_.estimate()[0])[lane],
             x_.dim() > 1 ? unpack(confidence_.estimate()[1])[lane] : 0}};
  }

  void transfer(Archive& archive) override {
    archive(estimator_, sums_);
    if (explorer_) archive(explorer_->gaussians);
  }

 private:
  /// With θ̄ = V⁻¹(Σ weight·x xᵀθₛ + λθ), the estimate that noise and the prior do not disturb.
  HWY_INLINE void measure_errors(const Lanes* x, const double* theta) {
    const int d = x_.dim();
    for (int i = 0; i < d; ++i) target_[i] = estimator_.noiseless_b()[i] + lambda_ * theta[i];
    Lanes squared_bias = 0;
    Lanes noise = 0;
    for (int i = 0; i < d; ++i) {
      const Lanes theta_bar = dot<D>(confidence_.inverse_gram()[i], target_.data(), d);
      squared_bias += (theta_bar - theta[i]) * (theta_bar - theta[i]);
      noise += x[i] * (confidence_.estimate()[i] - theta_bar);
    }
    sums_.bias += 2 * L_ * sqrt(squared_bias);
    sums_.noise += 2 * abs(noise);
  }

  double lambda_;
  double L_;
  std::optional<Draw> draw_;
  std::unique_ptr<Explorer> explorer_;
  Estimator<Lanes, D, double> estimator_;
  Confidence<Lanes, D, double> confidence_;
  LaneIndices choice_{};
  SmallVector<Lanes, D> x_;
  SmallVector<Lanes, D> target_;
  RunSums<Lanes> sums_{};
};

/// Writes the first `lanes` lanes of some vectors as rows, one after another.
template <int LaneCount = lane_count>
HWY_INLINE void unweave(const double* vectors, std::ptrdiff_t length, int lanes, double* rows) {
  std::ptrdiff_t done = 0;
  if constexpr (LaneCount == 4) {
    for (; lanes == LaneCount && done + LaneCount <= length; done += LaneCount) {
      const hn::CappedTag<double, LaneCount> tag;
      hn::Vec<decltype(tag)> a, b, c, d;
      hn::LoadInterleaved4(tag, vectors + done * LaneCount, a, b, c, d);
      hn::StoreU(a, tag, rows + done);
      hn::StoreU(b, tag, rows + length + done);
      hn::StoreU(c, tag, rows + 2 * length + done);
      hn::StoreU(d, tag, rows + 3 * length + done);
    }
  }
  for (int lane = 0; lane < lanes; ++lane) {
    for (std::ptrdiff_t i = done; i < length; ++i) rows[lane * length + i] = vectors[i * LaneCount + lane];
  }
}

/// Hands the draws of one vector to an agent, which may be playing other vectors too.
class AgentPlayer : public Player {
 public:
  /// `seats` are the numbers that the agent has for these runs.
  AgentPlayer(AgentDesk& desk, Range seats, int dim)
      : desk_(desk),
        first_(static_cast<int>(seats.first)),
        runs_(static_cast<int>(seats.size())),
        dim_(dim) {}

  void choose(Arms& arms, double /*beta*/) override {
    offered_ = reinterpret_cast<const double*>(arms.doubles());
    const std::ptrdiff_t entries = std::ptrdiff_t{arms.count()} * dim_;
    unweave(offered_, entries, runs_, desk_.room_for_arms(first_, arms.count()));
  }

  void learn(Round& round, double /*beta*/) override {
    best_means_ = unpack(round.arms.best_mean());
    noise_ = unpack(round.noise);
  }

  /// Once the agent has chosen.
  void pay(const double* theta) {
    for (int lane = 0; lane < runs_; ++lane) {
      const double* woven = offered_ + std::ptrdiff_t{desk_.choice(first_ + lane)} * dim_ * lane_count + lane;
      double* x = desk_.room_for_chosen(first_ + lane);
      for (std::ptrdiff_t i = 0; i < dim_; ++i) x[i] = woven[i * lane_count];
      const double mean = dot(x, theta, dim_);
      regrets_[lane] += best_means_[lane] - mean;
      desk_.set_reward(first_ + lane, mean + noise_[lane]);
    }
  }

  [[nodiscard]] RunSums<double> sums(int lane) const override {
    return {.regret = regrets_[lane], .estimate = desk_.shown_estimate(first_ + lane)};
  }

  void transfer(Archive& archive) override {
    archive.in_place(regrets_);
    for (int lane = 0; lane < runs_; ++lane) desk_.transfer(archive, first_ + lane);
  }

 private:
  AgentDesk& desk_;
  int first_, runs_, dim_;
  const double* offered_ = nullptr;  // in lanes, where the agent cannot change them
  LaneValues best_means_{}, noise_{}, regrets_{};
};

/// The parts of a round whose loops are unrolled for the dimension.
struct Unrolled {
  void (*draw)(Environment&, const SimulationPlan::PhasePlan&, const double* theta);
  std::unique_ptr<Player> (*make_player)(const Seat&);
};

template <int D>
void draw_round(Environment& environment, const SimulationPlan::PhasePlan& phase, const double* theta) {
  environment.draw<D>(phase, theta);
}

template <int D>
std::unique_ptr<Player> make_lane_player(const Seat& seat) {
  if (seat.settings.draw == Draw::arm) return std::make_unique<RandomPlayer>(seat);
  return std::make_unique<LanePlayer<D>>(seat, seat.settings);
}

template <int D = unrolls_dimensions ? 16 : any_dim>
Unrolled unrolled_for(int dim) {
  if constexpr (D != any_dim) {
    if (dim != D) return unrolled_for<D - 1>(dim);
  }
  return {draw_round<D>, make_lane_player<D>};
}

/// The one driver: it draws each round once, and lets every policy play it.
class BanditBatch : public Batch {
 public:
  BanditBatch(const SimulationPlan& plan, Range runs)
      : plan_(plan), unrolled_(unrolled_for(plan.dim)), theta_(plan.dim), betas_(plan.policies.size()) {
    groups_.reserve((runs.size() + lane_count - 1) / lane_count);
    for (Count first = runs.first; first < runs.end; first += lane_count) {
      groups_.push_back({Environment(plan, first),
                         {},
                         first,
                         static_cast<int>(std::min<Count>(lane_count, runs.end - first))});
    }
    for (const auto& policy : plan.policies) {
      if (policy.in_lanes) {
        for (Group& group : groups_)
          group.players.push_back(unrolled_.make_player({policy.settings, plan, group.first_run}));
      } else {
        seat_agent(*policy.setup, runs);
      }
    }
  }

  void advance(Range rounds, Tally& tally) override {
    const auto& times = plan_.sample_times;
    std::size_t sample = std::ranges::upper_bound(times, rounds.first) - times.begin();
    Timetable::Position position{};
    for (Count elapsed = rounds.first; elapsed < rounds.end; ++elapsed, ++position.round, --position.left) {
      const bool enters_phase = position.left == 0;
      if (enters_phase) position = plan_.timetable.locate(elapsed);
      const auto& phase = plan_.phases[position.phase];
      if (enters_phase || phase.share_of_a_round != 0) plan_.place_theta(position, theta_);
      for (std::size_t p = 0; p < betas_.size(); ++p) betas_[p] = plan_.policies[p].radius(elapsed);
      for (std::size_t first = 0; first < groups_.size(); first += groups_in_step)
        play(std::span(groups_).subspan(first, std::min(groups_in_step, groups_.size() - first)), phase);
      if (!desks_.empty()) let_agents_play(elapsed);
      if (elapsed + 1 == times[sample]) record(sample++, tally);
    }
  }

  void transfer(Archive& archive) override {
    for (Group& group : groups_) {
      archive(group.environment);
      for (const auto& player : group.players) archive(*player);
    }
  }

 private:
  struct Group {
    Environment environment;
    std::vector<std::unique_ptr<Player>> players;
    Count first_run;
    int runs;
  };

  static constexpr std::size_t groups_in_step = 8;

  /// Each step ends in a long chain of dependent operations. Taking it for several vectors in a row lets the
  /// processor overlap their chains.
  void play(std::span<Group> groups, const SimulationPlan::PhasePlan& phase) {
    for (Group& group : groups) unrolled_.draw(group.environment, phase, theta_.data());
    for (std::size_t p = 0; p < betas_.size(); ++p) {
      for (Group& group : groups) group.players[p]->choose(group.environment.round().arms, betas_[p]);
      for (Group& group : groups) group.players[p]->learn(group.environment.round(), betas_[p]);
    }
  }

  void seat_agent(const PolicySetup& setup, Range runs) {
    desks_.push_back(std::make_unique<AgentDesk>(
        AgentBrief{setup, plan_.seed, runs.first, static_cast<int>(runs.size()), plan_.most_arms}));
    Count seat = 0;
    for (Group& group : groups_) {
      auto player = std::make_unique<AgentPlayer>(*desks_.back(), Range{seat, seat + group.runs}, plan_.dim);
      agent_players_.push_back(player.get());
      group.players.push_back(std::move(player));
      seat += group.runs;
    }
  }

  /// Once every vector has handed over its arms.
  void let_agents_play(Count elapsed) {
    for (const auto& desk : desks_) desk->ask(elapsed);
    for (AgentPlayer* player : agent_players_) player->pay(theta_.data());
    for (const auto& desk : desks_) desk->tell(elapsed);
  }

  void record(std::size_t sample, Tally& tally) const {
    std::vector<RunSums<double>> sums(betas_.size());
    for (const Group& group : groups_) {
      for (int lane = 0; lane < group.runs; ++lane) {
        for (std::size_t p = 0; p < sums.size(); ++p) sums[p] = group.players[p]->sums(lane);
        plan_.record(group.first_run + lane, sample, sums, tally);
      }
    }
  }

  const SimulationPlan& plan_;
  Unrolled unrolled_;
  std::vector<std::unique_ptr<AgentDesk>> desks_;
  std::vector<Group> groups_;
  std::vector<AgentPlayer*> agent_players_;
  Vector<double> theta_;
  std::vector<double> betas_;
};

}  // namespace

std::unique_ptr<Batch> start_bandits(const SimulationPlan& plan, Range runs) {
  return std::make_unique<BanditBatch>(plan, runs);
}

}  // namespace driftcheck::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace driftcheck {

HWY_EXPORT(start_bandits);

std::unique_ptr<Batch> start_bandit_batch(const SimulationPlan& plan, Range runs, InstructionSet set) {
  return DRIFTCHECK_DISPATCH(set, start_bandits)(plan, runs);
}

}  // namespace driftcheck
#endif
