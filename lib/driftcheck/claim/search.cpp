#include "driftcheck/claim/search.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <numeric>

namespace driftcheck::claims {
namespace {

constexpr std::size_t elite_size = 8;
constexpr Count least_starts = 8;
constexpr Count most_starts = 256;
constexpr Count work_per_round = 60'000'000;

constexpr std::array every_grain{Grain{0, false}, Grain{1, false}, Grain{1},  Grain{2, false},
                                 Grain{2},        Grain{3},        Grain{4},  Grain{6},
                                 Grain{9},        Grain{12},       Grain{15}, Grain{17}};
constexpr std::array tie_grains{Grain{0, false}, Grain{1, false}, Grain{3, false}, Grain{4}, Grain{17}};
constexpr std::array ratio_grains{Grain{2, false}, Grain{6}, Grain{17}};

/// A size at most `reach` above the least; the ends of that range, and its low orders, are favoured.
Count draw_size(const SizeRange& range, double reach, Stream& stream) {
  const double width = std::min(static_cast<double>(range.upper - range.lower), reach);
  const double kind = stream.uniform();
  const double share = stream.uniform();
  if (kind < 0.3) return range.lower + static_cast<Count>(width);
  return range.lower + static_cast<Count>(kind < 0.5 ? std::pow(width + 2, share) - 1 : (width + 1) * share);
}

/// A size near `size`, as often a step away as a stride.
Count vary_size(Count size, const SizeRange& range, Stream& stream) {
  if (stream.uniform() < 0.5) return size;
  const double stride = std::pow(static_cast<double>(range.upper - range.lower) / 4 + 2, stream.uniform());
  return size + static_cast<Count>(stream.uniform() < 0.5 ? stride : -stride);
}

void sort_best_first(std::vector<Lead>& leads, Aim aim) {
  std::ranges::sort(leads, {}, [&](const Lead& lead) {
    return std::pair(aim == Aim::ratio ? -lead.ratio : -lead.merit, lead.start);
  });
}

}  // namespace

Search::Search(const Program& program, std::size_t link, Aim aim, std::uint64_t seed)
    : program_(program), link_(link), aim_(aim), seed_(seed) {}

Search::Start Search::plan_start(Stream& stream) const {
  const double kind = stream.uniform();
  if (!elite_.empty() && kind < (aim_ == Aim::ratio ? 0.6 : 0.3)) {
    const Lead& lead = elite_[stream.below(1 + stream.below(std::ssize(elite_)))];
    if (kind < 0.08) return {lead.sizes, &lead};
    return {choose_sizes(program_, [&](int variable, const SizeRange& range) {
      return vary_size(lead.sizes[variable], range, stream);
    })};
  }
  // Small sizes come first: they are cheap, and give the witnesses that people can read.
  const double reach = aim_ == Aim::ratio ? 1e18 : std::pow(2.0, rounds_ * (1 + rounds_ / 8.0));
  return {
      choose_sizes(program_, [&](int, const SizeRange& range) { return draw_size(range, reach, stream); })};
}

Count Search::starts_within(Count work, Count most) const {
  return std::clamp(work / std::max<Count>(work_per_start_, 1), least_starts, most);
}

std::vector<Lead> Search::run_round(Count starts, const Plan& plan) {
  std::vector<Climb> climbs(starts);
  std::vector<std::exception_ptr> errors(starts);
  tbb::parallel_for(Count{0}, starts, [&](Count i) {
    try {
      Stream stream(seed_, starts_ + i, Purpose::search);
      const Start start = plan(stream);
      if (!start.sizes) return;
      const Instance instance = instantiate(program_, link_, *start.sizes, Inputs::coordinates);
      climbs[i] = climb(instance, aim_, stream, start.resume);
      climbs[i].work += instance.writing_cost;
      if (climbs[i].best) climbs[i].best->start = starts_ + i;
    } catch (...) {
      errors[i] = std::current_exception();  // so that the first in order is reported, not the first in time
    }
  });
  for (const auto& error : errors) {
    if (error) std::rethrow_exception(error);
  }
  starts_ += starts;

  std::vector<Lead> leads;
  Count work = starts * size_range_cost * (1 + std::ranges::count_if(program_.variables, &Variable::is_size));
  int poles = 0;
  for (Climb& result : climbs) {
    work += result.work;
    if (result.best) leads.push_back(*std::move(result.best));
    const bool affordable = 4 * settling_work_ <= climbing_work_;
    if (result.undefined && aim_ == Aim::violation && !evidence_.undefined && affordable && ++poles <= 2) {
      settle(*result.undefined, tie_grains);
    }
  }
  work_per_start_ = work / starts;
  climbing_work_ += work;
  evidence_.work += work;
  sort_best_first(leads, aim_);
  return leads;
}

Instance Search::exact_instance(const Sizes& sizes) {
  Instance instance = instantiate(program_, link_, sizes, Inputs::entries);
  evidence_.work += instance.writing_cost;
  return instance;
}

std::optional<Trial> Search::settle(const Lead& lead, std::span<const Grain> grains) {
  const Count before = evidence_.work;
  const Instance instance = exact_instance(lead.sizes);
  std::optional<Trial> trial;
  Outcome outcome = Outcome::outside;
  for (const Grain grain : grains) {
    auto entries = round_entries(instance, lead.entries, grain, evidence_.work);
    if (!entries || (trial && trial->entries == *entries)) continue;
    trial = {lead.sizes, *std::move(entries)};
    outcome = evidence_.examine(instance, trial->entries);
    if (outcome == Outcome::fails && aim_ == Aim::violation) break;
  }
  settling_work_ += evidence_.work - before;
  if (outcome == Outcome::fails) return trial;
  // A plain violation whose hypotheses cannot be proved must not pass for "nothing found".
  if (lead.glaring && outcome < Outcome::undefined && !evidence_.unsettled) evidence_.unsettled = trial;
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
    const bool wanted = evidence_.hypotheses_met ? lead->near_tie && affordable : true;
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

void Search::explore(Count work_limit, const std::function<void()>& after_round) {
  const auto goes_on = [&] { return aim_ == Aim::ratio || !evidence_.witness; };
  const bool is_one_point = program_.variables.empty();
  while (goes_on() && (rounds_ == 0 || (evidence_.work < work_limit && !is_one_point))) {
    // Rounds grow while starts are cheap. Costly ones come a few at a time, so that a witness ends them soon.
    const Count most =
        aim_ == Aim::ratio
            ? 16
            : starts_within(work_per_round, std::min(most_starts, Count{32} << std::min(rounds_ / 2, 8)));
    const Count starts =
        rounds_ == 0 ? 2 * least_starts : starts_within((work_limit - evidence_.work) / 2, most);
    std::vector<Lead> leads = run_round(starts, [&](Stream& stream) { return plan_start(stream); });
    if (aim_ == Aim::violation) follow_up(leads);
    ++rounds_;
    for (Lead& lead : leads) {
      if (lead.ratio > (highest_ratio_ ? highest_ratio_->ratio : 0)) highest_ratio_ = lead;
      // Ties are everywhere, and would crowd out the leads that are still improving.
      if (!lead.near_tie) elite_.push_back(std::move(lead));
    }
    sort_best_first(elite_, aim_);
    elite_.resize(std::min(elite_.size(), elite_size));
    if (after_round) after_round();
  }
  if (goes_on()) follow_worst_ratio();
}

bool Search::lower_size(int lowered, Count work_limit) {
  const Sizes current = evidence_.witness->sizes;
  if (size_range(program_, lowered, current).lower == current[lowered]) return false;
  const auto plan = [&](Stream& stream) {
    return Start{choose_sizes(program_, [&](int variable, const SizeRange& range) {
      const Count most = std::min(range.upper, current[variable] - (variable == lowered ? 1 : 0));
      return most < range.lower || stream.uniform() < 0.3 ? most
                                                          : draw_size({range.lower, most}, 1e18, stream);
    })};
  };
  for (int round = 0; round < 2 && evidence_.work < work_limit; ++round) {
    std::vector<Lead> leads = run_round(starts_within((work_limit - evidence_.work) / 8, 64), plan);
    const bool ties_break = program_.links[link_].relation == Relation::less;
    std::erase_if(leads, [&](const Lead& lead) { return lead.merit <= 0 && !(ties_break && lead.near_tie); });
    std::ranges::sort(leads, {}, [](const Lead& lead) {
      return std::tuple(std::reduce(lead.sizes.begin(), lead.sizes.end()), -lead.merit, lead.start);
    });
    for (std::size_t i = 0; i < std::min<std::size_t>(leads.size(), 4); ++i) {
      settle(leads[i], every_grain);
      if (evidence_.witness->sizes != current) return true;
    }
  }
  return false;
}

void Search::shrink(Count work_limit) {
  const Count reserve = (work_limit - evidence_.work) / 3;
  for (bool lowered = true; std::exchange(lowered, false);) {
    for (int variable = 0; variable < std::ssize(program_.variables); ++variable) {
      while (program_.variables[variable].is_size && lower_size(variable, work_limit - reserve))
        lowered = true;
    }
  }
  const Trial first = *evidence_.witness;
  const Instance instance = exact_instance(first.sizes);
  shorten(instance, first.entries, evidence_, std::max(work_limit, evidence_.work + reserve));
  // Other summits at the same sizes may round more kindly.
  if (evidence_.work > work_limit || first.entries.empty()) return;
  const auto leads = run_round(starts_within((work_limit - evidence_.work) / 4, 32),
                               [&](Stream&) { return Start{first.sizes}; });
  for (std::size_t i = 0; i < std::min<std::size_t>(leads.size(), 6) && leads[i].merit > 0; ++i) {
    if (evidence_.work > work_limit) return;
    if (const auto other = settle(leads[i], every_grain))
      shorten(instance, other->entries, evidence_, work_limit);
  }
}

}  // namespace driftcheck::claims
