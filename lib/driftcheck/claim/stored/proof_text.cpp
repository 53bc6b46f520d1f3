#include "driftcheck/claim/stored/proof_text.hpp"

#include <fmt/format.h>

#include "driftcheck/base/text.hpp"

namespace driftcheck::claims {
namespace {

struct StepText {
  std::string operator()(const steps::EachSize& /*step*/) const { return "sizes"; }
  std::string operator()(const steps::Enclose& /*step*/) const { return "box"; }
  std::string operator()(const steps::Points& /*step*/) const { return "points"; }
  std::string operator()(const steps::Split& step) const {
    return fmt::format("split {} {}", step.input + 1, driftcheck::to_text(step.at));
  }
  std::string operator()(const steps::Outside& step) const { return fmt::format("outside {}", step.bits); }
  std::string operator()(const steps::Bound& step) const {
    return fmt::format("{} {}", step.by_slopes ? "slopes" : "bound", step.bits);
  }
};

Count parse_count(std::string_view word) {
  const Integer value = parse_integer(word);
  if (value < 1 || value > max_count) throw InputError(in_quotes(word) + " is out of range");
  return value.convert_to<Count>();
}

ProofStep parse_step(std::string_view text) {
  const Names words = driftcheck::split(text, ' ');
  const auto is = [&](std::string_view name, std::size_t arguments) {
    return words.size() == arguments + 1 && words[0] == name;
  };
  if (is("sizes", 0)) return steps::EachSize{};
  if (is("box", 0)) return steps::Enclose{};
  if (is("points", 0)) return steps::Points{};
  if (is("split", 2))
    return steps::Split{static_cast<std::size_t>(parse_count(words[1]) - 1), parse_rational(words[2])};
  if (is("outside", 1)) return steps::Outside{parse_count(words[1])};
  if (is("bound", 1) || is("slopes", 1)) return steps::Bound{parse_count(words[1]), words[0] == "slopes"};
  throw InputError(in_quotes(text) + " is not a step that this version knows");
}

}  // namespace

std::string to_text(const Proof& proof) {
  Names texts;
  texts.reserve(proof.size());
  for (const ProofStep& step : proof) texts.push_back(std::visit(StepText{}, step));
  return joined(texts, "; ");
}

Proof parse_proof(std::string_view text) {
  Proof proof;
  for (const std::string& step : driftcheck::split(text, ';')) {
    proof.push_back(at_place(fmt::format("step {}", proof.size() + 1), [&] { return parse_step(step); }));
  }
  return proof;
}

}  // namespace driftcheck::claims
