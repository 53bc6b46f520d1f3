#include "driftcheck/claim/prove/words/pruning.hpp"

#include <algorithm>

namespace driftcheck::claims::words {
namespace {

struct Pruned {
  Script script;
  std::set<Atom> used;  ///< of the goal's facts
};

class Pruner {
 public:
  Pruner(const Script& script, Workshop& workshop) : rest_(script), workshop_(workshop) {}

  Pruned meet(const Goal& goal) {
    // A run of inferences may be long, so it is followed in a loop.
    std::vector<std::pair<Pruned, std::vector<Atom>>> inferences;
    Goal current = goal;
    while (next().rule >= Rule::have) {
      const Step& step = take();
      const Inference inference = inference_of(step, current);
      auto& [own, gained] = inferences.emplace_back(Pruned{{step}}, std::vector<Atom>());
      for (const Goal& condition : current.aiming_at(inference.condition))
        join(own, meet(condition), current);
      std::ranges::copy_if(parts_of(inference.conclusion), std::back_inserter(gained),
                           [&](const Atom& part) { return !current.has(part); });
      current = current.with(inference.conclusion);
    }
    Pruned result = meet_otherwise(current);
    std::ranges::reverse(inferences);
    for (auto& [own, gained] : inferences) {
      std::size_t needed = 0;
      for (const Atom& fact : gained) needed += result.used.erase(fact);
      if (needed == 0) continue;
      result.script = own.script + result.script;
      result.used.merge(own.used);
    }
    return result;
  }

 private:
  [[nodiscard]] const Step& next() const {
    require(!rest_.empty(), "a proof ends too soon");
    return rest_.front();
  }

  const Step& take() {
    const Step& step = next();
    for (const Poly& formula : step.formulas) workshop_.spend_on(formula, 4);
    rest_ = rest_.subspan(1);
    return step;
  }

  static void join(Pruned& whole, const Pruned& part, const Goal& goal) {
    whole.script = std::move(whole.script) + part.script;
    std::ranges::copy_if(part.used, std::inserter(whole.used, whole.used.end()),
                         [&](const Atom& fact) { return goal.has(fact); });
  }

  Pruned meet_otherwise(const Goal& goal) {
    const Step& step = take();
    Pruned result{{step}};
    const std::vector<Goal> open = premises(step, goal);
    if (step.rule == Rule::known) result.used.insert(goal.target);
    for (std::size_t i = 1; step.rule == Rule::absurd && i < step.formulas.size(); i += 2)
      result.used.insert(as_proposition(step.formulas[i]));
    for (const Goal& premise : open) {
      Pruned part = meet(premise);
      const bool is_rewritten =
          step.rule == Rule::rewrite &&
          (&premise != open.data() || is_evident(equal(step.formulas[0], step.formulas[1])));
      if (is_rewritten) part.used = origins_of(part.used, step, goal);
      join(result, part, goal);
    }
    std::erase_if(result.used, is_evident);
    return result;
  }

  /// The facts that a rewriting turned into these.
  static std::set<Atom> origins_of(std::set<Atom> rewritten, const Step& step, const Goal& goal) {
    std::set<Atom> origins;
    for (const Atom& fact : goal.facts) {
      for (const Atom& part :
           parts_of(as_proposition(replaced(fact, {{*step.formulas[0].atom(), step.formulas[1]}})))) {
        if (rewritten.erase(part) > 0) origins.insert(fact);
      }
    }
    return origins;
  }

  std::span<const Step> rest_;
  Workshop& workshop_;
};

}  // namespace

Script pruned(const Script& script, const Goal& goal, Workshop& workshop) {
  return Pruner(script, workshop).meet(goal).script;
}

}  // namespace driftcheck::claims::words
