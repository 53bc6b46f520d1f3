#include <fmt/format.h>

#include "checks/ledger/ledger.hpp"
#include "counterexamples/regret_instances.hpp"
#include "driftcheck/bandit/policy/catalogue/catalogue.hpp"
#include "driftcheck/present/bandit/findings.hpp"

namespace driftcheck {
namespace {

Finding judge_trap_family(const Context& context) {
  Table table{"family",
              "A family at the theorem's own tuning: γ = 1 − 1/H, T = 20H, B = 40/√H",
              {{"H", "H"},
               {"regret", "regret"},
               {"regret_per_round", "regret / T"},
               {"ratio", "regret / rate"},
               {"repaired_bound", "repaired bound"},
               {"repaired_verdict", "its verdict here"}}};
  Series measured{"regret / rate"};
  Series cubed_log{"a factor log³ T", Mark::reference};
  bool certified = true;
  bool outgrows_logs = true;
  for (Count H = 10'000; H <= 1'000'000'000'000; H *= 10) {
    const Scenario scenario = theorem4_family(H);
    const PolicySetup setup = set_up(policy_named("d-linucb"), scenario);
    const CertifiedRun run = certify_run(scenario, setup, certify_options(context, 0));
    const AppliedBound repaired(RegretBound::discounted_repaired, scenario, setup);
    certified = certified && !run.obstacle &&
                !AppliedBound(RegretBound::discounted, scenario, setup).broken_hypothesis() &&
                certainly(scenario.path_length() <= theorem4_budget(H));

    const Ball T = scenario.horizon();
    const Enclosure ratio = enclose(
        [&] {
          return run.regret() / pow(square(scenario.model.dim * T) * theorem4_budget(H), Rational(1, 3));
        },
        context.digits);
    table.rows.push_back({H, enclose_regret(run, context.digits), to_double(run.regret() / T), ratio,
                          enclose([&] { return repaired.terms().total(); }, context.digits),
                          run.verdict_on(repaired.name())});
    const Point point{to_double(T), to_double(ratio)};
    const auto carried_from = [&](const Point& earlier) {
      return earlier.y * std::pow(std::log(point.x) / std::log(earlier.x), 3);
    };
    if (!measured.points.empty())
      outgrows_logs = outgrows_logs && point.y > carried_from(measured.points.back());
    measured.points.push_back(point);
    cubed_log.points.push_back({point.x, carried_from(measured.points.front())});
  }
  const auto [first, last] = std::pair(measured.points.front(), measured.points.back());
  const double exponent = std::log(last.y / first.y) / std::log(last.x / first.x);
  return {.verdict = !certified      ? Verdict::undecided
                     : outgrows_logs ? Verdict::rejected
                                     : Verdict::consistent,
          .summary = {fmt::format(
              "On a family of traps, regret divided by the claimed rate goes from {:.3g} to {:.0f}, like T "
              "to the power {:.2f}. If the rate were right it would stay bounded, up to logarithms. No "
              "finite run can refute an O(·), so this is evidence and not a certificate. It does not "
              "contradict the note's slower rate, which has another tuning.",
              first.y, last.y, exponent)},
          .facts = {{"growth_exponent", "", exponent}},
          .tables = {table},
          .plots = {{"growth",
                     "Certified regret over the claimed rate",
                     {"horizon T", Scale::log},
                     {"regret / rate", Scale::log},
                     {measured, cubed_log},
                     "A true rate would give a curve that levels off."}}};
}

}  // namespace

Entry poster_theorem4_entry() {
  return {"poster.theorem4",
          "Theorem 4: the rate of D-LinUCB",
          {.source = "The poster, Theorem 4, and its conclusion that the lower bound is matched",
           .formula = "With γ = 1 − (B/(dT))^{2/3}, the regret is O(d^{2/3}·B^{1/3}·T^{2/3}) as T → ∞",
           .hypotheses = "Those of Theorem 3, with B at least the path length",
           .method = "Certified runs at nine horizons. The rate is rejected if the ratio outgrows log³ T at "
                     "every step.",
           .expected = Verdict::rejected},
          judge_trap_family};
}

}  // namespace driftcheck
