#include "driftcheck/claim/simulate/play.hpp"

#include <algorithm>
#include <cmath>

#include "driftcheck/claim/search/floating_ops.hpp"

namespace driftcheck::claims {
namespace {

/// The fourth power of this is still a double.
constexpr double farthest_from_centre = 1e70;

}  // namespace

void Play::tally_output(std::size_t output, std::span<const double> values, std::span<const double> needs,
                        Tally& tally) const {
  std::array<double, slots_of_an_output> sums{};
  for (std::size_t run = 0; run < values.size(); ++run) {
    const double d = values[run] - centres[output];
    const bool has_value = !std::isnan(needs[run]) && std::abs(d) < farthest_from_centre;
    if (!has_value) {
      ++sums[0];
      if (!std::isnan(needs[run])) tally.add(overflow_slot(), 1);
      continue;
    }
    sums[1] += d;
    sums[2] += d * d;
    sums[3] += d * d * d;
    sums[4] += d * d * d * d;
  }
  for (std::size_t k = 0; k < sums.size(); ++k) tally.add(slots_of_an_output * output + k, sums[k]);
}

void Play::tally_survival(std::span<const double> survived, Tally& tally) const {
  for (const double rounds : survived) {
    const auto bin =
        std::ranges::upper_bound(bin_ends, rounds, {}, [](Count end) { return static_cast<double>(end); });
    if (bin != bin_ends.end()) tally.add(first_bin_slot() + (bin - bin_ends.begin()), 1);
  }
}

double compute_in_a_lane(Op op, double a, double b) {
  const bool is_pole = (op == Op::log && a == 0) || (op == Op::power && a == 0 && b < 0);
  return is_pole || std::isnan(a) || std::isnan(b) ? std::numeric_limits<double>::quiet_NaN()
                                                   : compute_double(op, a, b);
}

}  // namespace driftcheck::claims
