#include "driftcheck/stats/tally.hpp"

#include <bit>
#include <cmath>

#include "driftcheck/base/error.hpp"

namespace driftcheck {
namespace {

constexpr unsigned fraction_bits = 52;
constexpr unsigned exponent_offset = 1023 + fraction_bits;

void require_finite(double value) {
  if (!std::isfinite(value)) throw PrecisionError("the simulation left the range of double precision");
}

}  // namespace

void Tally::add(std::size_t slot, double value) {
  require_finite(value);
  const auto bits = std::bit_cast<std::uint64_t>(std::abs(value));
  const auto exponent = std::max<std::uint64_t>(bits >> fraction_bits, 1);
  const Wide mantissa = bits - ((exponent - 1) << fraction_bits);
  const Wide term = mantissa << (exponent % exponents_in_a_bucket);
  slots_[slot][exponent / exponents_in_a_bucket] += value < 0 ? -term : term;
}

void Tally::add_with_square(std::size_t slot, double value) {
  const double square = value * value;
  add(slot, value);
  add(slot + 1, square);
  add(slot + 1, std::fma(value, value, -square));  // what rounding took from the square
}

void Tally::add_single(std::size_t slot, double value) {
  require_finite(value);
  singles_.emplace_back(slot, value);
}

void Tally::empty_into(std::vector<Rational>& totals) {
  for (const auto& [slot, value] : singles_) totals[slot] += Rational(value);
  singles_.clear();
  const Integer unit = Integer(1) << exponent_offset;
  for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
    Integer sum;
    for (std::size_t bucket = 0; bucket < slots_[slot].size(); ++bucket) {
      const Wide part = slots_[slot][bucket];
      if (part == 0) continue;
      slots_[slot][bucket] = 0;
      const Integer whole =
          (Integer(static_cast<std::int64_t>(part >> 64)) << 64) + static_cast<std::uint64_t>(part);
      sum += whole << (bucket * exponents_in_a_bucket);
    }
    if (sum != 0) totals[slot] += Rational(sum, unit);
  }
}

Estimate estimate_at(const std::vector<Rational>& totals, std::size_t slot, Count runs) {
  const Rational mean = totals[slot] / runs;
  const double deviation =
      runs < 2 ? std::nan("")
               : std::sqrt(std::max(0.0, to_double((totals[slot + 1] - mean * totals[slot]) / (runs - 1))));
  return {to_double(mean), deviation, deviation / std::sqrt(static_cast<double>(runs))};
}

}  // namespace driftcheck
