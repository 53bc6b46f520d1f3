#include "driftcheck/logs/estimates.hpp"

#include <numbers>
#include <set>

#include "driftcheck/logs/log_learner.hpp"
#include "driftcheck/logs/singular.hpp"

namespace driftcheck {
namespace {

/// For each row, the length of the path of the true θ up to it.
std::vector<double> distances_travelled(const Log& log) {
  std::vector<double> travelled(log.size());
  for (Count row = 1; row < log.size(); ++row)
    travelled[row] = travelled[row - 1] + (log.theta.col(row) - log.theta.col(row - 1)).norm();
  return travelled;
}

/// Multiples of the golden ratio spread the scored rows evenly, and fall in step with no period of the data.
bool is_scored(Count row, Count rows) {
  const double phase = static_cast<double>(row) * std::numbers::phi;
  return (phase - floor(phase)) * static_cast<double>(rows) < most_scored_rows;
}

double prediction_error(const Log& log, const Memory& memory, const Rational& lambda,
                        const Progress& progress) {
  LogLearner learner(log, memory, lambda);
  const bool restarts = std::holds_alternative<Restart>(memory);
  double squares = 0;
  double scored = 0;
  for (Count row = 0; row < log.size(); ++row) {
    if (!is_scored(row, log.size())) continue;
    progress.throw_if_cancelled();
    double residual = log.reward(0, row);
    const bool starts_afresh = row == 0 || (restarts && rows_held(memory, row + 1) == 1);
    if (!starts_afresh) {
      learner.advance_to(row);
      residual -= log.x.col(row).dot(learner.estimate());
    }
    squares += residual * residual;
    ++scored;
  }
  return sqrt(squares / scored);
}

/// The audited memory's length, halved and doubled up to five times, as far as the log allows.
std::set<Count> memory_lengths(const Memory& memory, Count rows) {
  Rational own = rows;
  if (const auto* restart = std::get_if<Restart>(&memory)) own = restart->epoch;
  if (const auto* window = std::get_if<Window>(&memory)) own = window->length;
  if (decay_of(memory) < 1) own = 1 / (1 - decay_of(memory));
  own = std::min(own, Rational(rows));
  std::set<Count> lengths;
  for (int doublings = -5; doublings <= 5; ++doublings) {
    lengths.insert(
        std::max<Count>(2, std::min(rows, round_up(own * power(2, doublings)).convert_to<Count>())));
  }
  return lengths;
}

}  // namespace

std::vector<Moment> timeline_of(const Log& log, const Memory& memory, const Model& model,
                                const Progress& progress) {
  const Count count = std::min<Count>(log.size(), 400);
  const auto radius_for = [&](Validity validity) {
    return Radius<double>(model, {memory, validity, log.size()});
  };
  const auto fixed_time = radius_for(Validity::fixed_time);
  const auto horizon = radius_for(Validity::horizon);
  const auto all_time = radius_for(Validity::all_time);
  const auto travelled = log.has_theta() ? distances_travelled(log) : std::vector<double>();
  LogLearner learner(log, memory, model.lambda);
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

MemoryComparison compare_memories(const Log& log, const Memory& audited, const Rational& lambda,
                                  const Execution& execution) {
  MemoryComparison result{.audited = {audited}, .no_forgetting = {Discount{}}};
  for (const Count length : memory_lengths(audited, log.size()))
    result.lengths.push_back(
        {length, {Restart{length}}, {Window{length}}, {Discount{1 - Rational(1, length)}}});
  std::vector<Prediction*> all{&result.audited, &result.no_forgetting};
  for (PredictionsAtLength& row : result.lengths)
    all.insert(all.end(), {&row.restart, &row.window, &row.discount});
  for_each_gram(std::ssize(all), "predictions", execution, [&](Count i) {
    all[i]->error = prediction_error(log, all[i]->memory, lambda, execution.progress);
  });
  const Prediction* best = std::ranges::min(all, {}, &Prediction::error);
  if (best != &result.audited) result.better = *best;
  return result;
}

}  // namespace driftcheck
