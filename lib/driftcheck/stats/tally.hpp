#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "driftcheck/number/rational.hpp"

namespace driftcheck {

/// Sums of doubles with no rounding, so the order of the terms cannot matter. That is what makes a
/// result the same for any number of threads and ranks, and across a checkpoint.
class Tally {
 public:
  explicit Tally(std::size_t slots) : slots_(slots) {}

  /// Throws PrecisionError if the value is not finite.
  void add(std::size_t slot, double value);
  /// Adds the value to `slot` and its square to the next slot.
  void add_with_square(std::size_t slot, double value);

  /// For a slot that gets a single value. It may lie past those given to the constructor, and costs little.
  void add_single(std::size_t slot, double value);

  /// Moves the sums into `totals`. Call this at least once for every 2⁴⁰ additions.
  void empty_into(std::vector<Rational>& totals);

 private:
  __extension__ using Wide = __int128;
  static constexpr int exponents_in_a_bucket = 32;
  using Buckets = std::array<Wide, 2048 / exponents_in_a_bucket>;

  std::vector<Buckets> slots_;
  std::vector<std::pair<std::size_t, double>> singles_;
};

struct Estimate {
  double mean = 0;
  double deviation = 0;       ///< of one run; NaN with a single run
  double standard_error = 0;  ///< of the mean
};

/// From the totals of add_with_square over `runs` runs.
Estimate estimate_at(const std::vector<Rational>& totals, std::size_t slot, Count runs);

}  // namespace driftcheck
