#include "driftcheck/concentration/quadrature.hpp"

#include <Eigen/Core>
#include <boost/math/quadrature/gauss.hpp>
#include <map>
#include <numbers>

#include "driftcheck/base/error.hpp"
#include "driftcheck/base/span.hpp"

// Lengths are in units of σL, so the noise sum follows s ← γs + N(0, 1) while it stays in an interval.
// The interval is cut at fixed points. Only the two end panels then change from round to round, and
// the transitions between the others are computed once.
namespace driftcheck {
namespace {

constexpr int nodes_in_a_panel = 10;
constexpr double panel_width = 2;
constexpr double max_transitions = 2e8;
constexpr double max_stored = 1e5;

using Nodes = Eigen::Array<double, nodes_in_a_panel, 1>;
using Transition = Eigen::Matrix<double, nodes_in_a_panel, nodes_in_a_panel>;

struct Panel {
  Count index = 0;
  bool whole = false;
  Nodes points;
  Nodes weights;
  Nodes mass = Nodes::Zero();  ///< density × weight
};

std::vector<Panel> panels_over(Span interval) {
  using Rule = boost::math::quadrature::gauss<double, nodes_in_a_panel>;
  std::vector<Panel> panels;
  for (auto index = static_cast<Count>(std::floor(interval.lo / panel_width));; ++index) {
    const double start = static_cast<double>(index) * panel_width;
    if (start >= interval.hi) return panels;
    const double lo = std::max(interval.lo, start);
    const double hi = std::min(interval.hi, start + panel_width);
    Panel& panel = panels.emplace_back(Panel{index, lo == start && hi == start + panel_width});
    for (int i = 0; i < nodes_in_a_panel; ++i) {
      panel.points(i) = (lo + hi) / 2 + (i % 2 == 0 ? 1 : -1) * Rule::abscissa()[i / 2] * (hi - lo) / 2;
      panel.weights(i) = Rule::weights()[i / 2] * (hi - lo) / 2;
    }
  }
}

/// The longest step that matters. A typical path to an end moves by (1 − γ²) of its distance in a step, and
/// a step of 40 has a probability that no double can hold.
double reach_of(double gamma, Span interval) {
  return panel_width + std::min(40.0, 9 + (1 - gamma * gamma) * std::max(-interval.lo, interval.hi));
}

/// The density of the runs that have not yet left.
class Survivors {
 public:
  explicit Survivors(double gamma) : gamma_(gamma), panels_{{0, false, Nodes::Zero(), Nodes::Zero()}} {
    panels_[0].mass(0) = 1;
  }

  /// Plays a round that ends in `interval`, and returns the share of the survivors that leave. The
  /// share is summed from tails, so that it keeps its digits however small it is.
  double step(Span interval) {
    const double reach = reach_of(gamma_, interval);
    std::vector<Panel> next = panels_over(interval);
    double leaving = 0;
    for (const Panel& from : panels_) {
      const double centre = gamma_ * from.points.mean();
      for (int i = 0; i < nodes_in_a_panel; ++i) {
        for (const double distance :
             {interval.hi - gamma_ * from.points(i), gamma_ * from.points(i) - interval.lo}) {
          if (distance < reach) leaving += from.mass(i) * std::erfc(distance / std::numbers::sqrt2) / 2;
        }
      }
      const auto position = [&](double point) {
        const Count index =
            next.empty() ? 0 : static_cast<Count>(std::floor(point / panel_width)) - next[0].index;
        return std::clamp<Count>(index, 0, std::ssize(next));
      };
      for (Count k = position(centre - reach); k < position(centre + reach + panel_width); ++k)
        carry(from, next[k]);
    }
    double staying = 0;
    for (const Panel& panel : next) staying += panel.mass.sum();
    if (staying == 0) return 1;
    for (Panel& panel : next) panel.mass /= staying;
    panels_ = std::move(next);
    return leaving / (leaving + staying);
  }

 private:
  [[nodiscard]] Transition transition(const Panel& from, const Panel& to) const {
    Transition result;
    for (int j = 0; j < nodes_in_a_panel; ++j) {
      result.col(j) = to.weights * (-(to.points - gamma_ * from.points(j)).square() / 2).exp();
    }
    return result / std::sqrt(2 * std::numbers::pi);
  }

  void carry(const Panel& from, Panel& to) {
    const auto apply = [&](const Transition& matrix) {
      to.mass += matrix.lazyProduct(from.mass.matrix()).array();
    };
    if (!from.whole || !to.whole) return apply(transition(from, to));
    const auto [entry, is_new] = known_.try_emplace({from.index, to.index});
    if (is_new) entry->second = transition(from, to);
    apply(entry->second);
  }

  double gamma_;
  std::vector<Panel> panels_;
  std::map<std::pair<Count, Count>, Transition> known_;
};

}  // namespace

std::optional<ExitCurve> exit_curve(const Experiment& experiment, const Boundary& boundary,
                                    const Progress& progress) {
  if (!experiment.is_solvable())
    throw InputError("quadrature needs d = 1, a constant action and Gaussian noise");
  const ExperimentConstants c(experiment);
  const Radius<double> radius(experiment.model, experiment.radius_rule(boundary.valid_for));
  const auto interval_at = [&](Count round) {
    const auto t = static_cast<double>(round);
    const double half = boundary.scale * radius(t) * std::sqrt(c.lambda + c.L * c.L * c.mass(t));
    return Span{(c.centre(0, t) - half) / (c.sigma * c.L), (c.centre(0, t) + half) / (c.sigma * c.L)};
  };

  // If the interval settles, so does the share that leaves each round, after which no work is needed.
  const bool settles = boundary.valid_for != Validity::all_time && c.centre_step[0] == 0 && c.log_gamma < 0;
  const auto horizon = static_cast<double>(c.horizon);
  const double steps = settles ? std::min(horizon, 20 - 30 / c.log_gamma) : horizon;
  const Span last = interval_at(c.horizon);
  const double extent = std::max({last.hi - last.lo, -last.lo, last.hi, std::abs(interval_at(1).lo)});
  // Each panel passes mass to those within reach. The ends cost as much as a hundred stored panels.
  const double reach = std::min(extent, 2 * reach_of(c.gamma, last)) / panel_width;
  if (extent > 1e4 || steps * (extent / panel_width + 100) * reach > max_transitions ||
      extent * reach > max_stored)
    return std::nullopt;

  const double log_allowed = std::log1p(-to_double(experiment.model.delta));
  ExitCurve curve;
  Survivors survivors(c.gamma);
  double log_inside = 0;
  double log_staying = 0;
  Count t = 0;
  for (const Count time : log_spaced_times(c.horizon)) {
    while (t < time) {
      progress.throw_if_cancelled();
      const bool settled = static_cast<double>(t) >= steps;
      if (!settled) log_staying = std::log1p(-survivors.step(interval_at(t + 1)));
      const Count rounds = settled ? time - t : 1;
      const double next = log_inside + static_cast<double>(rounds) * log_staying;
      if (!curve.first_above_delta && next < log_allowed) {
        curve.first_above_delta = t + 1 + static_cast<Count>((log_allowed - log_inside) / log_staying);
      }
      log_inside = next;
      t += rounds;
    }
    curve.by_time.push_back(-std::expm1(log_inside));
  }
  if (curve.by_time.back() < 1e-280) return std::nullopt;
  return curve;
}

}  // namespace driftcheck
