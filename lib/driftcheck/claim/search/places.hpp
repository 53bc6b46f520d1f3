#pragma once

#include "driftcheck/claim/evidence/evidence.hpp"
#include "driftcheck/random/stream.hpp"

namespace driftcheck::claims {

/// Where one input lies, in terms that stay meaningful when the range depends on other inputs.
struct Place {
  enum class Anchor {
    base,    ///< base + offset
    scaled,  ///< base · offset; the entries of a vector or a matrix share their offset
    lower,   ///< the lower end, plus offset times the width of the range if it has one
    upper,
  };

  Anchor anchor = Anchor::base;
  Rational base;
  int mantissa = 0;  ///< the offset is mantissa · 10^exponent, which may lie far past any double
  int exponent = 0;
};

/// Draws and changes exact points of an instance: at ends, next to them, and at every order of magnitude.
class Places {
 public:
  Places(const Instance& instance, Stream& stream, Count& work);

  [[nodiscard]] std::vector<Place> at(std::span<const Rational> entries) const;
  /// Gives one element a new place.
  void redraw(const Element& element, std::vector<Place>& places);
  /// Changes the order of magnitude of one element, or of all together along a ray.
  void rescale(std::vector<Place>& places);
  Place draw_scalar(const Element& element);
  /// The point, with each scalar kept in its range. Nothing if a number is too long to store.
  std::optional<std::vector<Rational>> entries_of(std::span<const Place> places);

 private:
  bool chance(double probability) { return stream_.uniform() < probability; }
  int draw_order();
  Rational draw_landmark();

  const Instance& instance_;
  Stream& stream_;
  Count& work_;
};

}  // namespace driftcheck::claims
