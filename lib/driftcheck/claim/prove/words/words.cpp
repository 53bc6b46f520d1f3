#include "driftcheck/claim/prove/words/words.hpp"

#include <algorithm>

#include "driftcheck/claim/prove/words/closing.hpp"
#include "driftcheck/claim/prove/words/pruning.hpp"
#include "driftcheck/claim/stored/proof_text.hpp"

namespace driftcheck::claims {
namespace words {
namespace {

constexpr std::array levels{Level{20, 0}, Level{40, 2}, Level{200, 0}, Level{150, 3}, Level{1000, 1}};
/// The most of the remaining work that each level gets, as a divisor.
constexpr std::array<Count, levels.size()> level_shares{8, 2, 3, 2, 1};
/// With less work than this, a level has no chance.
constexpr Count least_share = 60'000'000;

/// The terms of a comparison that may work against it, other than plain parameters.
std::vector<Poly> terms_against(const Atom& target) {
  if (target->kind == Kind::for_all || target->kind == Kind::implies)
    return terms_against(as_proposition(target->arguments.back()));
  std::vector<Poly> terms;
  for (const Poly& term : is_comparison(target->kind) ? terms_of(target[0]) : std::vector<Poly>()) {
    const Monomial& monomial = term.terms().begin()->first;
    const bool is_plain = monomial.word.empty() && std::ranges::all_of(monomial.powers, [](auto& x) {
                            return x.first->arguments.empty();
                          });
    if (!is_plain && !term.is(Signs::nonnegative)) terms.emplace_back(term.dims(), monomial);
  }
  return terms;
}

/// Appends a proof, after those of the links that it cites and that are not yet `done`.
void append_with_lemmas(Proof& whole, std::span<const ProofStep> body, const Lemma& lemma,
                        const ProvedLinks& proved, std::set<const Assertion*>& done) {
  for (const ProofStep& any : body) {
    const auto* step = std::get_if<Step>(&any);
    if (step == nullptr || step->rule != Rule::cite || step->name.starts_with(textbook_prefix)) continue;
    const Link cited = cited_by(*step, lemma);
    if (!done.insert(cited.assertion).second) continue;
    whole.emplace_back(Step{Rule::lemma, {}, step->name, step->link});
    append_with_lemmas(whole, own_steps(proved.at(identity_of(cited))), *cited.lemma, proved, done);
  }
  whole.insert(whole.end(), body.begin(), body.end());
}

class LinkProver {
 public:
  LinkProver(const Link& link, const ProvedLinks& proved, Budget& budget)
      : link_(link), proved_(proved), workshop_{&budget} {}

  void run(WordsAttempt& attempt) {
    const std::vector<Goal> goals = goals_of(link_);
    attempt.applies = true;
    Proof body{Step{Rule::words}};
    std::optional<Scope> bare;
    std::optional<Scope> given;
    for (const Goal& goal : goals) {
      attempt.open.goal = goal.target;
      has_had_a_chance_ = false;
      attempt.open.terms = terms_against(goal.target);
      attempt.open.is_condition =
          std::ranges::count(parts_of(as_proposition(goal.reader->read(link_.assertion->condition).value)),
                             goal.target) == 0;
      if (!bare) bare.emplace(goal, workshop_);
      // That the link is defined seldom needs a lemma.
      auto part = attempt.open.is_condition ? prove_goal(goal, *bare, 1, attempt.open) : std::nullopt;
      if (!part && !given) bring_in_lemmas(given.emplace(goals[0], *bare), attempt.open);
      if (!part) part = prove_goal(goal, *given, levels.size(), attempt.open);
      if (!part) return;
      append(body, *part);
    }
    std::set<const Assertion*> done;
    append_with_lemmas(attempt.proof.emplace(), body, *link_.lemma, proved_, done);
    attempt.open = {};
  }

  /// Whether the plainest methods were tried to the end on the last goal, so that a failure tells something.
  [[nodiscard]] bool has_had_a_chance() const { return has_had_a_chance_; }

 private:
  [[nodiscard]] Count share(Count divisor) const {
    return std::max(workshop_.budget->left() / divisor, least_share);
  }

  std::optional<Proof> prove_goal(const Goal& goal, const Scope& given, std::size_t tries, OpenGoal& open) {
    Scope scope(goal, given);
    for (std::size_t i = 0; i < tries; ++i) {
      std::optional<Script> script;
      workshop_.within(share(level_shares[i]), [&] {
        script = prove(scope, goal.target, levels[i]);
        if (i > 0 || script) return;
        has_had_a_chance_ = workshop_.budget->left() > 0;
        if (auto fewer = unbounded_terms(scope, goal.target, levels[i].columns); !fewer.empty())
          open.terms = std::move(fewer);
      });
      if (!script) continue;
      const Script short_script = pruned(*script, goal, workshop_);
      return Proof(short_script.begin(), short_script.end());
    }
    return {};
  }

  [[nodiscard]] bool is_proved(const Lemma& lemma, std::size_t link) const {
    return !lemma.program.links[link].rate &&
           proved_.contains(identity_of({&lemma, &lemma.program.links[link]}));
  }

  /// The values that a `use` gives, where the counters of the loops around it have theirs.
  static std::vector<Poly> values_for(const Use& use, const Program& cited, Reader& reader,
                                      const std::vector<Poly>& outer) {
    std::vector<Poly> values(use.values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
      const auto& ranges = cited.variables[i].ranges;
      const std::function<Poly(std::vector<Poly>)> value_at = [&](std::vector<Poly> counters) {
        const std::size_t given = counters.size() - outer.size();
        if (given == ranges.size()) return reader.read_at(use.values[i], counters).value;
        Reader theirs(cited, values);
        return loop(Kind::family, theirs.read(ranges[given].first).value,
                    theirs.read(ranges[given].last).value, [&](const Poly& s) {
                      counters.push_back(s);
                      return value_at(counters);
                    });
      };
      values[i] = value_at(outer);
    }
    return values;
  }

  Knowns apply_use(Scope& scope, const Use& use, std::size_t link) {
    Reader& reader = *scope.goal().reader;
    const Program& cited = link_.lemma->called(use.lemma)->program;
    const auto step_at = [&](const std::vector<Poly>& counters) {
      return Step{Rule::cite, values_for(use, cited, reader, counters), use.lemma, link};
    };
    if (!use.range) return scope.infer(step_at({}), {}, levels[1]);
    const Poly first = reader.read(use.range->first).value;
    const Poly last = reader.read(use.range->last).value;
    const auto inside = scope.inside(first, last);
    const Knowns each = inside.first.infer(step_at({inside.second}), {}, levels[1]);
    Knowns all;
    for (const Known& known : each) {
      const Atom general = for_all(
          first, last, [&](const Poly& t) { return replaced(known.fact, {{*inside.second.atom(), t}}); });
      const Script script =
          Script{{Rule::fix, {}, (*inside.second.atom())->name}} + steps_for({known}) + Script{{Rule::known}};
      if (!is_evident(general)) all.push_back(by_proof(general, script));
    }
    return all;
  }

  void bring_in_lemmas(Scope& scope, OpenGoal& open) {
    const Program& program = link_.program();
    const auto own = static_cast<std::size_t>(link_.assertion - program.links.data());
    for (std::size_t link = 0; link <= own; ++link) {
      for (const Use& use : program.uses) {
        if (use.links_before != link) continue;
        const Lemma& cited = *link_.lemma->called(use.lemma);
        const std::size_t before = scope.facts().size();
        workshop_.within(share(2), [&] {
          for (std::size_t its = 0; its < cited.program.links.size(); ++its) {
            if (is_proved(cited, its)) scope.learn(apply_use(scope, use, its));
          }
        });
        if (scope.facts().size() == before) open.unused.push_back(use.lemma);
      }
      if (link < own && is_proved(*link_.lemma, link)) scope.learn(scope.infer({Rule::cite, {}, "", link}));
    }
  }

  const Link& link_;
  const ProvedLinks& proved_;
  Workshop workshop_;
  bool has_had_a_chance_ = false;
};

}  // namespace
}  // namespace words

WordsAttempt prove_by_words(const Link& link, const ProvedLinks& proved, Budget& budget) {
  WordsAttempt attempt;
  words::LinkProver prover(link, proved, budget);
  budget.within(budget.left(), [&](Budget& /*all*/) {
    prover.run(attempt);
    return std::optional<Proof>();
  });
  OpenGoal& open = attempt.open;
  if (budget.left() == 0 && !prover.has_had_a_chance()) {
    open = {.goal = open.goal, .terms = open.is_condition ? std::vector<words::Poly>() : open.terms};
  } else if (!open.is_condition) {
    open.goal.reset();
  }
  return attempt;
}

}  // namespace driftcheck::claims
