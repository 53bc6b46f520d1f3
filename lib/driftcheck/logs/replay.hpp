#pragma once

#include "driftcheck/logs/fits.hpp"
#include "driftcheck/logs/stated_model.hpp"
#include "driftcheck/parallel/execution.hpp"
#include "driftcheck/table/input.hpp"

namespace driftcheck {

struct ReplayRequest {
  /// A row for each arm in each round: t, chosen, reward, features and perhaps ucb. With `action`, a row for
  /// each decision.
  TableInput trace;
  Policy policy;                  ///< it needs a scoring rule
  std::optional<Names> features;  ///< by default every other column of numbers
  StatedModel model;
  // The policy needs the one of these three by which it forgets.
  std::optional<Rational> gamma;
  std::optional<Integer> window;
  std::optional<Integer> epoch;
  Validity valid_for = Validity::fixed_time;
  std::optional<Count> horizon;       ///< for Validity::horizon; by default the trace's length
  Rational tolerance{1, 1'000'000};   ///< see ComparisonPlan
  bool choices_only = false;          ///< ignore the column ucb
  std::optional<std::string> action;  ///< each value of this column has a model of its own
  std::string reward = "reward";
  std::optional<Rational> alpha;  ///< a constant in place of β
  Count batch = 1;                ///< the policy learns after every so many rounds
  bool is_all_precise = false;    ///< see ComparisonPlan
};

/// A known mistake, tried alone on the whole trace.
struct TriedMistake {
  std::string name;
  std::string description;
  bool judged = false;  ///< false if a matrix became singular under it
  std::optional<Integer> first_departure;

  [[nodiscard]] bool explains() const { return judged && !first_departure; }
};

/// The longest arm of a trace, if it is longer than an L that was not given but assumed.
struct LongArm {
  Count line = 0;
  double norm = 0;
};

struct ReplayResult {
  PolicySetup setup;
  Names features;
  RowUnit unit = RowUnit::line;  ///< of each `line`
  double tolerance = 0;
  bool compares_scores = false;
  Count rounds = 0;
  Count rounds_with_choice = 0;  ///< those with at least two different arms
  std::optional<LongArm> long_arm;
  Comparison comparison;
  std::vector<TriedMistake> mistakes;  ///< after a departure
  std::vector<Fit> fits;               ///< if none of those explains it
  Names actions;                       ///< empty if there is one model
  Count batch = 1;

  /// The names of the mistakes and fits under which the whole trace replays.
  [[nodiscard]] Names explanations() const;
};

/// Finds the first round in which a logged run departs from its policy, and why. Throws InputError for a
/// trace with nothing to check: no scores, and no round with a choice.
ReplayResult replay(const ReplayRequest& request, const Context& context = {});

}  // namespace driftcheck
