#pragma once

#include <array>

#include "driftcheck/claim/evidence/evidence.hpp"
#include "driftcheck/number/decimal.hpp"

namespace driftcheck::claims {

/// How finely to round.
struct Grain {
  enum class Kind { significant_digits, places, simplest_fraction };

  int digits = 0;  ///< a simplest fraction agrees with the number to this many
  Kind kind = Kind::significant_digits;

  static constexpr Grain places(int digits) { return {digits, Kind::places}; }
  static constexpr Grain fraction(int digits) { return {digits, Kind::simplest_fraction}; }
};

/// The coarsest first.
inline constexpr std::array every_grain{
    Grain::places(0),   Grain::places(1), Grain{1}, Grain::places(2), Grain{2},  Grain{3}, Grain{4},
    Grain::fraction(5), Grain{6},         Grain{9}, Grain{12},        Grain{15}, Grain{17}};

Rational to_grain(const Rational& x, Grain grain, Rounding rounding = Rounding::nearest);

/// The number of the input that holds an entry of an element.
inline int input_of(const Instance& instance, const Element& element, int row, int column) {
  return instance.tape.steps[element.block.at(row, column)].index;
}

/// Whether an assumption of the instance is an equality, which few points meet by chance.
bool assumes_equality(const Instance& instance);
/// Meets each assumed equality in turn by solving it for one entry in which it is linear.
void solve_equalities(const Instance& instance, std::vector<Rational>& entries, Count& work);
/// Moves `entries` along the line to a `known` solution, to where it meets an assumed quadratic equality
/// again.
void solve_along_chord(const Instance& instance, std::span<const Rational> known,
                       std::vector<Rational>& entries, Count& work);

/// An exact point near `entries` that tries to meet the domains and the assumed equalities exactly.
/// It is only a proposal: the kernel proves the hypotheses afresh.
std::optional<std::vector<Rational>> round_entries(const Instance& instance, std::span<const double> entries,
                                                   Grain grain, Count& work);

}  // namespace driftcheck::claims
