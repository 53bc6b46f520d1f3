#include "driftcheck/claim/search/probe.hpp"

#include <algorithm>
#include <cmath>

#include "driftcheck/claim/evaluate/exact.hpp"
#include "driftcheck/claim/evidence/ties.hpp"
#include "driftcheck/claim/search/breaks.hpp"
#include "driftcheck/claim/search/places.hpp"
#include "driftcheck/claim/search/rounding.hpp"

namespace driftcheck::claims {
namespace {

constexpr int draws_per_walk = 6;
constexpr int moves_per_walk = 12;
constexpr int breaks_per_walk = 4;
constexpr int ends_per_break = 6;
constexpr std::int64_t finest_bits = 64 * exact_bits;
/// How near a tie must be, at a point known to 130 bits, to count as one.
constexpr std::int64_t irrational_tie_bits = 60;
constexpr double no_score = -std::numeric_limits<double>::infinity();

class Prober {
 public:
  Prober(const Instance& instance, Stream& stream, Evidence& evidence, Count work_limit)
      : instance_(instance),
        stream_(stream),
        evidence_(evidence),
        work_limit_(work_limit),
        places_(instance, stream, evidence.work),
        breaks_(breaks_in(instance)) {}

  void run(std::span<const Rational> origin) {
    const std::vector<Place> start = places_.at(origin);
    try_irrational_ends(origin);
    while (goes_on()) {
      current_ = {start};
      if (!breaks_.empty() && stream_.uniform() < 0.5) {
        walk_over_breaks();
      } else {
        walk_outward();
      }
    }
    if (!evidence_.witness && !best_entries_.empty()) evidence_.examine(instance_, best_entries_);
  }

 private:
  struct Position {
    std::vector<Place> places;
    double score = no_score;
  };

  [[nodiscard]] bool goes_on() const { return !evidence_.witness && evidence_.work < work_limit_; }
  const Element& any_element() { return instance_.elements[stream_.below(std::ssize(instance_.elements))]; }

  /// At the working precision, with the steps before the link run.
  Evaluator<Quantity> values_at(std::span<const Rational> entries, Slot end) {
    Evaluator<Quantity> values(instance_.tape);
    for (std::size_t i = 0; i < entries.size(); ++i) values.set_input(i, Quantity(entries[i]));
    values.run(0, end);
    evidence_.work += 1000 + cost_at(WorkingPrecision::bits()) * instance_.tape.cost;
    return values;
  }

  /// The logarithm of the ratio, or else the relative gap, of the goal that is nearest to failing.
  static double score_of(const Judgement& judgement) {
    double score = no_score;
    for (const auto& [smaller, larger] : judgement.sides) {
      const Ball a = smaller.ball();
      const Ball b = larger.ball();
      const bool agree = certainly(a * b > 0);
      const double own =
          agree ? -std::abs(to_double(log(a / b))) : -1e6 - std::asinh(to_double(log(abs(b - a))));
      if (std::isfinite(own)) score = std::max(score, own);
    }
    return score;
  }

  /// Judges a point cheaply, and hands it to the evidence if it does not plainly pass.
  double visit(const std::vector<Rational>& entries) {
    std::int64_t longest = 0;
    for (const Rational& entry : entries) longest = std::max(longest, bit_length(entry));
    const std::int64_t last = std::min(4 * exact_bits + 2 * longest, finest_bits);
    for (std::int64_t bits = quick_bits;; bits = std::min(4 * bits, last)) {
      const WorkingPrecision precision(bits);
      Evaluator<Quantity> values = values_at(entries, instance_.link_begin);
      const Judgement judgement = judge_values(instance_, values);
      if (!judgement.is_settled() && bits < last) continue;
      if (!judgement.meets_hypotheses()) return no_score;
      if (!judgement.is_settled() && has_extreme_value(instance_.tape, values)) return no_score;
      const bool passes = judgement.outcome == Outcome::holds ||
                          (!judgement.is_settled() && holds_but_for_rounding(instance_, values));
      if (!passes || !evidence_.example) evidence_.examine(instance_, entries);
      if (!passes) return no_score;
      evidence_.note_pass(instance_, entries);
      const double score = score_of(judgement);
      if (longest < exact_bits && score > best_score_) {
        best_score_ = score;
        best_entries_ = entries;
      }
      return score;
    }
  }

  void consider(std::vector<Place> places) {
    const auto entries = goes_on() ? places_.entries_of(places) : std::nullopt;
    const double score = entries ? visit(*entries) : no_score;
    if (score > current_.score) current_ = {std::move(places), score};
  }

  std::vector<Place> redrawn(std::vector<Place> places) {
    const double share = std::array{0.0, 0.5, 1.0}[stream_.below(3)];
    places_.redraw(any_element(), places);
    const Element* previous = nullptr;
    for (const Element& element : instance_.elements) {
      if (stream_.uniform() >= share) continue;
      places_.redraw(element, places);
      // Variables often have to be equal, or to go out together.
      const bool copies =
          previous != nullptr && previous->input_count == 1 && instance_.variable_of(element).is_scalar();
      if (copies && stream_.uniform() < 0.3) places[element.first_input] = places[previous->first_input];
      if (instance_.variable_of(element).is_scalar()) previous = &element;
    }
    return places;
  }

  void walk_outward() {
    const std::vector<Place> start = current_.places;
    for (int i = 0; i < draws_per_walk; ++i) consider(redrawn(start));
    for (int idle = 0, moves = 0; idle < moves_per_walk && moves < 8 * moves_per_walk && goes_on();
         ++idle, ++moves) {
      std::vector<Place> places = current_.places;
      if (stream_.uniform() < 0.25) {
        places_.redraw(any_element(), places);
      } else {
        places_.rescale(places);
      }
      // Creeping towards a tie is no progress.
      const double before = current_.score;
      consider(std::move(places));
      if (current_.score > before + 1e-6) idle = 0;
    }
  }

  /// Each step keeps the inputs that earlier ones put on their breaks, so it reaches points where several
  /// meet.
  void walk_over_breaks() {
    std::vector<Place> places = stream_.uniform() < 0.7 ? redrawn(current_.places) : current_.places;
    for (int i = 0; i < breaks_per_walk && goes_on(); ++i) {
      const Element& element = any_element();
      if (instance_.variable_of(element).is_scalar()) aim_along(element, places);
    }
  }

  std::optional<std::vector<Rational>> entries_with(std::vector<Place> places, int input, Place place) {
    places[input] = std::move(place);
    return places_.entries_of(places);
  }

  /// A break, and the level that it crosses.
  struct Target {
    Break place;
    Rational level;
  };

  /// The level of a break that lies between two points, if one does.
  std::optional<Rational> level_between(const Break& place, const Evaluator<Quantity>& a,
                                        const Evaluator<Quantity>& b) {
    const auto cell_in = [&](const Evaluator<Quantity>& values) -> std::optional<Rational> {
      const Quantity height = values[place.plus] - values[place.minus];
      if (place.at_every_whole_number) return compute(Op::floor, height).rational();
      return height.sign().value_or(0) == 0 ? std::nullopt
                                            : std::optional<Rational>(height.sign() > 0 ? 0 : -1);
    };
    const auto from = cell_in(a);
    const auto to = cell_in(b);
    if (!from || !to || from == to) return {};
    const Rational lowest = std::min(*from, *to) + 1;
    const Rational highest = std::max(*from, *to);
    // Of many jumps, the one at the simplest level is the likeliest to lie at a fraction.
    if (stream_.uniform() < 0.4) return simplest_between(lowest, highest);
    if (stream_.uniform() < 0.5) return *from < *to ? lowest : highest;
    return lowest + round_down((highest - lowest + 1) * Rational(stream_.uniform()));
  }

  /// Draws values for one input until some break lies between two of them, and closes in on it.
  std::optional<Bracket> bracket_along(const Element& element, const std::vector<Place>& places) {
    const WorkingPrecision precision(exact_bits);
    const int input = element.first_input;
    std::vector<std::pair<Rational, Evaluator<Quantity>>> samples;
    std::vector<Target> targets;
    for (int i = 0; i < ends_per_break && targets.empty() && goes_on(); ++i) {
      Place place = places_.draw_scalar(element);
      place.exponent = std::clamp(place.exponent, -30, 30);
      const auto entries = entries_with(places, input, place);
      if (!entries) continue;
      samples.emplace_back((*entries)[input], values_at(*entries, instance_.tape.size()));
      for (const Break& candidate : breaks_) {
        if (const auto level = level_between(candidate, samples.front().second, samples.back().second))
          targets.push_back({candidate, *level});
      }
      evidence_.work += 2 * cost_at(exact_bits) * std::ssize(breaks_);
    }
    if (targets.empty()) return {};
    const Target& target = targets[stream_.below(std::ssize(targets))];
    const Crossing height = [&](const Rational& x) -> std::optional<Ball> {
      const auto entries = goes_on() ? entries_with(places, input, {.base = x}) : std::nullopt;
      if (!entries) return {};
      const Evaluator<Quantity> values =
          values_at(*entries, std::max(target.place.plus, target.place.minus) + 1);
      const Ball difference =
          (values[target.place.plus] - values[target.place.minus] - Quantity(target.level)).ball();
      return difference.is_finite() ? std::optional(difference) : std::nullopt;
    };
    return find_crossing(height, samples.front().first, samples.back().first,
                         instance_.variable_of(element).kind == VariableKind::integer);
  }

  /// Visits a break, and the points just beside it.
  void aim_along(const Element& element, std::vector<Place>& places) {
    const auto bracket = bracket_along(element, places);
    if (!bracket) return;
    const int input = element.first_input;
    const bool whole = instance_.variable_of(element).kind == VariableKind::integer;
    const Rational centre = simplest_between(bracket->lo, bracket->hi);
    const Rational step =
        whole ? Rational(1)
              : Rational(to_grain(std::max(abs(centre), Rational(centre == 0 ? 1 : 0)), {1}) / power(10, 32));
    const std::array candidates{centre, Rational(centre - step), Rational(centre + step)};
    for (const Rational& x : candidates) {
      if (const auto entries = goes_on() ? entries_with(places, input, {.base = x}) : std::nullopt)
        visit(*entries);
    }
    const auto entries = entries_with(places, input, {.base = centre});
    if (entries && !whole && bracket->is_continuous && bit_length(centre) > quick_bits) {
      const WorkingPrecision precision(2 * exact_bits);
      try_irrational(*entries, input, Quantity(hull(bracket->lo, bracket->hi)));
    }
    places[input] = {.base = candidates[stream_.uniform() < 0.6 ? 0 : 1 + stream_.below(2)]};
  }

  /// No witness can lie where an input is not a fraction, but the link may still fail there.
  void try_irrational(const std::vector<Rational>& near, int input, const Quantity& value) {
    Evaluator<Quantity> values = values_at(near, 0);
    values.set_input(input, value);
    values.run();
    const bool is_allowed = std::ranges::all_of(instance_.hypotheses, [&](const Condition& hypothesis) {
      const Truth truth = satisfies(hypothesis.relation, values[hypothesis.gap]);
      const bool on_its_edge = truth == Truth::unknown && hypothesis.relation == Relation::at_most &&
                               is_tight(hypothesis, values, irrational_tie_bits);
      return values[hypothesis.need].is_known() && (certainly(truth) || on_its_edge);
    });
    if (!is_allowed || has_extreme_value(instance_.tape, values)) return;
    if (logic_fails_on_ties(instance_, values))
      evidence_.note_doubt({instance_.sizes, near}, Obstacle::tie_at_irrational);
    for (const Condition& goal : instance_.goals) {
      const Truth truth = satisfies(goal.relation, values[goal.gap]);
      const bool is_defined = values[goal.need].is_known();
      const bool ties = truth == Truth::unknown && goal.relation == Relation::less &&
                        is_tight(goal, values, irrational_tie_bits);
      if (!is_defined && (seems_to_have_pole(instance_.tape, values, irrational_tie_bits) ||
                          values[goal.need].is_undefined()))
        evidence_.note_doubt({instance_.sizes, near}, Obstacle::pole_at_irrational);
      if (is_defined && (ties || certainly_not(truth)))
        evidence_.note_doubt({instance_.sizes, near}, Obstacle::tie_at_irrational);
    }
  }

  void try_irrational_ends(std::span<const Rational> origin) {
    const WorkingPrecision precision(2 * exact_bits);
    for (const Element& element : instance_.elements) {
      if (instance_.variable_of(element).kind != VariableKind::real) continue;
      for (const auto& [end, anchor] :
           {std::pair(element.lower, Place::Anchor::lower), std::pair(element.upper, Place::Anchor::upper)}) {
        if (!end || instance_.tape.steps[*end].kind == StepKind::constant || !goes_on()) continue;
        const auto near = entries_with(places_.at(origin), element.first_input, {anchor});
        if (!near) continue;
        const Quantity value = values_at(*near, *end + 1)[*end];
        if (value.is_known() && !value.rational()) try_irrational(*near, element.first_input, value);
      }
    }
  }

  const Instance& instance_;
  Stream& stream_;
  Evidence& evidence_;
  Count work_limit_;
  Places places_;
  std::vector<Break> breaks_;
  Position current_;
  double best_score_ = no_score;
  std::vector<Rational> best_entries_;
};

}  // namespace

void probe(const Instance& instance, std::span<const Rational> origin, Stream& stream, Evidence& evidence,
           Count work_limit) {
  if (!instance.elements.empty()) Prober(instance, stream, evidence, work_limit).run(origin);
}

}  // namespace driftcheck::claims
