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
  bool is_wary = false;      ///< far more runs look for tails that the sample has missed
  std::string subject;       ///< what is simulated; a checkpoint must match it
};

struct Measurement {
  std::vector<MeanLimits> means;  ///< one for each entry of each wanted term
  std::optional<UndefinedRuns> undefined;
  std::optional<ProbabilityCurve> curve;
  Count doubtful_runs = 0;  ///< see Play::Event. The limits allow for them
  double slowdown = 1;      ///< what a run cost, over the usual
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
  [[nodiscard]] Play play_for(std::span<const double> inner, const Sample& sample,
                              const Execution& execution) const;
  [[nodiscard]] std::optional<UndefinedRuns> undefined_in(const Totals& totals) const;
  [[nodiscard]] std::vector<MeanLimits> means_in(const Totals& totals, const Sample& sample,
                                                 const Execution& execution) const;
  [[nodiscard]] bool has_means() const;
  [[nodiscard]] std::vector<Span> ranges() const;

  Script script_;
  Machine machine_;
  std::unique_ptr<Simulator> inner_;
};

}  // namespace driftcheck::claims
