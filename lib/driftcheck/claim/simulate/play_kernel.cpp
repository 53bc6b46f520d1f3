#include <algorithm>
#include <cfenv>
#include <numeric>
#include <utility>

#include "driftcheck/claim/simulate/play.hpp"
#include "driftcheck/claim/simulate/skew.hpp"
#include "driftcheck/lanes/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "driftcheck/claim/simulate/play_kernel.cpp"
#include <hwy/foreach_target.h>

#include "driftcheck/claim/simulate/lane_operations-inl.h"
#include "driftcheck/lanes/lane_stream-inl.h"

HWY_BEFORE_NAMESPACE();
namespace driftcheck::HWY_NAMESPACE {
namespace {

using claims::Machine;
using claims::Play;
using claims::Probe;
using claims::Skew;

/// Vectors in one turn of an instruction's loop, and in a register that all runs share.
constexpr int chunk = 4;

template <class Number>
class PlayingBatch : public Batch {
 public:
  PlayingBatch(const Play& play, Range runs)
      : play_(play),
        machine_(play.machine),
        runs_(runs.size()),
        width_(static_cast<int>((runs_ + Count{chunk} * lane_count - 1) / (Count{chunk} * lane_count)) *
               chunk),
        is_extreme_(play.probe == Probe::spread || play.probe == Probe::one_sided),
        is_watched_(is_wide || play.probe != Probe::none),
        memory_((is_wide ? 2 : 1) * (std::size_t{chunk} * machine_.shared_registers +
                                     std::size_t{1} * width_ * machine_.varying_registers)),
        doubts_(width_),
        operands_(is_extreme_ || play.probe == Probe::shaken ? (is_wide ? 2 : 1) * width_ : 0) {
    for (int i = 0; play.probe != Probe::none && i < width_ * lane_count; ++i)
      skews_.emplace_back(play, play.first_run + runs.first + i);
    uniforms_.reserve(width_);
    if (machine_.draws_gaussians) gaussians_.reserve(width_);
    for (int i = 0; i < width_; ++i) {
      const std::uint64_t run = play.first_run + runs.first + Count{i} * lane_count;
      uniforms_.emplace_back(play.seed, run, Purpose::actions);
      if (play.probe == Probe::shaken) shakes_.emplace_back(play.seed, run, Purpose::search);
      if (machine_.draws_gaussians)
        gaussians_.emplace_back(LaneGenerator(play.seed, run, Purpose::noise), NoiseLaw::gaussian);
    }
  }

  void advance(Range rounds, Tally& tally) override {
    std::feclearexcept(FE_OVERFLOW | FE_UNDERFLOW);
    Count begin = 0;
    for (const Machine::Phase& phase : machine_.phases) {
      const Count end = begin + phase.rounds;
      for (Count round = std::max(begin, rounds.first); round < std::min(end, rounds.end); ++round) {
        for (const Machine::Instruction& instruction : phase.instructions) {
          if (operands_.size() > 0) keep_operand(instruction);
          execute(instruction);
          if (is_watched_) watch(instruction, round - begin, phase.rounds);
        }
      }
      begin = end;
    }
    if (std::fetestexcept(FE_OVERFLOW) != 0) tally.add(play_.slot_of(Play::Event::overflow), 1);
    if (std::fetestexcept(FE_UNDERFLOW) != 0) tally.add(play_.slot_of(Play::Event::underflow), 1);
    if (std::exchange(has_scaled_, false)) tally.add(play_.slot_of(Play::Event::scaled), 1);
    if (rounds.end >= begin) finish(tally);
  }

  void transfer(Archive& archive) override {
    archive.in_place(memory_);
    archive.in_place(doubts_);
    archive.in_place(uniforms_);
    archive.in_place(gaussians_);
  }

 private:
  static constexpr bool is_wide = std::is_same_v<Number, WideLanes>;

  HWY_INLINE Number* at(Machine::Register place) {
    return reinterpret_cast<Number*>(memory_.data()) +
           (place.varies
                ? std::ptrdiff_t{chunk} * machine_.shared_registers + std::ptrdiff_t{width_} * place.number
                : std::ptrdiff_t{chunk} * place.number);
  }
  HWY_INLINE Number& at(Machine::Register place, int vector) { return at(place)[place.varies ? vector : 0]; }
  [[nodiscard]] HWY_INLINE int width_of(Machine::Register place) const {
    return place.varies ? width_ : chunk;
  }

  /// `of_vector` gives the Lanes of each vector in turn.
  std::vector<double> of_each_run(const auto& of_vector) {
    std::vector<double> values(std::size_t{lane_count} * width_);
    for (int i = 0; i < width_; ++i)
      std::ranges::copy(unpack(of_vector(i)), values.begin() + std::ptrdiff_t{lane_count} * i);
    values.resize(runs_);
    return values;
  }
  std::vector<double> values_of(Machine::Register place) {
    return of_each_run([&](int i) HWY_ATTR { return narrowed(at(place, i)); });
  }

  HWY_NOINLINE void finish(Tally& tally) {
    const std::vector<double> doubts = of_each_run([&](int i) HWY_ATTR { return doubts_[i]; });
    for (std::size_t output = 0; output < machine_.outputs.size(); ++output) {
      const Machine::Output& places = machine_.outputs[output];
      if (play_.probe == Probe::tilted || play_.probe == Probe::forced) {
        tally_tails(output, tally);
        continue;
      }
      std::vector<double> needs = values_of(places.need);
      for (Count run = 0; run < runs_ && is_extreme_; ++run) {
        if (doubts[run] > 0) needs[run] = 0;
      }
      play_.tally_output(output, values_of(places.value), needs, tally);
    }
    tally.add(play_.slot_of(Play::Event::doubt), std::reduce(doubts.begin(), doubts.end()));
    if (machine_.survived) play_.tally_survival(values_of(*machine_.survived), tally);
  }

  void tally_tails(std::size_t output, Tally& tally) {
    const Machine::Output& places = machine_.outputs[output];
    const std::vector<double> logarithms = of_each_run([&](int i) HWY_ATTR {
      const WideLanes distance = abs(WideLanes(at(places.value, i)) - WideLanes(play_.centres[output]));
      return select(exists(at(places.need, i)), narrowed(log(distance)), Lanes(no_value));
    });
    std::vector<double> log_weights(skews_.size());
    std::ranges::transform(skews_, log_weights.begin(), &Skew::log_weight);
    play_.tally_tails(output, values_of(places.value), logarithms, log_weights, tally);
  }

  HWY_INLINE void fill(Machine::Register place, const Number& value) {
    Number* to = at(place);
    for (int i = 0; i < chunk; ++i) to[i] = value;
  }

  HWY_INLINE void load_constant(const Machine::Instruction& instruction) {
    fill(instruction.to, Number(play_.constants[instruction.index]));
    if constexpr (is_wide) {
      const auto vast = machine_.vast_constants.find(instruction.index);
      if (vast == machine_.vast_constants.end()) return;
      const WideLanes size = exp(WideLanes(vast->second.logarithm));
      fill(instruction.to, vast->second.is_negative ? -size : size);
    }
  }

  /// `change` takes the Skew of a run and its value in the register, and gives the new one.
  void skew_each(Machine::Register place, const auto& change) {
    for (int i = 0; i < width_; ++i) {
      LaneValues values = unpack(narrowed(at(place, i)));
      for (int lane = 0; lane < lane_count; ++lane)
        values[lane] = change(skews_[i * lane_count + lane], values[lane]);
      at(place, i) = pack(values);
    }
  }

  HWY_INLINE Number& kept_operand(int vector) { return reinterpret_cast<Number*>(operands_.data())[vector]; }

  /// The first, or for a fused product the summand. Rounding error is measured against it, and the result may
  /// overwrite it.
  HWY_NOINLINE void keep_operand(const Machine::Instruction& instruction) {
    if (!instruction.to.varies || !instruction.is_rounded) return;
    const bool is_fused = instruction.code == Code::plus_product || instruction.code == Code::less_product;
    for (int i = 0; i < width_; ++i) kept_operand(i) = at(is_fused ? instruction.c : instruction.a, i);
  }

  /// Only steps whose error can be far above their result's last digit. A snapped sum is left alone, so that
  /// ties stay ties.
  HWY_NOINLINE void shake(const Machine::Instruction& instruction) {
    constexpr double error = 1e-14;
    constexpr std::array cancelling{Op::add, Op::subtract, Op::log, Op::sin, Op::cos};
    const bool may_cancel = std::ranges::count(cancelling, instruction.op) > 0;
    if (!may_cancel || !instruction.is_rounded || instruction.code == Code::snapped) return;
    for (int i = 0; i < width_; ++i) {
      Number& result = at(instruction.to, i);
      const Number scale = instruction.op == Op::log ? Number(1) : kept_operand(i);
      result = result + scale * Number(error * shakes_[i].symmetric());
    }
  }

  /// Extreme draws strain the precision of doubles. Where rounding may have put a result on the edge of a
  /// domain, the run is no evidence of an undefined term.
  HWY_NOINLINE void doubt_edges(const Machine::Instruction& instruction) {
    const auto doubt = [&](const auto& is_on_edge) HWY_ATTR {
      for (int i = 0; i < width_; ++i)
        doubts_[i] = select(is_on_edge(at(instruction.to, i), kept_operand(i)), 1, doubts_[i]);
    };
    using Value = const Number&;
    if (instruction.code == Code::matrix)
      doubt([](Value result, Value /*operand*/) HWY_ATTR { return hn::Not(exists(result)); });
    if (!instruction.is_rounded) return;
    if (instruction.op == Op::add || instruction.op == Op::subtract)
      doubt([](Value result, Value operand) HWY_ATTR { return is_lost_beside(result, operand); });
    if (instruction.op == Op::log)
      doubt([](Value result, Value /*operand*/) HWY_ATTR { return is_lost_beside(result, Number(1)); });
    if (instruction.op == Op::floor)
      doubt([](Value result, Value operand) HWY_ATTR { return is_lost_beside(result - operand, operand); });
  }

  /// What follows an instruction in all but the plainest runs.
  HWY_NOINLINE void watch(const Machine::Instruction& instruction, Count round, Count rounds) {
    if (!instruction.to.varies) return;
    const int draw = instruction.index;
    if (!skews_.empty() && instruction.code == Code::normal)
      skew_each(instruction.to, [&](Skew& run, double z) { return run.gaussian(z, draw); });
    if (!skews_.empty() && instruction.code == Code::uniform)
      skew_each(instruction.to, [&](Skew& run, double u) { return run.uniform(u, draw); });
    if (play_.probe == Probe::forced && instruction.op == Op::positive)
      skew_each(instruction.to,
                [&](Skew& run, double truth) { return run.forces(round, rounds) ? 1 - truth : truth; });
    if (play_.probe == Probe::shaken) shake(instruction);
    if (is_extreme_) doubt_edges(instruction);
    if constexpr (is_wide) {
      // These may only pass on a value that all runs share.
      if (instruction.code == Code::select || instruction.code == Code::copy) return;
      for (int i = 0; i < width_ && !has_scaled_; ++i) has_scaled_ = any(is_scaled(at(instruction.to, i)));
    }
  }

  template <Code code, Op op = Op::add>
  HWY_INLINE void each(const Machine::Instruction& instruction) {
    Number* to = at(instruction.to);
    const Number* const end = to + width_of(instruction.to);
    const Number* a = at(instruction.a);
    const Number* b = at(instruction.b);
    const Number* c = at(instruction.c);
    const int a_step = instruction.a.varies ? chunk : 0;
    const int b_step = instruction.b.varies ? chunk : 0;
    const int c_step = instruction.c.varies ? chunk : 0;
    const int exponent = instruction.index;
    for (; to != end; to += chunk, a += a_step, b += b_step, c += c_step) {
      for (int i = 0; i < chunk; ++i) to[i] = operate<code, op>(a[i], b[i], c[i], exponent);
    }
  }

  HWY_NOINLINE void lane_by_lane(const Machine::Instruction& instruction) {
    const bool varies = instruction.to.varies;
    for (int i = 0; i < (varies ? width_ : 1); ++i)
      at(instruction.to, i) =
          operate_lane_by_lane(instruction.op, at(instruction.a, i), at(instruction.b, i), varies);
    if (!varies) fill(instruction.to, at(instruction.to, 0));
  }

  /// Whether vector instructions suit a register: it differs between runs, and lies within the bounds in all.
  bool suits_vectors(Machine::Register place, double least, double most) {
    if constexpr (is_wide) {
      return true;
    } else {
      const Lanes* values = at(place);
      bool within = place.varies;
      for (int i = 0; within && i < width_; ++i)
        within = all(hn::And(values[i] > least, Lanes(most) > values[i]));
      return within;
    }
  }

  HWY_NOINLINE void execute_matrix(const Machine::MatrixInstruction& matrix) {
    std::vector<LaneValues> operands(matrix.operands.size());
    std::vector<LaneValues> results(matrix.results.size());
    std::vector<double> entries(operands.size());
    std::vector<double> found(results.size());
    const bool varies = matrix.results[0].varies;
    for (int i = 0; i < (varies ? width_ : 1); ++i) {
      for (std::size_t k = 0; k < operands.size(); ++k)
        operands[k] = unpack(narrowed(at(matrix.operands[k], i)));
      for (int lane = 0; lane < (varies ? lane_count : 1); ++lane) {
        for (std::size_t k = 0; k < operands.size(); ++k) entries[k] = operands[k][lane];
        claims::compute_matrix_in_a_lane(matrix.op, matrix.dim, entries, found);
        for (std::size_t k = 0; k < results.size(); ++k) results[k][lane] = found[k];
      }
      for (std::size_t k = 0; k < results.size(); ++k) at(matrix.results[k], i) = pack(results[k]);
    }
    for (std::size_t k = 0; !varies && k < results.size(); ++k) fill(matrix.results[k], Number(found[k]));
  }

  HWY_INLINE void execute_doubted(const Machine::Instruction& instruction) {
    Number* to = at(instruction.to);
    const Number* a = at(instruction.a);
    Lanes* doubts = doubts_.data();
    for (int i = 0, width = width_; i < width; ++i) {
      doubts[i] = select(equal(mantissa_of(a[i]), 0), 1, doubts[i]);
      to[i] = operate<Op::positive>(a[i], a[i]);
    }
  }

  HWY_INLINE void execute_scalar(const Machine::Instruction& instruction) {
    switch (instruction.op) {
      case Op::add: return each<Code::scalar, Op::add>(instruction);
      case Op::subtract: return each<Code::scalar, Op::subtract>(instruction);
      case Op::multiply: return each<Code::scalar, Op::multiply>(instruction);
      case Op::divide: return each<Code::scalar, Op::divide>(instruction);
      case Op::min: return each<Code::scalar, Op::min>(instruction);
      case Op::max: return each<Code::scalar, Op::max>(instruction);
      case Op::both: return each<Code::scalar, Op::both>(instruction);
      case Op::square: return each<Code::scalar, Op::square>(instruction);
      case Op::sqrt: return each<Code::scalar, Op::sqrt>(instruction);
      case Op::root: return each<Code::scalar, Op::root>(instruction);
      case Op::abs: return each<Code::scalar, Op::abs>(instruction);
      case Op::floor: return each<Code::scalar, Op::floor>(instruction);
      case Op::positive: return each<Code::scalar, Op::positive>(instruction);
      case Op::exp:
        if (!suits_vectors(instruction.a, -largest_exponent, largest_exponent)) break;
        return each<Code::scalar, Op::exp>(instruction);
      case Op::log:
        if (!suits_vectors(instruction.a, 1 / largest_logarithm, largest_logarithm)) break;
        return each<Code::scalar, Op::log>(instruction);
      case Op::power:
      case Op::same:
      case Op::sin:
      case Op::cos:
      case Op::atan:
      case Op::erfc:
      case Op::factorial: break;
    }
    lane_by_lane(instruction);
  }

  HWY_INLINE void execute(const Machine::Instruction& instruction) {
    switch (instruction.code) {
      case Code::scalar: return execute_scalar(instruction);
      case Code::snapped:
        return instruction.op == Op::add ? each<Code::snapped, Op::add>(instruction)
                                         : each<Code::snapped, Op::subtract>(instruction);
      case Code::doubted: return execute_doubted(instruction);
      case Code::plus_product: return each<Code::plus_product>(instruction);
      case Code::less_product: return each<Code::less_product>(instruction);
      case Code::whole_power: return each<Code::whole_power>(instruction);
      case Code::select: return each<Code::select>(instruction);
      case Code::copy: return each<Code::copy>(instruction);
      case Code::constant: return load_constant(instruction);
      case Code::matrix: return execute_matrix(machine_.matrices[instruction.index]);
      case Code::normal:
        for (Number* to = at(instruction.to); LaneStream & stream : gaussians_) *to++ = stream.next();
        return;
      case Code::uniform:
        for (Number* to = at(instruction.to); LaneGenerator & generator : uniforms_)
          *to++ = LaneGenerator::in_octave(generator.bits(), 1) - 1;
    }
  }

  const Play& play_;
  const Machine& machine_;
  Count runs_;
  int width_;  ///< vectors in a register that varies
  bool is_extreme_;
  bool is_watched_;
  bool has_scaled_ = false;
  Buffer<Lanes> memory_;
  Buffer<Lanes> doubts_;  ///< 1 for a run that rounding may have decided
  std::vector<LaneGenerator> uniforms_;
  std::vector<LaneStream> gaussians_;
  // For a probe, which has no checkpoint.
  Buffer<Lanes> operands_;
  std::vector<Skew> skews_;
  std::vector<LaneGenerator> shakes_;
};

}  // namespace

std::unique_ptr<Batch> start_playing_batch(const Play& play, Range runs) {
  if (play.numbers == claims::Numbers::wide) return std::make_unique<PlayingBatch<WideLanes>>(play, runs);
  return std::make_unique<PlayingBatch<Lanes>>(play, runs);
}

}  // namespace driftcheck::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace driftcheck {

HWY_EXPORT(start_playing_batch);

std::unique_ptr<Batch> claims::start_playing(const Play& play, Range runs, InstructionSet set) {
  return DRIFTCHECK_DISPATCH(set, start_playing_batch)(play, runs);
}

}  // namespace driftcheck
#endif
