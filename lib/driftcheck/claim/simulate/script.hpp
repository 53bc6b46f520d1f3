#pragma once

#include "driftcheck/claim/evidence/placeholders.hpp"

namespace driftcheck::claims {

/// What one run of a simulation computes: a tape, parts of which repeat. It is played in phases. The odd
/// ones are loops, and a step belongs to the latest phase among its operands.
struct Script {
  struct Input {
    enum class Kind {
      given,    ///< the value of an inner expectation
      normal,   ///< a standard Gaussian, drawn anew in each round of its phase
      uniform,  ///< the same, on [0, 1)
      carried,  ///< `first` in the first round of its loop, and then what `next` was in the round before
      left,     ///< what `next` was in the last round of the loop before its phase
    };
    Kind kind = Kind::given;
    int phase = 0;
    Slot first = zero_slot;
    Slot next = zero_slot;
    int variable = 0;  ///< the random variable of a draw
  };
  /// A random part of a wanted output. In the whole, the noise of the others would hide that it is rarely
  /// seen.
  struct Part {
    std::size_t whole = 0;
    std::optional<double> factor;  ///< of a summand; one inside a product or a maximum has none
  };
  struct Output {
    RandomTerm term;
    bool is_probability = false;
    Offset place = 0;
    std::optional<Part> part{};  ///< none if it is wanted itself
  };
  /// The first probability of `exists t` or `forall t`.
  struct Watch {
    std::size_t output = 0;
    Slot survived = zero_slot;  ///< how many rounds pass before the one that decides it
    Count first = 0;
    Count last = 0;
    bool is_exists = true;
  };

  Tape tape;
  std::vector<Input> inputs;    ///< as in the tape
  std::vector<Count> rounds;    ///< of each loop
  std::vector<int> phases;      ///< of each slot
  std::vector<Output> outputs;  ///< the wanted ones, and then one for each part
  std::vector<Wanted> inner;
  std::optional<Watch> watch;
  Count horizon = 0;  ///< the greatest subscript of a draw
};

/// A point of an instance whose link has placeholders.
struct Setting {
  const Instance& instance;
  std::span<const Rational> entries;
};

/// It has an output for each entry of each wanted term. Rounds that are alike become a loop if they look only
/// a bounded way back; otherwise all are written out, and PastLimit may be thrown.
Script write_script(const Setting& setting, std::span<const Wanted> wanted, Count most_operations);

}  // namespace driftcheck::claims
