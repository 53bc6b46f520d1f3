#pragma once

#include <functional>

#include "driftcheck/claim/climb.hpp"
#include "driftcheck/claim/evidence.hpp"
#include "driftcheck/claim/rounding.hpp"

namespace driftcheck::claims {

/// The search on one link. It works in rounds of parallel starts; each start has its own random stream, and
/// their results are taken in order, so the number of threads changes nothing.
class Search {
 public:
  Search(const Program& program, std::size_t link, Aim aim, std::uint64_t seed);

  /// Goes on until the work passes the limit or, if the aim is a violation, there is a witness.
  void explore(Count work_limit, const std::function<void()>& after_round = {});
  /// Lowers the sizes of the witness, then shortens its entries.
  void shrink(Count work_limit);

  Evidence& evidence() { return evidence_; }

 private:
  struct Start {
    std::optional<Sizes> sizes;
    const Lead* resume = nullptr;
  };
  using Plan = std::function<Start(Stream&)>;

  Start plan_start(Stream& stream) const;
  [[nodiscard]] Count starts_within(Count work, Count most) const;
  /// Returns the best lead of each start that found one, best first.
  std::vector<Lead> run_round(Count starts, const Plan& plan);
  void follow_up(const std::vector<Lead>& leads);
  void follow_worst_ratio();
  /// Rules on a lead at each grain in turn. Returns the first rounding of it that is a witness.
  std::optional<Trial> settle(const Lead& lead, std::span<const Grain> grains);
  Instance exact_instance(const Sizes& sizes);
  bool lower_size(int variable, Count work_limit);

  const Program& program_;
  std::size_t link_;
  Aim aim_;
  std::uint64_t seed_;
  Evidence evidence_;
  int rounds_ = 0;
  Count starts_ = 0;
  Count work_per_start_ = 0;
  Count climbing_work_ = 0;
  Count settling_work_ = 0;
  std::vector<Lead> elite_;
  std::optional<Lead> highest_ratio_;
  double ratio_followed_ = 0;
};

}  // namespace driftcheck::claims
