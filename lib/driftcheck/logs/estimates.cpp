#include "driftcheck/logs/estimates.hpp"

#include <numbers>

#include "driftcheck/matrix/splits.hpp"
#include "driftcheck/parallel/each_index.hpp"

namespace driftcheck {
namespace {

/// Σ w x xᵀ and Σ w r x over the rows that a memory holds, moved through a log.
class RunningRidge {
 public:
  RunningRidge(const Matrix<double>& x, const Matrix<double>& responses, const Memory& memory, double lambda)
      : x_(x),
        responses_(responses),
        memory_(memory),
        gamma_(to_double(decay_of(memory))),
        lambda_(lambda),
        gram_(Matrix<double>::Zero(x.rows(), x.rows())),
        moment_(Vector<double>::Zero(x.rows())) {}

  /// Moves on to just after the first `time` rows.
  void advance_to(Count time) {
    const Count first = time - rows_held(memory_, time);
    // Subtraction leaves rounding behind, so the sums start afresh once all their rows have been replaced.
    if (first >= fresh_until_) {
      gram_.setZero();
      moment_.setZero();
      first_ = end_ = first;
      fresh_until_ = time;
    }
    for (; first_ < first; ++first_) add(first_, 1, -1);
    for (; end_ < time; ++end_) add(end_, gamma_, 1);
  }

  /// V⁻¹ Σ w x (r − xᵀ·origin), which is θ̂ for an origin of zero.
  [[nodiscard]] Vector<double> estimate_from(const Vector<double>& origin) const {
    return solve_positive(regularised(gram_, lambda_), moment_ - gram_ * origin);
  }
  [[nodiscard]] Vector<double> estimate() const {
    return solve_positive(regularised(gram_, lambda_), moment_);
  }

 private:
  void add(Count row, double decay, double sign) {
    const auto x = x_.col(row);
    for (Eigen::Index j = 0; j < x.size(); ++j) gram_.col(j) = decay * gram_.col(j) + sign * x(j) * x;
    moment_ = decay * moment_ + sign * responses_(0, row) * x;
  }

  const Matrix<double>& x_;
  const Matrix<double>& responses_;
  const Memory& memory_;
  double gamma_;
  double lambda_;
  Matrix<double> gram_;
  Vector<double> moment_;
  Count first_ = 0;
  Count end_ = 0;
  Count fresh_until_ = 0;
};

/// Multiples of the golden ratio spread the scored rows evenly, and fall in step with no period of the data.
bool is_scored(Count row, Count rows) {
  const double phase = static_cast<double>(row) * std::numbers::phi;
  return (phase - floor(phase)) * static_cast<double>(rows) < most_scored_rows;
}

double prediction_error(const Log& log, const Memory& memory, double lambda) {
  RunningRidge ridge(log.x, log.reward, memory, lambda);
  const bool restarts = std::holds_alternative<Restart>(memory);
  double squares = 0;
  double scored = 0;
  for (Count row = 0; row < log.size(); ++row) {
    if (!is_scored(row, log.size())) continue;
    double residual = log.reward(0, row);
    const bool starts_afresh = row == 0 || (restarts && rows_held(memory, row + 1) == 1);
    if (!starts_afresh) {
      ridge.advance_to(row);
      residual -= log.x.col(row).dot(ridge.estimate());
    }
    squares += residual * residual;
    ++scored;
  }
  return sqrt(squares / scored);
}

}  // namespace

Matrix<double> estimate_path(const Log& log, const Memory& memory, double lambda,
                             std::span<const Count> times) {
  RunningRidge ridge(log.x, log.reward, memory, lambda);
  Matrix<double> path(log.dim(), times.size());
  for (Eigen::Index i = 0; i < path.cols(); ++i) {
    ridge.advance_to(times[i]);
    path.col(i) = ridge.estimate();
  }
  return path;
}

std::vector<DriftBias> drift_biases(const Log& log, const Memory& memory, double lambda,
                                    std::span<const Count> times) {
  const Matrix<double> mean_rewards = log.x.cwiseProduct(log.theta).colwise().sum();
  std::vector<double> travelled(log.size());
  for (Count row = 1; row < log.size(); ++row)
    travelled[row] = travelled[row - 1] + path_length(log, row - 1, 2);
  RunningRidge ridge(log.x, mean_rewards, memory, lambda);
  std::vector<DriftBias> biases;
  for (const Count time : times) {
    ridge.advance_to(time);
    biases.push_back({ridge.estimate_from(log.theta.col(time - 1)).norm(),
                      travelled[time - 1] - travelled[time - rows_held(memory, time)]});
  }
  return biases;
}

double path_length(const Log& log, Count first, Count count) {
  double length = 0;
  for (Count row = first + 1; row < first + count; ++row)
    length += (log.theta.col(row) - log.theta.col(row - 1)).norm();
  return length;
}

std::vector<double> prediction_errors(const Log& log, std::span<const Memory> memories, double lambda,
                                      const Progress& progress) {
  std::vector<double> errors(memories.size());
  for_each_index(std::ssize(memories), "predictions", {.progress = progress},
                 [&](Count i) { errors[i] = prediction_error(log, memories[i], lambda); });
  return errors;
}

}  // namespace driftcheck
