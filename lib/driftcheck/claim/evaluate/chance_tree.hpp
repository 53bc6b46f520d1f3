#pragma once

#include "driftcheck/claim/evaluate/interval.hpp"
#include "driftcheck/claim/language/program.hpp"

namespace driftcheck::claims {

/// One value of a finite law.
struct Branch {
  Slot value = zero_slot;
  Slot probability = zero_slot;
};

/// One member of a random variable.
struct Draw {
  Law law = Law::normal;
  std::vector<Slot> parameters;
  std::vector<Branch> branches;  ///< if the law is finite
  std::vector<Count> subscripts;
};

/// A random term and its need.
struct RandomTerm {
  Slot value = zero_slot;
  Slot need = zero_slot;
};

/// A walk is planned to take this many operations, and gives up at twice as many. A certificate may rest on
/// that, so no version may lower it.
inline constexpr Count work_of_a_walk = 4'000'000;

/// A term of finitely many draws from finite laws, arranged so that paths merge as early as they can.
struct Tree {
  /// A draw, and then the steps that wait for no later one.
  struct Stage {
    Slot draw = zero_slot;
    Slot end = zero_slot;
    std::vector<Branch> branches;
    std::vector<Slot> kept;  ///< what later stages use of this one and those before
  };
  /// A guess that saves work: once a `gate` is 0, no `gated` step matters.
  enum class Role : std::uint8_t { plain, gate, gated };

  std::vector<Slot> operands;  ///< on the outer tape. They are the first slots of `body`
  Tape body;                   ///< all other slots here are its
  std::vector<Stage> stages;
  std::vector<Role> roles;
  RandomTerm result;
  Count most_paths = 0;  ///< past this, a stage lumps paths together
};

inline Count cost_of_a_path(const Tree::Stage& stage) {
  return 2 + stage.end - stage.draw + std::ssize(stage.kept);
}

/// What walks through trees have taken.
struct Walked {
  Count cost = 0;  ///< in operations on scalars
  bool is_coarse = false;
};

template <class T>
std::vector<T> gathered(const std::vector<Slot>& slots, std::span<const T> values) {
  std::vector<T> result;
  result.reserve(slots.size());
  for (const Slot slot : slots) result.push_back(values[slot]);
  return result;
}

/// The random steps that a term is made of, in order.
std::vector<Slot> random_steps_of(const RandomTerm& term, const TapeWriter& writer);

/// These write the expectation of a term, and require its need on every draw that can happen.
Slot write_finite_expectation(const RandomTerm& term, std::span<const Draw> draws, TapeWriter& writer);
/// Nothing unless the term is made of thresholds on one uniform draw, or on one sum of Gaussians.
std::optional<Slot> write_threshold_expectation(const RandomTerm& term, std::span<const Draw> draws,
                                                TapeWriter& writer);

/// It is undefined if the term is on some path whose probability is positive.
Quantity expectation(const Tree& tree, std::vector<Quantity> operands, Walked& walked);
Interval expectation(const Tree& tree, const std::vector<Interval>& operands, Walked& walked);

}  // namespace driftcheck::claims
