#include "driftcheck/bandit/certify/certified_memory.hpp"

#include <algorithm>

namespace driftcheck {
namespace {

bool is_repeat(const Play& first, const Play& second) {
  return first.exact_reward && first.exact_reward == second.exact_reward && *first.arm == *second.arm;
}

}  // namespace

CertifiedMemory::CertifiedMemory(const PolicySetup& setup) : setup_(setup) { clear(); }

void CertifiedMemory::clear() {
  sums_ = GramSums<Ball>::zero(setup_.model.dim);
  exact_ = GramSums<Rational>::zero(setup_.model.dim);
  held_ = 0;
  played_.clear();
}

bool CertifiedMemory::is_blind_to(const Vector<Rational>& direction) const {
  return std::ranges::all_of(played_, [&](const Vector<Rational>* arm) { return arm->dot(direction) == 0; });
}

Count CertifiedMemory::longest_stretch(const Play& play) const {
  if (setup_.epoch() > 0) return setup_.epoch() - held_;
  if (setup_.window() == 0) return max_count;
  if (leaving() == nullptr) return setup_.window() - held_;
  return window_.size() == 1 && is_repeat(*leaving(), play) ? max_count : window_.front().rounds;
}

StretchLine<Ball> CertifiedMemory::line(const Play& play) const {
  return {setup_, sums_, play.observation, leaving() != nullptr ? &leaving()->observation : nullptr};
}

void CertifiedMemory::advance_exactly(const Play& play, Count rounds) {
  constexpr Count most_bits = 1 << 13;  // of γ^t
  const Count bits_a_round =
      setup_.gamma() == 1 ? 0 : 1 + static_cast<Count>(msb(denominator(setup_.gamma())));
  const Play* dropped = leaving();
  if (!play.exact_reward || (bits_a_round > 0 && held_ + rounds > most_bits / bits_a_round)) exact_.reset();
  if (!exact_) return;
  const auto exactly = [](const Play& source) {
    return Observation<Rational>{*source.arm, source.exact_reward.value()};
  };
  const auto old = dropped != nullptr ? std::optional(exactly(*dropped)) : std::nullopt;
  const StretchLine<Rational> exact_line(setup_, *exact_, exactly(play), old ? &*old : nullptr);
  exact_ = exact_line.at(exact_line.position(rounds));
}

void CertifiedMemory::advance(const Play& play, Count rounds) {
  const StretchLine<Ball> stretch = line(play);
  sums_ = stretch.at(stretch.position(rounds));
  advance_exactly(play, rounds);
  played_.insert(play.arm);
  const bool full = leaving() != nullptr;
  if (setup_.window() > 0) {
    if (window_.empty() || !is_repeat(window_.back().play, play)) window_.push_back({play, 0});
    window_.back().rounds += rounds;
    if (full) window_.front().rounds -= rounds;
    if (window_.front().rounds == 0) window_.pop_front();
  }
  if (!full) held_ += rounds;
  if (held_ == setup_.epoch()) clear();
}

}  // namespace driftcheck
