#include "driftcheck/claim/simulate/play.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "driftcheck/claim/search/floating_matrix.hpp"
#include "driftcheck/claim/search/floating_ops.hpp"

namespace driftcheck::claims {
namespace {

/// The fourth power of this is still a double.
constexpr double farthest_from_centre = 1e70;
/// As a share of how far the result can move if each entry moves by all of itself.
constexpr double matrix_tolerance = 1e-13;

constexpr Count largest_batch = 512;
/// A second-level cache holds this. Batches that fit the first spend more on decoding than they save.
constexpr Count most_bytes_of_registers = 262'144;
constexpr Count fewest_batches = 8;
constexpr double work_in_a_slice = 4e6;

std::vector<Rational> sums_of(const Play& play, Count runs, const Execution& execution) {
  const Machine& machine = play.machine;
  Count batch = largest_batch;
  while (batch > Play::least_batch &&
         (batch * machine.varying_registers * Count{sizeof(double)} > most_bytes_of_registers ||
          batch * fewest_batches > runs))
    batch /= 2;
  const double work_in_a_round =
      machine.cost * static_cast<double>(batch) / static_cast<double>(machine.rounds());
  return run_job(
      {.name = "simulating",
       .settings =
           fmt::format("{}; from run {}; {}; {}", play.subject, play.first_run, play.constants, play.centres),
       .runs = runs,
       .horizon = machine.rounds(),
       .slots = play.slots(),
       .batch_size = batch,
       .slice = static_cast<Count>(work_in_a_slice / work_in_a_round) + 1,
       .start = [&](driftcheck::Range some) { return start_playing(play, some, execution.instruction_set); }},
      execution);
}

Count count_in(const Rational& total) { return numerator(total).convert_to<Count>(); }

/// Σ|aᵢⱼ·(A⁻¹)ⱼᵢ|, the relative change of the determinant for relative changes of the entries.
double condition_of_determinant(int dim, std::span<const double> entries) {
  std::vector<double> copy(entries.begin(), entries.end());
  std::vector<double> inverse(entries.size());
  compute_matrix(MatrixOp::inverse, dim, copy, inverse);
  double condition = 0;
  for (int i = 0; i < dim; ++i) {
    for (int j = 0; j < dim; ++j) condition += std::abs(entries[i * dim + j] * inverse[j * dim + i]);
  }
  return condition;
}

}  // namespace

void Play::tally_output(std::size_t output, std::span<const double> values, std::span<const double> needs,
                        Tally& tally) const {
  std::array<double, slots_of_an_output> sums{};
  for (std::size_t run = 0; run < values.size(); ++run) {
    const double value =
        windows.empty() ? values[run] : std::clamp(values[run], windows[output].lo, windows[output].hi);
    double d = value - centres[output];
    // Unlike std::clamp, these turn the NaN of an overflow into an end.
    if (machine.outputs[output].may_be_vast)
      d = std::fmax(std::fmin(d, farthest_from_centre), -farthest_from_centre);
    const bool has_value = !std::isnan(needs[run]) && std::abs(d) <= farthest_from_centre;
    if (!has_value) {
      if (probe == Probe::none || std::isnan(needs[run])) ++sums[0];
      if (probe == Probe::none && !std::isnan(needs[run])) tally.add(slot_of(Event::too_far), 1);
      continue;
    }
    sums[1] += d;
    sums[2] += d * d;
    sums[3] += d * d * d;
    sums[4] += d * d * d * d;
  }
  for (std::size_t k = 0; k < sums.size(); ++k) tally.add(slots_of_an_output * output + k, sums[k]);
}

void Play::tally_tails(std::size_t output, std::span<const double> values, std::span<const double> logarithms,
                       std::span<const double> log_weights, Tally& tally) const {
  for (std::size_t run = 0; run < values.size(); ++run) {
    const bool is_below = values[run] < windows[output].lo;
    const bool is_beyond = is_below || values[run] > windows[output].hi;
    if (!is_beyond || std::isnan(logarithms[run])) continue;
    for (const int power : {1, 2}) {
      tally.add(slots_of_an_output * output + (is_below ? 0 : 2) + power,
                std::exp(power * std::min(logarithms[run] + log_weights[run] / power,
                                          std::log(farthest_from_centre))));
    }
  }
}

void Play::tally_survival(std::span<const double> survived, Tally& tally) const {
  for (const double rounds : survived) {
    const auto bin =
        std::ranges::upper_bound(bin_ends, rounds, {}, [](Count end) { return static_cast<double>(end); });
    if (bin != bin_ends.end()) tally.add(first_bin_slot() + (bin - bin_ends.begin()), 1);
  }
}

Totals::Totals(const Play& play, Count runs, const Execution& execution)
    : play_(play), runs_(runs), sums_(sums_of(play, runs, execution)) {}

Count Totals::count_of(Play::Event event) const { return count_in(sums_[play_.slot_of(event)]); }

bool Totals::left_the_range() const {
  return count_of(Play::Event::overflow) + count_of(Play::Event::underflow) > 0;
}

Count Totals::undefined_runs(std::size_t output) const {
  return count_in(sums_[Play::slots_of_an_output * output]);
}

bool Totals::has_undefined_runs() const {
  for (std::size_t output = 0; output < play_.centres.size(); ++output) {
    if (undefined_runs(output) > 0) return true;
  }
  return false;
}

PowerSums Totals::power_sums(std::size_t output) const {
  const Rational* sums = &sums_[Play::slots_of_an_output * output];
  return {runs_, play_.centres[output], {sums[1], sums[2], sums[3], sums[4]}};
}

Tails Totals::tails(std::size_t output) const {
  const auto mean = [&](int slot) {
    return to_double(sums_[Play::slots_of_an_output * output + slot] / runs_);
  };
  return {{mean(1), mean(2)}, {mean(3), mean(4)}};
}

Count Totals::runs_in_bin(std::size_t bin) const { return count_in(sums_[play_.first_bin_slot() + bin]); }

double compute_in_a_lane(Op op, double a, double b) {
  const bool is_pole = (op == Op::log && a == 0) || (op == Op::power && a == 0 && b < 0);
  return is_pole || std::isnan(a) || std::isnan(b) ? std::numeric_limits<double>::quiet_NaN()
                                                   : compute_double(op, a, b);
}

void compute_matrix_in_a_lane(MatrixOp op, int dim, std::span<double> operands, std::span<double> results) {
  const bool is_singular =
      op == MatrixOp::determinant && condition_of_determinant(dim, operands) * matrix_tolerance > 1;
  compute_matrix(op, dim, operands, results);
  if (is_singular) results[0] = 0;
  if (op != MatrixOp::eigmax) return;
  const double largest = std::abs(std::ranges::max(operands, {}, [](double x) { return std::abs(x); }));
  if (std::abs(results[0]) < matrix_tolerance * largest) results[0] = 0;
}

}  // namespace driftcheck::claims
