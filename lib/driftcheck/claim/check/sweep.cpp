#include "driftcheck/claim/check/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/base/error.hpp"
#include "driftcheck/base/text.hpp"
#include "driftcheck/claim/search/search.hpp"
#include "driftcheck/stats/fit.hpp"

namespace driftcheck {
namespace {

constexpr Count most_shares = 25;

const claims::Variable* swept_variable(const Link& link, const Sweep& sweep) {
  const auto& variables = link.program().variables;
  const auto variable = std::ranges::find(variables, sweep.variable, &claims::Variable::name);
  return variable == variables.end() ? nullptr : &*variable;
}

void validate_sweep(const Claim& claim, const Sweep& sweep) {
  if (sweep.values.empty()) throw InputError("there are no values to sweep");
  bool is_declared = false;
  for (const Link& link : claim.links()) {
    const claims::Variable* variable = swept_variable(link, sweep);
    if (variable == nullptr) continue;
    is_declared = variable->is_scalar() && !variable->is_array();
    if (!is_declared) break;
    if (variable->kind == claims::VariableKind::integer && !std::ranges::all_of(sweep.values, is_whole)) {
      throw InputError(sweep.variable + " is an int, so its values must be whole");
    }
  }
  if (!is_declared)
    throw InputError(in_quotes(sweep.variable) + " is not an int or a real that the claim declares");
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
  const auto line = fit_line(x, y);
  if (!line || !std::isnormal(std::exp(line->intercept))) return {};
  return PowerLaw{line->slope, std::exp(line->intercept)};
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

SweepResult sweep(const Claim& claim, const Sweep& values, Count budget, const Context& context) {
  using namespace claims;
  validate_sweep(claim, values);
  std::vector<Rational> sorted = values.values;
  std::ranges::sort(sorted);
  sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
  const Claim largest = claim.with_value(values.variable, sorted.back());
  for (const Link& link : largest.links()) check_limits(link);

  const Count shares =
      std::min<Count>(std::ssize(sorted), most_shares) * static_cast<Count>(claim.link_count());
  SweepResult result{values.variable, std::vector<LinkSweep>(claim.link_count())};
  for (double done = 0; const Rational& value : sorted) {
    const Claim at_value = claim.with_value(values.variable, value);
    for (std::size_t index = 0; index < claim.link_count(); ++index) {
      const Link& link = at_value.link(index);
      SweepPoint& point = result.links[index].points.emplace_back(SweepPoint{value});
      const bool is_equality = link.program().terms[link.assertion->condition].op == Operator::equal;
      if (is_equality || swept_variable(link, values) == nullptr) continue;
      Search search(link, Aim::ratio, context.execution);
      search.explore(std::min(budget, max_claim_budget) * operations_per_evaluation / shares);
      if (const auto& worst = search.evidence().worst) {
        point.worst_ratio = search.evidence().worst_ratio;
        point.worst_point = name_values(link, *worst);
      }
    }
    context.execution.progress("sweep", ++done / static_cast<double>(sorted.size()));
  }
  for (LinkSweep& link : result.links) link.fit = fit_power_law(link.points);
  return result;
}

}  // namespace driftcheck
