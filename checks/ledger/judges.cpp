#include "checks/ledger/judges.hpp"

#include <map>

#include "counterexamples/regret/regret_instances.hpp"
#include "driftcheck/certificate/construction_certificates.hpp"

namespace driftcheck {
namespace {

Judge endless_exits(const ConcentrationRequest& request) {
  return [=](const Context& context) {
    ExitEvidence evidence{.measured = measure_concentration(request, context)};
    evidence.certificates = exit_certificates(evidence.measured, context.digits);
    evidence.verdict = verdict_from(evidence.certificates);
    return evidence;
  };
}

Judge coverage(Validity valid_for, CoverageEvent event, const std::optional<Rational>& gamma = {}) {
  return [=](const Context& context) { return judge_coverage({valid_for}, event, context, gamma); };
}

Judge lemma3_step(Lemma3Step step) {
  return [=](const Context& context) { return judge_step(step, context.digits); };
}

Judge repaired_bound(RegretBound bound) {
  return [=](const Context& context) { return judge_repaired_bound(bound, context); };
}

Judge rate(const RateClaim& claim) {
  return [=](const Context& context) { return judge_rate_claim(claim, context); };
}

Evidence discounted_regret(const Context& context) {
  return judge_regret_bound(RegretBound::discounted, "d-linucb",
                            {regret_instance("trap"), regret_instance("three-rounds"), fixed_arm_trap(),
                             regret_instance("poster-small-lambda")},
                            context);
}

Evidence epoch_regret(const Context& context) {
  return judge_regret_bound(RegretBound::restart_epoch, "restart-ucb", {regret_instance("note-large-L")},
                            context);
}

std::map<std::string, Judge> all_judges() {
  using enum CoverageEvent;
  return {
      {"weighted-exits", endless_exits({.experiment = {.model = {.S = {1, 10}}}, .runs = 5000})},
      {"discounted-exits", endless_exits({.experiment = {.horizon = 10'000}, .runs = 20'000})},
      {"coverage-at-one-time", coverage(Validity::fixed_time, last_time)},
      {"coverage-to-a-horizon", coverage(Validity::horizon, any_time)},
      {"coverage-for-all-time", coverage(Validity::all_time, any_time)},
      {"coverage-without-discount", coverage(Validity::fixed_time, any_time, Rational(1))},
      {"error-under-drift", [](const Context& context) { return judge_error_bound({}, context); }},
      {"lemma3-eq6", lemma3_step(Lemma3Step::eq6)},
      {"lemma3-eq7", lemma3_step(Lemma3Step::eq7)},
      {"lemma3-eq8", lemma3_step(Lemma3Step::eq8)},
      {"lemma3-eq9", lemma3_step(Lemma3Step::eq9)},
      {"lemma3-eq10", lemma3_step(Lemma3Step::eq10)},
      {"lemma3-eq11", lemma3_step(Lemma3Step::eq11)},
      {"sigma-max-growth", [](const Context& context) { return judge_impossibility({}, context); }},
      {"discounted-regret", discounted_regret},
      {"epoch-regret", epoch_regret},
      {"trap-family", judge_trap_family},
      {"poster-experiments", judge_poster_experiments},
      {"repaired-discounted-regret", repaired_bound(RegretBound::discounted_repaired)},
      {"repaired-epoch-regret", repaired_bound(RegretBound::restart_epoch_repaired)},
      {"repaired-restart-regret", repaired_bound(RegretBound::restart_repaired)},
      {"repaired-window-regret", repaired_bound(RegretBound::window_repaired)},
      {"rate-of-restarts",
       rate({.policies = {"restart-ucb"}, .still_exponent = 0.5, .for_comparison = {"restart-ucb-bob"}})},
      {"rate-of-bob",
       rate({.policies = {"restart-ucb-bob"}, .still_exponent = 0, .for_comparison = {"restart-ucb"}})},
      {"repaired-rate-of-bob", rate({.policies = {"restart-ucb-bob"}})},
      {"rate-of-discounts-and-windows", rate({.policies = {"d-linucb", "sw-ucb"}, .still_exponent = 0.5})},
  };
}

}  // namespace

Judge judge_named(std::string_view name) {
  static const std::map<std::string, Judge> judges = all_judges();
  Names names;
  for (const auto& entry : judges) names.push_back(entry.first);
  return judges.at(names[index_of_name(name, names)]);
}

}  // namespace driftcheck
