#pragma once

#include <array>

#include "driftcheck/claim/instance.hpp"
#include "driftcheck/claim/limits.hpp"

namespace driftcheck::claims {

/// Thrown for a formula that has no value at these sizes, such as X[n + 1].
struct NoValue {
  Offset offset;
  std::string reason;
};

/// Writes the terms of a program to a tape, at fixed sizes.
class Unroller {
 public:
  Unroller(const Program& program, const Sizes& sizes, TapeWriter& writer);

  /// Gives a variable its members; a variable that is no array has one.
  void bind(int variable, Count first, std::vector<Block> members);

  /// These throw NoValue.
  Block unroll(TermId id);
  Count whole(TermId id, std::string_view role);
  int extent(TermId id);

  /// Where there is no value, this gives a step that is undefined.
  Slot scalar(TermId id);
  /// The value of a slot that holds a size. Nothing if it is undefined or not whole.
  std::optional<Count> size_in(Slot slot, Offset offset);

 private:
  struct Members {
    Count first = 0;
    std::vector<Block> blocks;
  };
  /// The last value of a term, so that a loop does not repeat what its counter leaves alone.
  struct Memo {
    std::vector<Count> counters;
    Block block{.slots = {}};
  };

  Block unroll_afresh(const Term& term);
  Block unroll_variable(const Term& term);
  Block unroll_loop(const Term& term);
  Block unroll_entry(const Term& term);
  Block apply(Operator op, const Block& a, const Block& b);

  const Program& program_;
  const Sizes& sizes_;
  TapeWriter& writer_;
  std::vector<Members> members_;
  std::vector<Memo> memos_;
  std::array<Count, max_nested_sums> counters_{};
};

}  // namespace driftcheck::claims
