#include "driftcheck/logs/fits.hpp"

#include <algorithm>

#include "driftcheck/logs/replayed_learner.hpp"
#include "driftcheck/number/decimal.hpp"

namespace driftcheck {
namespace {

constexpr Count every_batch_up_to = 64;
constexpr std::array larger_batches{100, 128, 200, 250, 256, 500, 512, 1000, 1024};

/// Bonuses that are a·shape, and the values of a that the rounds so far allow.
struct Family {
  Fit::Kind kind;
  Span range{0, HUGE_VAL};

  [[nodiscard]] bool is_possible() const { return range.lo <= range.hi; }

  [[nodiscard]] double shape(const ArmScore<double>& arm) const {
    if (kind == Fit::Kind::scaled) return arm.bonus;
    return kind == Fit::Kind::without_root ? arm.width * arm.width : arm.width;
  }

  /// slope·a ≥ least
  void require(double slope, double least) {
    if (slope > 0) range.lo = std::max(range.lo, least / slope);
    if (slope < 0) range.hi = std::min(range.hi, least / slope);
    if (slope == 0 && least > 0) range.hi = -1;
  }

  /// A round's scale is at least half of the largest |mean| and the largest bonus together.
  void narrow(const LoggedRound& round, const RoundScores<double>& scores, double tolerance) {
    double fixed_slack = 0;
    double slack = 0;
    for (const auto& arm : scores.arms) {
      fixed_slack = std::max(fixed_slack, tolerance * abs(arm.mean) / 2);
      slack = std::max(slack, tolerance * shape(arm) / 2);
    }
    const auto& chosen = scores.arms[round.chosen];
    for (std::size_t k = 0; k < scores.arms.size(); ++k) {
      const auto& arm = scores.arms[k];
      require(shape(chosen) - shape(arm) + 2 * slack, arm.mean - chosen.mean - 2 * fixed_slack);
      const auto logged = round.logged_score(k);
      if (!logged) continue;
      const double room = fixed_slack + round.arms[k].score_rounding.value_or(0);
      require(shape(arm) + slack, *logged - arm.mean - room);
      require(slack - shape(arm), arm.mean - *logged - room);
    }
  }
};

/// The families that fit the whole trace, as far as doubles can tell.
std::vector<Family> possible_families(const Trace& trace, const Implementation& stated,
                                      const ComparisonPlan& plan) {
  constexpr double largest_useful_error = 1e-3;
  std::vector<Family> families{{Fit::Kind::constant}, {Fit::Kind::without_root}};
  if (!stated.setup.arbitrary_radius()) families.push_back({Fit::Kind::scaled});
  ReplayedLearner<double> learner(stated, trace.models());
  TraceReader reader(trace);
  for (Count done = 0; !families.empty(); ++done) {
    const auto round = reader.next();
    if (!round) break;
    plan.on_round(done);
    if (const auto scores = learner.score(*round); scores.error < largest_useful_error) {
      for (Family& family : families) family.narrow(*round, scores, plan.tolerance);
    }
    learner.observe(*round);
    std::erase_if(families, [](const Family& family) { return !family.is_possible(); });
  }
  return families;
}

Rational shortest_decimal_in(Span range) {
  if (range.lo == 0) return 0;
  if (range.hi == HUGE_VAL) return to_decimal(Rational(range.lo), 1, Rounding::up).exact();
  const Rational middle((range.lo + range.hi) / 2);
  for (int digits = 1;; ++digits) {
    Rational value = to_decimal(middle, digits).exact();
    if (Rational(range.lo) <= value && value <= Rational(range.hi)) return value;
  }
}

class Fitter {
 public:
  Fitter(const Trace& trace, const ComparisonPlan& plan) : trace_(trace), plan_(plan) {}

  void try_fit(const Fit& fit) {
    try {
      if (!compare_trace(trace_, fit.implementation, plan_).departure) found.push_back(fit);
    } catch (const PrecisionError&) {
      return;  // under this change the policy could not have run
    }
  }

  void try_slips(const Implementation& stated) {
    try_fit({Fit::Kind::without_root, {stated.setup, stated.batch, Slip::none, {.is_squared = true}}});
    if (stated.setup.model.lambda == 1) return;
    try_fit({Fit::Kind::untrained_inverse, {stated.setup, stated.batch, Slip::untrained_inverse}});
    Fit inverted{Fit::Kind::inverted_lambda, stated};
    inverted.implementation.setup.model.lambda = 1 / stated.setup.model.lambda;
    try_fit(inverted);
  }

  void try_bonuses(const Implementation& stated) {
    for (const auto& [kind, range] : possible_families(trace_, stated, plan_)) {
      const Rational value = shortest_decimal_in(range);
      // With no bonus, all families are the same.
      if (value == 0 && kind != Fit::Kind::constant) continue;
      const Bonus bonus = kind == Fit::Kind::scaled ? Bonus{.factor = value}
                                                    : Bonus{value, 1, kind == Fit::Kind::without_root};
      try_fit({kind, {stated.setup, stated.batch, Slip::none, bonus}, range});
    }
  }

  std::vector<Fit> found;

 private:
  const Trace& trace_;
  const ComparisonPlan& plan_;
};

/// A batch must be seen to end twice.
std::vector<Count> other_batches(Count stated, Count rounds) {
  std::vector<Count> batches(every_batch_up_to);
  std::ranges::generate(batches, [size = Count{0}]() mutable { return ++size; });
  batches.insert(batches.end(), larger_batches.begin(), larger_batches.end());
  std::erase_if(batches, [&](Count size) { return size == stated || 2 * size > rounds; });
  return batches;
}

}  // namespace

std::vector<Fit> fit_trace(const Trace& trace, Count rounds, const Implementation& stated,
                           const ComparisonPlan& plan) {
  Fitter fitter(trace, plan);
  fitter.try_slips(stated);
  if (fitter.found.empty()) fitter.try_bonuses(stated);
  for (const Count batch : other_batches(stated.batch, rounds)) {
    if (fitter.found.empty()) fitter.try_fit({Fit::Kind::batches, {stated.setup, batch}});
    if (fitter.found.empty()) fitter.try_bonuses({stated.setup, batch});
  }
  return fitter.found;
}

}  // namespace driftcheck
