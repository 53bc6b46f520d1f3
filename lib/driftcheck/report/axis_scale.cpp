#include "driftcheck/report/axis_scale.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "driftcheck/base/error.hpp"
#include "driftcheck/base/numeral.hpp"
#include "driftcheck/base/text.hpp"

namespace driftcheck {
namespace {

constexpr std::array round_digits{1, 2, 5};

std::string with_minus_sign(std::string_view number) { return replaced(number, "-", "−"); }

bool is_everyday(double size) { return size >= 1e-3 && size < 1e6; }

Tick plain_tick(double value) { return {value, with_minus_sign(fmt::format("{:.12g}", value))}; }

Tick scientific_tick(double value) {
  if (value == 0) return {0, "0"};
  const Names parts = split(fmt::format("{:.11e}", value), 'e');
  const std::string digits = with_minus_sign(fmt::format("{:.12g}", read_double(parts[0])));
  return {value, digits == "1" ? "10" : digits + "×10", with_minus_sign(std::to_string(std::stoi(parts[1])))};
}

/// The least of 1, 2, 5, 10, 20, … times a power of ten that is at least `size`.
double round_step(double size) {
  const double decade = std::pow(10.0, std::floor(std::log10(size)));
  const auto* digit = std::ranges::find_if(round_digits, [&](int any) { return any * decade >= size; });
  return decade * (digit == round_digits.end() ? 10 : *digit);
}

std::vector<double> multiples_within(Span range, double step) {
  std::vector<double> multiples;
  for (auto k = std::llround(std::ceil(range.lo / step)); static_cast<double>(k) * step <= range.hi; ++k)
    multiples.push_back(static_cast<double>(k) * step);
  return multiples;
}

/// Powers of ten where there are enough of them; then 1, 2 and 5 times those; then even steps.
std::vector<double> round_values_between_powers(Span exponents, int most) {
  const double decades = exponents.hi - exponents.lo;
  const Span range{std::pow(10.0, exponents.lo), std::pow(10.0, exponents.hi)};
  if (decades < 0.8) return multiples_within(range, round_step((range.hi - range.lo) / most));
  std::vector<double> values;
  if (decades >= 2.7) {
    for (const double exponent : multiples_within(exponents, std::max(1.0, round_step(decades / (most + 1)))))
      values.push_back(std::pow(10.0, exponent));
    return values;
  }
  for (const double exponent : multiples_within({exponents.lo - 1, exponents.hi}, 1)) {
    for (const int digit : round_digits) values.push_back(digit * std::pow(10.0, exponent));
  }
  std::erase_if(values, [&](double value) { return value < range.lo || value > range.hi; });
  return values;
}

}  // namespace

AxisScale::AxisScale(Scale scale, Span data) : scale_(scale) {
  constexpr double largest = 1e300;
  const double size = std::max(std::abs(data.lo), std::abs(data.hi));
  if (size > largest) throw WorkError(fmt::format("its numbers pass {:g}", largest));
  if (size < 1 / largest && scale == Scale::linear) data = {-1, 1};
  if (data.hi - data.lo <= 1e-9 * size) data = {data.lo - size / 2, data.hi + size / 2};
  if (scale == Scale::log) data = {std::max(data.lo, 1 / largest), std::max(data.hi, 10 / largest)};
  places_ = {place(data.lo), place(data.hi)};
  const double room = 0.03 * (places_.hi - places_.lo);
  if (scale == Scale::log || data.lo != 0) places_.lo -= room;
  places_.hi = scale == Scale::log ? std::min(places_.hi + room, std::log10(largest) + 1) : places_.hi + room;
}

double AxisScale::place(double value) const { return scale_ == Scale::log ? std::log10(value) : value; }

double AxisScale::share(double value) const {
  return std::clamp((place(value) - places_.lo) / (places_.hi - places_.lo), 0.0, 1.0);
}

std::vector<Tick> AxisScale::ticks(int most) const {
  constexpr int fewest_steps = 5;  // a round step is up to 2.5 times the one asked for
  most = std::max(most, fewest_steps);
  const std::vector<double> values =
      scale_ == Scale::log ? round_values_between_powers(places_, most)
                           : multiples_within(places_, round_step((places_.hi - places_.lo) / most));
  const bool is_plain =
      std::ranges::all_of(values, [](double value) { return value == 0 || is_everyday(std::abs(value)); });
  std::vector<Tick> ticks;
  std::ranges::transform(values, std::back_inserter(ticks), is_plain ? plain_tick : scientific_tick);
  return ticks;
}

}  // namespace driftcheck
