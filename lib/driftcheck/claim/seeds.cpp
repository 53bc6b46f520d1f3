#include "driftcheck/claim/seeds.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace driftcheck::claims {

std::vector<Coordinate> coordinates_of(const Instance& instance, std::span<const double> values) {
  const auto end_at = [&](Slot slot) {
    return std::isnan(values[slot]) ? 0 : std::clamp(values[slot], -1e300, 1e300);
  };
  std::vector<Coordinate> coordinates;
  for (const Element& element : instance.elements) {
    const Variable& variable = instance.variable_of(element);
    if (!variable.is_scalar()) {
      coordinates.push_back({variable.symmetry == Symmetry::psd ? 0.0 : -1.0, 1});
      coordinates.insert(coordinates.end(), element.input_count - 1, {-4, 4, true});
    } else if (element.is_share) {
      coordinates.push_back({0, 1});
    } else {
      const double lo = end_at(element.lower);
      coordinates.push_back(
          {lo, std::max(lo, end_at(element.upper)), false, variable.kind == VariableKind::integer});
    }
  }
  return coordinates;
}

Seeds::Seeds(const Instance& instance, std::span<const Coordinate> coordinates, Stream& stream)
    : instance_(instance), coordinates_(coordinates), stream_(stream) {
  change_style();
}

void Seeds::change_style() {
  constexpr std::array styles{Style::plain, Style::related, Style::two_runs, Style::two_runs,
                              Style::alternating};
  style_ = styles[stream_.below(styles.size())];
}

double Seeds::small(double decades) { return std::exp(-std::numbers::ln10 * decades * stream_.uniform()); }

double Seeds::draw_scalar(const Coordinate& range) {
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

double Seeds::draw_length() {
  if (full_length_ || chance(0.3)) return 1;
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
    own[0] = draw_length();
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
  if (own.size() > 1 && chance(0.3)) own[0] = draw_length();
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
    x += step * (range.hi - range.lo);
  } else {
    const double end = chance(0.5) ? range.lo : range.hi;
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
  const auto set = std::ranges::count_if(sizes, [](Count size) { return size != 0; });
  if (set > 0 && chance(0.8)) {
    auto skip = stream_.below(set);
    change = *std::ranges::find_if(sizes, [&](Count size) { return size != 0 && skip-- == 0; });
  }
  for (Count i = 0; i < std::ssize(elements); ++i) {
    const Element& element = elements[i];
    const bool continues = in_runs && i > 0 && elements[i - 1].variable == element.variable;
    if (continues && element.subscript != change + 1) {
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
  clamp(point);
}

void Seeds::mutate(std::span<double> point) {
  const auto& elements = instance_.elements;
  const auto any_element = [&]() -> const Element& { return elements[stream_.below(std::ssize(elements))]; };
  const Element& element = any_element();
  const double size = small(chance(0.7) ? 3 : 12);
  plain_ = full_length_ = false;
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
