#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "driftcheck/parallel/archive.hpp"
#include "driftcheck/parallel/execution.hpp"
#include "driftcheck/stats/tally.hpp"

namespace driftcheck {

inline constexpr Count max_runs = 1'000'000'000'000;
/// Rounds are counted exactly in doubles.
inline constexpr Count max_simulated_horizon = 1'000'000'000'000'000;

/// The numbers first, …, end − 1.
struct Range {
  Count first = 0;
  Count end = 0;

  [[nodiscard]] Count size() const { return end - first; }
  void transfer(Archive& archive) { archive(first, end); }
};

/// A few runs in progress.
class Batch {
 public:
  virtual ~Batch() = default;
  /// Plays the next rounds, counted from 0, and adds what it measures to the tally.
  virtual void advance(Range rounds, Tally& tally) = 0;
  virtual void transfer(Archive& archive) = 0;
};

/// Many independent runs, of which only sums are kept.
struct Job {
  std::string name;      ///< for the progress line
  std::string settings;  ///< all that the sums depend on, but for the fields here; a checkpoint must match
  Count runs = 1;
  Count horizon = 1;
  std::size_t slots = 0;         ///< of the tally
  std::size_t single_slots = 0;  ///< how many of them, at the end, are for Tally::add_single
  /// How many a checkpoint of version 0.1.0 has, if fewer. The others then start from zero.
  std::size_t first_release_slots = 0;
  Count batch_size = 1;
  Count slice = 1;  ///< rounds in one call of advance: some milliseconds' work at most
  std::function<std::unique_ptr<Batch>(Range runs)> start;
};

/// The exact sums over all runs, by all threads and ranks, resuming from the checkpoint if there is one.
std::vector<Rational> run_job(const Job& job, const Execution& execution);

/// A value as a double for a simulation. Throws InputError, naming it, if its products could overflow.
double simulated(const Rational& value, std::string_view name);

}  // namespace driftcheck
