#pragma once

#include "driftcheck/claim/evaluate/chance_tree.hpp"
#include "driftcheck/claim/evaluate/instance.hpp"

namespace driftcheck::claims {

/// Thrown for a slip: a formula that has no meaning at these sizes, such as X[n + 1].
struct NoValue {
  Offset offset;
  std::string reason;
};

/// Writes the terms of a program to a tape, at fixed sizes.
class Unroller {
 public:
  using Counters = std::array<Count, max_nested_sums>;
  /// A value with its need, which is not yet required.
  struct Guarded {
    Block block{.slots = {}};
    Slot need = zero_slot;
  };

  Unroller(const Program& program, const Sizes& sizes, BlockWriter& writer, Interposer* interposer = nullptr)
      : program_(program),
        sizes_(sizes),
        writer_(writer),
        interposer_(interposer),
        memos_(program.terms.size()),
        runs_(program.recurrences.size()) {}

  void bind(int variable, const std::vector<Count>& subscripts, const Block& block) {
    members_[{variable, subscripts}] = block;
  }

  /// These require the need of the term, and throw NoValue. A condition gives 1 or 0.
  Block unroll(TermId id);
  Count whole(TermId id, std::string_view role);
  int extent(TermId id);
  /// The value of a slot that holds a size. Nothing if it is undefined or not whole.
  std::optional<Count> size_in(Slot slot, Offset offset);

  /// Adds the comparisons that a condition joins by `and`. Returns false once one of them can never hold.
  bool flatten(TermId id, std::vector<Condition>& parts);
  /// The first slip since the last call that became an undefined step, and was not thrown.
  std::optional<NoValue> take_slip() { return std::exchange(slip_, {}); }

  Guarded guarded(TermId id);
  Block filled(Shape shape, Slot diagonal) {
    return writer_.diagonal(extent(shape.rows), extent(shape.columns), diagonal);
  }
  /// `so_far` and then a condition, which need be defined only where `so_far` holds.
  Guarded and_then(const Guarded& so_far, TermId condition);
  Count first_round_of(int recurrence);
  /// Requires the parameters to be in range.
  std::vector<Slot> parameters_of(const RandomVariable& variable);
  void refuse_if_never_a_law(const RandomVariable& variable);

  BlockWriter& writer() { return writer_; }
  Counters& counters() { return counters_; }

 private:
  /// The last value of a term, so that a loop does not repeat what its counter leaves alone.
  struct Memo {
    std::vector<Count> counters;
    Guarded value;
  };
  /// How far a recurrence has run.
  struct Run {
    std::optional<Count> first_round;
    Count steps = 0;  ///< one for each member in each round
    std::optional<std::pair<int, Count>> working_on;
  };

  Slot undefined_by(const NoValue& slip);
  Block symmetric(TermId id) { return writer_.symmetric(unroll(id), program_.terms[id].symmetric); }
  /// Calls `visit` with the counter at each value in turn, until it returns false. Returns whether it never
  /// did.
  bool each_round(const Term& loop, const std::function<bool(Count)>& visit);

  Block unroll_afresh(TermId id);
  Block unroll_variable(const Term& term);
  Block unroll_entry(const Term& term);
  Block unroll_power(const Term& term);
  Block unroll_choice(const Term& term);
  Block unroll_fold(const Term& term, Op op);
  Block unroll_argmax(const Term& term);
  Block unroll_pick(const Term& term);

  void compare(const Term& term, std::vector<Condition>& parts);
  Slot truth_of(const Condition& part);
  Slot unroll_condition(TermId id);

  Slot unroll_random_condition(const Term& term);
  Block unroll_draw(const Term& term);
  Block unroll_expectation(const Term& term);

  Block unroll_sequence(const Term& term);
  void start(int recurrence);
  void work_out(int sequence, Count subscript, TermId value);

  const Program& program_;
  const Sizes& sizes_;
  BlockWriter& writer_;
  Interposer* interposer_;
  std::map<std::pair<int, std::vector<Count>>, Block> members_;
  std::map<std::pair<int, std::vector<Count>>, Block> drawn_members_;
  std::vector<Draw> draws_;
  std::vector<Memo> memos_;
  Counters counters_{};
  std::optional<NoValue> slip_;
  std::vector<Run> runs_;
  std::map<std::pair<int, Count>, std::variant<Guarded, NoValue>> sequence_values_;
};

}  // namespace driftcheck::claims
