#pragma once

#include <compare>
#include <map>
#include <set>
#include <vector>

#include "driftcheck/number/rational.hpp"

namespace driftcheck::claims {

/// Something that has a value in each round.
struct Strand {
  enum class Kind { draws, sequence, fold };

  Kind kind = Kind::draws;
  int number = 0;            ///< of the random variable, the sequence or the term
  std::vector<Count> fixed;  ///< the other subscript, or the counters that a fold depends on

  friend auto operator<=>(const Strand&, const Strand&) = default;
};

/// The terms cannot be played round by round.
struct NotRolled {};
/// The timeline has changed, so the script must be written afresh.
struct Replanned {};

/// Which rounds are played in loops. A round in which something special happens is marked, and those near a
/// mark are written out. Marks come to light while a script is written.
class Timeline {
 public:
  struct Loop {
    Count first = 0;
    Count last = 0;

    friend bool operator==(const Loop&, const Loop&) = default;
  };
  /// The round of a loop that is being played, shifted.
  struct Moving {
    int loop = 0;
    Count shift = 0;
  };

  /// Shorter stretches are not worth a loop.
  static constexpr Count shortest_loop = 64;

  /// A counter holds a moving round as a number that is past every size.
  static Count code_of(Moving round) { return (Count{round.loop + 1} << code_bits) + round.shift; }
  static std::optional<Moving> moving(Count code);

  [[nodiscard]] const std::vector<Loop>& loops() const { return loops_; }
  /// A round that is like every round that a code stands for.
  [[nodiscard]] Count typical(Count code) const;

  // These four may throw Replanned or NotRolled.
  void mark(Count round);
  /// Whether a loop computes this value of a strand. Otherwise it carries it from an earlier round.
  bool is_newest(const Strand& strand, Moving round);
  /// Where a loop leaves a fixed round of a strand, unless that is written out.
  std::optional<Moving> left_by_loop(const Strand& strand, Count round);
  void look_back(Count rounds);

  /// How many loops are over by a fixed round of a strand.
  [[nodiscard]] int loops_before(const Strand& strand, Count round) const;
  /// The loop that plays a fixed round of a strand.
  [[nodiscard]] std::optional<int> loop_with(const Strand& strand, Count round) const;

 private:
  static constexpr int code_bits = 52;

  [[nodiscard]] Count lead_of(const Strand& strand) const;
  /// Returns whether the loops changed.
  bool lay_out();

  std::set<Count> marks_;
  Count reach_ = 2;  ///< the farthest that a round looks back or ahead
  std::map<Strand, Count> leads_;
  std::vector<Loop> loops_;
};

}  // namespace driftcheck::claims
