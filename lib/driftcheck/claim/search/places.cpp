#include "driftcheck/claim/search/places.hpp"

#include <algorithm>
#include <cmath>

#include "driftcheck/claim/evaluate/exact.hpp"
#include "driftcheck/claim/search/rounding.hpp"

namespace driftcheck::claims {
namespace {

using Anchor = Place::Anchor;
using Limit = std::optional<Rational>;

/// A witness must be read back from its text.
constexpr int farthest_order = max_decimal_exponent - 10;
constexpr std::int64_t longest_entry_bits = 33'210;

Rational value_at(const Place& place, const Limit& lower, const Limit& upper) {
  const Rational offset = place.mantissa == 0 ? Rational(0) : place.mantissa * power(10, place.exponent);
  if (place.anchor == Anchor::scaled) return place.base * offset;
  const Rational width = lower && upper ? *upper - *lower : Rational(1);
  Rational value = place.base + offset;
  if (place.anchor == Anchor::lower && lower) value = *lower + offset * width;
  if (place.anchor == Anchor::upper && upper) value = *upper - offset * width;
  if (upper && value > *upper) return *upper;
  return lower && value < *lower ? *lower : value;
}

}  // namespace

Places::Places(const Instance& instance, Stream& stream, Count& work)
    : instance_(instance), stream_(stream), work_(work) {}

std::vector<Place> Places::at(std::span<const Rational> entries) const {
  std::vector<Place> places(entries.size());
  for (const Element& element : instance_.elements) {
    for (int i = element.first_input; i < element.first_input + element.input_count; ++i) {
      places[i] = instance_.variable_of(element).is_scalar() ? Place{Anchor::base, entries[i]}
                                                             : Place{Anchor::scaled, entries[i], 1};
    }
  }
  return places;
}

int Places::draw_order() {
  const double farthest = chance(0.75) ? 60 : farthest_order;
  return std::min(static_cast<int>(std::pow(1.5 * farthest, stream_.uniform())), farthest_order);
}

/// A simple number, or one that the claim itself mentions.
Rational Places::draw_landmark() {
  const auto& constants = instance_.link.program().constants;
  const Rational value = chance(0.5) ? constants[stream_.below(std::ssize(constants))]
                                     : Rational(stream_.below(7), 1 + stream_.below(3));
  return chance(0.25) ? Rational(-value) : value;
}

Place Places::draw_scalar(const Element& element) {
  const int digit = 1 + static_cast<int>(stream_.below(9));
  const int sign = chance(0.5) ? 1 : -1;
  const bool is_bounded = element.lower && element.upper;
  const Anchor end = element.lower && (!element.upper || chance(0.5))
                         ? Anchor::lower
                         : (element.upper ? Anchor::upper : Anchor::base);
  const int inward = end == Anchor::base ? sign : 1;
  switch (stream_.below(8)) {
    case 0: return {end};
    case 1:
    case 2: return {end, 0, inward * digit, -draw_order()};
    case 3: return {Anchor::base, draw_landmark(), chance(0.6) ? 0 : sign, -draw_order()};
    case 4: return {end, 0, inward * (1 + static_cast<int>(stream_.below(999))), is_bounded ? -3 : -2};
    case 5:
      if (is_bounded) return {end, 0, 1 + static_cast<int>(stream_.below(999'999)), -6};
      [[fallthrough]];
    default:
      return {end, 0, inward * digit,
              is_bounded ? -1 - static_cast<int>(stream_.below(4)) : draw_order() - 1};
  }
}

void Places::redraw(const Element& element, std::vector<Place>& places) {
  const auto own = std::span(places).subspan(element.first_input, element.input_count);
  const Variable& variable = instance_.variable_of(element);
  if (variable.is_scalar()) own[0] = draw_scalar(element);
  if (variable.is_scalar() || variable.constraint == Constraint::simplex) return;
  const int exponent = chance(0.3) ? 0 : (element.upper || chance(0.5) ? -draw_order() : draw_order());
  for (Place& place : own) place.exponent = exponent;
}

void Places::rescale(std::vector<Place>& places) {
  const auto& elements = instance_.elements;
  const Element& one = elements[stream_.below(std::ssize(elements))];
  const bool together = chance(0.3);
  const double factor =
      std::exp2((together ? 1 : 0) + (2 * stream_.uniform() - 1) * std::exp2(-6 * stream_.uniform()));
  const int shift = together ? 0 : static_cast<int>(stream_.below(3)) - 1;
  for (Place& place :
       together ? std::span(places) : std::span(places).subspan(one.first_input, one.input_count)) {
    place.exponent = std::clamp(static_cast<int>(std::lround(factor * place.exponent)) + shift,
                                -farthest_order, farthest_order);
  }
}

std::optional<std::vector<Rational>> Places::entries_of(std::span<const Place> places) {
  const WorkingPrecision precision(exact_bits);
  const Tape& tape = instance_.tape;
  std::vector<Rational> entries(places.size());
  std::optional<Evaluator<Quantity>> values;  // only a range that is not made of plain constants needs it
  Slot done = 0;
  const auto end_at = [&](const std::optional<Slot>& slot, int known_inputs, Rounding inward) -> Limit {
    if (!slot) return {};
    if (tape.steps[*slot].kind == StepKind::constant) return tape.constants[tape.steps[*slot].index];
    if (!values) values.emplace(tape);
    for (int i = 0; i < known_inputs && *slot >= done; ++i) values->set_input(i, Quantity(entries[i]));
    values->run(done, *slot + 1);
    work_ += cost_at(exact_bits) * std::max(0, *slot + 1 - done);
    done = std::max(done, *slot + 1);
    return outer_fraction((*values)[*slot], inward);
  };
  for (const Element& element : instance_.elements) {
    const Variable& variable = instance_.variable_of(element);
    const Limit lower =
        variable.is_scalar() ? end_at(element.lower, element.first_input, Rounding::up) : Limit();
    const Limit upper =
        variable.is_scalar() ? end_at(element.upper, element.first_input, Rounding::down) : Limit();
    for (int i = element.first_input; i < element.first_input + element.input_count; ++i) {
      entries[i] = value_at(places[i], lower, upper);
      if (variable.kind == VariableKind::integer) entries[i] = round_down(entries[i] + Rational(1, 2));
      const std::int64_t bits = bit_length(entries[i]);
      work_ += 2000 + 2 * bits;
      if (bits > longest_entry_bits) return {};
    }
  }
  if (assumes_equality(instance_)) solve_equalities(instance_, entries, work_);
  const auto is_too_long = [](const Rational& entry) { return bit_length(entry) > longest_entry_bits; };
  return std::ranges::any_of(entries, is_too_long) ? std::nullopt : std::optional(std::move(entries));
}

}  // namespace driftcheck::claims
