#include "driftcheck/claim/prove/rates/bounds.hpp"

#include <cmath>

#include "driftcheck/claim/prove/rates/refinement.hpp"

namespace driftcheck::claims::rates {
namespace {

constexpr std::size_t most_refinements = 60;  ///< on one branch
constexpr int most_fine_refinements = 8;
constexpr double largest_log_constant = 700;
/// A point at which the logarithm of the excess is this large shows what lets it grow.
constexpr double telling_excess = 40;

class StatementProver {
 public:
  StatementProver(const Link& link, const Statement& statement, const Allowance& allowance)
      : link_(link), allowance_(allowance), proof_{statement} {}

  std::optional<RateProof> run() && {
    if (!prove(Case(link_, proof_.statement, {}), {}, 0) || !(log_constant_ < largest_log_constant))
      return {};
    // A tie with a whole number is exact, unless it is only within rounding.
    const double least = std::exp(log_constant_);
    const Integer nearest = round_down(Rational(least) + Rational(1, 2));
    const bool is_tie = least < 1e6 && std::abs(least - std::round(least)) < 1e-12 * least;
    Integer unit = 1;
    while (least > 100 * to_double(Rational(unit))) unit *= 10;
    proof_.statement.constant =
        is_tie ? nearest : unit * (round_down(Rational(least * (1 + 1e-9)) / unit) + 1);
    return std::move(proof_);
  }

 private:
  bool prove(const Case& goal, std::vector<Step> refinements, int fine_refinements) {
    if (allowance_.is_spent() || proof_.steps.size() >= max_rate_steps) return false;
    const auto take = [&](const Step& step) {
      const auto cases = premises(link_, proof_.statement, goal, step);
      proof_.steps.push_back(step);
      return cases && std::ranges::all_of(*cases, [&](const Case& next) {
               return prove(next, refinements, fine_refinements);
             });
    };
    if (goal.is_settled) return take({Step::Kind::settled});
    const Relaxation facts(goal, allowance_.work);
    if (const auto closing = facts.closing(false)) return take(closing->step);
    if (goal.stop == Stop::needs_decision) return take({Step::Kind::decide});
    if (const auto closing = goal.excess ? facts.closing(true) : std::nullopt) {
      log_constant_ = std::max(log_constant_, closing->log_constant);
      proof_.steps.push_back(closing->step);
      return true;
    }
    const auto point = goal.excess
                           ? facts.least_point({scaled(facts.logarithm(*goal.excess), 1, -telling_excess)})
                           : facts.least_point({});
    if (!point || refinements.size() == most_refinements || goal.stop == Stop::unsupported) return false;
    std::optional<Step> step = refine_sums(goal, facts, *point);
    if (!step) step = refine_logarithms(goal, facts, *point, refinements);
    if (!step && ++fine_refinements <= most_fine_refinements) step = refine_sums_finely(goal, facts, *point);
    return step && take(refinements.emplace_back(*step));
  }

  const Link& link_;
  const Allowance& allowance_;
  RateProof proof_;
  double log_constant_ = 0;
};

}  // namespace

std::optional<RateProof> prove_statement(const Link& link, Statement statement, const Allowance& allowance) {
  const WorkingPrecision precision(exact_bits);
  statement.constant = 1;
  return StatementProver(link, statement, allowance).run();
}

std::optional<RateProof> prove_bound(const Link& link, const Allowance& allowance) {
  for (const int log_power : {0, 1, 2, 3, 4, 6, 10, 30, 100}) {
    if (log_power > 0 && !link.assertion->rate->hides_logs) break;
    const Allowance share{
        allowance.work,
        allowance.work + (allowance.limit - allowance.work) / (link.assertion->rate->hides_logs ? 2 : 1),
        allowance.progress};
    if (auto proof = prove_statement(link, {.log_power = log_power}, share)) return proof;
  }
  return {};
}

}  // namespace driftcheck::claims::rates
