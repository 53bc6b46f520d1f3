#include "driftcheck/report/drawing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "driftcheck/base/text.hpp"
#include "driftcheck/report/axis_scale.hpp"
#include "driftcheck/report/layout.hpp"

namespace driftcheck {
namespace {

// In pixels.
constexpr double picture_width = 640;
constexpr double frame_top = 14;
constexpr double frame_bottom = 314;
constexpr double key_top = 388;
constexpr double key_row_height = 22;
constexpr double key_sample_width = 34;
constexpr double picture_margin = 12;
constexpr double font_size = 15;
constexpr double letter_width = 7.8;  // a generous mean, since the reader's font is not known

constexpr std::size_t symbols_on_a_curve = 9;
constexpr std::array dash_patterns{"8 5", "2 4", "12 4 2 4", "18 6"};
/// A disc, a square, a triangle, a diamond, the triangle upside down, and two crosses.
constexpr std::array symbol_paths{"m-3.3 0a3.3 3.3 0 1 0 6.6 0a3.3 3.3 0 1 0-6.6 0z",
                                  "m-3-3h6v6h-6z",
                                  "m0-4l3.7 6.5h-7.4z",
                                  "m0-4l4 4l-4 4l-4-4z",
                                  "m0 4l3.7-6.5h-7.4z",
                                  "m-3.5-3.5l7 7m0-7l-7 7",
                                  "m-4.5 0h9m-4.5-4.5v9"};

bool can_show(double value, const Axis& axis) {
  return std::isfinite(value) && (axis.scale == Scale::linear || value > 0);
}

double width_of(std::string_view text) { return letter_width * static_cast<double>(display_width(text)); }

double widest_of(const std::vector<Tick>& ticks) {
  double widest = 0;
  for (const Tick& tick : ticks) widest = std::max(widest, 1.1 * width_of(tick.text + tick.exponent));
  return widest;
}

Span range_of(const Plot& plot, double Point::* coordinate) {
  Span range{std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()};
  const auto include = [&](double lo, double hi) {
    range = {std::min(range.lo, lo), std::max(range.hi, hi)};
  };
  for (const Series& series : plot.series) {
    for (const Point& point : series.points) include(point.*coordinate, point.*coordinate);
    if (coordinate != &Point::y) continue;
    for (const Span& band : series.band) include(band.lo, band.hi);
  }
  return range;
}

/// Text that is wider than its `room` is set smaller.
std::string text_element(std::string_view text, double room, std::string_view attributes) {
  const double size = font_size * std::min(1.0, room / std::max(1.0, width_of(text)));
  return fmt::format("<text {} font-size=\"{:.1f}\">{}</text>\n", attributes, size,
                     escape_markup(one_line(text)));
}

std::string tick_label(const Tick& tick, Point at, std::string_view anchor) {
  const std::string raised =
      tick.exponent.empty() ? "" : fmt::format(R"(<tspan dy="-6" font-size="11">{}</tspan>)", tick.exponent);
  return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\">{}{}</text>\n", at.x, at.y, anchor,
                     tick.text, raised);
}

std::string line_through(std::span<const Point> pixels) {
  std::string path;
  for (const auto [x, y] : pixels) path += fmt::format("{}{:.1f} {:.1f}", path.empty() ? 'M' : 'L', x, y);
  return path;
}

/// How one series looks. References are counted apart from the others.
struct Pen {
  Mark mark;
  std::size_t number;

  [[nodiscard]] std::string_view colour() const {
    return mark == Mark::reference ? "#333333" : series_colours.at(number % series_colours.size());
  }

  [[nodiscard]] std::string curve(std::span<const Point> pixels) const {
    if (mark == Mark::points) return "";
    const std::string stroke = mark == Mark::line
                                   ? R"(stroke-width="1.8")"
                                   : fmt::format(R"(stroke-width="1.4" stroke-dasharray="{}")",
                                                 dash_patterns.at(number % dash_patterns.size()));
    // A reference with one point would not be seen.
    return fmt::format("<path d=\"{}{}\" fill=\"none\" stroke=\"{}\" {}/>\n", line_through(pixels),
                       pixels.size() == 1 ? "m-9 0h18" : "", colour(), stroke);
  }

  [[nodiscard]] std::string symbols(std::span<const Point> pixels) const {
    if (mark == Mark::reference) return "";
    const std::size_t stride =
        mark == Mark::line ? std::max<std::size_t>(1, pixels.size() / symbols_on_a_curve) : 1;
    std::string path;
    for (std::size_t i = 0; i < pixels.size(); i += stride)
      path += line_through(pixels.subspan(i, 1)) + symbol_paths.at(number % symbol_paths.size());
    return fmt::format("<path d=\"{0}\" fill=\"{1}\" stroke=\"{1}\" stroke-width=\"1.3\"/>\n", path,
                       colour());
  }
};

class Picture {
 public:
  explicit Picture(const Plot& plot)
      : plot_(plot),
        x_(plot.x.scale, range_of(plot, &Point::x)),
        y_(plot.y.scale, range_of(plot, &Point::y)) {
    constexpr int most_ticks = 8;
    y_ticks_ = y_.ticks(most_ticks);
    left_ = 3 * picture_margin + 6 + widest_of(y_ticks_);
    const double widest = widest_of(x_.ticks(most_ticks));
    right_ = picture_width - std::max(picture_margin, widest / 2);
    x_ticks_ = x_.ticks(std::min(most_ticks, static_cast<int>((right_ - left_) / (widest + picture_margin))));
    std::size_t references = 0;
    for (const Series& series : plot.series)
      pens_.push_back(
          {series.mark, series.mark == Mark::reference ? references++ : pens_.size() - references});
  }

  [[nodiscard]] std::string svg() const {
    std::string body = axes();
    for (std::size_t i = 0; i < pens_.size(); ++i) body += band(plot_.series[i], pens_[i]);
    for (std::size_t i = 0; i < pens_.size(); ++i) {
      std::vector<Point> pixels;
      for (const Point point : plot_.series[i].points) pixels.push_back(pixel(point));
      body += pens_[i].curve(pixels) + pens_[i].symbols(pixels);
    }
    const Key key = make_key();
    return fmt::format(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {0} {1}\" role=\"img\" fill=\"#1c1c1c\" "
        "font-family=\"Helvetica, Arial, sans-serif\" font-size=\"{2}\" stroke-linejoin=\"round\">\n"
        "<title>{3}</title>\n<rect width=\"{0}\" height=\"{1}\" fill=\"#ffffff\"/>\n{4}{5}</svg>\n",
        picture_width, key.bottom, font_size, escape_markup(one_line(plot_.title)), body, key.elements);
  }

 private:
  struct Key {
    std::string elements;
    double bottom;
  };

  [[nodiscard]] double column(double x) const { return std::lerp(left_, right_, x_.share(x)); }
  [[nodiscard]] double row(double y) const { return std::lerp(frame_bottom, frame_top, y_.share(y)); }
  [[nodiscard]] Point pixel(Point point) const { return {column(point.x), row(point.y)}; }

  [[nodiscard]] std::string axes() const {
    std::string grid;
    std::string frame = fmt::format("M{:.1f} {}V{}H{:.1f}", left_, frame_top, frame_bottom, right_);
    std::string labels;
    for (const Tick& tick : x_ticks_) {
      grid += fmt::format("M{:.1f} {}V{}", column(tick.value), frame_top, frame_bottom);
      frame += fmt::format("M{:.1f} {}v5", column(tick.value), frame_bottom);
      labels += tick_label(tick, {column(tick.value), frame_bottom + 23}, "middle");
    }
    for (const Tick& tick : y_ticks_) {
      grid += fmt::format("M{:.1f} {:.1f}H{:.1f}", left_, row(tick.value), right_);
      frame += fmt::format("M{:.1f} {:.1f}h-5", left_, row(tick.value));
      labels += tick_label(tick, {left_ - 9, row(tick.value) + 5}, "end");
    }
    labels += text_element(
        plot_.x.label, right_ - left_,
        fmt::format(R"(x="{:.1f}" y="{}" text-anchor="middle")", (left_ + right_) / 2, frame_bottom + 48));
    labels +=
        text_element(plot_.y.label, frame_bottom + frame_top,
                     fmt::format(R"svg(transform="translate(20 {}) rotate(-90)" text-anchor="middle")svg",
                                 (frame_top + frame_bottom) / 2));
    return fmt::format(
        "<path d=\"{}\" stroke=\"#e8e8e8\"/>\n<path d=\"{}\" fill=\"none\" stroke=\"#555555\"/>\n{}", grid,
        frame, labels);
  }

  [[nodiscard]] std::string band(const Series& series, const Pen& pen) const {
    if (series.band.empty()) return "";
    std::vector<Point> outline;
    outline.reserve(2 * series.band.size());
    for (std::size_t i = 0; i < series.band.size(); ++i)
      outline.push_back(pixel({series.points[i].x, series.band[i].lo}));
    for (std::size_t i = series.band.size(); i-- > 0;)
      outline.push_back(pixel({series.points[i].x, series.band[i].hi}));
    return fmt::format("<path d=\"{}z\" fill=\"{}\" fill-opacity=\"0.18\"/>\n", line_through(outline),
                       pen.colour());
  }

  /// Below the frame, in two columns if the labels allow it.
  [[nodiscard]] Key make_key() const {
    constexpr double indent = 3 * picture_margin;
    constexpr double label_offset = key_sample_width + 8;
    std::vector<std::size_t> labelled;
    double widest = 0;
    for (std::size_t i = 0; i < pens_.size(); ++i) {
      if (!plot_.series[i].label.empty()) labelled.push_back(i);
      widest = std::max(widest, width_of(plot_.series[i].label));
    }
    const std::size_t columns = 2 * (label_offset + widest) <= picture_width - indent ? 2 : 1;
    const std::size_t rows = (labelled.size() + columns - 1) / columns;
    const double column_width = (picture_width - indent) / static_cast<double>(columns);
    Key key{"", key_top + key_row_height * static_cast<double>(rows) - 6};
    for (std::size_t k = 0; k < labelled.size(); ++k) {
      const Point start{k < rows ? indent : indent + column_width,
                        key_top + key_row_height * static_cast<double>(k % rows)};
      const Pen& pen = pens_[labelled[k]];
      key.elements += pen.curve(std::array{start, Point{start.x + key_sample_width, start.y}}) +
                      pen.symbols(std::array{Point{start.x + key_sample_width / 2, start.y}}) +
                      text_element(plot_.series[labelled[k]].label, column_width - label_offset,
                                   fmt::format(R"(x="{}" y="{}")", start.x + label_offset, start.y + 5));
    }
    return key;
  }

  const Plot& plot_;
  AxisScale x_, y_;
  std::vector<Tick> x_ticks_, y_ticks_;
  double left_ = 0, right_ = 0;
  std::vector<Pen> pens_;
};

}  // namespace

Plot showable(const Plot& plot) {
  Plot shown{plot.key, plot.title, plot.x, plot.y, {}, plot.caption};
  for (const Series& series : plot.series) {
    Series kept{series.label, series.mark};
    for (std::size_t i = 0; i < series.points.size(); ++i) {
      const auto [x, y] = series.points[i];
      if (!can_show(x, plot.x) || !can_show(y, plot.y)) continue;
      kept.points.push_back({x, y});
      if (series.band.empty()) continue;
      const auto [lo, hi] = series.band.at(i);
      kept.band.push_back({can_show(lo, plot.y) ? lo : y, can_show(hi, plot.y) ? hi : y});
    }
    if (!kept.points.empty()) shown.series.push_back(std::move(kept));
  }
  return shown;
}

std::optional<std::string> draw(const Plot& plot) {
  const Plot shown = showable(plot);
  return shown.series.empty() ? std::nullopt : std::optional(Picture(shown).svg());
}

}  // namespace driftcheck
