#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "driftcheck/claim/prove/branch_and_bound.hpp"
#include "driftcheck/claim/search/chart.hpp"
#include "driftcheck/claim/search/floating.hpp"
#include "driftcheck/claim/search/probe.hpp"
#include "driftcheck/claim/search/rounding.hpp"
#include "driftcheck/claim/stored/proof_text.hpp"
#include "driftcheck/claim/stored/witness_record.hpp"
#include "driftcheck/present/claim/witness_text.hpp"

// Reads any bytes as a claim and evaluates it in each arithmetic. Beyond crashes, it looks for arithmetics
// that disagree, and for a proof of a link that a point then breaks. What follows a `$` is the file "a" for
// an include, and what follows a `@` are fixed values.
namespace {

using namespace driftcheck;
using namespace driftcheck::claims;

constexpr Count largest_instance = 1500;
constexpr Count work_limit = 300'000;

void require(bool condition) {
  if (!condition) std::abort();
}

ClaimTexts texts_in(std::string_view bytes) {
  const auto cut_at = [&](char mark) {
    const auto place = std::min(bytes.find(mark), bytes.size());
    const std::string rest(bytes.substr(std::min(place + 1, bytes.size())));
    bytes = bytes.substr(0, place);
    return rest;
  };
  ClaimTexts texts{.at = cut_at('@')};
  texts.included["a"] = cut_at('$');
  texts.text = bytes;
  return texts;
}

void run_in_doubles(const Chart& chart) {
  FloatingRun values(chart.instance);
  values.run(std::vector<double>(chart.coordinates.size(), 0.5));
  for (const Condition& goal : chart.instance.goals) {
    Gradient(chart.instance.tape).run(values.values(), {{values.sides_of(goal).smaller, 1}});
  }
}

bool is_proved(const Link& link) {
  Evidence evidence;
  const auto proof = prove_by_boxes(link, evidence, {work_limit, false});
  if (!proof) return false;
  const auto example = evidence.example ? std::optional(name_values(link, *evidence.example)) : std::nullopt;
  return check_proof(link, parse_proof(to_text(*proof)), example).fault.empty();
}

void exercise(const Link& link, std::size_t seed) {
  const auto sizes = choose_sizes(link.program(), [&](int variable, const SizeRange& range) {
    return smallest_size(range) + static_cast<Count>((seed + variable) % 3);
  });
  if (!sizes) return;
  const Instance instance = instantiate(link, *sizes);
  if (instance.tape.cost > largest_instance) return;
  run_in_doubles(make_chart(link, *sizes, 100));

  const bool proved = is_proved(link);
  Evidence evidence;
  for (std::size_t point = 0; point < 3; ++point) {
    std::vector<double> near(instance.tape.inputs.size());
    for (std::size_t i = 0; i < near.size(); ++i)
      near[i] = static_cast<double>((seed + 3 * i + point) * point % 11) / 4 - 0.5;
    const auto entries = round_entries(instance, near, {2}, evidence.work);
    if (!entries) continue;
    const Judgement in_balls = judge(instance, *entries, {quick_bits, quick_bits});
    const Judgement exact = judge(instance, *entries, {exact_bits, exact_bits});
    require(in_balls.outcome == exact.outcome || !in_balls.is_settled() || !exact.is_settled());
    require(!proved || (exact.outcome != Outcome::fails && exact.outcome != Outcome::undefined));
    if (point > 0 || !exact.is_settled()) continue;
    const Witness witness = name_values(instance, *entries);
    require((judge(link, to_witness(to_record(witness))).verdict == Verdict::refuted) ==
            (exact.outcome == Outcome::fails));
    require(to_latex(witness).empty() == to_text(witness).empty());
    Stream stream(seed, 0, Purpose::search);
    probe(instance, *entries, stream, evidence, evidence.work + work_limit);
    require(!proved || (!evidence.witness && !evidence.undefined));
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    const Claim claim = Claim::parse(texts_in({reinterpret_cast<const char*>(data), size}));
    if (claim.link_count() > 0) exercise(claim.link(size % claim.link_count()), size);
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): a refusal is a right answer
  }
  return 0;
}
