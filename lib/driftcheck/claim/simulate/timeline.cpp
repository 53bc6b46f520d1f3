#include "driftcheck/claim/simulate/timeline.hpp"

#include <algorithm>
#include <utility>

namespace driftcheck::claims {
namespace {

constexpr Count longest_reach = 256;
constexpr std::size_t most_loops = 32;

}  // namespace

std::optional<Timeline::Moving> Timeline::moving(Count code) {
  const Count loop = ((code + (Count{1} << (code_bits - 1))) >> code_bits) - 1;
  if (loop < 0) return {};
  return Moving{static_cast<int>(loop), code - code_of({static_cast<int>(loop)})};
}

Count Timeline::typical(Count code) const {
  const auto round = moving(code);
  return round ? loops_[round->loop].first + round->shift : code;
}

bool Timeline::lay_out() {
  std::vector<Loop> loops;
  for (Count before = *marks_.begin(); const Count mark : marks_) {
    const Loop between{before + 2 * reach_ + 1, mark - 2 * reach_ - 1};
    if (between.last - between.first >= shortest_loop) loops.push_back(between);
    before = mark;
  }
  if (loops.size() > most_loops) throw NotRolled();
  return std::exchange(loops_, loops) != loops;
}

void Timeline::mark(Count round) {
  if (marks_.insert(round).second && lay_out()) throw Replanned();
}

void Timeline::look_back(Count rounds) {
  if (rounds <= reach_) return;
  if (rounds > longest_reach) throw NotRolled();
  reach_ = rounds;
  lay_out();
  throw Replanned();
}

Count Timeline::lead_of(const Strand& strand) const {
  const auto lead = leads_.find(strand);
  return lead == leads_.end() ? 0 : lead->second;
}

bool Timeline::is_newest(const Strand& strand, Moving round) {
  look_back(std::abs(round.shift));
  if (round.shift <= lead_of(strand)) return round.shift == lead_of(strand);
  leads_[strand] = round.shift;
  throw Replanned();
}

int Timeline::loops_before(const Strand& strand, Count round) const {
  return static_cast<int>(
      std::ranges::count_if(loops_, [&](const Loop& loop) { return loop.last + lead_of(strand) < round; }));
}

std::optional<int> Timeline::loop_with(const Strand& strand, Count round) const {
  const Count played_in = round - lead_of(strand);
  for (int number = 0; number < std::ssize(loops_); ++number) {
    if (loops_[number].first <= played_in && played_in <= loops_[number].last) return number;
  }
  return {};
}

std::optional<Timeline::Moving> Timeline::left_by_loop(const Strand& strand, Count round) {
  if (marks_.empty() || round < *marks_.begin() || round > *marks_.rbegin()) mark(round);
  const auto loop = loop_with(strand, round);
  if (!loop) return {};
  const Count back = loops_[*loop].last - round;
  if (back > longest_reach) mark(round);
  look_back(back);
  return Moving{*loop, -back};
}

}  // namespace driftcheck::claims
