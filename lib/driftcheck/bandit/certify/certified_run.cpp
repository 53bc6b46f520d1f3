#include "driftcheck/bandit/certify/certified_run.hpp"

#include <fmt/format.h>

#include "driftcheck/bandit/certify/applied_bound.hpp"
#include "driftcheck/bandit/certify/certified_memory.hpp"
#include "driftcheck/bandit/certify/score_enclosure.hpp"
#include "driftcheck/base/error.hpp"
#include "driftcheck/matrix/linear_algebra.hpp"
#include "driftcheck/verdict/seal.hpp"

namespace driftcheck {
namespace {

/// A phase, ready for proofs. Copies of an arm are left out, since the first always wins their tie.
struct Stage {
  explicit Stage(const Phase& source) : phase(source), curve(source.theta) {
    std::set<std::vector<Rational>> seen;
    for (const auto& arm : std::get<FixedArms>(phase.arms)) {
      if (seen.emplace(arm.begin(), arm.end()).second) arms.push_back(&arm);
    }
    columns.resize(phase.theta.from.size(), std::ssize(arms));
    for (Eigen::Index k = 0; k < columns.cols(); ++k) columns.col(k) = as<Ball>(*arms[k]);
  }

  const Phase& phase;
  ThetaCurve<Ball> curve;
  std::vector<const Vector<Rational>*> arms;
  Matrix<Ball> columns;
};

Vector<Ball> scores_of(const ScoreParts<Ball>& parts, const Ball& beta) {
  return parts.means +
         parts.squared_widths.unaryExpr([&](const Ball& square) { return beta * sqrt_nonnegative(square); });
}

Vector<double> rounded(const Vector<Ball>& balls) {
  return balls.unaryExpr([](const Ball& ball) { return to_double(ball); });
}

/// Enough for the scores, unless a choice hangs on their last digits.
std::int64_t coarse_bits(const Scenario& scenario, const Model& model) {
  // Inverting V costs about twice the bits of its condition number, which is at most 1 + L²T/λ.
  const auto condition_bits =
      static_cast<std::int64_t>(msb(round_up(2 + model.L * model.L * scenario.horizon() / model.lambda)));
  return 2 * condition_bits + 64;
}

class Certifier {
 public:
  Certifier(const Scenario& scenario, const PolicySetup& setup, const CertifyOptions& options)
      : scenario_(scenario),
        setup_(setup),
        options_(options),
        radius_(setup),
        memory_(setup),
        horizon_(scenario.horizon()),
        coarse_bits_(coarse_bits(scenario, setup.model)) {}

  CertifiedRun run() && {
    const std::vector<Stage> stages(scenario_.phases.begin(), scenario_.phases.end());
    while (now_ < horizon_ && !run_.obstacle) {
      for (const Stage& stage : stages) play_phase(stage);
    }
    run_.proved_rounds = now_;
    return std::move(run_);
  }

 private:
  void play_phase(const Stage& stage) {
    const Count start = now_;
    const Count end = start + stage.phase.rounds;
    const Count epoch = setup_.epoch();
    const bool epochs_repeat =
        epoch > 0 && stage.phase.theta.is_still() && setup_.rule.valid_for != Validity::all_time;
    std::optional<CertifiedRun> at_last_restart;
    std::optional<Eigen::Index> previous;
    while (now_ < end && !run_.obstacle) {
      if (epochs_repeat && now_ % epoch == 0) {
        // The last epoch is played out, so that the samples reach the end of the phase.
        if (at_last_restart) repeat_epoch(*at_last_restart, (end - now_ - 1) / epoch);
        at_last_restart = CertifiedRun{
            .still_regret = run_.still_regret, .switches = run_.switches, .exact_ties = run_.exact_ties};
      }
      if (epoch > 0 && now_ % epoch == 0) previous.reset();
      const auto choice = choose(stage);
      if (!choice) return;
      run_.switches += previous && previous != choice ? 1 : 0;
      previous = choice;
      play_stretch(stage, *choice, now_ - start, end - now_);
      options_.progress("proving choices", static_cast<double>(now_) / static_cast<double>(horizon_));
    }
  }

  /// Whole epochs of one phase start from nothing and meet the same arms, so they are all alike.
  void repeat_epoch(const CertifiedRun& before, Count times) {
    run_.still_regret += times * (run_.still_regret - before.still_regret);
    run_.switches += times * (run_.switches - before.switches);
    run_.exact_ties += times * (run_.exact_ties - before.exact_ties);
    now_ += times * setup_.epoch();
  }

  /// The arm of the next round, if it can be proved.
  std::optional<Eigen::Index> choose(const Stage& stage) {
    if (++steps_ > options_.max_steps) {
      run_.obstacle =
          fmt::format("the limit of {} proof steps was reached at round {}", options_.max_steps, now_ + 1);
      return std::nullopt;
    }
    if (stage.arms.size() == 1) return 0;
    const auto parts = score_parts(setup_, memory_.sums(), stage.columns);
    const auto choice = parts ? choose_among(stage, scores_of(*parts, radius_(now_))) : std::nullopt;
    if (!choice)
      run_.obstacle =
          fmt::format("in round {} the best two arms can be neither told apart nor shown to tie", now_ + 1);
    return choice;
  }

  std::optional<Eigen::Index> choose_among(const Stage& stage, const Vector<Ball>& scores) {
    Eigen::Index leader = 0;
    for (Eigen::Index k = 1; k < scores.size(); ++k) {
      if (certainly(scores(k).midpoint() > scores(leader).midpoint())) leader = k;
    }
    Eigen::Index first = leader;
    std::optional<Ball> margin;
    bool tied = false;
    for (Eigen::Index k = 0; k < scores.size(); ++k) {
      if (k == leader) continue;
      const Ball lead = scores(leader) - scores(k);
      if (certainly(lead > 0)) {
        margin = min(margin.value_or(lead), lead);
        continue;
      }
      if (!is_exact_tie(*stage.arms[leader], *stage.arms[k])) return std::nullopt;
      first = std::min(first, k);
      tied = true;
    }
    run_.exact_ties += tied ? 1 : 0;
    if (margin && (!run_.least_margin || certainly(*margin < run_.least_margin->size)))
      run_.least_margin = {*margin, now_ + 1};
    return first;
  }

  [[nodiscard]] bool is_exact_tie(const Vector<Rational>& a, const Vector<Rational>& b) const {
    // The reflection that swaps a and b then fixes all that was observed.
    if (a.dot(a) == b.dot(b) && memory_.is_blind_to(a - b)) return true;
    if (!memory_.exact_sums()) return false;
    Matrix<Rational> pair(a.size(), 2);
    pair << a, b;
    const auto [means, squared_widths] = score_parts(setup_, *memory_.exact_sums(), pair).value();
    return means(0) == means(1) && squared_widths(0) == squared_widths(1);
  }

  /// `yes` if `choice` is played in each round j of the stretch with first ≤ j ≤ last. Otherwise `unknown` if
  /// more precision might show that, and `no` if only a shorter block might.
  [[nodiscard]] Truth stays_best(const Stage& stage, const StretchLine<Ball>& line, Eigen::Index choice,
                                 Count first, Count last) const {
    const auto parts = block_score_parts(setup_, line, first, last, stage.columns);
    if (!parts) return Truth::no;
    const Ball beta = hull(radius_(now_ + first), radius_(now_ + last));
    for (Eigen::Index k = 0; k < stage.columns.cols(); ++k) {
      if (k == choice) continue;
      Ball lead = parts->means(choice) - parts->means(k);
      if (*stage.arms[k] != -*stage.arms[choice]) {  // opposite arms have the same width
        lead += beta * (sqrt_nonnegative(parts->squared_widths(choice)) -
                        sqrt_nonnegative(parts->squared_widths(k)));
      }
      if (certainly(k < choice ? lead > 0 : lead >= 0)) continue;
      const Ball size = abs(parts->means(choice)) + abs(parts->means(k)) +
                        beta * sqrt_nonnegative(parts->squared_widths(choice) + parts->squared_widths(k));
      return certainly(lead.lower() < -size.upper() * Ball(0x1p-32)) ? Truth::no : Truth::unknown;
    }
    return Truth::yes;
  }

  /// How many rounds, up to `limit`, are proved to repeat the choice. Blocks grow while they succeed.
  Count proved_length(const Stage& stage, const Play& play, Eigen::Index choice, Count limit) {
    if (stage.arms.size() == 1 || limit == 1) return limit;
    // A block's own width nearly always hides the rounding, so the full precision waits until it is missed.
    std::optional<WorkingPrecision> coarse(std::in_place, coarse_bits_);
    StretchLine<Ball> line = memory_.line(play);
    Count proved = 1;
    bool growing = true;
    for (Count block = 1; proved < limit && block > 0 && steps_ < options_.max_steps;) {
      block = std::min(block, limit - proved);
      const Truth shown = stays_best(stage, line, choice, proved, proved + block - 1);
      if (shown == Truth::unknown && coarse) {
        coarse.reset();
        line = memory_.line(play);
        continue;
      }
      ++steps_;
      const bool holds = certainly(shown);
      if (holds) {
        proved += block;
        if (growing) block *= 2;
      } else {
        block /= 2;
      }
      growing = holds;
    }
    return proved;
  }

  void play_stretch(const Stage& stage, Eigen::Index choice, Count round_in_phase, Count rounds_left) {
    const ThetaPath& path = stage.phase.theta;
    const Rational share = share_of_way(round_in_phase, stage.phase.rounds);
    Play play{stage.arms[choice], {stage.columns.col(choice), 0}};
    Vector<Ball> theta;
    stage.curve.place(share, theta);
    play.observation.reward = play.observation.x.dot(theta);
    if (path.is_still() || path.motion == Motion::line)
      play.exact_reward = play.arm->dot(path.from + (path.to - path.from) * share);

    const StretchLine<Ball> line = memory_.line(play);
    const Count rounds = path.is_still() ? proved_length(stage, play, choice,
                                                         std::min(rounds_left, memory_.longest_stretch(play)))
                                         : 1;
    const double before = to_double(run_.regret());
    add_regret(stage, play, theta, rounds);
    const double loss = (to_double(run_.regret()) - before) / static_cast<double>(rounds);
    for (Count round = next_sample(now_); round <= now_ + rounds; round = next_sample(round)) {
      const Count j = round - now_ - 1;
      sample(stage, j == 0 ? memory_.sums() : line.at(line.position(j)),
             {round, before + loss * static_cast<double>(j + 1), {}, rounded(theta)});
    }
    memory_.advance(play, rounds);
    now_ += rounds;
  }

  void add_regret(const Stage& stage, const Play& play, const Vector<Ball>& theta, Count rounds) {
    if (stage.phase.theta.is_still()) {
      Rational gap;
      for (const auto* arm : stage.arms)
        gap = std::max<Rational>(gap, arm->dot(stage.phase.theta.from) - *play.exact_reward);
      run_.still_regret += rounds * gap;
      return;
    }
    Ball gap;
    for (const auto* arm : stage.arms) {
      const Ball excess = as<Ball>(Vector<Rational>(*arm - *play.arm)).dot(theta);
      if (!certainly(excess <= 0)) gap = max(gap, excess);
    }
    run_.moving_regret += gap;
  }

  /// The first sampled round after `round`.
  [[nodiscard]] Count next_sample(Count round) const {
    if (round >= horizon_ || options_.samples < 1) return horizon_ + 1;
    const Count spacing = std::max<Count>(1, horizon_ / options_.samples);
    return std::min(horizon_, (round / spacing + 1) * spacing);
  }

  void sample(const Stage& stage, const GramSums<Ball>& sums, CertifiedSample glimpse) {
    const auto parts = score_parts(setup_, sums, stage.columns);
    const auto estimate = solve(regularised<Ball>(sums.gram, setup_.model.lambda), sums.b);
    if (!parts || !estimate) return;
    glimpse.estimate = rounded(*estimate);
    for (const Ball& score : scores_of(*parts, radius_(glimpse.round - 1)))
      glimpse.scores.push_back(to_double(score));
    run_.samples.push_back(std::move(glimpse));
  }

  const Scenario& scenario_;
  const PolicySetup& setup_;
  const CertifyOptions& options_;
  PolicyRadius<Ball> radius_;
  CertifiedMemory memory_;
  Count horizon_;
  std::int64_t coarse_bits_;
  Count now_ = 0;
  Count steps_ = 0;
  CertifiedRun run_;
};

void require_certifiable(const Scenario& scenario, const PolicySetup& setup, const CertifyOptions& options) {
  scenario.validate();
  setup.validate();
  if (setup.model.describe() != scenario.model.describe() || setup.rule.horizon != scenario.horizon())
    throw InputError("the policy was set up for another scenario");
  if (!scenario.is_noiseless()) throw InputError("a certified run needs a scenario with no noise");
  if (!setup.policy.scoring) throw InputError(setup.policy.name + " has no certified run");
  if (setup.arbitrary_radius())
    throw InputError(setup.policy.name + " has no certified run without the radius β");
  // This names each part of a rule, so the build stops if rules gain one that no proof here covers, such as
  // a random draw.
  [[maybe_unused]] const auto& [norm, radius] = *setup.policy.scoring;
  for (const Phase& phase : scenario.phases) {
    if (!std::holds_alternative<FixedArms>(phase.arms))
      throw InputError("a certified run needs the arms of each phase to be listed");
  }
  if (scenario.repeat > options.max_steps / std::ssize(scenario.phases)) {
    throw InputError(
        fmt::format("a certified run has at most {} phases, repeats included", options.max_steps));
  }
}

std::int64_t bits_needed(const Scenario& scenario, const PolicySetup& setup, const CertifyOptions& options) {
  // While θ is still the regret is exact, and only the margins depend on the digits.
  const bool still =
      std::ranges::all_of(scenario.phases, [](const Phase& phase) { return phase.theta.is_still(); });
  const std::int64_t digits = still ? std::min(options.digits, 100) : options.digits;
  // A choice can hang on a memory that has faded by γ^T, which is followed down to 2^−1024.
  const auto fading_bits = std::min<Integer>(1024, round_up(2 * (1 - setup.gamma()) * scenario.horizon()))
                               .convert_to<std::int64_t>();
  return coarse_bits(scenario, setup.model) + 4 * digits + fading_bits + 64;
}

Verdict judge_bound(const AppliedBound& bound, const CertifiedRun& run) {
  if (bound.broken_hypothesis()) return Verdict::inapplicable;
  const Truth broken = decide([&] { return run.regret() > bound.terms().total(); });
  if (certainly(broken)) return Seal::refuted();
  // A sum over epochs that holds says nothing of each epoch alone.
  return certainly_not(broken) && !run.obstacle && bound.epochs() == 1 ? Seal::certified()
                                                                       : Verdict::undecided;
}

}  // namespace

Enclosure enclose_regret(const CertifiedRun& run, int digits) {
  if (run.moving_regret.is_zero()) return enclose(run.still_regret, digits);
  const WorkingPrecision ample(4 * std::int64_t{digits} + 64);
  return round_outward(run.regret(), digits);
}

CertifiedRun certify_run(const Scenario& scenario, const PolicySetup& setup, const CertifyOptions& options) {
  require_certifiable(scenario, setup, options);
  CertifiedRun run = [&] {
    const WorkingPrecision precision(bits_needed(scenario, setup, options));
    return Certifier(scenario, setup, options).run();
  }();
  run.choices = run.obstacle ? Verdict::undecided : Seal::certified();
  for (const std::string& name : names_of(RegretBound{})) {
    const auto bound = parse_name<RegretBound>(name);
    run.bounds[bound] = judge_bound({bound, scenario, setup}, run);
  }
  return run;
}

}  // namespace driftcheck
