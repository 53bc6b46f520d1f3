#include "driftcheck/claim/climb.hpp"

#include <nlopt.h>

#include <algorithm>
#include <array>
#include <memory>

#include "driftcheck/claim/evaluator.hpp"
#include "driftcheck/claim/seeds.hpp"

namespace driftcheck::claims {
namespace {

constexpr int seeds_per_start = 24;
constexpr int mutations_per_turn = 32;
constexpr int gradients_per_start = 50;
constexpr unsigned max_constrained_inputs = 64;  ///< SLSQP takes cubic time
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
  Climber(const Instance& instance, Aim aim, Stream& stream)
      : instance_(instance), aim_(aim), stream_(stream), values_(instance.tape), gradient_(instance.tape) {
    values_.run();
    coordinates_ = coordinates_of(instance, values_.values());
    point_.resize(coordinates_.size());
    best_ = point_;
    // A ratio ignores the trivial ties at zero; a difference still has a slope where one side is zero.
    const bool has_zero_side = std::min(instance.link.smaller, instance.link.larger) == TapeWriter::zero;
    by_ratio_ = aim == Aim::ratio || (!has_zero_side && stream.uniform() < 0.6);
    if (instance.link.relation == Relation::equal && stream.uniform() < 0.5) sign_ = -1;
    clearance_ = std::array{1e-12, 1e-9, 1e-6, 1e-3}[stream.below(4)];
  }

  Climb run(const Lead* resume) {
    Seeds seeds(instance_, coordinates_, stream_);
    for (int i = 0; i < (resume != nullptr || point_.empty() ? 1 : seeds_per_start); ++i) {
      if (resume != nullptr) {
        point_ = resume->coordinates;
      } else {
        // Against a violation a start keeps one style, or symmetric points that are merely tight would always
        // win.
        if (aim_ == Aim::ratio) seeds.change_style();
        seeds.draw(point_);
      }
      visit();
    }
    // A long, flat valley needs many more steps than a typical start is worth.
    const bool is_long = aim_ == Aim::violation && (resume != nullptr || stream_.uniform() < 0.15);
    for (int turn = 0; turn < 2 && !point_.empty() && height_.miss < nowhere; ++turn) {
      follow_gradient(is_long ? 6 * gradients_per_start : gradients_per_start / (turn + 1));
      const Height before = height_;
      for (int i = 0; i < mutations_per_turn; ++i) {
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
  [[nodiscard]] double smaller() const { return values_[instance_.link.smaller]; }
  [[nodiscard]] double larger() const { return values_[instance_.link.larger]; }
  [[nodiscard]] bool sides_agree_in_sign() const { return smaller() * larger() > 0; }

  [[nodiscard]] bool all_finite(Slot begin, Slot end) const {
    const auto part = values_.values().subspan(begin, end - begin);
    return std::ranges::all_of(part, [](double x) { return std::isfinite(x); });
  }

  [[nodiscard]] double miss() const {
    double total = 0;
    for (const Condition& hypothesis : instance_.hypotheses) {
      const double a = values_[hypothesis.smaller];
      const double b = values_[hypothesis.larger];
      if (hypothesis.relation == Relation::equal) {
        total += std::max(0.0, std::abs(a - b) - equality_tolerance * (1 + std::abs(a)));
      } else if (a > b || (a == b && hypothesis.relation == Relation::less)) {
        total += a - b + std::numeric_limits<double>::min();
      }
    }
    return total;
  }

  [[nodiscard]] double score() const {
    const double gap = sign_ * (smaller() - larger());
    if (!by_ratio_) return gap;
    if (!sides_agree_in_sign()) return gap > 0 ? far : -far;
    return std::copysign(std::min(far, std::abs(std::log(smaller() / larger()))), gap);
  }

  void evaluate() {
    for (std::size_t i = 0; i < point_.size(); ++i) values_.set_input(i, point_[i]);
    values_.run();
    result_.work += 60 + instance_.tape.cost + 6 * std::ssize(point_);
  }

  /// Evaluates point_, and keeps it if it is the best so far.
  Height visit() {
    evaluate();
    Height height;
    if (all_finite(0, instance_.link_begin)) height.miss = miss();
    if (all_finite(instance_.link_begin, instance_.tape.size())) {
      height.score = score();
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
    Lead lead{instance_.sizes, point_};
    for (const Element& element : instance_.elements) {
      const bool triangle = instance_.variable_of(element).symmetry != Symmetry::none;
      for (int i = 0; i < element.block.rows; ++i) {
        for (int j = 0; j < (triangle ? i + 1 : element.block.columns); ++j) {
          lead.entries.push_back(values_[element.block.at(i, j)]);
        }
      }
    }
    return lead;
  }

  Lead appraise_best() {
    point_ = best_;
    evaluate();
    gradient_.run(values_.values(), {{instance_.link.smaller, 1}, {instance_.link.larger, -1}});
    const double noise = 2 * gradient_.rounding_error(values_.values());
    const double size = std::abs(smaller()) + std::abs(larger()) + noise;
    const bool is_equality = instance_.link.relation == Relation::equal;
    const double gap = is_equality ? std::abs(smaller() - larger()) : smaller() - larger();
    Lead lead = lead_here();
    if (!std::isfinite(size)) return lead;
    lead.merit = (gap - noise) / size;
    if (!is_equality && smaller() > 0 && larger() > 0) lead.ratio = (smaller() - noise) / (larger() + noise);
    lead.near_tie = std::abs(gap) <= noise + 1e-9 * std::max(size, 1.0);
    lead.glaring = gap > 1e3 * noise + 1e-3 * std::max(size, 1.0);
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
    result_.work += 200 + 2 * instance_.tape.cost + 40 * std::ssize(z_);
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
      const Condition& link = self.instance_.link;
      self.write_slopes(slopes, link.smaller, weight(self.smaller()), link.larger, weight(self.larger()));
    } else if (slopes != nullptr) {
      std::fill_n(slopes, count, 0.0);
    }
    if (!self.limits_.empty()) self.result_.work += 2 * Count{count} * count * (count + 20);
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
    if (slopes != nullptr) self->write_slopes(slopes, condition->smaller, unit, condition->larger, unit);
    const double excess = unit * (self->values_[condition->smaller] - self->values_[condition->larger]);
    if (!(std::abs(excess) < 1e50)) return far;
    // Staying clear of an inequality leaves room to round.
    return condition->relation == Relation::equal ? excess : excess + self->clearance_;
  }

  /// Centres z on the best point, and scales the objective and the constraints by their sizes there.
  void recentre() {
    point_ = origin_ = best_;
    height_at_z_ = visit();
    z_.assign(point_.size(), 0);
    scales_.clear();
    for (std::size_t i = 0; i < point_.size(); ++i) {
      const auto& [lo, hi, is_direction, is_whole] = coordinates_[i];
      const double reach = hi - lo > 2 && point_[i] != 0 ? std::abs(point_[i]) : 1;
      scales_.push_back(is_direction || hi == lo ? 1 : std::max(std::min(hi - lo, reach), 1e-100));
    }
    const auto unit_of = [&](const Condition& condition) {
      const double size = std::abs(values_[condition.smaller]) + std::abs(values_[condition.larger]);
      return size > 1e-100 && size < 1e100 ? 1 / size : 1;
    };
    score_unit_ = by_ratio_ ? 1 : unit_of(instance_.link);
    start_value_ = std::isfinite(height_at_z_.score) ? -height_at_z_.score * score_unit_ : 0;
    limits_.clear();
    for (const Condition& hypothesis : instance_.hypotheses) {
      const bool involves_reals = hypothesis.comparison != nullptr && is_continuous(*hypothesis.comparison);
      if (involves_reals) limits_.push_back({this, &hypothesis, std::min(unit_of(hypothesis), 1e3)});
    }
    if (point_.size() > max_constrained_inputs) limits_.clear();
  }

  [[nodiscard]] bool is_continuous(const Comparison& comparison) const {
    const auto& terms = instance_.program->terms;
    return terms[comparison.smaller].continuous || terms[comparison.larger].continuous;
  }

  void follow_gradient(int evaluations) {
    if (std::ranges::all_of(coordinates_, &Coordinate::is_whole)) return;
    recentre();
    const auto count = static_cast<unsigned>(point_.size());
    const std::unique_ptr<nlopt_opt_s, decltype(&nlopt_destroy)> owner(
        nlopt_create(limits_.empty() ? NLOPT_LD_LBFGS : NLOPT_LD_SLSQP, count), nlopt_destroy);
    nlopt_opt optimiser = owner.get();
    if (optimiser == nullptr) throw std::bad_alloc();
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
    nlopt_optimize(optimiser, z.data(), &value);
    result_.work += 2000;
  }

  const Instance& instance_;
  Aim aim_;
  Stream& stream_;
  Evaluator<double> values_;
  Gradient gradient_;
  std::vector<Coordinate> coordinates_;
  bool by_ratio_ = false;
  double sign_ = 1;  ///< an equality can break either way
  double clearance_ = 0;

  std::vector<double> point_;
  std::vector<double> best_;
  Height height_;
  Climb result_;

  std::vector<double> origin_;
  std::vector<double> scales_;
  std::vector<double> z_;
  Height height_at_z_;
  double score_unit_ = 1;
  double start_value_ = 0;
  std::vector<Limit> limits_;
};

}  // namespace

Climb climb(const Instance& instance, Aim aim, Stream& stream, const Lead* resume) {
  return Climber(instance, aim, stream).run(resume);
}

}  // namespace driftcheck::claims
