#include "driftcheck/claim/prove/rates/paths.hpp"

#include <cmath>
#include <set>

#include "driftcheck/claim/evaluate/exact.hpp"
#include "driftcheck/claim/prove/rates/ratio.hpp"
#include "driftcheck/claim/prove/rates/refinement.hpp"

namespace driftcheck::claims::rates {
namespace {

constexpr double negligible = 1e-7;
constexpr int most_sum_splits = 30;  ///< on one branch

Row direction_of(Row row) {
  row.offset = 0;
  return row;
}

/// Turns a direction in which the logarithms of a case can go on for ever into values of the variables.
class PathWriter {
 public:
  PathWriter(const Case& goal, const Relaxation& facts, Point ray)
      : goal_(goal), tight_(facts), ray_(std::move(ray)) {
    std::erase_if(tight_.rows,
                  [&](const Row& row) { return value_at(direction_of(row), ray_) > negligible; });
  }

  /// Its exponents are whole, with no common factor, and its power is that of the ratio, logarithms apart.
  std::optional<Path> write(const Program& program) {
    Path path;
    for (std::size_t i = 0; i < goal_.variables.size(); ++i)
      path.values[program.variables[i].name] = course_of(goal_.variables[i]);
    Integer above = 0;
    Integer below = 1;
    for (const auto& [name, terms] : path.values) {
      for (const PathTerm& term : terms) {
        above = gcd(above, numerator(term.exponent));
        below = lcm(below, denominator(term.exponent));
      }
    }
    if (above == 0) return {};
    for (auto& [name, terms] : path.values) {
      for (PathTerm& term : terms) term.exponent *= Rational(below, above);
    }
    path.power = exponent_of(*goal_.excess) * Rational(below, above);
    return path;
  }

 private:
  [[nodiscard]] Rational exponent_of(const Monomial& a) const {
    return nearby_fraction(value_at(direction_of(tight_.logarithm(a)), ray_));
  }

  /// The simplest that the facts allow, given those chosen so far.
  Rational choose_coefficient(const Monomial& a) {
    constexpr double widest = 600;
    const Row row = tight_.logarithm(a);
    const double lo = std::max(-tight_.greatest(scaled(row, -1)), -widest) - 1e-8;
    const double hi = std::min(tight_.greatest(row), widest) + 1e-8;
    const bool excludes_one = lo <= hi && (lo > 0 || hi < 0);
    const Rational chosen =
        excludes_one ? simplest_between(Rational(std::exp(lo)), Rational(std::exp(hi))) : 1;
    const double logarithm = std::log(to_double(chosen));
    tight_.rows.insert(tight_.rows.end(), {scaled(row, 1, -logarithm), scaled(row, -1, logarithm)});
    return chosen;
  }

  /// A variable that tends to a constant does so as fast as its distance from it shrinks.
  std::optional<std::vector<PathTerm>> approach(const Signed& variable) {
    if (variable.size.powers.size() != 1 || exponent_of(variable.size) != 0) return {};
    for (const Sum& sum : goal_.known.sums) {
      for (const auto& [large, small] : {std::tie(sum.first, sum.second), std::tie(sum.second, sum.first)}) {
        const Monomial share = large / sum.whole;
        const auto own = share.powers.find(variable.size.powers.begin()->first);
        if (own == share.powers.end() || exponent_of(small / sum.whole) >= 0) continue;
        const double limit = to_double(goal_.known.value_of(variable.size / raised(share, 1 / own->second)));
        if (!std::isfinite(limit)) continue;
        const Rational end = variable.sign * nearby_fraction(limit);
        return std::vector<PathTerm>{
            {end, 0},
            {-end / own->second * choose_coefficient(small / sum.whole), exponent_of(small / sum.whole)}};
      }
    }
    return {};
  }

  std::vector<PathTerm> course_of(const Signed& variable) {
    if (variable.sign == 0) return {};
    if (auto terms = approach(variable)) return *terms;
    return {{variable.sign * choose_coefficient(variable.size), exponent_of(variable.size)}};
  }

  const Case& goal_;
  Relaxation tight_;  ///< the facts that the direction does not outrun
  Point ray_;
};

class PathFinder {
 public:
  PathFinder(const Link& link, const Allowance& allowance) : link_(link), allowance_(allowance) {}

  /// Goes through the cases, until one gives a path.
  std::optional<RateProof> explore(const Case& goal, int splits) {
    if (goal.is_settled || allowance_.is_spent()) return {};
    const Relaxation facts(goal, allowance_.work);
    if (!facts.allows({})) return {};
    std::optional<Step> step;
    if (goal.stop == Stop::needs_decision) {
      step = Step{Step::Kind::decide};
    } else {
      constexpr double large_excess = 40;
      const auto point = goal.excess
                             ? facts.least_point({scaled(facts.logarithm(*goal.excess), 1, -large_excess)})
                             : std::nullopt;
      if (!point) return {};
      if (++splits <= most_sum_splits) step = refine_sums(goal, facts, *point);
    }
    if (!step) return try_directions(goal, facts, splits);
    for (const Case& next : premises(link_, {}, goal, *step).value_or(std::vector<Case>())) {
      if (auto proof = explore(next, splits)) return proof;
    }
    return {};
  }

 private:
  /// Along a power of n, a logarithm does not grow like any power; what is under an exp may.
  std::optional<RateProof> try_directions(const Case& goal, const Relaxation& facts, int splits) {
    Relaxation cone = facts;
    for (Row& row : cone.rows) row = direction_of(row);
    Relaxation steep_cone = cone;
    for (const auto& [argument, value] : goal.known.logarithms) {
      cone.rows.push_back(scaled(direction_of(facts.logarithm(value)), -1));
      if (to_text(value) == "log(" + to_text(argument) + ")") steep_cone.rows.push_back(cone.rows.back());
    }
    const Row excess = direction_of(facts.logarithm(*goal.excess));
    std::vector rays{cone.least_point({scaled(excess, 1, -1)}),
                     steep_cone.least_point({scaled(excess, 1, -1)})};
    for (const Logarithm& growing : goal.known.logarithms) {
      if (link_.assertion->rate->hides_logs) break;
      rays.push_back(
          cone.least_point({excess, scaled(direction_of(facts.logarithm(growing.argument)), 1, -1)}));
    }
    // One logarithm may have to grow while another stands still.
    for (const Logarithm& growing : goal.known.logarithms) {
      for (const Logarithm& still : goal.known.logarithms) {
        if (link_.assertion->rate->hides_logs || &growing == &still || growing.value.powers.empty() ||
            still.value.powers.empty())
          continue;
        rays.push_back(
            cone.least_point({excess, scaled(direction_of(facts.logarithm(growing.argument)), 1, -1),
                              scaled(direction_of(facts.logarithm(still.argument)), -1)}));
      }
    }
    const std::size_t gentle = rays.size();
    for (const Logarithm& growing : goal.known.logarithms) {
      rays.push_back(steep_cone.least_point(
          {scaled(excess, 1, -1), scaled(direction_of(facts.logarithm(growing.value)), 1, -1)}));
    }
    for (std::size_t i = 0; i < rays.size(); ++i) {
      const auto path = rays[i] ? PathWriter(goal, facts, *rays[i]).write(link_.program()) : std::nullopt;
      if (auto proof = path ? prove_growth(*path, i >= gentle) : std::nullopt) return proof;
    }
    // A direction may have owed its growth to a sum that outran its parts.
    for (const auto& ray : rays) {
      if (!ray || splits > most_sum_splits) continue;
      for (const Sum& sum : goal.known.sums) {
        const auto lag = [&](const Monomial& part) {
          return value_at(direction_of(facts.logarithm(sum.whole / part)), *ray);
        };
        if (std::min(lag(sum.first), lag(sum.second)) < negligible) continue;
        for (const Case& next : premises(link_, {}, goal, {Step::Kind::share, Rational(1, 2), {sum.name}})
                                    .value_or(std::vector<Case>())) {
          if (auto proof = explore(next, splits)) return proof;
        }
        return {};
      }
    }
    return {};
  }

  /// Whether the numbers leave room for growth, which spares most proofs that would fail.
  [[nodiscard]] bool seems_to_grow(const Path& path) const {
    constexpr Count work_per_point = 500'000;
    constexpr int highest_exponent = 100;
    std::vector<Ball> ratios;
    for (const int bits : {40, 120, 360}) {
      Witness point;
      for (const auto& [name, terms] : path.values) {
        Rational& value = point.emplace_back(Assignment{name, Matrix<Rational>::Zero(1, 1)}).value(0, 0);
        for (const auto& [coefficient, exponent] : terms) {
          if (abs(exponent) > highest_exponent) return true;
          value += coefficient * power(2, bits * numerator(exponent).convert_to<Count>());
        }
      }
      allowance_.work += work_per_point;
      const auto ratio = ratio_at(link_, point);
      if (!ratio) return false;
      ratios.push_back(*ratio);
    }
    // Even log log n rises by equal steps here.
    return !certainly(ratios[2] - ratios[1] <= (ratios[1] - ratios[0]) / 2) &&
           !certainly(ratios[2] < ratios[1] * Rational(1001, 1000));
  }

  /// Shows the slowest growth from a late start, and then improves on both.
  std::optional<RateProof> prove_growth(Path path, bool is_steep) {
    std::vector<std::tuple<std::string, Rational, Rational>> key;
    for (const auto& [name, terms] : path.values) {
      for (const PathTerm& term : terms) key.emplace_back(name, term.coefficient, term.exponent);
    }
    if (!tried_.insert(key).second || !seems_to_grow(path)) return {};
    std::vector<std::pair<int, Rational>> growths;  // the fastest first
    const Rational seen = path.power > 0 ? path.power : 1;
    if (path.power > 0 || is_steep) growths = {{0, seen}, {0, seen / 2}};
    for (int logarithms = 1; logarithms <= 2 && !link_.assertion->rate->hides_logs; ++logarithms) {
      for (const Rational& power : {Rational(3), Rational(2), Rational(3, 2), Rational(1), Rational(1, 2),
                                    Rational(1, 4), Rational(1, 100)})
        growths.emplace_back(logarithms, power);
    }
    const auto attempt = [&](const std::pair<int, Rational>& growth, const Integer& start) {
      std::tie(path.logarithms, path.power) = growth;
      path.start = start;
      return prove_statement(link_, {.path = path}, allowance_);
    };
    const Integer late = pow(Integer(10), 100);
    if (growths.empty() || !attempt(growths.back(), late)) return {};
    for (const auto& growth : growths) {
      auto proof = attempt(growth, late);
      if (!proof) continue;
      for (const int start : {4, 100, 1'000'000}) {
        if (auto earlier = attempt(growth, start)) return earlier;
      }
      return proof;
    }
    return {};
  }

  const Link& link_;
  const Allowance& allowance_;
  std::set<std::vector<std::tuple<std::string, Rational, Rational>>> tried_;
};

}  // namespace

std::optional<RateProof> find_path(const Link& link, const Allowance& allowance) {
  const WorkingPrecision precision(exact_bits);
  return PathFinder(link, allowance).explore(Case(link, {}, {}), 0);
}

}  // namespace driftcheck::claims::rates
