#include "driftcheck/logs/memory_comparison.hpp"

#include <algorithm>
#include <map>
#include <numbers>
#include <set>

#include "driftcheck/logs/log_learner.hpp"
#include "driftcheck/logs/singular.hpp"

namespace driftcheck {
namespace {

constexpr Count most_stretches = 20;

double standard_error_of_mean(const Vector<double>& values) {
  const auto count = static_cast<double>(values.size());
  return sqrt((values.array() - values.mean()).square().sum() / (count - 1) / count);
}

/// The errors of one way of predicting, in the rows that are scored.
class Scorer {
 public:
  explicit Scorer(const Log& log)
      : log_(log), squares_(Vector<double>::Zero(std::min(most_stretches, log.size()))), counts_(squares_) {}

  /// Multiples of the golden ratio spread the scored rows evenly, and fall in step with no period of the
  /// data.
  [[nodiscard]] bool scores(Count row) const {
    const double phase = static_cast<double>(row) * std::numbers::phi;
    return (phase - floor(phase)) * static_cast<double>(log_.size()) < most_scored_rows;
  }

  void add(Count row, double prediction) {
    const Count stretch = row * squares_.size() / log_.size();
    squares_(stretch) += pow(log_.reward(0, row) - prediction, 2);
    ++counts_(stretch);
  }

  [[nodiscard]] PredictionError result() const {
    const double error = sqrt(squares_.sum() / counts_.sum());
    const Vector<double> stretches = squares_.cwiseQuotient(counts_);
    return {error, standard_error_of_mean(stretches) / (error > 0 ? 2 * error : 1), stretches};
  }

 private:
  const Log& log_;
  Vector<double> squares_;
  Vector<double> counts_;
};

PredictionError prediction_error(const Log& log, const Memory& memory, const Rational& lambda,
                                 const Progress& progress) {
  const bool restarts = std::holds_alternative<Restart>(memory);
  Scorer scorer(log);
  for (int model = 0; model < std::ssize(log.rows_of_model); ++model) {
    LogLearner learner(log, model, memory, lambda);
    for (const Count row : log.rows_of_model[model]) {
      if (!scorer.scores(row)) continue;
      progress.throw_if_cancelled();
      const bool starts_afresh = row == 0 || (restarts && rows_held(memory, row + 1) == 1);
      if (!starts_afresh) learner.advance_to(row);
      scorer.add(row, starts_afresh ? 0 : log.x.col(row).dot(learner.estimate()));
    }
  }
  return scorer.result();
}

PredictionError error_without_features(const Log& log, Baseline baseline) {
  Scorer scorer(log);
  for (const std::vector<Count>& rows : log.rows_of_model) {
    double prediction = 0;
    double seen = 0;
    for (const Count row : rows) {
      if (scorer.scores(row)) scorer.add(row, prediction);
      const double reward = log.reward(0, row);
      ++seen;
      prediction = baseline == Baseline::last_reward ? reward : prediction + (reward - prediction) / seen;
    }
  }
  return scorer.result();
}

std::set<Count> powers_of_two(Count rows) {
  std::set<Count> lengths{2};
  for (Count length = 4; length <= rows; length *= 2) lengths.insert(length);
  return lengths;
}

std::set<Count> lengths_around(const Memory& memory, Count rows) {
  Rational own = rows;
  if (const auto* restart = std::get_if<Restart>(&memory)) own = restart->epoch;
  if (const auto* window = std::get_if<Window>(&memory)) own = window->length;
  if (decay_of(memory) < 1) own = 1 / (1 - decay_of(memory));
  own = std::min(own, Rational(rows));
  std::set<Count> near;
  for (int doublings = -5; doublings <= 5; ++doublings)
    near.insert(std::max<Count>(2, std::min(rows, round_up(own * power(2, doublings)).convert_to<Count>())));
  std::set<Count> lengths = powers_of_two(rows);
  lengths.erase(lengths.lower_bound(*near.begin()), lengths.upper_bound(*near.rbegin()));
  lengths.merge(near);
  return lengths;
}

BaselineResult against(const PredictionError& best, Baseline name, const PredictionError& errors) {
  // a − b is (a² − b²)/(a + b).
  const double sum = errors.error + best.error;
  return {name, errors, errors.error - best.error,
          standard_error_of_mean(errors.stretches - best.stretches) / (sum > 0 ? sum : 1)};
}

}  // namespace

bool MemoryComparison::recommends_forgetting() const {
  return std::ranges::all_of(baselines, &BaselineResult::is_clearly_beaten);
}

MemoryComparison compare_memories(const Log& log, const Memory& audited, const Rational& lambda,
                                  const Execution& execution) {
  const std::set<Count> whole_range = powers_of_two(log.size());
  const std::set<Count> around = lengths_around(audited, log.size());
  MemoryComparison result{.audited = {{}, audited}, .no_forgetting = {{}, Discount{}}};
  std::vector<Prediction*> all{&result.audited, &result.no_forgetting};
  std::map<Count, PredictionsAtLength> tried;
  for (const auto* lengths : {&whole_range, &around}) {
    for (const Count m : *lengths)
      tried[m] = {m, {{}, Restart{m}}, {{}, Window{m}}, {{}, Discount{1 - Rational(1, m)}}};
  }
  for (auto& [length, row] : tried) all.insert(all.end(), {&row.restart, &row.window, &row.discount});
  for_each_gram(std::ssize(all), "predictions", execution, [&](Count i) {
    *all[i] = {prediction_error(log, all[i]->memory, lambda, execution.progress), all[i]->memory};
  });

  for (const Count length : around) result.around_audited.push_back(tried.at(length));
  result.best = tried.at(2).discount;
  for (const Count length : whole_range) {
    const PredictionsAtLength& row = result.whole_range.emplace_back(tried.at(length));
    result.best =
        std::ranges::min({result.best, row.discount, row.window, row.restart}, {}, &Prediction::error);
  }
  result.baselines = {against(result.best, Baseline::no_forgetting, result.no_forgetting)};
  for (const Baseline name : {Baseline::running_mean, Baseline::last_reward})
    result.baselines.push_back(against(result.best, name, error_without_features(log, name)));
  return result;
}

}  // namespace driftcheck
