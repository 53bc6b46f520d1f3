#include "driftcheck/claim/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/math/statistics/linear_regression.hpp>

#include "driftcheck/base/error.hpp"
#include "driftcheck/claim/search.hpp"

namespace driftcheck {
namespace {

constexpr Count most_shares = 25;

void validate_sweep(const claims::Program& program, const Sweep& sweep) {
  const auto variable = std::ranges::find(program.variables, sweep.variable, &claims::Variable::name);
  if (variable == program.variables.end() || !variable->is_scalar() || variable->is_array) {
    throw InputError(in_quotes(sweep.variable) + " is not an int or a real that the claim declares");
  }
  if (sweep.values.empty()) throw InputError("there are no values to sweep");
  if (variable->kind == VariableKind::integer && !std::ranges::all_of(sweep.values, is_whole)) {
    throw InputError(sweep.variable + " is an int, so its values must be whole");
  }
}

std::optional<PowerLaw> fit_power_law(const std::vector<SweepPoint>& points) {
  std::vector<double> x;
  std::vector<double> y;
  for (const auto& point : points) {
    if (!point.worst_ratio || point.value <= 0) continue;
    x.push_back(log_of<double>(point.value));
    y.push_back(std::log(*point.worst_ratio));
  }
  if (x.size() < 2) return {};
  const auto skipped = std::min(std::ssize(x) / 2, std::ssize(x) - 2);
  x.erase(x.begin(), x.begin() + skipped);
  y.erase(y.begin(), y.begin() + skipped);
  if (x.front() == x.back()) return {};
  const auto [intercept, slope] = boost::math::statistics::simple_ordinary_least_squares(x, y);
  return PowerLaw{slope, std::exp(intercept)};
}

std::string law_text(const PowerLaw& law, const std::string& variable) {
  return fmt::format("{:.4g} · {}^{:.4f}", law.constant, variable, law.exponent);
}

Plot sweep_plot(std::size_t number, const LinkSweep& link, const std::string& variable) {
  Series found{"worst ratio found", Mark::points};
  Series fitted{link.fit ? law_text(*link.fit, variable) : "", Mark::reference};
  for (const auto& point : link.points) {
    if (!point.worst_ratio) continue;
    const double x = to_double(point.value);
    found.points.push_back({x, *point.worst_ratio});
    if (link.fit) fitted.points.push_back({x, link.fit->constant * std::pow(x, link.fit->exponent)});
  }
  Plot plot{.key = fmt::format("sweep-link-{}", number),
            .title = fmt::format("Link {}: the worst ratio against {}", number, variable),
            .x = {variable, link.points.front().value > 0 ? Scale::log : Scale::linear},
            .y = {"worst ratio", Scale::log},
            .series = {found},
            .caption = "Each point is attained, so the true worst case is at least as high."};
  if (link.fit) plot.series.push_back(fitted);
  return plot;
}

}  // namespace

Sweep parse_sweep(std::string_view text) {
  const Names sides = split(text, '=');
  if (sides.size() != 2 || sides[0].empty()) {
    throw InputError("write it like n=2..200, n=2..200:2 or lambda=0.01,0.1,1");
  }
  Sweep sweep{sides[0]};
  const auto add = [&](const Rational& value) {
    if (sweep.values.size() == max_sweep_values) {
      throw InputError(fmt::format("more values than the limit of {}; give a step, as in n=10..10000:10",
                                   max_sweep_values));
    }
    sweep.values.push_back(value);
  };
  const std::string_view values = sides[1];
  const auto dots = values.find("..");
  if (dots == std::string_view::npos) {
    for (const auto& value : split(values, ',')) add(parse_rational(value));
    return sweep;
  }
  const std::string_view rest = values.substr(dots + 2);
  const auto colon = rest.find(':');
  const Rational last = parse_rational(rest.substr(0, colon));
  const Rational step =
      colon == std::string_view::npos ? Rational(1) : parse_rational(rest.substr(colon + 1));
  if (step <= 0) throw InputError("the step must be positive");
  for (Rational value = parse_rational(values.substr(0, dots)); value <= last; value += step) add(value);
  if (sweep.values.empty()) throw InputError("the range is empty");
  return sweep;
}

SweepResult sweep(const Claim& claim, const Sweep& values, const CheckOptions& options) {
  using namespace claims;
  validate_sweep(claim.program(), values);
  std::vector<Rational> sorted = values.values;
  std::ranges::sort(sorted);
  sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
  const auto pinned = [&](const Rational& value) {
    return compile(claim.program().source, Pin{values.variable, value});
  };
  check_limits(pinned(sorted.back()));

  const Execution& execution = options.context.execution;
  const Count shares = std::min(std::ssize(sorted), most_shares) * static_cast<Count>(claim.link_count());
  SweepResult result{values.variable, std::vector<LinkSweep>(claim.link_count())};
  for (double done = 0; const Rational& value : sorted) {
    const Program program = pinned(value);
    for (std::size_t link = 0; link < claim.link_count(); ++link) {
      SweepPoint& point = result.links[link].points.emplace_back(SweepPoint{value});
      if (program.links[link].relation == Relation::equal) continue;
      Search search(program, link, Aim::ratio, execution.seed);
      search.explore(std::min(options.budget, max_claim_budget) * operations_per_evaluation / shares);
      if (const auto& worst = search.evidence().worst) {
        point.worst_ratio = search.evidence().worst_ratio;
        point.worst_point = name_values(program, link, *worst);
      }
    }
    execution.progress("sweep", ++done / static_cast<double>(sorted.size()));
  }
  for (LinkSweep& link : result.links) link.fit = fit_power_law(link.points);
  return result;
}

void add_sweep(Finding& finding, const SweepResult& result) {
  Table fits{.key = "sweep_fits",
             .title = "Power laws fitted to the upper half of the sweep",
             .columns = {{"link", "link"}, {"exponent", "exponent"}, {"constant", "constant"}}};
  Table table{.key = "sweep",
              .title = "The worst ratio against " + result.variable,
              .columns = {{"link", "link"}, {"value", result.variable}, {"worst_ratio", "worst ratio"}}};
  for (std::size_t number = 1; number <= result.links.size(); ++number) {
    const LinkSweep& link = result.links[number - 1];
    if (std::ranges::none_of(link.points,
                             [](const SweepPoint& point) { return point.worst_ratio.has_value(); })) {
      finding.notes.push_back(fmt::format("The sweep found no point at which link {} has a ratio.", number));
      continue;
    }
    for (const auto& [value, ratio, point] : link.points) {
      table.rows.push_back({number, is_whole(value) ? Value(numerator(value)) : Value(value), ratio});
    }
    finding.plots.push_back(sweep_plot(number, link, result.variable));
    if (!link.fit) continue;
    fits.rows.push_back({number, link.fit->exponent, link.fit->constant});
    finding.summary.push_back(fmt::format("In the sweep, the worst ratio of link {} is about {}.", number,
                                          law_text(*link.fit, result.variable)));
  }
  finding.summary.push_back(
      fmt::format("The sweep takes its own values of {}, even outside the declared range. The verdicts "
                  "speak only of the file as written.",
                  result.variable));
  finding.tables.push_back(fits);
  finding.tables.push_back(table);
}

}  // namespace driftcheck
