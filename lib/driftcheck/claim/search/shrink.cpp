#include <algorithm>

#include "driftcheck/claim/search/search.hpp"
#include "driftcheck/claim/search/shorten.hpp"
#include "driftcheck/claim/search/size_draws.hpp"

// The part of Search that makes a witness small enough to read.
namespace driftcheck::claims {

bool Search::lower_size(int lowered, Count work_limit) {
  const Sizes current = evidence_.witness->sizes;
  if (smallest_size(size_range(program_, lowered, current)) >= current[lowered]) return false;
  const std::optional<Lead> model = last_broken_;
  const auto plan = [&](Stream& stream) {
    const auto no_larger = [&](int variable, const SizeRange& range) {
      const Count most =
          std::min(range.upper, std::max(current[variable], -max_size) - (variable == lowered ? 1 : 0));
      const Count least = smallest_size(range);
      if (most < least || stream.uniform() < 0.2) return most;
      // The least size that still breaks the link may lie far below, or a few steps below.
      const Count drawn = draw_size({least, most}, 1e18, stream);
      return stream.uniform() < 0.5 ? drawn : most + least - drawn;
    };
    const auto sizes = choose_sizes(program_, no_larger);
    return Start{sizes, model && stream.uniform() < 0.5 ? &*model : nullptr};
  };
  for (int round = 0; round < 2 && evidence_.work < work_limit; ++round) {
    std::vector<Lead> leads = run_round(starts_within((work_limit - evidence_.work) / 8, 64), plan);
    const bool ties_break = program_.terms[link_.assertion->condition].op != Operator::at_most;
    std::erase_if(leads, [&](const Lead& lead) { return lead.merit <= 0 && !(ties_break && lead.near_tie); });
    std::ranges::sort(leads, {}, [](const Lead& lead) {
      return std::tuple(total_of(lead.sizes), -lead.merit, lead.start);
    });
    for (std::size_t i = 0; i < std::min<std::size_t>(leads.size(), 4); ++i) {
      settle(leads[i], every_grain);
      if (evidence_.witness->sizes != current) return true;
    }
  }
  return false;
}

void Search::bisect_size(int variable, Count work_limit) {
  Sizes sizes = evidence_.witness->sizes;
  Count lowest = smallest_size(size_range(program_, variable, sizes));
  for (Count breaking = sizes[variable]; lowest < breaking && evidence_.work < work_limit;) {
    sizes[variable] = lowest + (breaking - lowest) / 2;
    const auto kept = choose_sizes(program_, [&](int other, const SizeRange&) { return sizes[other]; });
    const auto instance = kept == sizes ? exact_instance(sizes) : std::nullopt;
    if (instance && instance->tape.inputs.empty() && evidence_.examine(*instance, {}) == Outcome::fails) {
      breaking = sizes[variable];
    } else {
      lowest = sizes[variable] + 1;
    }
  }
}

void Search::shrink(Count work_limit) {
  const Count reserve = (work_limit - evidence_.work) / 3;
  work_limit_ = work_limit;
  // With nothing but sizes to choose, halving is far cheaper than rounds of starts.
  for (int variable = 0; evidence_.witness->entries.empty() && variable < std::ssize(program_.variables);
       ++variable) {
    if (program_.variables[variable].is_size) bisect_size(variable, work_limit);
  }
  if (evidence_.witness->entries.empty() && total_of(evidence_.witness->sizes) > most_starts) return;
  for (bool lowered = true; lowered;) {
    lowered = false;
    for (int variable = 0; variable < std::ssize(program_.variables); ++variable) {
      while (program_.variables[variable].is_size && lower_size(variable, work_limit - reserve))
        lowered = true;
    }
  }
  const Trial first = *evidence_.witness;
  const Instance instance = instantiate(link_, first.sizes);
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
