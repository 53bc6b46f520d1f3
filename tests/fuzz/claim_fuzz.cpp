#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "driftcheck/base/error.hpp"
#include "driftcheck/claim/evaluator.hpp"
#include "driftcheck/claim/proof.hpp"
#include "driftcheck/claim/rounding.hpp"

// Reads any bytes as a claim and evaluates it in each arithmetic. Beyond crashes, it looks for arithmetics
// that disagree, and for a proof of a link that a point then breaks.
namespace {

using namespace driftcheck;
using namespace driftcheck::claims;

constexpr Count largest_instance = 1500;
constexpr Count proof_work = 300'000;

void require(bool condition) {
  if (!condition) std::abort();
}

bool is_settled(Outcome outcome) {
  return outcome != Outcome::maybe_outside && outcome != Outcome::maybe_undefined &&
         outcome != Outcome::too_close;
}

void run_in_doubles(const Instance& instance, double input) {
  Evaluator<double> values(instance.tape);
  for (std::size_t i = 0; i < instance.tape.inputs.size(); ++i) values.set_input(i, input);
  values.run();
  Gradient(instance.tape).run(values.values(), {{instance.link.smaller, 1}, {instance.link.larger, -1}});
}

void exercise(const Claim& claim, std::size_t seed) {
  const Program& program = claim.program();
  const std::size_t link = seed % claim.link_count();
  const auto sizes = choose_sizes(program, [&](int variable, const SizeRange& range) {
    return range.lower + static_cast<Count>((seed + variable) % 3);
  });
  if (!sizes) return;
  const Instance instance = instantiate(program, link, *sizes, Inputs::entries);
  if (instance.tape.cost > largest_instance) return;
  run_in_doubles(instantiate(program, link, *sizes, Inputs::coordinates), 0.5);

  Evidence evidence;
  const bool proved = prove(program, link, evidence, proof_work);
  for (std::size_t point = 0; point < 3; ++point) {
    std::vector<double> near(instance.tape.inputs.size());
    for (std::size_t i = 0; i < near.size(); ++i)
      near[i] = static_cast<double>((seed + 3 * i + point) * point % 11) / 4 - 0.5;
    const auto entries = round_entries(instance, near, {2}, evidence.work);
    if (!entries) continue;
    const Outcome in_balls = rule(instance, *entries, {quick_bits, quick_bits}).outcome;
    const Outcome exact = rule(instance, *entries, {exact_bits, exact_bits}).outcome;
    require(in_balls == exact || !is_settled(in_balls) || !is_settled(exact));
    require(!proved || (exact != Outcome::fails && exact != Outcome::undefined));
    if (point > 0 || !is_settled(exact)) continue;
    const Witness witness = name_values(program, link, {*sizes, *entries});
    const PointJudgement judgement = judge(claim, link, to_witness(to_record(witness)));
    require((judgement.verdict == Verdict::refuted) == (exact == Outcome::fails));
    require(to_latex(witness).empty() == to_text(witness).empty());
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    exercise(Claim::parse(std::string_view(reinterpret_cast<const char*>(data), size)), size);
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): a refusal is a right answer
  }
  return 0;
}
