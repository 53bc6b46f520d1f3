#include "driftcheck/report/gnuplot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "driftcheck/base/text.hpp"
#include "driftcheck/report/layout.hpp"
#include "driftcheck/report/subprocess.hpp"

namespace driftcheck {
namespace {

// Colours that stay apart under colour blindness (after Okabe and Ito). Symbols and dashes differ too.
constexpr std::array colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                             "#e69f00", "#56b4e9", "#6a3d9a", "#8c510a"};
constexpr std::array symbols{7, 5, 9, 13, 11, 6, 4, 8};
constexpr std::array dashes{"(8,5)", "(2,4)", "(12,4,2,4)", "(18,6)"};
constexpr std::size_t symbols_on_a_curve = 9;

/// gnuplot runs backticks, so no text enters the script. A stand-in of the same width holds each
/// label's place, and the escaped text replaces it in the finished SVG.
class Labels {
 public:
  std::string stand_in(std::string_view text) {
    constexpr std::size_t widest = 60;
    std::string name = fmt::format("@{}@", texts_.size());
    name.resize(std::max(name.size(), std::min(display_width(text), widest)), 'x');
    texts_.emplace_back(name, escape_markup(one_line(text)));
    return name;
  }

  [[nodiscard]] std::string restore(std::string svg) const {
    // An @ in a text is written as an entity, so that it is never taken for a later stand-in.
    for (const auto& [name, text] : texts_) svg = replaced(svg, name, replaced(text, "@", "&#64;"));
    return svg;
  }

 private:
  std::vector<std::pair<std::string, std::string>> texts_;
};

bool can_show(double value, const Axis& axis) {
  return std::isfinite(value) && (axis.scale == Scale::linear || value > 0);
}

/// The series without the points that the axes cannot show.
Series showable(const Series& series, const Plot& plot) {
  Series shown{series.label, series.mark};
  for (std::size_t i = 0; i < series.points.size(); ++i) {
    const auto [x, y] = series.points[i];
    if (!can_show(x, plot.x) || !can_show(y, plot.y)) continue;
    shown.points.push_back({x, y});
    if (series.band.empty()) continue;
    const auto [lo, hi] = series.band.at(i);
    shown.band.push_back({can_show(lo, plot.y) ? lo : y, can_show(hi, plot.y) ? hi : y});
  }
  return shown;
}

std::string axis_settings(char name, const Axis& axis, std::span<const Series> all,
                          double Point::* coordinate, Labels& labels) {
  double lo = std::numeric_limits<double>::infinity();
  double hi = -lo;
  for (const auto& series : all) {
    for (const Point& point : series.points) {
      lo = std::min(lo, point.*coordinate);
      hi = std::max(hi, point.*coordinate);
    }
  }
  std::string text = fmt::format("set {}label '{}' noenhanced\n", name, labels.stand_in(axis.label));
  if (axis.scale == Scale::log) {
    // gnuplot marks only powers of ten, which leaves a short axis bare.
    text += fmt::format("set logscale {}\n", name);
    text += hi < 100 * lo && lo > 1e-4 && hi < 1e6
                ? fmt::format("set for [e=-4:6] for [m in '1 2 5'] {}tics add (m*10.**e)\n", name)
                : fmt::format("set format {} '10^{{%T}}'\n", name);
  }
  if (hi - lo <= 1e-9 * std::abs(hi)) {
    const double margin = hi == 0 ? 1 : std::abs(hi) / 2;
    text += fmt::format("set {}range [{:e}:{:e}]\n", name, lo - margin, hi + margin);
  }
  return text;
}

/// One `plot` clause for each band and curve, with the bands underneath.
std::string plot_command(std::span<const Series> all, Labels& labels) {
  Names bands;
  Names curves;
  std::size_t references = 0;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Series& series = all[i];
    const std::size_t look = (i - references) % colours.size();
    std::string style = fmt::format("lc rgb '{}' pt {} ps 0.65", colours.at(look), symbols.at(look));
    if (series.mark == Mark::reference) {
      style = fmt::format("lines lc rgb '#333333' lw 1.4 dt {}", dashes.at(references++ % dashes.size()));
    } else if (series.mark == Mark::line) {
      const auto interval = std::max<std::size_t>(1, series.points.size() / symbols_on_a_curve);
      style = fmt::format("linespoints lw 1.8 pi {} {}", interval, style);
    } else {
      style.insert(0, "points ");
    }
    if (!series.band.empty()) {
      bands.push_back(
          fmt::format("$s{} using 1:3:4 with filledcurves fc rgb '{}' notitle", i, colours.at(look)));
    }
    const auto title =
        series.label.empty() ? "notitle" : fmt::format("title '{}'", labels.stand_in(series.label));
    curves.push_back(fmt::format("$s{} using 1:2 with {} {}", i, style, title));
  }
  bands.insert(bands.end(), curves.begin(), curves.end());
  return "plot " + joined(bands) + '\n';
}

std::string script_for(const Plot& plot, std::span<const Series> all, Labels& labels) {
  std::size_t widest = 0;
  for (const auto& series : all) widest = std::max(widest, display_width(series.label));
  const std::size_t key_rows = widest <= 28 ? (all.size() + 1) / 2 : all.size();
  std::string script = fmt::format(
      "set encoding utf8\n"
      "set terminal svg size 640,{} dynamic font 'Helvetica,15' background '#ffffff'\n"
      "set border 3 lc rgb '#555555'\nset tics nomirror out scale 0.6,0.3\nset grid lt 1 lc rgb '#e8e8e8'\n"
      "set style fill transparent solid 0.18 noborder\nset rmargin 4\n"
      "set key below left Left reverse noenhanced samplen 3 width -2 height 0.6 vertical maxrows {}\n",
      372 + 22 * key_rows, key_rows);
  script +=
      axis_settings('x', plot.x, all, &Point::x, labels) + axis_settings('y', plot.y, all, &Point::y, labels);
  for (std::size_t i = 0; i < all.size(); ++i) {
    script += fmt::format("$s{} << END\n", i);
    for (std::size_t k = 0; k < all[i].points.size(); ++k) {
      script += fmt::format("{} {}", all[i].points[k].x, all[i].points[k].y);
      script += all[i].band.empty() ? "\n" : fmt::format(" {} {}\n", all[i].band[k].lo, all[i].band[k].hi);
    }
    script += "END\n";
  }
  return script + plot_command(all, labels);
}

}  // namespace

std::optional<std::string> draw(const Plot& plot) {
  std::vector<Series> all;
  for (const auto& series : plot.series) {
    if (Series shown = showable(series, plot); !shown.points.empty()) all.push_back(std::move(shown));
  }
  if (all.empty()) return std::nullopt;
  Labels labels;
  // -d skips the user's start-up file, which could restyle or redirect the output.
  const auto output = run_filter({"gnuplot", "-d"}, script_for(plot, all, labels));
  if (!output) throw GnuplotMissing();
  const auto start = output->find("<svg");
  if (start == std::string::npos) throw WorkError("gnuplot gave no SVG");
  return labels.restore(replaced(output->substr(start), "<title>Gnuplot</title>",
                                 "<title>" + labels.stand_in(plot.title) + "</title>"));
}

}  // namespace driftcheck
