#include "driftcheck/claim/kernel/proof.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/claim/kernel/box.hpp"
#include "driftcheck/verdict/seal.hpp"

namespace driftcheck::claims {
namespace {

/// The sizes before `next` have values. `next` is a size, or else past the last variable.
struct SizesGoal {
  Link link;
  Sizes sizes;
  int next = 0;
};

struct BoxGoal {
  std::shared_ptr<const Instance> instance;
  Box box;
};

/// It lies under the goals of a link that is proved on the way, and so comes up once they are all met.
struct Proved {
  const Assertion* link;
};

/// A new kind of step is a type in ProofStep and one `meet` here. A new kind of region is a type of goal.
class Checker {
 public:
  explicit Checker(const Link& link) { open_link(link); }

  /// Whether the step meets the first open goal.
  bool take(const ProofStep& step, std::size_t steps_left) {
    if (open_.empty()) return false;
    const auto goal = std::move(open_.back());
    open_.pop_back();
    steps_left_ = steps_left;
    const bool holds =
        std::visit([this](const auto& one, const auto& its) { return this->meet(one, its); }, step, goal);
    for (; !open_.empty() && std::holds_alternative<Proved>(open_.back()); open_.pop_back())
      proved_.insert(std::get<Proved>(open_.back()).link);
    return holds;
  }

  [[nodiscard]] bool is_finished() const { return open_.empty(); }
  [[nodiscard]] bool found_all_outside() const { return all_outside_; }

 private:
  void open_link(const Link& link) { open_sizes(link, Sizes(link.program().variables.size()), 0); }

  void open_sizes(const Link& link, Sizes sizes, int from) {
    const auto& variables = link.program().variables;
    const auto next = std::ranges::find_if(variables.begin() + from, variables.end(), &Variable::is_size);
    open_.emplace_back(SizesGoal{link, std::move(sizes), static_cast<int>(next - variables.begin())});
  }

  template <class Step, class Goal>
  bool meet(const Step& /*step*/, const Goal& /*of_another_kind*/) {
    return false;
  }

  bool meet(const steps::EachSize& /*step*/, const SizesGoal& goal) {
    if (goal.next == std::ssize(goal.sizes)) return false;
    const SizeRange range = size_range(goal.link.program(), goal.next, goal.sizes);
    const Count values = range.upper - range.lower + 1;
    if (range.unbounded || values + std::ssize(open_) > static_cast<Count>(steps_left_ + lemmas_))
      return false;
    Sizes sizes = goal.sizes;
    for (Count i = values - 1; i >= 0; --i) {
      sizes[goal.next] = range.lower + i;
      open_sizes(goal.link, sizes, goal.next + 1);
    }
    return true;
  }

  bool meet(const steps::Enclose& /*step*/, const SizesGoal& goal) {
    if (goal.next != std::ssize(goal.sizes)) return false;
    const auto instance = std::make_shared<const Instance>(instantiate(goal.link, goal.sizes));
    const auto box = enclose_domains(*instance);
    if (box && !is_empty(*box)) open_.emplace_back(BoxGoal{instance, *box});
    return box.has_value();
  }

  bool meet(const steps::Split& step, const BoxGoal& goal) {
    const auto halves = split(goal.box, step.input, step.at);
    if (halves)
      open_.insert(open_.end(), {BoxGoal{goal.instance, (*halves)[1]}, BoxGoal{goal.instance, (*halves)[0]}});
    return halves.has_value();
  }

  static bool is_precision(std::int64_t bits) { return bits >= quick_bits && bits <= max_proof_bits; }

  static bool meet(const steps::Outside& step, const BoxGoal& goal) {
    return is_precision(step.bits) && BoxBounds(*goal.instance, goal.box, step.bits).is_outside();
  }

  bool meet(const steps::Bound& step, const BoxGoal& goal) {
    all_outside_ = false;
    return is_precision(step.bits) &&
           certainly(BoxBounds(*goal.instance, goal.box, step.bits).shows_link(step.by_slopes));
  }

  bool meet(const steps::Points& /*step*/, const BoxGoal& goal) {
    const auto points = points_in(goal.box, max_points_in_a_step);
    return points && std::ranges::all_of(*points, [&](const std::vector<Rational>& point) {
             const Outcome outcome = judge(*goal.instance, point).outcome;
             all_outside_ = all_outside_ && outcome == Outcome::outside;
             return outcome == Outcome::holds || outcome == Outcome::outside;
           });
  }

  bool meet(const steps::Symbolic& step, const SizesGoal& goal) {
    all_outside_ = false;
    const auto link = obligations_of(goal.link, goal.sizes, goal.next);
    return link && open_all(premises(step, *link));
  }

  template <class Step>
    requires requires(const Step& step, const Sequent& goal) { premises(step, goal); }
  bool meet(const Step& step, const Sequent& goal) {
    return open_all(premises(step, goal));
  }

  bool meet(const words::Step& step, const SizesGoal& goal) {
    all_outside_ = false;
    if (step.rule == words::Rule::words) return open_all(std::optional(words::goals_of(goal.link)));
    if (step.rule != words::Rule::lemma) return false;
    const Link cited = words::cited_by(step, *goal.link.lemma);
    open_.insert(open_.end(), {goal, Proved{cited.assertion}});
    open_link(cited);
    ++lemmas_;
    return true;
  }

  bool meet(const words::Step& step, const words::Goal& goal) {
    const bool needs_proof = step.rule == words::Rule::cite && !step.name.starts_with(words::textbook_prefix);
    return (!needs_proof || proved_.contains(words::cited_by(step, *goal.lemma).assertion)) &&
           open_all(std::optional(words::premises(step, goal)));
  }

  template <class Goal>
  bool open_all(const std::optional<std::vector<Goal>>& goals) {
    if (!goals || goals->size() + open_.size() > steps_left_ + lemmas_) return false;
    open_.insert(open_.end(), goals->rbegin(), goals->rend());
    return true;
  }

  std::vector<std::variant<SizesGoal, BoxGoal, Sequent, words::Goal, Proved>>
      open_;  ///< the first is at the back
  std::set<const Assertion*> proved_;
  std::size_t steps_left_ = 0;
  std::size_t lemmas_ = 0;  ///< each may have a mark among the goals, which takes no step
  bool all_outside_ = true;
};

}  // namespace

ProofCheck check_proof(const Link& link, const Proof& proof, const std::optional<Witness>& example,
                       const Progress& progress) {
  if (link.assertion->rate) return {.fault = "a rate needs a proof of its own kind"};
  Checker checker(link);
  for (std::size_t i = 0; i < proof.size(); ++i) {
    progress.throw_if_cancelled();
    try {
      if (!checker.take(proof[i], proof.size() - i - 1))
        return {.fault = fmt::format("step {} of the proof does not hold", i + 1)};
    } catch (const PastLimit& limit) {
      return {.fault = fmt::format("step {} of the proof does not hold, or is past a limit: {}", i + 1,
                                   limit.what())};
    }
  }
  if (!checker.is_finished()) return {.fault = "the proof ends before all its cases are covered"};
  if (checker.found_all_outside()) return {Verdict::inapplicable};
  if (!example || !judge(link, *example).judgement.meets_hypotheses())
    return {.fault = "no point is shown to meet the hypotheses"};
  return {Seal::certified()};
}

}  // namespace driftcheck::claims
