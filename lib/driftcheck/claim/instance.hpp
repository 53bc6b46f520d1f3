#pragma once

#include <optional>
#include <vector>

#include "driftcheck/claim/program.hpp"
#include "driftcheck/claim/tape.hpp"

namespace driftcheck::claims {

/// A value for each variable that is a size, by the variable's number. The other places are unused.
using Sizes = std::vector<Count>;

struct SizeRange {
  Count lower = 0;
  Count upper = -1;

  [[nodiscard]] bool empty() const { return upper < lower; }
};

/// The work of a call to size_range, in operations on doubles.
inline constexpr Count size_range_cost = 3000;

/// The range of a size, given the sizes before it.
SizeRange size_range(const Program& program, int variable, const Sizes& sizes);

/// Chooses the sizes in turn by `choose(variable, range)`. Nothing if a range turns out empty.
template <class Choose>
std::optional<Sizes> choose_sizes(const Program& program, const Choose& choose) {
  Sizes sizes(program.variables.size());
  for (int variable = 0; variable < std::ssize(sizes); ++variable) {
    if (!program.variables[variable].is_size) continue;
    const SizeRange range = size_range(program, variable, sizes);
    if (range.empty()) return {};
    sizes[variable] = std::clamp<Count>(choose(variable, range), range.lower, range.upper);
  }
  return sizes;
}

/// What the inputs of a tape stand for.
enum class Inputs {
  /// The entries of the variables; of a symmetric matrix, its lower triangle. Domains are conditions.
  entries,
  /// Numbers in a box that map onto the domains. A vector or matrix has a length, then a direction.
  coordinates,
};

/// A variable that is not a size, or one member of an array.
struct Element {
  int variable = 0;
  Count subscript = 0;
  Block block;
  Slot lower = 0;  ///< with `upper`, bounds every entry
  Slot upper = 0;
  int first_input = 0;
  int input_count = 0;
  bool is_share = false;  ///< its coordinate is the share of the way from `lower` to `upper`
};

struct Condition {
  Slot smaller = 0;
  Relation relation = Relation::at_most;
  Slot larger = 0;
  const Comparison* comparison = nullptr;  ///< null for the domain of `variable`
  int variable = 0;
};

/// One link at fixed sizes. The steps before `link_begin` belong to the hypotheses.
struct Instance {
  const Program* program = nullptr;
  Sizes sizes;
  Tape tape;
  std::vector<Element> elements;
  std::vector<Condition> hypotheses;
  Slot link_begin = 0;
  Condition link;
  Count writing_cost = 0;  ///< in operations on doubles

  [[nodiscard]] const Variable& variable_of(const Element& element) const {
    return program->variables[element.variable];
  }
  [[nodiscard]] std::string name_of(const Element& element) const;
  /// With Inputs::entries, the number of the input that holds an entry.
  [[nodiscard]] int input_of(const Element& element, int row, int column) const {
    return tape.steps[element.block.at(row, column)].a;
  }
};

/// Throws InputError if the instance is past a limit.
Instance instantiate(const Program& program, std::size_t link, const Sizes& sizes, Inputs inputs);

/// Refuses a claim whose largest sizes are past a limit.
void check_limits(const Program& program);

}  // namespace driftcheck::claims
