#pragma once

#include "driftcheck/base/span.hpp"
#include "driftcheck/claim/simulate/machine.hpp"
#include "driftcheck/parallel/job.hpp"
#include "driftcheck/stats/mean.hpp"

namespace driftcheck::claims {

enum class Numbers {
  doubles,
  wide,  ///< with an exponent of any size, at several times the cost
};

/// Only fair runs give estimates. Those of a probe look for what a sample may have missed.
enum class Probe {
  none,
  spread,     ///< Gaussians are far wider
  one_sided,  ///< all draws of a variable lie at one end of its law
  tilted,     ///< draws come from another law, and each run has a weight that makes up for it
  forced,     ///< a few comparisons give the other answer
  shaken,     ///< sums, logarithms and sines have far more rounding error than in doubles
};

/// All that the batches of one job share.
struct Play {
  /// The slots of the tally for one output: the runs in which it has no value, and Σdᵏ for k = 1, …, 4, where
  /// d is its distance from its centre. Tilted and forced runs give Tails instead.
  static constexpr std::size_t slots_of_an_output = 5;
  /// A batch has a multiple of this many runs, unless it is the last.
  static constexpr Count least_batch = 32;

  enum class Event {
    overflow,
    underflow,
    scaled,   ///< a wide number that depends on the draws came near the end of the range of doubles
    too_far,  ///< an output is too far from its centre for its powers to be summed
    doubt,    ///< rounding may have decided a run; only this one is counted by runs
    count
  };

  const Machine& machine;
  std::string subject;  ///< what is simulated; a checkpoint must match it
  std::vector<double> constants;
  std::vector<double> centres;
  std::vector<Span> windows;    ///< if there are any, the value of a fair run is moved into its window
  std::vector<Count> bin_ends;  ///< a bin counts the runs that survive fewer rounds than its end
  std::uint64_t seed = 1;
  std::uint64_t first_run = 0;
  Numbers numbers = Numbers::doubles;
  Probe probe = Probe::none;

  [[nodiscard]] std::size_t slot_of(Event event) const {
    return slots_of_an_output * centres.size() + static_cast<std::size_t>(event);
  }
  [[nodiscard]] std::size_t first_bin_slot() const { return slot_of(Event::count); }
  [[nodiscard]] std::size_t slots() const { return first_bin_slot() + bin_ends.size(); }

  // These take one value for each run of a batch.
  void tally_output(std::size_t output, std::span<const double> values, std::span<const double> needs,
                    Tally& tally) const;
  /// `logarithms` has that of each distance from the centre, which may be beyond doubles.
  void tally_tails(std::size_t output, std::span<const double> values, std::span<const double> logarithms,
                   std::span<const double> log_weights, Tally& tally) const;
  void tally_survival(std::span<const double> survived, Tally& tally) const;
};

/// The weighted means of |d| and d² over all runs, where d counts only beyond one end of the output's window.
struct Tail {
  double first_moment = 0;
  double second_moment = 0;
};
struct Tails {
  Tail below, above;
};

/// What the runs of a Play add up to.
class Totals {
 public:
  /// Plays them.
  Totals(const Play& play, Count runs, const Execution& execution);

  [[nodiscard]] Count count_of(Play::Event event) const;
  [[nodiscard]] bool left_the_range() const;
  [[nodiscard]] Count undefined_runs(std::size_t output) const;
  [[nodiscard]] bool has_undefined_runs() const;
  [[nodiscard]] PowerSums power_sums(std::size_t output) const;
  [[nodiscard]] Tails tails(std::size_t output) const;
  [[nodiscard]] Count runs_in_bin(std::size_t bin) const;

  [[nodiscard]] const Play& play() const { return play_; }
  [[nodiscard]] Count runs() const { return runs_; }

 private:
  Play play_;
  Count runs_;
  std::vector<Rational> sums_;
};

/// For what vector instructions lack. Undefined is NaN.
double compute_in_a_lane(Op op, double a, double b);
/// As compute_matrix, but an eigenvalue or a determinant is 0 if it is within rounding of that.
void compute_matrix_in_a_lane(MatrixOp op, int dim, std::span<double> operands, std::span<double> results);

std::unique_ptr<Batch> start_playing(const Play& play, driftcheck::Range runs, InstructionSet set);

}  // namespace driftcheck::claims
