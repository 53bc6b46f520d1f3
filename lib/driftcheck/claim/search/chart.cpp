#include "driftcheck/claim/search/chart.hpp"

#include <algorithm>
#include <cmath>

namespace driftcheck::claims {
namespace {

constexpr double largest_end = 1e300;
constexpr Coordinate direction_entry{-4, 4, true};

class ChartWriter {
 public:
  ChartWriter(BlockWriter& writer, std::vector<Coordinate>& coordinates, double window)
      : writer_(writer), coordinates_(coordinates), window_(window) {}

  std::vector<Condition> fill(const Variable& variable, Element& element) && {
    const Slot need = writer_.apart([&] {
      element.block = variable.is_scalar() ? scalar_block(write_scalar(variable, element))
                                           : write_block(variable, element);
    });
    if (need != zero_slot) conditions_.push_back({.need = need});
    return std::move(conditions_);
  }

 private:
  Slot input(const Coordinate& range) {
    coordinates_.push_back(range);
    return writer_.input();
  }

  void require(Slot smaller, Slot larger, bool strict = false) {
    conditions_.push_back({smaller, strict ? Relation::less : Relation::at_most, larger});
  }

  [[nodiscard]] bool varies(const std::optional<Slot>& end) const {
    return end && writer_.tape().fixed_value(*end) == nullptr;
  }

  [[nodiscard]] std::optional<double> fixed_end(const std::optional<Slot>& end) const {
    if (!end) return {};
    const double value = to_double(writer_.tape().fixed_value(*end)->ball());
    return std::isnan(value) ? 0 : std::clamp(value, -largest_end, largest_end);
  }

  Slot between_fixed_ends(const Element& element, bool whole) {
    const auto lower = fixed_end(element.lower);
    const auto upper = fixed_end(element.upper);
    const auto reach_from = [&](double end) {
      return std::min(window_ * std::max(1.0, std::abs(end)), largest_end);
    };
    const double lo = lower.value_or(upper.value_or(0) - reach_from(upper.value_or(0)));
    const double hi = upper.value_or(lower.value_or(0) + reach_from(lower.value_or(0)));
    if (hi < lo) require(one_slot, zero_slot);
    return input({lo, std::max(lo, hi), false, whole, !lower || !upper});
  }

  Slot between_varying_ends(const Element& element) {
    if (!element.lower || !element.upper) {
      const Slot distance = input({.hi = window_, .is_unbounded = true});
      return writer_.apply(element.lower ? Op::add : Op::subtract,
                           element.lower ? *element.lower : *element.upper, distance);
    }
    require(*element.lower, *element.upper);
    const Slot share = input({0, 1});
    const Slot from_lower = writer_.apply(Op::multiply, writer_.opposite(share), *element.lower);
    return writer_.apply(Op::add, from_lower, writer_.apply(Op::multiply, share, *element.upper));
  }

  Slot write_scalar(const Variable& variable, const Element& element) {
    const bool whole = variable.kind == VariableKind::integer;
    Slot value = varies(element.lower) || varies(element.upper) ? between_varying_ends(element)
                                                                : between_fixed_ends(element, whole);
    if (whole)
      value = writer_.apply(Op::floor, writer_.apply(Op::add, value, writer_.constant(Rational(1, 2))));
    if (variable.lower && variable.lower->open) require(*element.lower, value, true);
    if (variable.upper && variable.upper->open) require(value, *element.upper, true);
    return value;
  }

  Slot write_length(const Variable& variable, const Element& element) {
    const bool is_simplex = variable.constraint == Constraint::simplex;
    const double longest = element.upper ? 1 : window_;
    const Slot length = input({.lo = is_simplex ? 1 : (variable.is_psd() ? 0 : -longest),
                               .hi = longest,
                               .is_unbounded = !element.upper});
    if (variable.constraint == Constraint::pd) require(zero_slot, length, true);
    if (!element.upper) return length;
    const Quantity* radius = writer_.tape().fixed_value(*element.upper);
    if (radius == nullptr || !certainly_not(is_negative(*radius))) require(zero_slot, *element.upper);
    return writer_.apply(Op::multiply, length, *element.upper);
  }

  Block write_block(const Variable& variable, const Element& element) {
    const Slot length = write_length(variable, element);
    Block block = BlockWriter::make(element.block.rows, element.block.columns,
                                    [&](int, int) { return input(direction_entry); });
    Slot size = zero_slot;
    if (variable.constraint == Constraint::simplex) {
      size = writer_.squared_norm(block);
      block = writer_.each(Op::square, block, block);
    } else if (variable.is_psd()) {
      block = writer_.product(block, writer_.transpose(block));
      size = element.upper ? writer_.eigmax(block) : writer_.trace(block);
    } else {
      if (variable.is_symmetric()) block = writer_.each(Op::add, block, writer_.transpose(block));
      // With no bound to meet, any norm will do, and Frobenius's is the cheapest.
      size = writer_.norm(element.upper ? block : Block{block.rows * block.columns, 1, block.slots});
    }
    return writer_.each(Op::multiply, block, scalar_block(writer_.apply(Op::divide, length, size)));
  }

  BlockWriter& writer_;
  std::vector<Coordinate>& coordinates_;
  double window_;
  std::vector<Condition> conditions_;
};

}  // namespace

Chart make_chart(const Link& link, const Sizes& sizes, double window, Count most_operations,
                 Interposer* interposer) {
  Chart chart;
  const Fill fill = [&](const Variable& variable, Element& element, BlockWriter& writer) {
    return ChartWriter(writer, chart.coordinates, window).fill(variable, element);
  };
  chart.instance = instantiate(link, sizes, fill, most_operations, interposer);
  return chart;
}

std::vector<double> entries_of(const Chart& chart, std::span<const double> values) {
  std::vector<double> entries;
  for (const Element& element : chart.instance.elements) {
    const bool triangle = chart.instance.variable_of(element).is_symmetric();
    for (int i = 0; i < element.block.rows; ++i) {
      for (int j = 0; j < (triangle ? i + 1 : element.block.columns); ++j)
        entries.push_back(values[element.block.at(i, j)]);
    }
  }
  return entries;
}

}  // namespace driftcheck::claims
