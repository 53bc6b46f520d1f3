#include "driftcheck/claim/search/climb.hpp"

#include <nlopt.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include "driftcheck/claim/search/floating.hpp"
#include "driftcheck/claim/search/seeds.hpp"

namespace driftcheck::claims {
namespace {

constexpr int seeds_per_start = 24;
constexpr int mutations_per_turn = 32;
constexpr int gradients_per_start = 50;
constexpr unsigned max_constrained_inputs = 64;  ///< SLSQP takes cubic time
constexpr std::size_t max_constraints = 128;
constexpr double equality_tolerance = 1e-11;
constexpr double far = 1e3;  ///< beyond the logarithm of any ratio that matters
constexpr double nowhere = std::numeric_limits<double>::infinity();

/// How good a point is: first by how little it misses the hypotheses, then by its score.
struct Height {
  double miss = nowhere;
  double score = -nowhere;

  [[nodiscard]] bool beats(const Height& other) const {
    return miss < other.miss || (miss == other.miss && score > other.score);
  }
};

class Climber {
 public:
  Climber(const Chart& chart, const ClimbPlan& plan, Stream& stream)
      : chart_(chart),
        instance_(chart.instance),
        coordinates_(chart.coordinates),
        plan_(plan),
        stream_(stream),
        values_(instance_),
        gradient_(instance_.tape),
        point_(coordinates_.size()),
        best_(point_) {
    const Condition& first = instance_.goals.front();
    // A ratio ignores the trivial ties at zero; a difference still has a slope where one side is zero.
    const bool has_zero_side =
        std::min(first.smaller, first.larger) == zero_slot || first.sides != Sides::as_written;
    by_ratio_ = plan.aim == Aim::ratio || (!has_zero_side && stream.uniform() < 0.6);
    if (first.relation == Relation::equal && stream.uniform() < 0.5) sign_ = -1;
    clearance_ = std::array{1e-12, 1e-9, 1e-6, 1e-3}[stream.below(4)];
    // Otherwise the goal that is nearest to failing, often by a harmless tie, would hide the rest.
    goals_ = instance_.goals;
    if (goals_.size() > 1 && plan.aim == Aim::violation && stream.uniform() < 0.5) {
      goals_ = stream.uniform() < 0.5 ? goals_.last(1) : goals_.subspan(stream.below(std::ssize(goals_)), 1);
    }
  }

  Climb run() {
    Seeds seeds(chart_, stream_);
    const bool resumes = plan_.lead != nullptr && plan_.lead_chart == nullptr;
    for (int i = 0; i < (resumes || point_.empty() ? 1 : seeds_per_start) && (i == 0 || can_afford(0.3));
         ++i) {
      if (resumes) {
        point_ = plan_.lead->coordinates;
      } else if (plan_.lead != nullptr && i < seeds_per_start / 2) {
        seeds.carry_over(*plan_.lead_chart, plan_.lead->coordinates, point_);
      } else {
        // Against a violation a start keeps one style, or symmetric points that are merely tight would always
        // win.
        if (plan_.aim == Aim::ratio) seeds.change_style();
        seeds.draw(point_);
      }
      visit();
    }
    // A long, flat valley needs many more steps than a typical start is worth.
    const bool is_long = plan_.aim == Aim::violation && (resumes || stream_.uniform() < 0.15);
    for (int turn = 0; turn < 2 && !point_.empty() && height_.miss < nowhere && can_afford(1); ++turn) {
      follow_gradient(is_long ? 6 * gradients_per_start : gradients_per_start / (turn + 1));
      const Height before = height_;
      for (int i = 0; i < mutations_per_turn && can_afford(1); ++i) {
        point_ = best_;
        seeds.mutate(point_);
        visit();
      }
      if (!height_.beats(before)) break;
    }
    if (height_.miss == 0 && height_.score > -nowhere) result_.best = appraise_best();
    return std::move(result_);
  }

 private:
  [[nodiscard]] bool can_afford(double share) const {
    return static_cast<double>(result_.work) < share * static_cast<double>(plan_.allowance);
  }

  [[nodiscard]] double smaller() const { return values_[sides_.smaller]; }
  [[nodiscard]] double larger() const { return values_[sides_.larger]; }
  [[nodiscard]] bool sides_agree_in_sign() const {
    return (smaller() > 0 && larger() > 0) || (smaller() < 0 && larger() < 0);
  }

  [[nodiscard]] double miss() const {
    double total = 0;
    for (const Condition& hypothesis : instance_.hypotheses) {
      const Comparison sides = values_.sides_of(hypothesis);
      const double a = values_[sides.smaller];
      const double b = values_[sides.larger];
      if (!std::isfinite(values_[hypothesis.need] + a + b)) return nowhere;
      if (hypothesis.relation == Relation::equal) {
        total += std::max(0.0, std::abs(a - b) - equality_tolerance * (1 + std::abs(a)));
      } else if (values_[hypothesis.smaller] > values_[hypothesis.larger] ||
                 (a == b && hypothesis.relation == Relation::less)) {
        total += a - b + std::numeric_limits<double>::min();
      }
    }
    return total;
  }

  [[nodiscard]] double score_of_sides() const {
    const double gap = sign_ * (smaller() - larger());
    if (!by_ratio_) return gap;
    if (!sides_agree_in_sign()) return gap > 0 ? far : -far;
    return std::copysign(std::min(far, std::abs(std::log(smaller() / larger()))), gap);
  }

  /// That of the goal nearest to failing, whose sides it leaves in sides_. Nothing if one is not finite.
  std::optional<double> score() {
    std::pair<double, Comparison> highest{-nowhere, {}};
    for (const Condition& goal : goals_) {
      sides_ = values_.sides_of(goal);
      if (!std::isfinite(values_[goal.need] + smaller() + larger())) return {};
      if (const double own = score_of_sides(); own > highest.first) highest = {own, sides_};
    }
    sides_ = highest.second;
    return highest.first;
  }

  void evaluate() {
    values_.run(point_);
    result_.work += 60 + values_.cost() + 6 * std::ssize(point_) + 8 * std::ssize(goals_);
  }

  /// Evaluates point_, and keeps it if it is the best so far.
  Height visit() {
    evaluate();
    Height height{miss()};
    if (const auto value = score()) {
      height.score = *value;
    } else if (height.miss == 0 && !result_.undefined) {
      result_.undefined = lead_here();
    }
    if (height.beats(height_)) {
      height_ = height;
      best_ = point_;
    }
    return height;
  }

  [[nodiscard]] Lead lead_here() const {
    return {.sizes = instance_.sizes, .coordinates = point_, .entries = entries_of(chart_, values_.values())};
  }

  Lead appraise_best() {
    point_ = best_;
    evaluate();
    score();
    gradient_.run(values_.values(), {{sides_.smaller, 1}, {sides_.larger, -1}});
    const double noise = 2 * gradient_.rounding_error(values_.values());
    const double size = std::abs(smaller()) + std::abs(larger()) + noise;
    const bool is_equality = goals_.front().relation == Relation::equal;
    const double gap = is_equality ? std::abs(smaller() - larger()) : smaller() - larger();
    Lead lead = lead_here();
    if (!std::isfinite(size)) return lead;
    lead.merit = (gap - noise) / size;
    const bool has_ratio =
        !is_equality && goals_.front().sides == Sides::as_written && smaller() > 0 && larger() > 0;
    if (has_ratio) lead.ratio = (smaller() - noise) / (larger() + noise);
    lead.near_tie = std::abs(gap) <= noise + 1e-9 * std::max(size, 1.0);
    lead.clearly_broken = gap > 1e3 * noise + 1e-3 * std::max(size, 1.0);
    return lead;
  }

  // NLopt works on z, with x = origin + scale·sinh(z): linear near the origin, and logarithmic far from it.

  void move_to(const double* z) {
    if (std::equal(z_.begin(), z_.end(), z)) return;
    z_.assign(z, z + z_.size());
    for (std::size_t i = 0; i < z_.size(); ++i) {
      const double offset = coordinates_[i].is_direction ? z[i] : std::sinh(z[i]);
      point_[i] = std::clamp(origin_[i] + scales_[i] * offset, coordinates_[i].lo, coordinates_[i].hi);
    }
    height_at_z_ = visit();
  }

  void write_slopes(double* slopes, Slot plus, double up, Slot minus, double down) {
    gradient_.run(values_.values(), {{plus, up}, {minus, -down}});
    result_.work += 200 + 2 * values_.cost() + 40 * std::ssize(z_);
    for (std::size_t i = 0; i < z_.size(); ++i) {
      const double stretch = coordinates_[i].is_direction ? 1 : std::cosh(z_[i]);
      const double slope = gradient_.by_input(i) * scales_[i] * stretch;
      slopes[i] = std::abs(slope) < 1e50 ? slope : 0;
    }
  }

  static double objective(unsigned count, const double* z, double* slopes, void* data) {
    auto& self = *static_cast<Climber*>(data);
    self.move_to(z);
    const double score = self.height_at_z_.score * self.score_unit_;
    const bool usable = std::abs(score) < 1e50 && (!self.by_ratio_ || self.sides_agree_in_sign());
    if (slopes != nullptr && usable) {
      const auto weight = [&](double side) {
        return -self.sign_ * self.score_unit_ / (self.by_ratio_ ? std::abs(side) : 1);
      };
      self.write_slopes(slopes, self.sides_.smaller, weight(self.smaller()), self.sides_.larger,
                        weight(self.larger()));
    } else if (slopes != nullptr) {
      std::fill_n(slopes, count, 0.0);
    }
    if (!self.limits_.empty())
      self.result_.work += 2 * Count{count} * count * (count + 20 + std::ssize(self.limits_));
    if (!self.can_afford(1)) nlopt_force_stop(self.optimiser_);
    return usable ? -score : self.start_value_ + far;
  }

  struct Limit {
    Climber* climber;
    const Condition* condition;
    double unit;
  };

  static double constraint(unsigned /*count*/, const double* z, double* slopes, void* data) {
    const auto& [self, condition, unit] = *static_cast<Limit*>(data);
    self->move_to(z);
    const auto [smaller, larger] = self->values_.sides_of(*condition);
    if (slopes != nullptr) self->write_slopes(slopes, smaller, unit, larger, unit);
    const double excess = unit * (self->values_[smaller] - self->values_[larger]);
    if (!(std::abs(excess) < 1e50)) return far;
    // Staying clear of an inequality leaves room to round.
    return condition->relation == Relation::equal ? excess : excess + self->clearance_;
  }

  /// Centres z on the best point, and scales the objective and the constraints by their sizes there.
  void recentre() {
    point_ = best_;
    origin_ = best_;
    height_at_z_ = visit();
    z_.assign(point_.size(), 0);
    scales_.clear();
    for (std::size_t i = 0; i < point_.size(); ++i) {
      const auto& [lo, hi, is_direction, is_whole, is_unbounded] = coordinates_[i];
      const double reach = hi - lo > 2 && point_[i] != 0 ? std::abs(point_[i]) : 1;
      scales_.push_back(is_direction || hi == lo ? 1 : std::max(std::min(hi - lo, reach), 1e-100));
    }
    const auto unit_of = [&](const Comparison& sides) {
      const double size = std::abs(values_[sides.smaller]) + std::abs(values_[sides.larger]);
      return size > 1e-100 && size < 1e100 ? 1 / size : 1;
    };
    score_unit_ = by_ratio_ ? 1 : unit_of(sides_);
    start_value_ = std::isfinite(height_at_z_.score) ? -height_at_z_.score * score_unit_ : 0;
    limits_.clear();
    for (const Condition& hypothesis : instance_.hypotheses) {
      const bool involves_reals = hypothesis.assumption != nullptr &&
                                  instance_.link.program().terms[hypothesis.assumption->condition].continuous;
      if (involves_reals)
        limits_.push_back({this, &hypothesis, std::min(unit_of(values_.sides_of(hypothesis)), 1e3)});
    }
    if (point_.size() > max_constrained_inputs || limits_.size() > max_constraints) limits_.clear();
  }

  void follow_gradient(int evaluations) {
    if (std::ranges::all_of(coordinates_, &Coordinate::is_whole)) return;
    recentre();
    // Some builds of NLopt lack L-BFGS, and refuse it only when it is run.
    if (!limits_.empty() || optimise(NLOPT_LD_LBFGS, evaluations) == NLOPT_INVALID_ARGS) {
      optimise(point_.size() <= max_constrained_inputs ? NLOPT_LD_SLSQP : NLOPT_LD_MMA, evaluations);
    }
  }

  nlopt_result optimise(nlopt_algorithm algorithm, int evaluations) {
    const auto count = static_cast<unsigned>(point_.size());
    const std::unique_ptr<nlopt_opt_s, decltype(&nlopt_destroy)> owner(nlopt_create(algorithm, count),
                                                                       nlopt_destroy);
    nlopt_opt optimiser = owner.get();
    if (optimiser == nullptr) throw std::bad_alloc();
    optimiser_ = optimiser;
    for (unsigned i = 0; i < count; ++i) {
      const auto z_of = [&](double x) {
        const double offset = std::clamp((x - origin_[i]) / scales_[i], -1e100, 1e100);
        return coordinates_[i].is_direction ? offset : std::asinh(offset);
      };
      nlopt_set_lower_bound(optimiser, static_cast<int>(i), z_of(coordinates_[i].lo));
      nlopt_set_upper_bound(optimiser, static_cast<int>(i), z_of(coordinates_[i].hi));
    }
    for (Limit& limit : limits_) {
      const bool is_equality = limit.condition->relation == Relation::equal;
      (is_equality ? nlopt_add_equality_constraint : nlopt_add_inequality_constraint)(optimiser, constraint,
                                                                                      &limit, 0);
    }
    nlopt_set_min_objective(optimiser, objective, this);
    nlopt_set_maxeval(optimiser, evaluations);
    nlopt_set_vector_storage(optimiser, 8);
    nlopt_set_xtol_abs1(optimiser, 1e-14);
    // However it ends, visit() has kept the best point.
    std::vector<double> z = z_;
    double value = 0;
    result_.work += 2000;
    return nlopt_optimize(optimiser, z.data(), &value);
  }

  const Chart& chart_;
  const Instance& instance_;
  const std::vector<Coordinate>& coordinates_;
  const ClimbPlan& plan_;
  Stream& stream_;
  FloatingRun values_;
  Gradient gradient_;
  std::span<const Condition> goals_;
  Comparison sides_;
  bool by_ratio_ = false;
  double sign_ = 1;  ///< an equality can break either way
  double clearance_ = 0;

  std::vector<double> point_;
  std::vector<double> best_;
  Height height_;
  Climb result_;

  nlopt_opt optimiser_ = nullptr;
  std::vector<double> origin_;
  std::vector<double> scales_;
  std::vector<double> z_;
  Height height_at_z_;
  double score_unit_ = 1;
  double start_value_ = 0;
  std::vector<Limit> limits_;
};

}  // namespace

Climb climb(const Chart& chart, const ClimbPlan& plan, Stream& stream) {
  if (!chart.instance.goals.empty()) return Climber(chart, plan, stream).run();
  // A link over an empty range has no goal, but a point that meets the hypotheses is still of use.
  Chart trivial = chart;
  trivial.instance.goals.push_back({.larger = one_slot});
  return Climber(trivial, plan, stream).run();
}

}  // namespace driftcheck::claims
