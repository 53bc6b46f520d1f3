#include "driftcheck/claim/search/search.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "driftcheck/claim/evidence/placeholders.hpp"
#include "driftcheck/claim/search/probe.hpp"
#include "driftcheck/claim/search/size_draws.hpp"
#include "driftcheck/parallel/each_index.hpp"

namespace driftcheck::claims {
namespace {

constexpr std::size_t elite_size = 8;
constexpr Count least_starts = 8;
constexpr Count work_per_round = 60'000'000;
/// Whatever the budget, a search may do this much: a few milliseconds' worth.
constexpr Count least_work = 20'000'000;
constexpr Count probes_per_round = 4;
constexpr Count least_work_per_probe = 400'000;
/// Exact probes get this part of the work that doubles get.
constexpr Count climbing_per_probing = 4;
/// On a few scalars, doubles soon have nothing new to find, so probes keep pace with them up to this much.
constexpr Count most_head_start = 100'000'000;

constexpr std::array tie_grains{Grain::places(0),   Grain::places(1), Grain::places(3),
                                Grain::fraction(5), Grain{4},         Grain{17}};
constexpr std::array ratio_grains{Grain::places(2), Grain{6}, Grain{17}};

/// Far out, rounding error passes for violations, so most starts stay close.
double draw_window(Stream& stream) {
  return std::array{1e2, 1e2, 1e4, 1e4, 1e4, 1e9, 1e9, 1e60}[stream.below(8)];
}

/// Runs them side by side. Of their errors it throws the first in order, not the first in time.
void run_in_parallel(Count count, const Execution& execution, const std::function<void(Count)>& work) {
  std::vector<std::exception_ptr> errors(count);
  for_each_index(count, "", execution, [&](Count i) {
    try {
      work(i);
    } catch (...) {
      errors[i] = std::current_exception();
    }
  });
  for (const auto& error : errors) {
    if (error) std::rethrow_exception(error);
  }
}

void sort_best_first(std::vector<Lead>& leads, Aim aim) {
  std::ranges::sort(leads, {}, [&](const Lead& lead) {
    return std::pair(aim == Aim::ratio ? -lead.ratio : -lead.merit, lead.start);
  });
}

}  // namespace

Search::Search(const Link& link, Aim aim, const Execution& execution)
    : link_(link),
      program_(link.program()),
      aim_(aim),
      execution_(execution.silent()),
      ratios_by_size_(program_.variables.size()) {
  has_unbounded_size_ = std::ranges::any_of(program_.variables, [](const Variable& variable) {
    return variable.is_size && !(variable.lower && variable.upper);
  });
}

bool Search::may_pass_limits() const { return has_unbounded_size_ || has_expectation(link_); }

Search::Start Search::plan_start(Stream& stream) const {
  const double kind = stream.uniform();
  if (!elite_.empty() && kind < (aim_ == Aim::ratio ? 0.6 : 0.3)) {
    const Lead& lead = elite_[stream.below(1 + stream.below(std::ssize(elite_)))];
    // Sizes grow while the ratio rises, but not at the cost of all else.
    const bool may_grow = !has_unbounded_size_ || 5 * growing_work_ <= 3 * climbing_work_;
    if (may_grow && kind < 0.08) return {lead.sizes, &lead};
    const auto near_lead = [&](int variable, const SizeRange& range) {
      return lead.sizes[variable] == no_size ? range.lower : vary_size(lead.sizes[variable], range, stream);
    };
    if (may_grow) return {choose_sizes(program_, near_lead), &lead};
  }
  // Small sizes come first: they are cheap, and give the witnesses that people can read.
  const double reach =
      aim_ == Aim::ratio ? 1e18 : std::pow(2.0, std::min(rounds_ * (1 + rounds_ / 8.0), 60.0));
  return {choose_sizes(program_, [&](int, const SizeRange& range) {
    return range.unbounded ? draw_unbounded_size(range, 2 * reach, stream) : draw_size(range, reach, stream);
  })};
}

Count Search::work_left() const { return std::max(work_limit_ - evidence_.work, least_work); }

Count Search::starts_within(Count work, Count most) const {
  const Count starts = work / std::max<Count>(work_per_start_, 1);
  return std::clamp(starts, starts > 0 || work_per_start_ < least_work ? least_starts : 2, most);
}

Climb Search::run_start(const Start& start, Count allowance, Stream& stream) const {
  const Count affordable = has_unbounded_size_ ? std::min(allowance, climbing_work_ / 3) : allowance;
  const Count most_operations = operations_within(affordable);
  const double window = start.lead != nullptr ? start.lead->window : draw_window(stream);
  try {
    const Chart chart = make_chart(link_, *start.sizes, window, most_operations);
    ClimbPlan plan{aim_, std::min(allowance, 4 * work_per_round), start.lead};
    std::optional<Chart> earlier;
    if (start.lead != nullptr && start.lead->sizes != *start.sizes && !chart.coordinates.empty()) {
      plan.lead_chart = &earlier.emplace(make_chart(link_, start.lead->sizes, window, most_operations));
    }
    if (chart.coordinates.empty()) plan.lead = nullptr;
    Climb result = climb(chart, plan, stream);
    result.work += chart.instance.writing_cost + (earlier ? earlier->instance.writing_cost : 0);
    if (result.best) result.best->window = window;
    return result;
  } catch (const NotExact&) {
    return {.work = affordable / 4, .too_large = true, .is_inexact = true};
  } catch (const PastLimit&) {
    if (!may_pass_limits() && most_operations == max_operations) throw;
    return {.work = affordable / 4, .too_large = true, .is_inexact = !has_unbounded_size_};
  }
}

std::vector<Lead> Search::run_round(Count starts, const Plan& plan) {
  std::vector<Climb> climbs(starts);
  std::vector<Count> growing(starts);
  const Count allowance =
      std::max(work_left() / std::max(std::min(starts, least_starts), starts / 2), least_work / least_starts);
  run_in_parallel(starts, execution_, [&](Count i) {
    Stream stream(execution_.seed, starts_ + i, Purpose::search);
    Start start;
    try {
      start = plan(stream);
    } catch (const PastLimit&) {
      if (!has_unbounded_size_) throw;
    }
    if (!start.sizes) return;
    climbs[i] = run_start(start, allowance, stream);
    if (climbs[i].best) climbs[i].best->start = starts_ + i;
    if (start.lead != nullptr) growing[i] = climbs[i].work;
  });
  starts_ += starts;

  std::vector<Lead> leads;
  Count work = starts * size_range_cost * (2 + std::ranges::count_if(program_.variables, &Variable::is_size));
  for (const Climb& result : climbs) work += result.work;
  work_per_start_ = work / starts;
  growing_work_ += std::reduce(growing.begin(), growing.end());
  int poles = 0;
  for (Climb& result : climbs) {
    short_of_budget_ |= result.too_large && !has_unbounded_size_;
    met_inexact_ |= result.is_inexact;
    if (result.best) leads.push_back(*std::move(result.best));
    const bool affordable = 4 * settling_work_ <= climbing_work_;
    if (result.undefined && aim_ == Aim::violation && !evidence_.undefined && affordable && ++poles <= 2) {
      settle(*result.undefined, tie_grains);
    }
  }
  climbing_work_ += work;
  evidence_.work += work;
  sort_best_first(leads, aim_);
  return leads;
}

std::optional<Instance> Search::exact_instance(const Sizes& sizes) {
  try {
    Instance instance = instantiate(link_, sizes);
    evidence_.work += size_range_cost + instance.writing_cost;
    const Count least_cost = instance.tape.cost - instance.tape.tree_cost;
    if (cost_at(quick_bits) * least_cost <= std::max(work_limit_, least_work)) return instance;
  } catch (const PastLimit&) {
    if (!may_pass_limits()) throw;
  }
  short_of_budget_ = true;
  return {};
}

std::optional<Trial> Search::settle(const Lead& lead, std::span<const Grain> grains) {
  const Count before = evidence_.work;
  const auto instance = exact_instance(lead.sizes);
  if (!instance) return {};
  std::optional<Trial> trial;
  Outcome outcome = Outcome::outside;
  for (const Grain grain : grains) {
    if (evidence_.work - before > work_left()) break;
    auto entries = round_entries(*instance, lead.entries, grain, evidence_.work);
    if (!entries || (trial && trial->entries == *entries)) continue;
    trial = {lead.sizes, *std::move(entries)};
    outcome = evidence_.examine(*instance, trial->entries);
    const auto& known = evidence_.example;
    if (outcome == Outcome::outside && known && known->sizes == lead.sizes && assumes_equality(*instance)) {
      solve_along_chord(*instance, known->entries, trial->entries, evidence_.work);
      const Outcome on_chord = evidence_.examine(*instance, trial->entries);
      if (on_chord == Outcome::fails) outcome = on_chord;
    }
    if (outcome == Outcome::fails && aim_ == Aim::violation) break;
  }
  settling_work_ += evidence_.work - before;
  if (outcome == Outcome::fails) {
    last_broken_ = lead;
    return trial;
  }
  // A plain violation whose hypotheses cannot be proved must not pass for "nothing found".
  // Far out, though, doubles meet an inequality by mere rounding.
  const bool is_credible = assumes_equality(*instance) || std::ranges::all_of(lead.entries, [](double x) {
                             return x == 0 || std::abs(std::log10(std::abs(x))) < 6;
                           });
  if (lead.clearly_broken && is_credible && trial &&
      (outcome == Outcome::outside || outcome == Outcome::maybe_outside)) {
    evidence_.note_doubt(*trial, Obstacle::at_the_point);
  }
  return {};
}

void Search::follow_up(const std::vector<Lead>& leads) {
  const auto is_broken = [](const Lead& lead) { return lead.merit > 0; };
  const auto broken = std::ranges::count_if(leads, is_broken);
  // Those in the middle too, in case the best are all artefacts of one jump or tolerance.
  for (Count i = 0; i < broken; i += (broken + 2) / 3) {
    if (settle(leads[i], every_grain) || settling_work_ > 2 * climbing_work_ + 50'000'000) return;
  }
  int ties = 0;
  for (auto lead = leads.begin() + broken; lead != leads.end() && !evidence_.witness; ++lead) {
    const bool affordable = 4 * settling_work_ <= climbing_work_ || rounds_ == 0;
    const bool wanted =
        evidence_.has_passed ? lead->near_tie && affordable : affordable || !evidence_.example;
    if (wanted && ++ties <= 3) settle(*lead, tie_grains);
  }
}

void Search::follow_worst_ratio() {
  if (!highest_ratio_ || highest_ratio_->ratio <= ratio_followed_) return;
  ratio_followed_ = highest_ratio_->ratio;
  for (const Grain& grain : ratio_grains) {
    if (evidence_.worst_ratio < ratio_followed_ * (1 - 1e-5)) settle(*highest_ratio_, {&grain, 1});
  }
}

void Search::run_probes() {
  const bool is_small = std::ranges::all_of(program_.variables, [](const Variable& variable) {
    return variable.is_scalar() && !variable.is_array();
  });
  const Count head_start =
      is_small ? std::clamp(climbing_work_, 2 * probes_per_round * least_work_per_probe, most_head_start) : 0;
  const Count owed =
      std::min(head_start + climbing_work_ / climbing_per_probing - probing_work_, work_left());
  if (evidence_.witness || owed < probes_per_round * least_work_per_probe) return;
  // They start from the best points so far, or else from any, at the sizes that a fresh start would have.
  std::vector<Evidence> found(probes_per_round);
  run_in_parallel(probes_per_round, execution_, [&](Count i) {
    Stream stream(execution_.seed, starts_ + i, Purpose::search);
    const Count allowance = owed / probes_per_round;
    const auto& known = i == 0 && evidence_.worst ? evidence_.worst : evidence_.example;
    const Lead* lead = i >= 2 && !elite_.empty() ? &elite_[stream.below(std::ssize(elite_))] : nullptr;
    try {
      const auto sizes = lead != nullptr ? lead->sizes : (known ? known->sizes : plan_start(stream).sizes);
      if (!sizes) return;
      const Instance instance = instantiate(link_, *sizes, fill_entries(), operations_within(allowance / 8));
      found[i].work = instance.writing_cost;
      if (8 * cost_at(exact_bits) * instance.tape.cost > std::max(allowance, least_work / 4)) return;
      auto origin =
          lead != nullptr ? round_entries(instance, lead->entries, {4}, found[i].work) : std::nullopt;
      if (!origin)
        origin =
            lead == nullptr && known ? known->entries : std::vector<Rational>(instance.tape.inputs.size());
      probe(instance, *origin, stream, found[i], allowance);
    } catch (const PastLimit&) {
      found[i].work += allowance / 8;
    }
  });
  starts_ += probes_per_round;
  for (const Evidence& part : found) evidence_.merge(part);
  probing_work_ += std::max(owed, std::transform_reduce(found.begin(), found.end(), Count{0}, std::plus(),
                                                        [](const Evidence& part) { return part.work; }));
}

void Search::keep_best(std::vector<Lead> leads) {
  for (Lead& lead : leads) {
    for (int variable = 0; variable < std::ssize(lead.sizes); ++variable) {
      if (!program_.variables[variable].is_size) continue;
      double& highest = ratios_by_size_[variable][lead.sizes[variable]];
      highest = std::max(highest, lead.ratio);
      if (lead.merit <= 0) evidence_.extend_reach(variable, lead.sizes[variable]);
    }
    if (lead.ratio > (highest_ratio_ ? highest_ratio_->ratio : 0)) highest_ratio_ = lead;
    // Ties are everywhere, and would crowd out the leads that are still improving.
    if (!lead.near_tie) elite_.push_back(std::move(lead));
  }
  sort_best_first(elite_, aim_);
  elite_.resize(std::min(elite_.size(), elite_size));
}

void Search::explore(Count work_limit, const std::function<void()>& after_round) {
  work_limit_ = work_limit;
  const auto goes_on = [&] { return aim_ == Aim::ratio || !evidence_.witness; };
  const bool is_one_point = has_one_point(link_);
  while (goes_on() && (rounds_ == 0 || (evidence_.work < work_limit && !is_one_point))) {
    // Rounds grow while starts are cheap. Costly ones come a few at a time, so that a witness ends them soon.
    const Count most =
        aim_ == Aim::ratio
            ? 16
            : starts_within(work_per_round, std::min(most_starts, Count{32} << std::min(rounds_ / 2, 8)));
    const Count starts = rounds_ == 0
                             ? 2 * least_starts
                             : starts_within((work_limit - evidence_.work) / 2, std::max(most, least_starts));
    std::vector<Lead> leads = run_round(starts, [&](Stream& stream) { return plan_start(stream); });
    if (aim_ == Aim::violation) follow_up(leads);
    ++rounds_;
    keep_best(std::move(leads));
    if (aim_ == Aim::violation) run_probes();
    if (after_round) after_round();
  }
  if (goes_on()) follow_worst_ratio();
}

}  // namespace driftcheck::claims
