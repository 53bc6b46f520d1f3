#pragma once

#include <optional>
#include <span>

#include "driftcheck/claim/instance.hpp"

namespace driftcheck::claims {

/// An exact point: the sizes, and the inputs of the instance with Inputs::entries.
struct Trial {
  Sizes sizes;
  std::vector<Rational> entries;
};

enum class Outcome {
  outside,        ///< a hypothesis fails or is undefined
  maybe_outside,  ///< a hypothesis could not be settled
  // From here on, every hypothesis is proved.
  undefined,
  maybe_undefined,
  too_close,  ///< the sides could be neither separated nor proved equal
  holds,
  fails,
};

struct Ruling {
  Outcome outcome = Outcome::maybe_outside;
  Slot step = -1;                        ///< the step that is, or may be, undefined
  const Condition* condition = nullptr;  ///< or else the hypothesis at fault
  Proved smaller;
  Proved larger;
  std::optional<double> ratio;
  Count cost = 0;

  [[nodiscard]] bool meets_hypotheses() const { return outcome >= Outcome::undefined; }
  [[nodiscard]] bool has_sides() const { return outcome >= Outcome::too_close; }
};

/// The precisions to try in turn, each four times the last.
struct Precisions {
  std::int64_t first = quick_bits;
  std::int64_t last = 16 * exact_bits;
};

/// Whether `gap`, the larger side less the smaller, satisfies the relation.
Truth satisfies(Relation relation, const Proved& gap);

/// The work of one operation on Proved numbers, in operations on doubles.
Count cost_at(std::int64_t bits);

/// Proves the hypotheses and decides the link at a point. Every refutation comes from here.
Ruling rule(const Instance& instance, std::span<const Rational> entries, Precisions precisions = {});

/// Why a ruling is neither `holds` nor `fails`, in the user's terms.
std::string explain(const Instance& instance, const Ruling& ruling);

/// The values of a trial by name, in the order of their declarations.
Witness name_values(const Program& program, std::size_t link, const Trial& trial);

}  // namespace driftcheck::claims
