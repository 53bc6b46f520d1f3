#pragma once

#include "driftcheck/claim/simulate/script.hpp"
#include "driftcheck/claim/simulate/timeline.hpp"

namespace driftcheck::claims {

/// Writes a Script through an Unroller, whose draws, recurrences and long loops it takes over. Its members
/// are defined in script.cpp, and those about strands in strands.cpp.
class ScriptWriter : public Interposer {
 public:
  /// Without a timeline, every round is written out.
  ScriptWriter(const Setting& setting, Timeline* timeline, Count most_operations);

  Script write(std::span<const Wanted> wanted) &&;
  std::optional<Block> block_of(TermId id, Unroller& unroller) override;

 private:
  using Guarded = Unroller::Guarded;
  using Kind = Script::Input::Kind;

  void write_outputs(const Wanted& wanted);
  Slot input(Script::Input role);
  void find_phases();
  std::optional<Block> block_of_psd(const Term& term);

  /// Whether a term depends on a counter that holds a moving round, other than those in `except`.
  [[nodiscard]] bool moves(TermId id, std::uint32_t except = 0);
  /// A subscript or the end of a range, which may be a moving round.
  Count round_in(TermId id);
  Slot counter_at(Count code);
  Block use(const Guarded& value);
  Block block_of_draw(const Term& term);
  Block block_of_sequence(const Term& term);
  std::optional<Block> block_of_loop(TermId id);

  const Guarded& value_at(const Strand& strand, Count round);
  Guarded work_out(const Strand& strand, Count round);
  Guarded draw_at(const Strand& strand, Count round);
  Guarded member_at(int sequence, Count subscript);
  Guarded empty_fold(TermId id);
  Guarded fold_in(TermId id, const std::optional<Guarded>& so_far, Count counter);
  Guarded undefined(Shape shape);
  /// Inputs of one kind for all that a strand holds in a round.
  Guarded inputs_for(const Strand& strand, Script::Input role);
  void connect(const Guarded& inputs, Slot Script::Input::* end, const Guarded& source);
  void close_loops();

  const Program& program_;
  Timeline* timeline_;
  BlockWriter writer_;
  Unroller unroller_;
  Script script_;

  /// What is known of a strand from where it is used.
  struct Outline {
    Shape shape;
    bool symmetric = false;
    Count first = 0;  ///< round
  };
  std::map<Strand, Outline> outlines_;
  std::map<std::pair<Strand, Count>, Guarded> values_;
  std::set<std::pair<Strand, Count>> being_worked_out_;
  std::vector<std::pair<Strand, Count>> unconnected_;
  std::map<int, Slot> round_counters_;
  std::optional<TermId> watched_;
};

}  // namespace driftcheck::claims
