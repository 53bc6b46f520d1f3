#pragma once

#include <functional>

#include "driftcheck/claim/evidence/evidence.hpp"
#include "driftcheck/claim/search/climb.hpp"
#include "driftcheck/claim/search/rounding.hpp"
#include "driftcheck/parallel/execution.hpp"

namespace driftcheck::claims {

/// The search on one link. It works in rounds of parallel starts; each start has its own random stream, and
/// their results are taken in order, so the number of threads changes nothing.
class Search {
 public:
  Search(const Link& link, Aim aim, const Execution& execution);

  /// Goes on until the work passes the limit or, if the aim is a violation, there is a witness.
  void explore(Count work_limit, const std::function<void()>& after_round = {});
  /// Lowers the sizes of the witness, then shortens its entries.
  void shrink(Count work_limit);

  Evidence& evidence() { return evidence_; }
  /// The highest ratio that doubles gave at each value of a size.
  [[nodiscard]] const std::map<Count, double>& ratios_by_size(int variable) const {
    return ratios_by_size_[variable];
  }
  /// Whether some instance was passed over, because the budget could not pay for it.
  [[nodiscard]] bool was_short_of_budget() const { return short_of_budget_; }
  /// Whether an expectation could not be written at some sizes.
  [[nodiscard]] bool met_inexact() const { return met_inexact_; }

 private:
  static constexpr Count most_starts = 256;  ///< in a round

  struct Start {
    std::optional<Sizes> sizes;
    const Lead* lead = nullptr;  ///< to go on from
  };
  using Plan = std::function<Start(Stream&)>;

  /// Whether an instance that is past a limit is passed over, and no fault of the file.
  [[nodiscard]] bool may_pass_limits() const;
  Start plan_start(Stream& stream) const;
  [[nodiscard]] Count work_left() const;
  [[nodiscard]] Count starts_within(Count work, Count most) const;
  Climb run_start(const Start& start, Count allowance, Stream& stream) const;
  /// Returns the best lead of each start that found one, best first.
  std::vector<Lead> run_round(Count starts, const Plan& plan);
  void keep_best(std::vector<Lead> leads);
  void follow_up(const std::vector<Lead>& leads);
  void follow_worst_ratio();
  void run_probes();
  /// Judges a lead at each grain in turn. Returns the first rounding of it that is a witness.
  std::optional<Trial> settle(const Lead& lead, std::span<const Grain> grains);
  /// Nothing if the budget cannot pay for judging a point of it.
  std::optional<Instance> exact_instance(const Sizes& sizes);
  void bisect_size(int variable, Count work_limit);
  bool lower_size(int variable, Count work_limit);

  const Link& link_;
  const Program& program_;
  Aim aim_;
  Execution execution_;
  Evidence evidence_;
  Count work_limit_ = 0;
  int rounds_ = 0;
  Count starts_ = 0;
  Count work_per_start_ = 0;
  Count climbing_work_ = 0;
  Count growing_work_ = 0;  ///< the part of that spent on leads carried to other sizes
  Count settling_work_ = 0;
  Count probing_work_ = 0;
  bool has_unbounded_size_ = false;
  bool short_of_budget_ = false;
  bool met_inexact_ = false;
  std::vector<Lead> elite_;
  std::optional<Lead> highest_ratio_;
  std::optional<Lead> last_broken_;
  double ratio_followed_ = 0;
  std::vector<std::map<Count, double>> ratios_by_size_;
};

}  // namespace driftcheck::claims
