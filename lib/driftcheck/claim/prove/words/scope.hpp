#pragma once

#include <fmt/format.h>

#include <deque>

#include "driftcheck/claim/prove/provers.hpp"
#include "driftcheck/claim/prove/words/forms.hpp"
#include "driftcheck/claim/prove/words/samples.hpp"

namespace driftcheck::claims::words {

/// Steps in prefix order. What meets a goal also meets one with more facts.
using Script = std::vector<Step>;

/// A fact, with the runs of steps that bring it into a goal.
struct Known {
  Atom fact;
  std::vector<std::shared_ptr<const Script>> pieces;
};
using Knowns = std::vector<Known>;

/// A weight and a fact, as the step `absurd` takes them.
struct Line {
  Poly weight;
  Known known;
};

/// A fact that this script proves.
Known by_proof(const Atom& fact, const Script& proof);
/// An inequality whose negation the lines cancel.
Known by_contradiction(const Atom& inequality, const std::vector<Line>& lines);
/// The equation between scalars to which some equations add up.
Knowns sum_of_equations(const std::vector<Line>& lines);
/// The steps that bring in all these facts.
Script steps_for(const Knowns& facts);
inline Script operator+(Script a, const Script& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

/// How hard to try: the columns of a linear program, and how many tactics may be nested.
struct Level {
  Count columns = 0;
  int tactics = 0;  ///< at 0 a goal may still be rewritten, and below that not
  bool may_induct = true;
  bool simplifies_first = false;
  int rewritings = 0;  ///< so far
};

/// What one attempt at a link shares.
struct Workshop {
  Budget* budget;
  int names = 0;
  int side_depth = 0;  ///< how many conditions are being proved, one for the sake of another

  std::string new_name(char stem) { return fmt::format("${}{}", stem, ++names); }
  /// Runs `work` on at most so much of the budget. Returns whether it finished.
  bool within(Count allowance, const std::function<void()>& work);
  /// Pays for handling a form.
  void spend_on(const Poly& poly, Count times = 1);
};

/// A comparison that a linear program may multiply and add. A higher cost puts it further back.
struct Source {
  Known known;
  int cost = 0;
};

/// ‖vector‖ in the form of `matrix`
struct Norm {
  Poly vector;
  Poly matrix;

  friend std::weak_ordering operator<=>(const Norm&, const Norm&) = default;
};

/// The facts of a goal, and all that has been derived from them so far.
class Scope {
 public:
  Scope(const Goal& goal, Workshop& workshop);
  /// The goal has at least the facts of the outer scope's.
  Scope(Goal goal, const Scope& outer);
  /// The goal has those of the other scope, rewritten.
  Scope(Goal goal, Workshop& workshop, Samples samples);

  [[nodiscard]] const Samples& samples() const { return samples_; }
  [[nodiscard]] const Goal& goal() const { return goal_; }
  [[nodiscard]] Workshop& workshop() const { return workshop_; }
  [[nodiscard]] const std::deque<Known>& facts() const { return facts_; }
  [[nodiscard]] const std::deque<Source>& sources() const { return sources_; }
  [[nodiscard]] std::optional<Script> recall(const Atom& proposition) const;

  /// Proves a side condition with little effort. It gives one proof for each part that is not evident.
  std::optional<Script> show(const Atom& proposition);
  /// What a step concludes, if its conditions can be shown. `given` are facts that it needs. With a
  /// level, its conditions get more effort than side conditions do.
  Knowns infer(const Step& step, const Knowns& given = {}, std::optional<Level> level = {});
  Knowns have(const Atom& proposition) { return infer({Rule::have, {proposition}}); }
  /// From a lemma of the textbook, whose links count from 0.
  Knowns cite(std::string_view lemma, std::size_t link, std::vector<Poly> values);
  /// The value of a `square` atom, if its form can be shown not to be negative.
  Knowns define_square(const Atom& square);
  /// Whether no linear program with as many columns has been tried on this target, from as many facts.
  bool is_untried(const Atom& target, Count columns, bool opens);
  void learn(const Knowns& facts);
  void add_sources(const Knowns& facts, int cost);

  /// Adds the instances of general facts that bear on a target.
  void prepare(const Poly& target);
  /// Adds what is generally known about an atom, or about those in a form, as sources.
  void see(const Atom& atom);
  void see_all(const Poly& poly);
  void see_logarithms(const Poly& poly);
  void see_powers(const Powers& powers);
  void see_ratios_of_powers(const Poly& poly);
  /// The scope inside a sum, with the index that runs over its range.
  std::pair<Scope&, Poly> inside(const Poly& first, const Poly& last);

 private:
  enum class Topic { atom, tangent, discount, norm };

  bool instantiate(const Known& general, const std::vector<Atom>& atoms);
  void note_norms(const Poly& poly);
  void see_norm(const Norm& norm);
  void see_norm_afresh(const Norm& norm);
  void see_norm_of_sum(const Norm& norm);
  void see_norms(const Norm& a, const Norm& b);
  void see_trace(const Atom& trace);
  void see_share(const Atom& inverse, const Atom& part);
  void see_square(const Atom& square);
  /// ±v ≤ |v|
  void see_magnitude(const Atom& square, const Known& definition);
  void see_bounded_magnitudes(const Poly& target);
  void see_inverse(const Atom& inverse);
  void see_spectrum(const Atom& atom);
  void see_logarithm(const Atom& log);
  void see_afresh(const Atom& atom);
  /// Runs `look` unless it has been run on this form with as much effort for side conditions.
  void once(Topic topic, const Poly& form, const std::function<void()>& look);
  void see_log_determinant(const Poly& matrix);
  void see_discount(const Poly& point);
  void see_sum(const Atom& sum);
  void add_tangents(const Poly& point, int cost);
  [[nodiscard]] std::vector<Atom> seen(Kind kind) const;

  Goal goal_;
  Workshop& workshop_;
  Samples samples_;
  std::deque<Known> facts_;
  std::size_t inherited_ = 0;  ///< how many of the outer scope's facts it has
  std::deque<Source> sources_;
  std::set<Atom> source_facts_;
  std::map<Atom, Script> shown_;
  std::map<Atom, int> failed_;             ///< at that depth of side conditions, or any greater
  std::set<std::pair<Atom, Poly>> tried_;  ///< instances of facts
  std::map<std::tuple<Atom, std::size_t, bool>, Count> closings_;
  std::vector<Atom> seen_;
  std::map<std::pair<Topic, Poly>, int> looked_at_;  ///< at that depth of side conditions
  std::vector<Norm> norms_;                          ///< that stand in the facts or a target
  std::map<std::pair<Poly, Poly>, std::pair<std::unique_ptr<Scope>, Poly>> insides_;
};

/// Meets the target from the facts of the scope.
std::optional<Script> prove(Scope& scope, const Atom& target, Level level);
/// The same for a statement about every index of a range, by induction.
std::optional<Script> prove_by_induction(Scope& scope, const Atom& target, Level level);

}  // namespace driftcheck::claims::words
