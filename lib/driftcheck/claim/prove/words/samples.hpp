#pragma once

#include <memory>

#include "driftcheck/claim/prove/provers.hpp"

namespace driftcheck::claims::words {

class Sample;

/// A few random points, in double precision, at which some facts seem to hold. They prove nothing, but spare
/// the prover the goals that are plainly false.
class Samples {
 public:
  /// Those of a lemma.
  Samples(const Goal& goal, Budget& budget);
  /// Those of `outer` at which more facts hold, with values for the index that these may bring in.
  Samples(const Samples& outer, std::span<const Atom> facts, Budget& budget);

  [[nodiscard]] bool seem_to_break(const Atom& proposition, Budget& budget) const;

 private:
  std::vector<std::shared_ptr<Sample>> points_;
};

}  // namespace driftcheck::claims::words
