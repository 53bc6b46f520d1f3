#pragma once

#include <fmt/format.h>

#include <vector>

#include "driftcheck/matrix/matrix.hpp"
#include "driftcheck/random/stream.hpp"
#include "tests/support/support.hpp"

namespace driftcheck::test {

/// A log in the plane whose actions wander, and whose θ jumps from (1, 0) to (0, 1) and back every `period`
/// rows.
struct GeneratedLog {
  std::vector<Vector<Rational>> x;
  std::vector<Vector<Rational>> theta;
  std::vector<Rational> reward;
  TempDir folder;

  explicit GeneratedLog(int rows, int period = 10) {
    Stream stream(1, 0, Purpose::actions);

    Vector<Rational> action = vector_of<Rational>({1, 1});
    for (int row = 0; row < rows; ++row) {
      action(1) += Rational(stream.below(21) - 10) / 100;
      x.push_back(action);
      theta.emplace_back(Vector<Rational>::Unit(2, row / period % 2));
      reward.push_back(action.dot(theta.back()) + Rational(stream.below(3) - 1) / 100);
    }
    save();
  }

  void save() const {
    std::string text = "a,b,y,t1,t2\n";
    for (std::size_t row = 0; row < x.size(); ++row) {
      text += fmt::format("{},{},{},{},{}\n", to_text(x[row](0)), to_text(x[row](1)), to_text(reward[row]),
                          to_text(theta[row](0)), to_text(theta[row](1)));
    }
    folder.write("log.csv", text);
  }

  [[nodiscard]] std::string audit(std::string_view options) const {
    return fmt::format("audit {} --features a,b --lambda 0.01 {}", folder.path("log.csv"), options);
  }
};

}  // namespace driftcheck::test
