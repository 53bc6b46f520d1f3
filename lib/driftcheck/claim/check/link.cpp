#include "driftcheck/claim/check/link.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/claim/check/edges.hpp"
#include "driftcheck/claim/check/rate.hpp"
#include "driftcheck/claim/evidence/placeholders.hpp"
#include "driftcheck/claim/prove/branch_and_bound.hpp"
#include "driftcheck/claim/prove/link/link_provers.hpp"
#include "driftcheck/claim/search/search.hpp"
#include "driftcheck/claim/simulate/simulate_link.hpp"
#include "driftcheck/claim/stored/proof_text.hpp"
#include "driftcheck/stats/confidence.hpp"

namespace driftcheck {
namespace {

using namespace claims;

/// The parts of a link's work. Most false claims fall to the first look.
constexpr Count first_glances = 1000;
constexpr Count first_words = 8;
constexpr Count first_looks = 50;
constexpr Count first_boxes = 400;
constexpr Count symbolic_proofs = 3;
constexpr Count symbolic_proofs_beside_boxes = 5;
constexpr Count word_proofs = 3;
constexpr Count proofs = 2;
constexpr Count shrinkings = 3;
constexpr Count exact_searches_of_chance = 3;

/// Whether a lemma has more than scalar formulas: a dimension, a loop or a recurrence.
bool has_structure(const Program& program) {
  return std::ranges::any_of(program.terms, [](const Term& term) {
    return term.shape != scalar_shape || term.op >= Operator::all_over || term.op == Operator::sequence;
  });
}

/// Only the prover in words can draw on other links.
bool suits_words(const Link& link) {
  const Program& program = link.program();
  return !link.assertion->rate && !program.terms[link.assertion->condition].has_expectation &&
         (has_structure(program) || link.assertion != program.links.data() || !program.uses.empty());
}

class LinkChecker {
 public:
  LinkChecker(const Claim& claim, std::size_t index, const Effort& effort, const Context& context,
              const ProvedLinks& proved)
      : link_(claim.link(index)),
        proved_(proved),
        effort_(effort),
        context_(context),
        work_(effort.budget * operations_per_evaluation),
        search_(link_, Aim::violation, context.execution),
        evidence_(search_.evidence()),
        result_{claim, index} {}

  LinkResult run() && {
    if (has_expectation(link_)) {
      judge_chance();
    } else {
      look_and_prove();
      search_and_weigh(work_);
    }
    if (evidence_.worst && !result_.witness && !result_.simulation) {
      result_.worst = name_values(link_, *evidence_.worst);
      result_.worst_ratio = evidence_.worst_ratio;
    }
    result_.evaluations = evidence_.work / operations_per_evaluation;
    return std::move(result_);
  }

 private:
  void explore(Count work_limit) {
    if (!effort_.search || result_.verdict != Verdict::undecided) return;
    search_.explore(work_limit, [&] {
      context_.execution.progress(
          "", std::min(1.0, static_cast<double>(evidence_.work) / static_cast<double>(work_)));
    });
  }

  void look_and_prove() {
    const Count usual_work = std::min(work_, default_claim_budget * operations_per_evaluation);
    if (suits_words(link_)) {
      explore(usual_work / first_glances);
      prove_in_words(
          std::min(work_for_words(), default_claim_budget * operations_per_evaluation /
                                         (has_structure(link_.program()) ? first_words : first_looks)));
    }
    explore(evidence_.work + usual_work / first_looks);
    if (!evidence_.witness && link_.assertion->rate) {
      settle_rate(result_, evidence_, work_ / proofs, effort_.search, context_);
      if (result_.verdict == Verdict::certified) expect_unbroken();
    } else if (!evidence_.witness) {
      prove();
    }
  }

  void search_and_weigh(Count work_limit) {
    explore(work_limit);
    if (effort_.search && evidence_.witness) search_.shrink(evidence_.work + work_ / shrinkings);
    weigh();
  }

  void weigh() {
    if (result_.verdict != Verdict::undecided) return;
    if (effort_.search) return weigh_evidence();
    result_.obstacle = Obstacle::not_searched;
  }

  /// Exactly where it can, and by simulation where some point is out of reach of that.
  void judge_chance() {
    bool is_all_exact = false;
    try {
      if (has_one_point(link_)) {
        take(prove_by_boxes(link_, evidence_,
                            {std::numeric_limits<Count>::max() / 2, true, context_.execution.progress}));
        if (is_open() && evidence_.example && !evidence_.past_range) prove();
        if (!evidence_.past_range || !effort_.search) weigh();
        is_all_exact = evidence_.has_passed;
      } else {
        look_and_prove();
        search_and_weigh(evidence_.example || !search_.met_inexact()
                             ? evidence_.work + work_ / exact_searches_of_chance
                             : 0);
        is_all_exact = evidence_.has_passed && !search_.met_inexact() && !evidence_.past_range;
      }
      if (!effort_.search) return;
      const bool is_settled = result_.verdict.is_proved() || result_.verdict == Verdict::inapplicable;
      if (!is_settled && !is_all_exact && !evidence_.undefined && !evidence_.unsettled) return simulate();
    } catch (const NotExact&) {
      result_.obstacle = Obstacle::inexact_hypothesis;
      return;
    }
    const auto& point =
        evidence_.witness ? evidence_.witness : (evidence_.worst ? evidence_.worst : evidence_.example);
    if (point && !result_.obstacle) result_.curve = sketch_curve(link_, *point, context_.execution);
  }

  /// The links of a lemma that may be simulated share the risk of a wrong `rejected`.
  void simulate() {
    const Program& program = link_.program();
    const auto sharers = std::ranges::count_if(
        program.links, [&](const Assertion& link) { return program.terms[link.condition].has_expectation; });
    if (!program.terms[link_.assertion->condition].has_expectation) {
      if (search_.met_inexact() && !evidence_.has_passed) result_.obstacle = Obstacle::inexact_hypothesis;
      return;
    }
    const double risk = 2 * risk_on_each_side / static_cast<double>(sharers);
    evidence_.work += simulate_link(result_, {work_, effort_.runs, risk}, context_.execution);
  }

  /// Whatever is reported is judged again from its names and values, just as a reader would.
  [[nodiscard]] LinkResult judged(const Trial& trial) const {
    return check_link_at(result_.claim, result_.index, name_values(link_, trial), context_.digits);
  }

  void expect_unbroken() const {
    if (!evidence_.witness && !evidence_.undefined) return;
    throw WorkError(
        fmt::format("the link {} was both proved and broken. This is a fault in driftcheck; please report it",
                    link_.assertion->text));
  }

  /// Boxes get a short turn first, since they settle an easy link fastest, and can show that it has no point.
  void prove() {
    const Progress& progress = context_.execution.progress;
    const auto by_boxes = [&](Count allowance) {
      return prove_by_boxes(link_, evidence_, {evidence_.work + allowance, effort_.search, progress});
    };
    if (!is_open()) return;
    const Count before = evidence_.work;
    take(by_boxes(work_ / first_boxes));
    const bool boxes_ran_out = evidence_.work - before > work_ / first_boxes / 2;
    if (is_open() && !evidence_.undefined) {
      Budget budget(evidence_.work, work_ / (boxes_ran_out ? symbolic_proofs_beside_boxes : symbolic_proofs),
                    progress);
      take_with_example(prove_symbolically(link_, budget, result_.methods_tried));
    }
    if (suits_words(link_)) prove_in_words(work_for_words());
    if (is_open() && boxes_ran_out) take(by_boxes(work_ / proofs));
    if (boxes_ran_out) result_.methods_tried.emplace_back("interval bounds on boxes");
  }

  [[nodiscard]] bool is_open() const { return result_.verdict == Verdict::undecided && !evidence_.witness; }

  [[nodiscard]] Count work_for_words() const {
    return (work_ + effort_.reserve * operations_per_evaluation) / word_proofs;
  }

  void prove_in_words(Count allowance) {
    if (!is_open() || evidence_.undefined || allowance < 2 * work_in_words_) return;
    work_in_words_ = allowance;
    Budget budget(evidence_.work, allowance, context_.execution.progress);
    WordsAttempt attempt = prove_by_words(link_, proved_, budget);
    const std::string method = "adding up known facts";
    if (attempt.applies && std::ranges::count(result_.methods_tried, method) == 0)
      result_.methods_tried.push_back(method);
    result_.open = std::move(attempt.open);
    // The kernel checks what will be stored.
    if (attempt.proof) take_with_example(parse_proof(to_text(*attempt.proof)));
  }

  void take_with_example(const std::optional<Proof>& proof) {
    for (Count more = work_ / first_glances + 1; proof && !evidence_.example && more < 2 * work_; more *= 2)
      search_.explore(std::min(evidence_.work + more, work_));
    // A proof is silent about a declaration that the link does not use, which may have no meaning.
    if (!evidence_.undefined) take(proof);
  }

  void take(std::optional<Proof> proof) {
    if (!proof) return;
    if (evidence_.example) result_.example = name_values(link_, *evidence_.example);
    const ProofCheck check = check_proof(link_, *proof, result_.example, context_.execution.progress);
    result_.verdict = check.verdict;
    result_.proof_fault = check.fault;
    if (result_.verdict != Verdict::undecided) expect_unbroken();
    if (result_.verdict == Verdict::certified) result_.proof = *std::move(proof);
  }

  /// Whether the point is a witness, or else stands in the way of `consistent`.
  bool settles(const std::optional<Trial>& trial, Obstacle obstacle) {
    if (!trial) return false;
    LinkResult there = judged(*trial);
    if (there.witness) {
      result_ = std::move(there);
      return true;
    }
    const bool passes_after_all = there.verdict == Verdict::consistent;
    if (passes_after_all) evidence_.has_passed = true;
    if (passes_after_all && (obstacle == Obstacle::at_the_point || obstacle == Obstacle::past_range))
      return false;
    result_.obstacle = obstacle;
    result_.undecided_at = std::move(there.undecided_at);
    return true;
  }

  void weigh_evidence() {
    if (settles(evidence_.witness, Obstacle::at_the_point) ||
        settles(evidence_.undefined, Obstacle::at_the_point) ||
        settles(evidence_.unsettled, evidence_.doubt) ||
        (!evidence_.has_passed && settles(evidence_.past_range, Obstacle::past_range))) {
      return;
    }
    if (!evidence_.has_passed) {
      result_.obstacle = search_.was_short_of_budget() ? Obstacle::short_of_budget : Obstacle::no_point;
      return;
    }
    if (link_.assertion->rate && evidence_.example) {
      result_.growth =
          observe_growth(link_, name_values(link_, *evidence_.example), context_.execution.progress);
      if (result_.growth) result_.obstacle = Obstacle::ratio_grows;
      if (result_.growth) return;
    }
    result_.verdict = Verdict::consistent;
    for (const auto& [variable, reach] : evidence_.reach) {
      result_.reach.push_back({link_.program().variables[variable].name, reach.least, reach.most});
    }
    result_.rising_edges = rising_edges(link_, search_);
  }

  const Link& link_;
  const ProvedLinks& proved_;
  const Effort& effort_;
  const Context& context_;
  Count work_;
  Count work_in_words_ = 0;  ///< what the last attempt was allowed
  Search search_;
  Evidence& evidence_;
  LinkResult result_;
};

}  // namespace

LinkResult check_link(const Claim& claim, std::size_t index, const Effort& effort, const Context& context,
                      const ProvedLinks& proved) {
  if (effort.budget < 1 || effort.budget > max_claim_budget) {
    throw SettingError("budget", fmt::format("must be from 1 to {}", max_claim_budget));
  }
  return LinkChecker(claim, index, effort, context, proved).run();
}

LinkResult check_link_at(const Claim& claim, std::size_t index, const Witness& witness, int digits) {
  const JudgedPoint point = judge(claim.link(index), witness, digits);
  LinkResult result{claim, index, point.verdict};
  if (point.verdict != Verdict::refuted) {
    result.undecided_at = point;
    if (point.verdict != Verdict::consistent) result.obstacle = Obstacle::at_the_point;
    return result;
  }
  result.witness = point;
  result.worst = witness;
  const auto& [smaller, larger] = point.judgement.sides.back();
  if (point.sides == Sides::as_written && point.relation != Relation::equal && smaller.sign() == 1 &&
      larger.sign() == 1) {
    const Ball ratio = smaller.ball() / larger.ball();
    if (ratio.accurate_bits() >= ratio_bits && std::isfinite(to_double(ratio)))
      result.worst_ratio = to_double(ratio);
  }
  return result;
}

Verdict overall_verdict(std::span<const LinkResult> links) {
  std::vector<Verdict> verdicts(links.size());
  std::ranges::transform(links, verdicts.begin(), &LinkResult::verdict);
  return all_together(verdicts);
}

void check_limits(const Link& link) {
  const auto largest = choose_sizes(link.program(), [](int, const SizeRange& range) {
    return range.unbounded ? smallest_size(range) : range.upper;
  });
  try {
    if (largest) outline_of(link, *largest);
  } catch (const NotExact&) {
    return;  // the link's result says so
  }
}

}  // namespace driftcheck
