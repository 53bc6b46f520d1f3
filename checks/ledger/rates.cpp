#include "checks/ledger/rates.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "checks/ledger/ledger.hpp"
#include "driftcheck/bandit/policy/catalogue/catalogue.hpp"
#include "driftcheck/bandit/simulate/simulation.hpp"
#include "driftcheck/bounds/tuning.hpp"

namespace driftcheck {
namespace {

constexpr std::array simulated_horizons{500, 2000, 8000, 32'000};
constexpr Count rate_runs = 8;
constexpr double rate_error_margin = 5.41;  // standard errors: Student's t for 8 runs, two-sided 99.9%

/// About the length of a quarter turn, and no less.
Rational quarter_turn() { return {158, 100}; }

/// EXP3 loses at most 2·√((e − 1)·nK·log K) reward ranges in n blocks against the best of its K epochs.
/// The note omits the proof of its Theorem 5; this is the usual argument, with constants good to a factor 2.
double bound_with_bob(const Model& model, const TuningProblem& problem) {
  const auto T = problem.horizon.convert_to<double>();
  const double N = std::min(T, std::floor(model.dim * std::sqrt(T)));
  const int steps = static_cast<int>(std::ceil(std::log(N)));
  double best = std::numeric_limits<double>::infinity();
  for (int j = 0; j <= steps; ++j) {
    const Restart candidate{Integer(std::floor(std::pow(N, 1.0 * j / steps)))};
    best = std::min(best, to_double(regret_bound(RegretBound::restart_repaired,
                                                 {model, candidate, problem.horizon, problem.budget})
                                        .total()));
  }
  const double K = steps + 1;
  const double range = 2 * N + 4 * to_double(model.sigma) * std::sqrt(N * std::log(T / std::sqrt(N)));
  return best + 2 * range * std::sqrt((std::numbers::e - 1) * std::ceil(T / N) * K * std::log(K));
}

/// The repaired bound, with the note's H as the epoch, the window or 1/(1 − γ).
double tuned_bound(const Policy& policy, const TuningProblem& problem) {
  const Model model{.dim = problem.dim};
  if (policy.forgetting == Forgetting::adaptive) return bound_with_bob(model, problem);
  const Integer H = tuned_epoch(problem).value;
  Memory memory = Restart{H};
  if (policy.forgetting == Forgetting::window) memory = Window{H};
  if (policy.forgetting == Forgetting::discount) memory = Discount{1 - Rational(1, H)};
  return to_double(
      regret_bound(policy.bounds.back(), {model, memory, problem.horizon, problem.budget}).total());
}

Series measured_regret(const Policy& policy, const Rational& budget, const Context& context) {
  const Vector<Rational> start = vector_of<Rational>({1, 0});
  const ThetaPath path =
      budget > 0 ? ThetaPath{start, vector_of<Rational>({0, 1}), Motion::arc} : ThetaPath::still(start);
  Series series{policy.name};
  for (const Count T : simulated_horizons) {
    const Integer H = tuned_epoch({2, T, budget}).value;
    const Scenario scenario{.model = {.dim = 2},
                            .gamma = 1 - Rational(1, H),
                            .window = H,
                            .epoch = H,
                            .phases = {{T, path, DrawnArms{ArmLaw::sphere, 4}}}};
    const Estimate regret =
        simulate({scenario, {{set_up(policy, scenario, Validity::horizon)}}, rate_runs, 1}, context.execution)
            .front()
            .regret();
    series.points.push_back({static_cast<double>(T), regret.mean});
    const double margin = rate_error_margin * regret.standard_error;
    series.band.push_back({regret.mean - margin, regret.mean + margin});
  }
  return series;
}

/// The slope of the least-squares line on log scales.
double fitted_exponent(std::span<const Point> points) {
  double centre = 0;
  for (const Point& point : points) centre += std::log(point.x) / static_cast<double>(points.size());
  double covariance = 0;
  double variance = 0;
  for (const auto& [x, y] : points) {
    covariance += (std::log(x) - centre) * std::log(y);
    variance += std::pow(std::log(x) - centre, 2);
  }
  return std::round(1000 * covariance / variance) / 1000;
}

bool outgrows(const Point& first, const Point& last, double exponent) {
  return last.y >
         first.y * std::pow(last.x / first.x, exponent) * std::pow(std::log(last.x) / std::log(first.x), 3);
}

/// The tuned bound as one of T, B and d runs through five powers of ten, from 10^first in steps of 10^step.
std::vector<Point> bound_along(const Policy& policy, int first, int step,
                               const std::function<TuningProblem(const Integer&)>& problem) {
  std::vector<Point> points;
  for (int i = 0; i < 5; ++i) {
    const Rational x = power(10, first + i * step);
    points.push_back({to_double(x), tuned_bound(policy, problem(numerator(x)))});
  }
  return points;
}

Table other_exponents(const Names& policies) {
  const Integer T = numerator(power(10, 30));
  Table table{"other_exponents",
              "Fitted exponents of the tuned bound in B and d, at T = 1e30",
              {{"policy", "policy"},
               {"budget_exponent", "in B, from 1 to 1e8"},
               {"dim_exponent", "in d, from 100 to 1e6"}},
              {},
              "The note claims at most 1/4 and 7/8. With BOB the overhead, which does not depend on B, "
              "lowers both fits."};
  for (const auto& name : policies) {
    const Policy policy = policy_named(name);
    const auto in_budget =
        bound_along(policy, 0, 2, [&](const Integer& B) { return TuningProblem{2, T, Rational(B)}; });
    const auto in_dim =
        bound_along(policy, 2, 1, [&](const Integer& d) { return TuningProblem{d.convert_to<int>(), T, 1}; });
    table.rows.push_back({name, fitted_exponent(in_budget), fitted_exponent(in_dim)});
  }
  return table;
}

Entry rate_entry(std::string id, std::string title, Statement statement, const RateClaim& claim,
                 std::string reading = "") {
  statement.method =
      "Exponents in T, fitted to the tuned bound and to simulated regret. The rate is rejected if either, "
      "divided by it, outgrows log³ T.";
  return {std::move(id), std::move(title), std::move(statement),
          [=](const Context& context) { return judge_rate_claim(claim, context); }, std::move(reading)};
}

constexpr const char* rate_hypotheses =
    "σ-subgaussian noise, ‖x‖ ≤ L, ‖θ‖ ≤ S, and path length B (the note's P)";

}  // namespace

Finding judge_rate_claim(const RateClaim& claim, const Context& context) {
  Table table{"exponents",
              "Fitted exponents in T",
              {{"policy", "policy"},
               {"budget", "B"},
               {"claimed", "claimed"},
               {"bound_exponent", "tuned bound, T = 1e20 to 1e40"},
               {"near_bound_exponent", "tuned bound, T = 500 to 32000"},
               {"regret_exponent", "measured regret, T = 500 to 32000"},
               {"verdict", "verdict"}},
              {},
              "d = 2, σ = 1, four arms drawn on the unit circle each round, and 8 runs a horizon. θ makes a "
              "quarter turn or stands still. The fits include the logarithms that Õ hides. Horizons this "
              "short can expose only a gross error in a rate; the bound is the finer test."};
  Plot plot{"regret_growth",
            "Measured regret against the horizon",
            {"horizon T", Scale::log},
            {"mean regret", Scale::log},
            {},
            "Each point is the mean of 8 runs."};
  Finding finding{.verdict = Verdict::consistent};
  Names shown = claim.policies;
  shown.insert(shown.end(), claim.for_comparison.begin(), claim.for_comparison.end());
  for (const auto& name : shown) {
    const Policy policy = policy_named(name);
    const bool judged = std::ranges::count(claim.policies, name) > 0;
    for (const Rational& B : {quarter_turn(), Rational(0)}) {
      const double claimed = B > 0 ? claim.exponent : claim.still_exponent;
      Series regret = measured_regret(policy, B, context);
      const auto far = bound_along(policy, 20, 5, [&](const Integer& T) { return TuningProblem{2, T, B}; });
      std::vector<Point> near = regret.points;
      for (Point& point : near) point.y = tuned_bound(policy, {2, Integer(point.x), B});
      const bool too_fast =
          outgrows(far.front(), far.back(), claimed) ||
          outgrows({near.front().x, regret.band.front().hi}, {near.back().x, regret.band.back().lo}, claimed);
      const Verdict verdict = too_fast ? Verdict::rejected : Verdict::consistent;
      table.rows.push_back({name, B, judged ? Value(claimed) : Value(), fitted_exponent(far),
                            fitted_exponent(near), fitted_exponent(regret.points),
                            judged ? Value(verdict) : Value()});
      if (judged) {
        if (too_fast) finding.verdict = verdict;
        finding.summary.push_back(
            fmt::format("For {} {} drift, the claimed exponent of T is {:.2f}. The tuned bound has {:.2f} at "
                        "large T, and the measured regret has {:.2f} at small T.",
                        name, B > 0 ? "under" : "with no", claimed, fitted_exponent(far),
                        fitted_exponent(regret.points)));
      }
      regret.label += B > 0 ? ", drift" : ", no drift";
      plot.series.push_back({regret.label, Mark::line, regret.points});
    }
  }
  finding.tables = {table, other_exponents(shown)};
  finding.plots = {plot};
  return finding;
}

Entry note_theorem4_entry() {
  return rate_entry(
      "note.theorem4", "Theorem 4: the rate of RestartUCB",
      {.source = "The note, Theorem 4",
       .formula = "With H = min(⌊d^{1/4}·√(T/B)⌋, T), the regret and its bound are "
                  "Õ(d^{7/8}·T^{3/4}·B^{1/4}) if B ≥ √d/T, and otherwise Õ(d·√T)",
       .hypotheses = rate_hypotheses,
       .expected = Verdict::consistent},
      {.policies = {"restart-ucb"}, .still_exponent = 0.5, .for_comparison = {"restart-ucb-bob"}});
}

Entry note_theorem5_entry() {
  return rate_entry(
      "note.theorem5", "Theorem 5, or (18): the rate with BOB, even as the drift vanishes",
      {.source = "The note, Theorem 5",
       .formula = "With Bandit-over-Bandit, the regret is Õ(d^{7/8}·T^{3/4}·B^{1/4})",
       .hypotheses = std::string(rate_hypotheses) + ", with no lower limit on B",
       .expected = Verdict::rejected},
      {.policies = {"restart-ucb-bob"}, .still_exponent = 0, .for_comparison = {"restart-ucb"}},
      "As printed, the bound vanishes at B = 0, while the regret keeps growing with T. It leaves out the "
      "overhead of BOB, which the note mentions just before the theorem. The next entry puts that back.");
}

Entry note_theorem5_repaired_entry() {
  return rate_entry(
      "note.theorem5.repaired", "Theorem 5 repaired: the rate with BOB, and its overhead",
      {.source = "The note's Theorem 5, with 1 + B for B",
       .formula = "With Bandit-over-Bandit, the regret and its bound are Õ(d^{7/8}·T^{3/4}·(1 + B)^{1/4})",
       .hypotheses = rate_hypotheses,
       .expected = Verdict::consistent},
      {.policies = {"restart-ucb-bob"}});
}

Entry poster_theorem4_repaired_entry() {
  return rate_entry("poster.theorem4.repaired",
                    "Theorem 4 repaired: the note's slower rate, for discounts and windows",
                    {.source = "The note, Section 1",
                     .formula = "With 1/(1 − γ) or the window equal to the note's H, the regret and its "
                                "bound are Õ(T^{3/4}·B^{1/4} + √T)",
                     .hypotheses = rate_hypotheses,
                     .expected = Verdict::consistent},
                    {.policies = {"d-linucb", "sw-ucb"}, .still_exponent = 0.5});
}

}  // namespace driftcheck
