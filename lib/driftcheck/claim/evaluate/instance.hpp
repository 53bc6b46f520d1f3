#pragma once

#include <functional>
#include <limits>

#include "driftcheck/claim/evaluate/blocks.hpp"
#include "driftcheck/claim/language/claim.hpp"

namespace driftcheck::claims {

/// A value for each variable that is a size, by the variable's number. The other places are unused.
using Sizes = std::vector<Count>;
/// Stands for a size whose declaration has no meaning at the sizes before it.
inline constexpr Count no_size = std::numeric_limits<Count>::min();

struct SizeRange {
  Count lower = 0;
  Count upper = -1;
  bool unbounded = false;  ///< it goes on past an end, which is then ±max_size
};

/// The range of a size, given the sizes before it.
SizeRange size_range(const Program& program, int variable, const Sizes& sizes);

enum class Relation { less, at_most, equal };
/// What the sides of a Condition are.
enum class Sides { as_written, zero_and_least_eigenvalue, one_and_truth };

/// One comparison of scalars. It holds where `need` is defined and `gap` has the right sign.
struct Condition {
  Slot smaller = zero_slot;
  Relation relation = Relation::at_most;
  Slot larger = zero_slot;
  Slot gap = zero_slot;  ///< larger − smaller
  Slot need = zero_slot;
  Sides sides = Sides::as_written;
  const Assertion* assumption = nullptr;  ///< that a hypothesis comes from, or else the domain of `variable`
  int variable = unused;
};

/// A variable that is not a size, or one member of an array.
struct Element {
  int variable = 0;
  std::vector<Count> subscripts;
  Block block;
  std::optional<Slot> lower;  ///< with `upper`, bounds every entry
  std::optional<Slot> upper;
  int first_input = 0;
  int input_count = 0;
};

/// One link at fixed sizes. The steps before `link_begin` belong to the hypotheses.
struct Instance {
  Link link;
  Sizes sizes;
  Tape tape;
  std::vector<Element> elements;
  std::vector<Element> fixed_elements;  ///< their entries are constants that the user gave
  std::vector<Condition> hypotheses;
  Slot link_begin = 0;
  std::vector<Condition> goals;  ///< the link holds if all do; it stops at the first that fails
  Count writing_cost = 0;        ///< in operations on doubles

  [[nodiscard]] const Variable& variable_of(const Element& element) const {
    return link.program().variables[element.variable];
  }
  [[nodiscard]] std::string name_of(const Element& element) const;
};

/// Gives an element its entries, and returns the conditions under which they lie in its domain.
using Fill = std::function<std::vector<Condition>(const Variable&, Element&, BlockWriter&)>;
/// Takes each entry from `next`, row by row; of a symmetric matrix, those of the lower triangle.
Fill fill_entries(std::function<Slot(TapeWriter&)> next = &TapeWriter::input);

Condition compared(TapeWriter& writer, Slot smaller, Relation relation, Slot larger);

class Unroller;

/// Writes some terms in its own way, as a simulation must. No kernel passes one.
class Interposer {
 public:
  virtual ~Interposer() = default;
  /// Nothing for a term that is to be written as usual.
  virtual std::optional<Block> block_of(TermId id, Unroller& unroller) = 0;
};

/// Throws PastLimit if the sizes are too large, and InputError if an assumption has no meaning at them.
Instance instantiate(const Link& link, const Sizes& sizes, const Fill& fill = fill_entries(),
                     Count most_operations = max_operations, Interposer* interposer = nullptr);

}  // namespace driftcheck::claims
