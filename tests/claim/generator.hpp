#pragma once

#include <string>

#include "driftcheck/random/stream.hpp"

namespace driftcheck::test {

enum class KnownTruth {
  holds,
  fails,
  undefined,  ///< at some point, and it holds at the others
};

/// A claim with one link, whose truth is known by its construction.
struct GeneratedClaim {
  std::string text;
  KnownTruth truth;
  std::string family;
};

/// A random formula over every operator, against its value at one point as plain floating point gives it.
/// The claim is a hair from a tie. If it fails, its range is sometimes wider than that point.
GeneratedClaim generate_near_tie(Stream& stream, bool holds);

/// A claim that is false only at a jump, one point, an open end, a kink, one integer of a long range or far
/// out; or its true neighbour.
GeneratedClaim generate_nasty(Stream& stream, bool holds);

/// A claim that holds but for one point, at which it is undefined.
GeneratedClaim generate_undefined(Stream& stream);

}  // namespace driftcheck::test
