#include "driftcheck/present/claim/proof_lines.hpp"

#include <fmt/format.h>

#include "driftcheck/base/text.hpp"
#include "driftcheck/claim/stored/expr_text.hpp"
#include "driftcheck/claim/stored/proof_text.hpp"
#include "driftcheck/present/claim/word_lines.hpp"

namespace driftcheck {
namespace claims {
namespace {

/// In characters, as it is stored.
constexpr std::size_t longest_shown_proof = 3000;

/// Goes through the steps as the kernel did, to know the goal that each one meets.
class ProofWriter {
 public:
  explicit ProofWriter(const Proof& proof) : rest_(proof) {}

  std::optional<std::string> write(const Link& link) && {
    const auto* first = std::get_if<steps::Symbolic>(&rest_.front());
    if (first == nullptr) return {};
    const auto& variables = link.program().variables;
    const auto next = std::ranges::find_if(variables, &Variable::is_size) - variables.begin();
    const Obligations obligations =
        obligations_of(link, Sizes(variables.size()), static_cast<int>(next)).value();
    rest_ = rest_.subspan(1);
    const std::vector<Sequent> parts = premises(*first, obligations).value();
    for (const Sequent& part : parts) write_claim(part, 0);
    return joined(lines_, "\n");
  }

 private:
  void say(int depth, const std::string& line) {
    lines_.push_back(std::string(2 * static_cast<std::size_t>(depth), ' ') + line);
  }

  void write_claim(const Sequent& goal, int depth) {
    say(depth, fmt::format("Claim: {}.", to_text(goal.target)));
    write_proof(goal, depth + 1);
  }

  void write_proof(const Sequent& goal, int depth) {
    const ProofStep& next = rest_.front();
    rest_ = rest_.subspan(1);
    std::visit(
        [&](const auto& step) {
          if constexpr (requires { premises(step, goal).value(); })
            write_step(step, goal, premises(step, goal).value(), depth);
        },
        next);
  }

  /// Each premise with a new target is a claim of its own. If several keep the target, they are cases.
  template <class Step>
  void write_step(const Step& step, const Sequent& goal, const std::vector<Sequent>& open, int depth) {
    if (const std::string line = sentence(step, goal); !line.empty()) say(depth, line);
    constexpr bool splits = std::is_same_v<Step, steps::Cases> || std::is_same_v<Step, steps::Whole>;
    for (const Sequent& premise : open) {
      if (splits) {
        say(depth, fmt::format("If {}:", to_text(premise.facts.back())));
        write_proof(premise, depth + 1);
      } else if (premise.target == goal.target && &premise == &open.back()) {
        for (std::size_t i = goal.facts.size();
             i < premise.facts.size() && !std::is_same_v<Step, steps::Have>; ++i)
          say(depth, fmt::format("Note that {}.", to_text(premise.facts[i])));
        write_proof(premise, depth);
      } else if (std::is_same_v<Step, steps::Monotone> && &premise == &open.back()) {
        say(depth, fmt::format("In between, the derivative is to be {}.",
                               to_text(Fact{0, premise.target.signs}).substr(2)));
        write_proof(premise, depth);
      } else if (&premise == &open.back()) {
        say(depth, fmt::format("It remains to show that {}.", to_text(premise.target)));
        write_proof(premise, depth);
      } else {
        write_claim(premise, depth);
      }
    }
  }

  template <class Step>
  static std::string sentence(const Step& step, const Sequent& /*goal*/) {
    return fmt::format("By the step `{}`.", to_text(Proof{step}));
  }
  static std::string sentence(const steps::Have& /*step*/, const Sequent& /*goal*/) { return ""; }
  static std::string sentence(const steps::Cases& /*step*/, const Sequent& /*goal*/) { return ""; }
  static std::string sentence(const steps::Define& /*step*/, const Sequent& /*goal*/) { return ""; }
  static std::string sentence(const steps::Simplify& /*step*/, const Sequent& /*goal*/) { return ""; }
  static std::string sentence(const steps::Whole& step, const Sequent& /*goal*/) {
    return fmt::format("{} is a whole number.", to_text(step.expr));
  }
  static std::string sentence(const steps::Rewrite& step, const Sequent& /*goal*/) {
    return fmt::format("Write {} as {}.", to_text(step.from), to_text(step.to));
  }
  static std::string sentence(const steps::Monotone& step, const Sequent& /*goal*/) {
    return fmt::format("Start from {} = {}, and differentiate in {}.", step.variable, to_text(step.base),
                       step.variable);
  }
  static std::string sentence(const steps::Tail& step, const Sequent& /*goal*/) {
    return fmt::format("Differentiate in {0}, and then bound the limit as {0} goes to {1}infinity.",
                       step.variable, step.upward ? "" : "minus ");
  }
  static std::string sentence(const steps::Unfold& step, const Sequent& /*goal*/) {
    return fmt::format("Expand {} by the laws of exp and log.", to_text(step.from));
  }
  static std::string sentence(const steps::Law& /*step*/, const Sequent& /*goal*/) { return ""; }
  static std::string sentence(const steps::Taylor& step, const Sequent& /*goal*/) {
    return fmt::format("A Taylor model of order {} shows this.", step.order);
  }
  static std::string sentence(const steps::Evident& /*step*/, const Sequent& /*goal*/) {
    return "This follows from the signs that are known.";
  }
  static std::string sentence(const steps::Intervals& /*step*/, const Sequent& /*goal*/) {
    return "Interval arithmetic shows this.";
  }
  static std::string sentence(const steps::Identity& step, const Sequent& /*goal*/) {
    if (step.multiplier == 0)
      return fmt::format("By its signs {} is not 0, but it expands to 0.", to_text(step.sum));
    if (step.multiplier == 1) return fmt::format("That equals {}.", to_text(step.sum));
    return fmt::format("Times {}, that equals {}.", to_text(step.multiplier), to_text(step.sum));
  }

  std::span<const ProofStep> rest_;
  Names lines_;
};

}  // namespace
}  // namespace claims

std::optional<std::string> proof_lines(const LinkResult& link) {
  if (link.proof.size() > 1 && std::holds_alternative<claims::words::Step>(link.proof.back())) {
    std::string text = joined(claims::words::proof_in_sentences(link), "\n");
    if (text.size() > claims::longest_shown_proof) return {};
    return text;
  }
  if (link.proof.size() < 2 || claims::to_text(link.proof).size() > claims::longest_shown_proof) return {};
  return claims::ProofWriter(link.proof).write(link.link());
}

}  // namespace driftcheck
