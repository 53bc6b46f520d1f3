#include "driftcheck/claim/simulate/skew.hpp"

#include <algorithm>
#include <cmath>

namespace driftcheck::claims {
namespace {

constexpr double spread_deviation = 8;
/// The low bits of a one-sided run's number give the sides of the variables, and the next one the depth.
constexpr int side_bits = 4;
constexpr double largest_shift = 5;
constexpr double largest_log_scale = 2;
/// Of a scale or a stretch that closes in on one point.
constexpr double deepest_logarithm = 150;
constexpr double comparisons_forced = 2;

}  // namespace

Skew::Skew(const Play& play, std::uint64_t run)
    : variable_of_draw_(play.machine.variable_of_draw),
      probe_(play.probe),
      run_(run),
      stream_(play.seed, run, Purpose::search) {
  forced_moment_ = stream_.uniform();
  forced_share_ = std::min(0.5, comparisons_forced / std::max(play.machine.comparisons, 1));
  if (probe_ != Probe::tilted || variable_of_draw_.empty()) return;
  // The columns of an array, such as the arms of a bandit, may need different tilts.
  if (stream_.uniform() < 0.5) takes_second_tilt_ = stream_.bits();
  // To tilt a variable that does not matter only costs weight.
  const double tilted_share = stream_.uniform() < 0.5 ? 1 : 0.5;
  for (int left = 2 * (std::ranges::max(variable_of_draw_) + 1); left > 0; --left)
    tilts_.push_back(stream_.uniform() < tilted_share ? any_tilt() : Tilt());
}

/// A mild tilt suits a likelihood ratio over many rounds, and a deep one a single narrow peak.
Skew::Tilt Skew::any_tilt() {
  const double kind = stream_.uniform();
  const double strength = stream_.cube_coordinate();
  const double square = strength * strength;
  Tilt tilt{.log_stretch = -largest_log_scale * square, .goes_up = strength > 0};
  if (kind < 0.6) {
    tilt.shift = largest_shift * std::copysign(square, strength);
  } else if (kind < 0.85) {
    tilt.log_scale = largest_log_scale * strength;
  } else {
    tilt.log_scale = tilt.log_stretch = -deepest_logarithm * square;
  }
  return tilt;
}

const Skew::Tilt& Skew::tilt_of(int draw) const {
  return tilts_[std::size_t{2} * variable_of_draw_[draw] + (takes_second_tilt_ >> (draw % 64) & 1U)];
}

bool Skew::goes_up(int draw) const { return (run_ >> (variable_of_draw_[draw] % side_bits) & 1U) != 0; }

double Skew::gaussian(double z, int draw) {
  if (probe_ == Probe::spread) return spread_deviation * z;
  if (probe_ == Probe::one_sided) return (goes_up(draw) ? 1 : -1) * (1 + std::abs(z));
  if (probe_ != Probe::tilted) return z;
  const Tilt& tilt = tilt_of(draw);
  const double moved = tilt.shift + std::exp(tilt.log_scale) * z;
  log_weight_ += tilt.log_scale + (z * z - moved * moved) / 2;
  return moved;
}

double Skew::uniform(double u, int draw) {
  if (probe_ == Probe::one_sided) {
    const double distance = ((run_ >> side_bits & 1U) != 0 ? 1e-9 : 1e-3) * (1 + u);
    return goes_up(draw) ? 1 - distance : distance;
  }
  if (probe_ != Probe::tilted) return u;
  const Tilt& tilt = tilt_of(draw);
  const double distance = std::exp(tilt.log_stretch) * u;
  log_weight_ += tilt.log_stretch;
  return tilt.goes_up ? 1 - distance : distance;
}

bool Skew::forces(Count round, Count rounds) {
  return round == static_cast<Count>(forced_moment_ * static_cast<double>(rounds)) &&
         stream_.uniform() < forced_share_;
}

}  // namespace driftcheck::claims
