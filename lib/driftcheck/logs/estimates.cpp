#include "driftcheck/logs/estimates.hpp"

#include "driftcheck/logs/log_learner.hpp"

namespace driftcheck {
namespace {

/// For each row, the length of the path of the true θ up to it.
std::vector<double> distances_travelled(const Log& log) {
  std::vector<double> travelled(log.size());
  for (Count row = 1; row < log.size(); ++row)
    travelled[row] = travelled[row - 1] + (log.theta.col(row) - log.theta.col(row - 1)).norm();
  return travelled;
}

}  // namespace

std::vector<Moment> timeline_of(const Log& log, int action, const Memory& memory, const Model& model,
                                const Progress& progress) {
  const Count count = std::min<Count>(log.size(), 400);
  const auto radius_for = [&](Validity validity) {
    return Radius<double>(model, {memory, validity, log.size()});
  };
  const auto fixed_time = radius_for(Validity::fixed_time);
  const auto horizon = radius_for(Validity::horizon);
  const auto all_time = radius_for(Validity::all_time);
  const auto travelled = log.has_theta() ? distances_travelled(log) : std::vector<double>();
  LogLearner learner(log, action, memory, model.lambda);
  std::vector<Moment> timeline;
  for (Count i = 1; i <= count; ++i) {
    progress.throw_if_cancelled();
    const Count time = i * log.size() / count;
    const Count held = rows_held(memory, time);
    const auto now = [&](const Radius<double>& radius) {
      return radius(static_cast<double>(held), static_cast<double>(time));
    };
    Moment& moment = timeline.emplace_back(Moment{time, {now(fixed_time), now(horizon), now(all_time)}});
    if (log.has_rewards() || log.has_theta()) learner.advance_to(time);
    if (log.has_rewards()) moment.estimate = learner.estimate();
    if (!log.has_theta()) continue;
    const Vector<double> theta = log.theta.col(time - 1);
    moment.drift = {learner.drift_from(theta).norm(), travelled[time - 1] - travelled[time - held]};
    if (moment.estimate) moment.error = (*moment.estimate - theta).norm();
  }
  return timeline;
}

TrueTheta true_theta_of(const Log& log, const std::vector<Moment>& timeline) {
  const double largest_norm = log.theta.colwise().norm().maxCoeff();
  const double rounding = 1e-6 * largest_norm;
  return {distances_travelled(log).back(), largest_norm,
          std::ranges::count_if(timeline, [&](const Moment& moment) {
            return moment.drift->bias > moment.drift->path_length + rounding;
          })};
}

}  // namespace driftcheck
