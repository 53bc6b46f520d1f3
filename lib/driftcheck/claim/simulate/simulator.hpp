#pragma once

#include "driftcheck/claim/simulate/play.hpp"
#include "driftcheck/claim/stored/simulation.hpp"
#include "driftcheck/parallel/execution.hpp"
#include "driftcheck/stats/mean.hpp"

namespace driftcheck::claims {

/// Each look has its own stretch of run numbers, and so its own draws.
enum class Look : std::uint64_t { full, brief, scouting };
constexpr std::uint64_t first_run_of(Look look) { return static_cast<std::uint64_t>(look) << 48; }

/// Which runs to play, and how sure the limits are to be.
struct Sample {
  std::uint64_t first_run = 0;
  Count runs = 0;
  double risk = 0;           ///< that any of the limits is wrong
  bool is_scouting = false;  ///< the limits only steer a search, so no range is worked out for them
  std::string subject;       ///< what is simulated; a checkpoint must match it
};

struct Measurement {
  std::vector<MeanLimits> means;  ///< one for each entry of each wanted term
  std::optional<UndefinedRuns> undefined;
  std::optional<ProbabilityCurve> curve;
  Count doubtful_runs = 0;  ///< see Play::doubt_slot. The limits allow for them
};

/// Estimates the wanted expectations at one point, from the same runs.
class Simulator {
 public:
  Simulator(const Setting& setting, std::span<const Wanted> wanted, Count most_operations);

  /// In operations on doubles.
  [[nodiscard]] double cost_of_a_run() const;
  [[nodiscard]] Count cost_of_writing() const;
  [[nodiscard]] Count horizon() const;
  [[nodiscard]] bool has_curve() const { return script_.watch.has_value(); }

  [[nodiscard]] Measurement measure(const Sample& sample, const Execution& execution) const;

 private:
  [[nodiscard]] Measurement measure_given(std::span<const double> inner, const Sample& sample,
                                          const Execution& execution) const;
  [[nodiscard]] std::vector<Span> ranges() const;
  [[nodiscard]] std::optional<UndefinedRuns> probe_tails(Play play, const Execution& alone) const;

  Script script_;
  Machine machine_;
  std::unique_ptr<Simulator> inner_;
};

}  // namespace driftcheck::claims
