#include <algorithm>
#include <cfenv>
#include <limits>

#include "driftcheck/claim/search/floating_matrix.hpp"
#include "driftcheck/claim/simulate/play.hpp"
#include "driftcheck/lanes/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "driftcheck/claim/simulate/play_kernel.cpp"
#include <hwy/foreach_target.h>

#include "driftcheck/lanes/lane_stream-inl.h"

HWY_BEFORE_NAMESPACE();
namespace driftcheck::HWY_NAMESPACE {
namespace {

using claims::Machine;
using claims::Op;
using claims::Play;
using Code = Machine::Code;

/// Vectors in one turn of an instruction's loop, and in a register that all runs share.
constexpr int chunk = 4;
constexpr double no_value = std::numeric_limits<double>::quiet_NaN();
constexpr double tie_tolerance = 1e-11;
/// As a share of the largest entry of the matrix.
constexpr double eigenvalue_tolerance = 1e-13;
constexpr double extreme_deviation = 8;
/// Highway's exponential is right within this, and its logarithm between the inverse and the value of the
/// next.
constexpr double largest_exponent = 700;
constexpr double largest_logarithm = 1e300;

HWY_INLINE LaneMask equal(Lanes a, Lanes b) { return hn::Eq(a.raw, b.raw); }
/// Unlike the instructions that choose, it keeps a NaN.
HWY_INLINE Lanes where_both_exist(Lanes a, Lanes b, Lanes result) {
  return select(hn::And(equal(a, a), equal(b, b)), result, no_value);
}

template <Op op>
HWY_INLINE Lanes operate(Lanes a, Lanes b) {
  if constexpr (op == Op::add) return a + b;
  if constexpr (op == Op::subtract) return a - b;
  if constexpr (op == Op::multiply) return a * b;
  if constexpr (op == Op::divide) return select(equal(b, 0), no_value, a / b);
  if constexpr (op == Op::min) return where_both_exist(a, b, min(a, b));
  if constexpr (op == Op::max) return where_both_exist(a, b, max(a, b));
  if constexpr (op == Op::both) return where_both_exist(a, b, 0);
  if constexpr (op == Op::square) return a * a;
  if constexpr (op == Op::sqrt) return sqrt(a);
  if constexpr (op == Op::root) return sqrt(select(Lanes(0) > a, 0, a));
  if constexpr (op == Op::abs) return abs(a);
  if constexpr (op == Op::floor) return hn::Floor((a + tie_tolerance * min(abs(a), 1e3)).raw);
  if constexpr (op == Op::positive) return where_both_exist(a, a, select(a > 0, 1, 0));
  if constexpr (op == Op::exp) return hn::Exp(LaneTag(), a.raw);
  if constexpr (op == Op::log) return hn::Log(LaneTag(), a.raw);
}

template <Code code, Op op>
HWY_INLINE Lanes operate(Lanes a, Lanes b, Lanes c, int exponent) {
  if constexpr (code == Code::scalar) return operate<op>(a, b);
  if constexpr (code == Code::plus_product) return c + a * b;
  if constexpr (code == Code::less_product) return c - a * b;
  if constexpr (code == Code::copy) return a;
  if constexpr (code == Code::select) return where_both_exist(c, c, select(c > 0, a, b));
  if constexpr (code == Code::snapped) {
    const Lanes exact = operate<op>(a, b);
    return select(tie_tolerance * abs(a) > abs(exact), 0, exact);
  }
  if constexpr (code == Code::whole_power) {
    Lanes power = a;
    for (int i = 1; i < exponent; ++i) power *= a;
    return power;
  }
}

class PlayingBatch : public Batch {
 public:
  PlayingBatch(const Play& play, Range runs)
      : play_(play),
        machine_(play.machine),
        runs_(runs.size()),
        width_(static_cast<int>((runs_ + Count{chunk} * lane_count - 1) / (Count{chunk} * lane_count)) *
               chunk),
        memory_(std::size_t{chunk} * machine_.shared_registers +
                std::size_t{1} * width_ * machine_.varying_registers),
        doubts_(width_) {
    uniforms_.reserve(width_);
    if (machine_.draws_gaussians) gaussians_.reserve(width_);
    for (int i = 0; i < width_; ++i) {
      const std::uint64_t run = play.first_run + runs.first + Count{i} * lane_count;
      uniforms_.emplace_back(play.seed, run, Purpose::actions);
      if (machine_.draws_gaussians)
        gaussians_.emplace_back(LaneGenerator(play.seed, run, Purpose::noise), NoiseLaw::gaussian);
    }
  }

  void advance(Range rounds, Tally& tally) override {
    const int faults = play_.is_extreme ? FE_OVERFLOW | FE_UNDERFLOW : FE_OVERFLOW;
    std::feclearexcept(faults);
    Count begin = 0;
    for (const Machine::Phase& phase : machine_.phases) {
      const Count end = begin + phase.rounds;
      for (Count round = std::max(begin, rounds.first); round < std::min(end, rounds.end); ++round) {
        for (const Machine::Instruction& instruction : phase.instructions) execute(instruction);
      }
      begin = end;
    }
    if (std::fetestexcept(faults) != 0) tally.add(play_.overflow_slot(), 1);
    if (rounds.end < begin) return;
    for (std::size_t i = 0; i < machine_.outputs.size(); ++i)
      play_.tally_output(i, of_each_run(machine_.outputs[i].value), of_each_run(machine_.outputs[i].need),
                         tally);
    for (Count run = 0; run < runs_; ++run) {
      if (reinterpret_cast<const double*>(doubts_.data())[run] > 0) tally.add(play_.doubt_slot(), 1);
    }
    if (machine_.survived) play_.tally_survival(of_each_run(*machine_.survived), tally);
  }

  void transfer(Archive& archive) override {
    archive.in_place(memory_);
    archive.in_place(doubts_);
    archive.in_place(uniforms_);
    archive.in_place(gaussians_);
  }

 private:
  HWY_INLINE Lanes* at(Machine::Register place) {
    return memory_.data() + (place.varies ? std::ptrdiff_t{chunk} * machine_.shared_registers +
                                                std::ptrdiff_t{width_} * place.number
                                          : std::ptrdiff_t{chunk} * place.number);
  }
  HWY_INLINE double& at(Machine::Register place, Count run) {
    return reinterpret_cast<double*>(at(place))[place.varies ? run : 0];
  }
  [[nodiscard]] HWY_INLINE int width_of(Machine::Register place) const {
    return place.varies ? width_ : chunk;
  }

  std::vector<double> of_each_run(Machine::Register place) {
    std::vector<double> values(runs_);
    for (Count run = 0; run < runs_; ++run) values[run] = at(place, run);
    return values;
  }

  HWY_INLINE void fill(Machine::Register place, double value) {
    Lanes* to = at(place);
    for (int i = 0; i < chunk; ++i) to[i] = value;
  }

  template <Code code, Op op = Op::add>
  HWY_INLINE void each(const Machine::Instruction& instruction) {
    Lanes* to = at(instruction.to);
    const Lanes* const end = to + width_of(instruction.to);
    const Lanes* a = at(instruction.a);
    const Lanes* b = at(instruction.b);
    const Lanes* c = at(instruction.c);
    const int a_step = instruction.a.varies ? chunk : 0;
    const int b_step = instruction.b.varies ? chunk : 0;
    const int c_step = instruction.c.varies ? chunk : 0;
    const int exponent = instruction.index;
    for (; to != end; to += chunk, a += a_step, b += b_step, c += c_step) {
      for (int i = 0; i < chunk; ++i) to[i] = operate<code, op>(a[i], b[i], c[i], exponent);
    }
  }

  HWY_NOINLINE void lane_by_lane(const Machine::Instruction& instruction) {
    const auto& [code, op, to, a, b, c, index] = instruction;
    for (Count run = 0; run < (to.varies ? runs_ : 1); ++run) {
      at(to, run) = claims::compute_in_a_lane(op, at(a, run), at(b, run));
      if (op == Op::exp && at(to, run) == 0) std::feraiseexcept(FE_OVERFLOW);
    }
    if (!to.varies) fill(to, at(to, 0));
  }

  /// Whether a register differs between runs, and lies within the bounds in all.
  bool varies_within(Machine::Register place, double least, double most) {
    const Lanes* values = at(place);
    bool within = place.varies;
    for (int i = 0; within && i < width_; ++i)
      within = all(hn::And(values[i] > least, Lanes(most) > values[i]));
    return within;
  }

  HWY_NOINLINE void execute_matrix(const Machine::MatrixInstruction& matrix) {
    std::vector<double> operands(matrix.operands.size());
    std::vector<double> results(matrix.results.size());
    const bool varies = matrix.results[0].varies;
    for (Count run = 0; run < (varies ? runs_ : 1); ++run) {
      for (std::size_t i = 0; i < operands.size(); ++i) operands[i] = at(matrix.operands[i], run);
      claims::compute_matrix(matrix.op, matrix.dim, std::span(operands), std::span(results));
      if (matrix.op == claims::MatrixOp::eigmax) {
        const double largest = std::abs(std::ranges::max(operands, {}, [](double x) { return std::abs(x); }));
        if (std::abs(results[0]) < eigenvalue_tolerance * largest) results[0] = 0;
      }
      for (std::size_t i = 0; i < results.size(); ++i) at(matrix.results[i], run) = results[i];
    }
    for (std::size_t i = 0; !varies && i < results.size(); ++i) fill(matrix.results[i], results[i]);
  }

  HWY_INLINE void execute_doubted(const Machine::Instruction& instruction) {
    Lanes* to = at(instruction.to);
    const Lanes* a = at(instruction.a);
    Lanes* doubts = doubts_.data();
    for (int i = 0, width = width_; i < width; ++i) {
      doubts[i] = select(equal(a[i], 0), 1, doubts[i]);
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
        if (!varies_within(instruction.a, -largest_exponent, largest_exponent)) break;
        return each<Code::scalar, Op::exp>(instruction);
      case Op::log:
        if (!varies_within(instruction.a, 1 / largest_logarithm, largest_logarithm)) break;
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
      case Code::constant: return fill(instruction.to, play_.constants[instruction.index]);
      case Code::matrix: return execute_matrix(machine_.matrices[instruction.index]);
      case Code::normal:
        for (Lanes* to = at(instruction.to); LaneStream & stream : gaussians_) *to++ = stream.next();
        for (int i = 0; play_.is_extreme && i < width_; ++i) at(instruction.to)[i] *= extreme_deviation;
        return;
      case Code::uniform:
        for (Lanes* to = at(instruction.to); LaneGenerator & generator : uniforms_)
          *to++ = LaneGenerator::in_octave(generator.bits(), 1) - 1;
    }
  }

  const Play& play_;
  const Machine& machine_;
  Count runs_;
  int width_;  ///< vectors in a register that varies
  Buffer<Lanes> memory_;
  Buffer<Lanes> doubts_;  ///< 1 for a run in which a value with a density came out as exactly 0
  std::vector<LaneGenerator> uniforms_;
  std::vector<LaneStream> gaussians_;
};

}  // namespace

std::unique_ptr<Batch> start_playing_batch(const Play& play, Range runs) {
  return std::make_unique<PlayingBatch>(play, runs);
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
