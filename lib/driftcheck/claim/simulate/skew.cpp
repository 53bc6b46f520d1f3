#include "driftcheck/claim/simulate/skew.hpp"

#include <cmath>

#include "driftcheck/random/stream.hpp"

namespace driftcheck::claims {
namespace {

constexpr double spread_deviation = 8;
/// The low bits of a one-sided run's number give the sides of the variables, and the next one the depth.
constexpr int side_bits = 4;
constexpr double largest_shift = 4;

}  // namespace

/// Half of the tilted runs move every draw a little, as a likelihood ratio would. The others move about one
/// uniform draw far, to reach a rare branch.
Skew::Skew(const Play& play, std::uint64_t run) : draws_(play.draws), run_(run) {
  if (draws_ != Draws::tilted) return;
  Stream stream(play.seed, run, Purpose::search);
  if (stream.uniform() < 0.5) only_variable_ = stream.below(play.machine.random_variables);
  const double strength = stream.cube_coordinate();
  shift_ = largest_shift * strength * std::abs(strength);
  if (stream.uniform() < 0.5) {
    power_ = std::exp((stream.uniform() < 0.5 ? shift_ : -shift_) / 2);
    return;
  }
  reach_ = 1 / static_cast<double>(std::max<Count>(play.machine.horizon, 1));
  power_ = std::exp(1 + std::abs(shift_));
}

bool Skew::goes_up(int variable) const { return (run_ >> (variable % side_bits) & 1U) != 0; }

bool Skew::is_tilted(int variable) const {
  return draws_ == Draws::tilted && only_variable_.value_or(variable) == variable;
}

double Skew::gaussian(double z, int variable) {
  if (draws_ == Draws::spread) return spread_deviation * z;
  if (draws_ == Draws::one_sided) return (goes_up(variable) ? 1 : -1) * (1 + std::abs(z));
  if (!is_tilted(variable)) return z;
  log_weight_ -= shift_ * (z + shift_ / 2);
  return z + shift_;
}

double Skew::uniform(double u, int variable) {
  if (draws_ == Draws::one_sided) {
    const double distance = ((run_ >> side_bits & 1U) != 0 ? 1e-9 : 1e-3) * (1 + u);
    return goes_up(variable) ? 1 - distance : distance;
  }
  if (!is_tilted(variable)) return u;
  double distance = u;
  if (u > 0 && u < reach_) {
    // The weight is the slope of this map.
    const double depth = std::log(u / reach_);
    distance = reach_ * std::exp(power_ * depth);
    log_weight_ += std::log(power_) + (power_ - 1) * depth;
  }
  return shift_ > 0 ? 1 - distance : distance;
}

}  // namespace driftcheck::claims
