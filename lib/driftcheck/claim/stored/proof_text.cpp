#include "driftcheck/claim/stored/proof_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/base/text.hpp"
#include "driftcheck/claim/stored/expr_text.hpp"
#include "driftcheck/claim/stored/word_text.hpp"

namespace driftcheck::claims {
namespace {

struct StepText {
  words::StepWriter word_steps;

  std::string operator()(const words::Step& step) { return word_steps.write(step); }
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
  std::string operator()(const steps::Symbolic& step) const {
    Names parts;
    parts.reserve(step.parts.size());
    for (const Fact& part : step.parts) parts.push_back(to_text(part));
    return parts.empty() ? "symbolic" : "symbolic " + joined(parts, " : ");
  }
  std::string operator()(const steps::Have& step) const { return "have " + to_text(step.fact); }
  std::string operator()(const steps::Cases& step) const { return "cases " + to_text(step.fact); }
  std::string operator()(const steps::Whole& step) const { return "whole " + to_text(step.expr); }
  std::string operator()(const steps::Define& step) const { return "define " + to_text(step.expr); }
  std::string operator()(const steps::Rewrite& step) const {
    return fmt::format("rewrite {} : {}", to_text(step.from), to_text(step.to));
  }
  std::string operator()(const steps::Monotone& step) const {
    return fmt::format("monotone {} : {}", to_text(Fact{Expr::variable(step.variable), step.side}),
                       to_text(step.base));
  }
  std::string operator()(const steps::Tail& step) const {
    return fmt::format("{} {} : {}", step.upward ? "upper-tail" : "lower-tail", step.variable,
                       to_text(step.slack));
  }
  std::string operator()(const steps::Unfold& step) const {
    std::string text = "unfold " + to_text(step.from);
    for (const auto& [base, exponent] : step.factors)
      text += fmt::format(" : {} : {}", to_text(base), to_text(exponent));
    return text;
  }
  std::string operator()(const steps::Law& step) const {
    return fmt::format("law {} : {}", to_text(step.expr), to_text(step.at));
  }
  std::string operator()(const steps::Taylor& step) const { return fmt::format("taylor {}", step.order); }
  std::string operator()(const steps::Simplify& /*step*/) const { return "simplify"; }
  std::string operator()(const steps::Evident& /*step*/) const { return "evident"; }
  std::string operator()(const steps::Identity& step) const {
    return fmt::format("identity {} : {}", to_text(step.multiplier), to_text(step.sum));
  }
  std::string operator()(const steps::Intervals& step) const {
    return fmt::format("intervals {}", step.bits);
  }
};

Count parse_count(std::string_view word) {
  const Integer value = parse_integer(word);
  if (value < 1 || value > max_count) throw InputError(in_quotes(word) + " is out of range");
  return value.convert_to<Count>();
}

/// A step on a sequent is a word, and then formulas between colons.
std::optional<ProofStep> parse_sequent_step(std::string_view text) {
  const std::string_view word = text.substr(0, text.find(' '));
  const Names formulas = word == text ? Names() : driftcheck::split(text.substr(word.size()), ':');
  const auto is = [&](std::string_view name, std::size_t count) {
    return word == name && formulas.size() == count;
  };
  if (word == "symbolic") {
    std::vector<Fact> parts(formulas.size());
    std::ranges::transform(formulas, parts.begin(), parse_fact);
    return steps::Symbolic{parts};
  }
  if (is("have", 1)) return steps::Have{parse_fact(formulas[0])};
  if (is("cases", 1)) return steps::Cases{parse_fact(formulas[0])};
  if (is("whole", 1)) return steps::Whole{parse_expr(formulas[0])};
  if (is("define", 1)) return steps::Define{parse_expr(formulas[0])};
  if (is("rewrite", 2)) return steps::Rewrite{parse_expr(formulas[0]), parse_expr(formulas[1])};
  if (is("monotone", 2)) {
    const Fact side = parse_fact(formulas[0]);
    return steps::Monotone{to_text(side.expr), parse_expr(formulas[1]), side.signs};
  }
  if (is("upper-tail", 2) || is("lower-tail", 2))
    return steps::Tail{formulas[0], word == "upper-tail", parse_expr(formulas[1])};
  if (word == "unfold" && formulas.size() % 2 == 1) {
    steps::Unfold step{parse_expr(formulas[0])};
    for (std::size_t i = 1; i < formulas.size(); i += 2)
      step.factors.emplace_back(parse_expr(formulas[i]), parse_expr(formulas[i + 1]));
    return step;
  }
  if (is("law", 2)) return steps::Law{parse_expr(formulas[0]), parse_expr(formulas[1])};
  if (is("taylor", 1))
    return steps::Taylor{static_cast<int>(std::min<Count>(parse_count(formulas[0]), max_taylor_order + 1))};
  if (is("simplify", 0)) return steps::Simplify{};
  if (is("evident", 0)) return steps::Evident{};
  if (is("identity", 2)) return steps::Identity{parse_expr(formulas[0]), parse_expr(formulas[1])};
  if (is("intervals", 1)) return steps::Intervals{parse_count(formulas[0])};
  return {};
}

ProofStep parse_step(std::string_view text) {
  if (auto step = parse_sequent_step(text)) return *std::move(step);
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
  StepText write;
  for (const ProofStep& step : proof) texts.push_back(std::visit(write, step));
  return joined(texts, "; ");
}

Proof parse_proof(std::string_view text) {
  Proof proof;
  words::StepReader word_steps;
  for (const std::string& step : driftcheck::split(text, ';')) {
    proof.push_back(at_place(fmt::format("step {}", proof.size() + 1), [&] {
      return step.starts_with(words::step_prefix) ? word_steps.read(step) : parse_step(step);
    }));
  }
  return proof;
}

std::span<const ProofStep> own_steps(const Proof& proof) {
  if (!std::holds_alternative<words::Step>(proof.back())) return proof;
  const auto is_start = [](const ProofStep& step) {
    return std::holds_alternative<words::Step>(step) &&
           std::get<words::Step>(step).rule == words::Rule::words;
  };
  return {std::find_if(proof.rbegin(), proof.rend(), is_start).base() - 1, proof.end()};
}

}  // namespace driftcheck::claims
