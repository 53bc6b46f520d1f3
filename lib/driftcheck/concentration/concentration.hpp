#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "driftcheck/concentration/kernel/exit_witness.hpp"
#include "driftcheck/concentration/quadrature.hpp"
#include "driftcheck/concentration/rare.hpp"
#include "driftcheck/stats/binomial.hpp"

// Does the radius of the poster's Theorem 2 hold at all times together?
namespace driftcheck {

enum class Sampling {
  plain,  ///< counts exits, from the three radii on the same runs
  rare,   ///< importance sampling, for probabilities far below 1/runs
};

constexpr Count default_runs(Sampling sampling) { return sampling == Sampling::rare ? 100'000 : 10'000; }

struct ConcentrationRequest {
  Experiment experiment;
  Validity valid_for = Validity::fixed_time;
  Count runs = default_runs(Sampling::plain);
  Sampling sampling = Sampling::plain;
  bool quadrature = true;  ///< for a solvable experiment
};

/// The share of the runs in which something happened.
struct CountedRate {
  Count count = 0;
  double rate = 0;
  Span limits;      ///< at 99.9%
  Verdict verdict;  ///< on "the probability is at most δ"
};

struct RadiusExits {
  Validity valid_for;
  std::vector<CountedRate> by_time;  ///< left by each of the times
  CountedRate at_last_time;          ///< outside at the horizon itself
  std::optional<ExitCurve> curve;

  [[nodiscard]] const CountedRate& by_horizon() const { return by_time.back(); }
};

struct CountedExits {
  std::vector<Count> times;
  std::vector<RadiusExits> radii;

  [[nodiscard]] const RadiusExits& of(Validity valid_for) const;
};

struct SampledExits {
  RareEstimate estimate;
  std::optional<Span> limits;  ///< at 99.9%, if enough runs reached the boundary to trust the error
  Verdict verdict;
};

/// A witness against "for all t" that the kernel has accepted.
struct ExitRefutation {
  ExitWitness witness;
  Enclosure block_exit_probability;
};

/// What is known without sampling, for a solvable experiment.
struct ExitTheory {
  std::optional<ExitCurve> curve;  ///< if quadrature was asked for, and is in reach
  Enclosure last_time_probability;
  std::optional<ExitRefutation> refutation;
};

struct ConcentrationResult {
  ConcentrationRequest request;
  /// `refuted` and `inapplicable` are about all t. The others are about times up to the horizon.
  Verdict verdict;
  std::variant<CountedExits, SampledExits> simulation;
  std::optional<ExitTheory> theory;
  std::optional<std::string> broken_hypothesis;
};

ConcentrationResult measure_concentration(const ConcentrationRequest& request, const Context& context);

}  // namespace driftcheck
