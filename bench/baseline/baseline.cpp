#include "bench/baseline/baseline.hpp"

#include <Eigen/Cholesky>
#include <Eigen/LU>
#include <cmath>
#include <random>
#include <stdexcept>
#include <vector>

namespace driftcheck::baseline {
namespace {

constexpr double gamma = 0.99;

template <int D>
class Runner {
 public:
  explicit Runner(const Workload& workload) : workload_(workload), arms_(D, workload.arms), images_(arms_) {
    double mass = 0;
    for (int t = 0; t <= workload.horizon; ++t, mass = gamma * gamma * mass + 1) {
      beta_.push_back(1 + std::sqrt(D * std::log1p(mass / D) - 2 * std::log(0.05)));
    }
  }

  double mean_of(double (Runner::*one_run)()) {
    double sum = 0;
    for (int run = 0; run < workload_.runs; ++run) sum += (this->*one_run)();
    return sum / workload_.runs;
  }

  double exits() {
    Square spread = Square::Identity();
    Column sum = Column::Zero();
    Column x = Column::UnitX();
    int times_outside = 0;
    for (int t = 1; t <= workload_.horizon; ++t) {
      if constexpr (D > 1) {
        for (int i = 0; i < D; ++i) x(i) = gaussian_(generator_);
        x.normalize();
      }
      absorb(spread, gamma * gamma, x);
      sum = gamma * sum + gaussian_(generator_) * x;
      Column offset = sum - Column::UnitX();
      Eigen::LLT<Square>(spread).matrixL().solveInPlace(offset);
      times_outside += offset.squaredNorm() > beta_[t] * beta_[t] ? 1 : 0;
    }
    return times_outside > 0 ? 1 : 0;
  }

  double regret() {
    Square gram = Square::Identity();
    Square spread = Square::Identity();
    Column moment = Column::Zero();
    Eigen::RowVectorXd scores(workload_.arms);
    double lost = 0;
    for (int t = 0; t < workload_.horizon; ++t) {
      draw_arms();
      const Square gram_inverse = invert(gram);
      const Square metric = gram_inverse * spread * gram_inverse;
      const Column estimate = gram_inverse * moment;
      images_.noalias() = metric * arms_;
      scores = beta_[t] * (images_.array() * arms_.array()).colwise().sum().sqrt();
      scores.noalias() += estimate.transpose() * arms_;
      int choice = 0;
      scores.maxCoeff(&choice);
      const Column x = arms_.col(choice);
      lost += arms_.row(0).maxCoeff() - x(0);
      absorb(gram, gamma, x);
      absorb(spread, gamma * gamma, x);
      moment = gamma * moment + (x(0) + gaussian_(generator_)) * x;
    }
    return lost;
  }

 private:
  using Column = Eigen::Matrix<double, D, 1>;
  using Square = Eigen::Matrix<double, D, D>;

  static void absorb(Square& m, double decay, const Column& x) {
    m = decay * m + x * x.transpose();
    m.diagonal().array() += 1 - decay;
  }

  static Square invert(const Square& m) {
    if constexpr (D <= 4) return m.inverse();
    return Eigen::LLT<Square>(m).solve(Square::Identity());
  }

  void draw_arms() {
    for (int k = 0; k < workload_.arms; ++k) {
      for (int i = 0; i < D; ++i) arms_(i, k) = cube_(generator_);
      arms_.col(k) /= std::max(arms_.col(k).norm(), 1.0);
    }
  }

  Workload workload_;
  std::vector<double> beta_;
  Eigen::Matrix<double, D, Eigen::Dynamic> arms_;
  Eigen::Matrix<double, D, Eigen::Dynamic> images_;
  std::mt19937_64 generator_{2019};
  std::normal_distribution<double> gaussian_;
  std::uniform_real_distribution<double> cube_{-1, 1};
};

}  // namespace

double simulate(const Workload& workload) {
  switch (workload.dim) {
    case 1: return Runner<1>(workload).mean_of(&Runner<1>::exits);
    case 5: return Runner<5>(workload).mean_of(&Runner<5>::exits);
    case 2: return Runner<2>(workload).mean_of(&Runner<2>::regret);
    case 10: return Runner<10>(workload).mean_of(&Runner<10>::regret);
    case 50: return Runner<50>(workload).mean_of(&Runner<50>::regret);
    default: throw std::invalid_argument("the baseline is built for d = 1, 2, 5, 10 and 50");
  }
}

}  // namespace driftcheck::baseline
