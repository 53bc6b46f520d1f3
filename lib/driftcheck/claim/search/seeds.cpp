#include "driftcheck/claim/search/seeds.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace driftcheck::claims {

namespace {

/// The members of one variable, which lie together.
std::span<const Element> members_of(const Instance& instance, int variable) {
  return std::ranges::equal_range(instance.elements, variable, {}, &Element::variable);
}

enum class Fit { stretch, pad_end, pad_start, repeat };

/// The place among `old_count` that the place `i` among `count` copies.
Count source_of(Count i, Count count, Count old_count, Fit fit) {
  switch (fit) {
    case Fit::stretch: return i * old_count / count;
    case Fit::pad_end: return std::min(i, old_count - 1);
    case Fit::pad_start: return std::max<Count>(0, i + old_count - count);
    case Fit::repeat: break;
  }
  return i % old_count;
}

}  // namespace

Seeds::Seeds(const Chart& chart, Stream& stream)
    : instance_(chart.instance), coordinates_(chart.coordinates), stream_(stream) {
  change_style();
}

void Seeds::change_style() {
  constexpr std::array styles{Style::plain,       Style::related,     Style::two_runs,  Style::two_runs,
                              Style::alternating, Style::plain,       Style::related,   Style::two_runs,
                              Style::two_runs,    Style::alternating, Style::geometric, Style::geometric,
                              Style::spike};
  style_ = styles[stream_.below(styles.size())];
}

double Seeds::small(double decades) { return std::exp(-std::numbers::ln10 * decades * stream_.uniform()); }

double Seeds::draw_magnitude() {
  const double decades = std::array{1.0, 1.0, 1.0, 3.0, 3.0, 8.0}[stream_.below(6)];
  return std::pow(10, decades * (2 * stream_.uniform() - 1));
}

double Seeds::draw_unbounded(const Coordinate& range) {
  const bool is_centred = range.lo == -range.hi;
  const bool from_below = is_centred ? chance(0.5) : -range.lo < range.hi;
  const double sign = from_below ? 1 : -1;
  const double end = is_centred ? 0 : (from_below ? range.lo : range.hi);
  if (chance(0.75)) return end + sign * draw_magnitude() * std::max(1.0, std::abs(end));
  if (chance(0.5)) return sign * static_cast<double>(stream_.below(5)) / 2;
  return chance(0.5) ? end : end + sign * (range.hi - range.lo) * small(std::log10(range.hi - range.lo));
}

double Seeds::draw_scalar(const Coordinate& range) {
  if (range.is_unbounded) return draw_unbounded(range);
  const double width = range.hi - range.lo;
  const double nearest_zero = std::clamp(0.0, range.lo, range.hi);
  const double farthest = std::max(-range.lo, range.hi);
  const double sign = range.lo >= 0 || (range.hi > 0 && chance(0.5)) ? 1 : -1;
  switch (stream_.below(plain_ ? 4 : 10)) {
    case 0:
    case 1: return range.lo + width * stream_.uniform();
    case 2:
    case 3: {
      if (farthest == 0) return 0;
      const double least = nearest_zero != 0 ? std::abs(nearest_zero) : std::min(farthest, 1.0) * small(12);
      return sign * farthest * small(std::log10(farthest) - std::log10(least));
    }
    case 4: return range.lo;
    case 5: return range.hi;
    case 6: return range.lo + width * small(12);
    case 7: return range.hi - width * small(12);
    case 8: return nearest_zero + sign * std::min(width, 4.0) * stream_.uniform();
    default: return sign * static_cast<double>(stream_.below(5)) / 2;
  }
}

double Seeds::draw_length(const Coordinate& range) {
  if (full_length_ || chance(0.3)) return 1;
  if (range.is_unbounded && chance(0.8)) return draw_magnitude();
  if (plain_ || chance(0.4)) return stream_.uniform();
  return chance(0.2) ? 0 : small(chance(0.5) ? 3 : 9);
}

void Seeds::draw_direction(const Block& shape, std::span<double> direction) {
  const auto at = [&](int i, int j) -> double& { return direction[i * shape.columns + j]; };
  const auto each = [&](const auto& change) {
    for (int i = 0; i < shape.rows; ++i) {
      for (int j = 0; j < shape.columns; ++j) at(i, j) = change(i, j);
    }
  };
  each([&](int, int) { return 2 * stream_.uniform() - 1; });
  const auto axis = stream_.below(shape.rows);
  switch (plain_ ? 0 : stream_.below(shape.columns == 1 ? 4 : 8)) {
    case 0: break;
    case 1: each([&](int i, int j) { return std::round(1.5 * at(i, j)); }); break;
    case 2: each([&](int i, int j) { return i == axis && j == axis % shape.columns ? 1.0 : 0.0; }); break;
    case 3: each([&](int i, int j) { return at(i, j) * small(4); }); break;
    case 4: each([&](int i, int j) { return i == j ? 1.0 : 0.0; }); break;
    case 5: each([&](int i, int j) { return i == j ? small(4) : 0.0; }); break;
    default: {  // rank one, or nearly
      const double blur = chance(0.5) ? 0 : small(4);
      each([&](int i, int j) { return i == 0 || j == 0 ? at(i, j) : at(i, 0) * at(0, j) + blur * at(i, j); });
      at(0, 0) = 1;
    }
  }
  if (std::ranges::all_of(direction, [](double x) { return x == 0; })) direction[0] = 1;
}

void Seeds::draw_element(const Element& element, std::span<double> point) {
  const auto own = point.subspan(element.first_input, element.input_count);
  if (own.size() == 1) {
    own[0] = draw_scalar(coordinates_[element.first_input]);
  } else {
    own[0] = draw_length(coordinates_[element.first_input]);
    draw_direction(element.block, own.subspan(1));
  }
}

void Seeds::imitate(const Element& element, const Element& model, std::span<double> point, bool exactly) {
  if (model.input_count != element.input_count || &model == &element) return draw_element(element, point);
  const auto own = point.subspan(element.first_input, element.input_count);
  std::ranges::copy(point.subspan(model.first_input, model.input_count), own.begin());
  if (exactly) return;
  if (chance(0.7)) {
    const double size = small(chance(0.7) ? 4 : 9);
    for (int i = own.size() == 1 ? 0 : 1; i < element.input_count; ++i)
      nudge(element.first_input + i, size, point);
  }
  if (own.size() > 1 && chance(0.3)) own[0] = draw_length(coordinates_[element.first_input]);
  if (coordinates_[element.first_input].lo < 0 && chance(0.25)) own[0] = -own[0];
}

void Seeds::nudge(std::size_t input, double size, std::span<double> point) {
  const Coordinate& range = coordinates_[input];
  double& x = point[input];
  const double step = size * (4 * stream_.uniform() - 2);
  if (range.is_direction) {
    x += step;
  } else if (range.is_whole && chance(0.3)) {
    x += std::round(6 * stream_.uniform() - 3);
  } else if (chance(0.3)) {
    x += step * (range.is_unbounded ? std::max(1.0, std::abs(x)) : range.hi - range.lo);
  } else {
    const bool from_lower = range.is_unbounded ? -range.lo < range.hi : chance(0.5);
    const double end = range.is_unbounded && range.lo == -range.hi ? 0 : (from_lower ? range.lo : range.hi);
    const double anchor = chance(0.5) ? 0 : end;
    x = anchor + (x - anchor) * std::exp(2 * step);
  }
}

void Seeds::clamp(std::span<double> point) const {
  for (std::size_t i = 0; i < point.size(); ++i)
    point[i] = std::clamp(point[i], coordinates_[i].lo, coordinates_[i].hi);
}

void Seeds::draw(std::span<double> point) {
  plain_ = style_ == Style::plain;
  full_length_ = chance(0.5);
  // The first run ends at a subscript that is, more often than not, the value of a size.
  const bool in_runs = style_ == Style::two_runs;
  const auto& elements = instance_.elements;
  const auto& sizes = instance_.sizes;
  Count change = 1 + stream_.below(std::ssize(elements));
  const auto set = std::ranges::count_if(sizes, [](Count size) { return size > 0; });
  if (set > 0 && chance(0.8)) {
    auto skip = stream_.below(set);
    change = *std::ranges::find_if(sizes, [&](Count size) { return size > 0 && skip-- == 0; });
  }
  for (Count i = 0; i < std::ssize(elements); ++i) {
    const Element& element = elements[i];
    const bool continues = in_runs && i > 0 && elements[i - 1].variable == element.variable;
    if (continues && element.subscripts.front() != change + 1) {
      imitate(element, elements[i - 1], point, true);
    } else if (style_ == Style::alternating && i > 1 && elements[i - 2].variable == element.variable) {
      imitate(element, elements[i - 2], point, true);
      for (int k = 0; k < element.input_count; ++k) nudge(element.first_input + k, 0.1 * small(2), point);
    } else if (i > 0 && !plain_ && chance(0.6)) {
      imitate(element, elements[continues ? i - 1 : stream_.below(i)], point, false);
    } else {
      draw_element(element, point);
    }
  }
  if (style_ == Style::geometric || style_ == Style::spike) shape_arrays(point);
  clamp(point);
}

void Seeds::shape_arrays(std::span<double> point) {
  for (int variable = 0; variable < std::ssize(instance_.sizes); ++variable) {
    const auto members = members_of(instance_, variable);
    if (members.size() < 2 || chance(0.2)) continue;
    const auto count = std::ssize(members);
    const double ratio = chance(0.4) ? 2 : std::exp(4 * small(3));
    const bool rises = chance(0.6);
    const Count level_members = stream_.below(3);
    const Count special = std::array{Count{0}, count - 1, stream_.below(count)}[stream_.below(3)];
    const bool is_unbounded = coordinates_[members[0].first_input].is_unbounded;
    const double size = chance(0.5) ? 1 : point[members[0].first_input];
    const double rest = chance(0.4) ? 0 : small(4);
    const bool aligned = chance(0.5);
    for (Count i = 0; i < count; ++i) {
      if (aligned && i > 0) imitate(members[i], members[0], point, true);
      // The first few may be level, as in 1, 1, 2, 4. A bounded sequence ends at `size`, and another starts
      // there.
      const Count steps = std::max<Count>(0, (rises ? i : count - 1 - i) - level_members);
      const Count top = is_unbounded ? 0 : std::max<Count>(0, count - 1 - level_members);
      const double factor = style_ == Style::spike ? (i == special ? 1 : rest) : std::pow(ratio, steps - top);
      point[members[i].first_input] = size * std::min(factor, 1e100);
    }
  }
}

void Seeds::carry_over(const Chart& other, std::span<const double> model, std::span<double> point) {
  const auto fit = static_cast<Fit>(stream_.below(4));
  for (int variable = 0; variable < std::ssize(instance_.sizes); ++variable) {
    const auto members = members_of(instance_, variable);
    const auto old_members = members_of(other.instance, variable);
    // The last subscript of an array with two runs fastest.
    const auto row_length = [](std::span<const Element> all) {
      const bool has_two = !all.empty() && all[0].subscripts.size() == 2;
      return has_two ? std::max<Count>(1, all.back().subscripts[1] - all[0].subscripts[1] + 1) : 1;
    };
    const Count row = row_length(members);
    const Count old_row = row_length(old_members);
    for (Count i = 0; i < std::ssize(members); ++i) {
      const Element& element = members[i];
      if (std::ssize(old_members) < old_row || std::ssize(members) < row) {
        draw_element(element, point);
        continue;
      }
      const Element& old =
          old_members[source_of(i / row, std::ssize(members) / row, std::ssize(old_members) / old_row, fit) *
                          old_row +
                      source_of(i % row, row, old_row, fit)];
      point[element.first_input] = model[old.first_input];
      for (int k = 0; k + 1 < element.input_count; ++k) {
        const auto from = [&](int place, int count, int old_count) {
          return source_of(place, count, old_count, Fit::repeat);
        };
        const int columns = element.block.columns;
        const bool is_new = k / columns >= old.block.rows || k % columns >= old.block.columns;
        const Count source = from(k / columns, element.block.rows, old.block.rows) * old.block.columns +
                             from(k % columns, columns, old.block.columns);
        const bool copies = !is_new || (columns == 1 && fit != Fit::pad_end);
        point[element.first_input + 1 + k] =
            copies ? model[old.first_input + 1 + source] : (k / columns == k % columns ? 1 : 0);
      }
    }
  }
  clamp(point);
}

void Seeds::mutate(std::span<double> point) {
  const auto& elements = instance_.elements;
  const auto any_element = [&]() -> const Element& { return elements[stream_.below(std::ssize(elements))]; };
  const Element& element = any_element();
  const double size = small(chance(0.7) ? 3 : 12);
  plain_ = false;
  full_length_ = false;
  switch (stream_.below(8)) {
    case 0: draw_element(element, point); break;
    case 1: imitate(element, any_element(), point, chance(0.5)); break;
    case 2:
    case 3:
      for (std::size_t i = 0; i < point.size(); ++i) {
        if (coordinates_[i].is_direction || chance(0.5)) nudge(i, size, point);
      }
      break;
    default: nudge(element.first_input + stream_.below(element.input_count), size, point);
  }
  clamp(point);
}

}  // namespace driftcheck::claims
