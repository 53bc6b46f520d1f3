#pragma once

#include <set>

#include "driftcheck/claim/evaluate/unroller.hpp"

namespace driftcheck::claims {

/// A P or an E at some values of the counters around it, and the inputs that stand for it.
struct Wanted {
  TermId term = 0;
  Unroller::Counters counters{};
  Block block;
};

/// Makes inputs for an expectation, or finds those that were made for it.
const Block& placeholder_for(TermId id, const Program& program, Unroller& unroller,
                             std::vector<Wanted>& wanted);

/// Leaves the expectations of a link open. Those of its hypotheses must still be exact.
class Placeholders : public Interposer {
 public:
  enum class Kind { inputs, zeros };

  Placeholders(const Program& program, Kind kind);

  std::optional<Block> block_of(TermId id, Unroller& unroller) override;
  [[nodiscard]] const std::vector<Wanted>& wanted() const { return wanted_; }

 private:
  void keep_exact(TermId id);

  const Program& program_;
  Kind kind_;
  std::set<TermId> in_hypotheses_;
  std::vector<Wanted> wanted_;
};

/// The instance with a zero for each expectation of the link. It serves to name and to place points.
Instance outline_of(const Link& link, const Sizes& sizes);

/// Whether the link or a hypothesis has a P or an E.
bool has_expectation(const Link& link);

/// Whether the file and the fixed values leave nothing to choose.
bool has_one_point(const Link& link);

}  // namespace driftcheck::claims
