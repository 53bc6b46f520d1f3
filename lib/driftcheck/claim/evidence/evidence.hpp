#pragma once

#include "driftcheck/claim/stored/link_result.hpp"
#include "driftcheck/claim/stored/trial.hpp"

namespace driftcheck::claims {

/// A budget counts evaluations of a small claim, which take this many operations on doubles.
inline constexpr Count operations_per_evaluation = 250;
/// The work of a call to size_range, in operations on doubles.
inline constexpr Count size_range_cost = 3000;

/// A ratio is reported only if this many of its bits are right.
inline constexpr std::int64_t ratio_bits = 50;

/// The limit on the operations of an instance whose writing is to take about this much work.
inline Count operations_within(Count work) {
  constexpr Count work_per_operation = 30;
  constexpr Count always_allowed = 50'000;
  return std::min(std::max(work / work_per_operation, always_allowed), max_operations);
}

/// How hard a witness is to read: first by its sizes, then by its ints, then by its digits.
struct Length {
  Count sizes = 0;
  Rational ints;
  std::size_t characters = 0;

  friend bool operator<(const Length& a, const Length& b) {
    if (a.sizes != b.sizes) return a.sizes < b.sizes;
    return a.ints != b.ints ? a.ints < b.ints : a.characters < b.characters;
  }
};

Count total_of(const Sizes& sizes);

/// What is known about one link so far. Every trial in it has been judged exactly.
struct Evidence {
  std::optional<Trial> witness;    ///< the shortest that breaks the link
  std::optional<Trial> undefined;  ///< the first at which the link has no value
  std::optional<Trial> unsettled;  ///< the first that could not be decided
  Obstacle doubt = Obstacle::at_the_point;
  std::optional<Trial> past_range;  ///< the first whose numbers were too extreme to decide
  std::optional<Trial> example;     ///< the first that meets the hypotheses
  std::optional<Trial> worst;
  Length witness_length;
  double worst_ratio = 0;
  bool has_passed = false;     ///< at some point
  std::map<int, Reach> reach;  ///< by the number of the variable; its name is left empty
  Count work = 0;              ///< in operations on doubles

  /// Judges a point, and keeps it if it says something new.
  Outcome examine(const Instance& instance, const std::vector<Rational>& entries);
  void note_pass(const Instance& instance, std::span<const Rational> entries);
  void extend_reach(int variable, const Rational& value);
  void note_doubt(Trial trial, Obstacle reason);
  /// Adds what another search of the same link found.
  void merge(const Evidence& other);
};

/// The greatest ratio of a side claimed to be smaller to the other, among goals that are inequalities with
/// positive sides. It is a ball, which may be wide.
std::optional<Ball> ratio_in(const Instance& instance, const Judgement& judgement);

/// Chooses the sizes in turn by `choose(variable, range)`. Nothing if a range turns out empty.
std::optional<Sizes> choose_sizes(const Program& program,
                                  const std::function<Count(int, const SizeRange&)>& choose);

/// The value of a size that is nearest to zero if its range has no lower end, and otherwise that end.
Count smallest_size(const SizeRange& range);

}  // namespace driftcheck::claims
