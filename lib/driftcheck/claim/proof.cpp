#include "driftcheck/claim/proof.hpp"

#include <algorithm>
#include <deque>

#include "driftcheck/claim/evaluator.hpp"
#include "driftcheck/claim/fractions.hpp"
#include "driftcheck/claim/interval.hpp"

namespace driftcheck::claims {
namespace {

constexpr std::size_t max_proof_inputs = 6;
constexpr int max_splits = 120;      ///< of one side; by then the box surrounds a tie or a pole
constexpr Count passes_per_box = 4;  ///< an operation on intervals takes about this many on their ends
constexpr int few_points = 64;       ///< are quicker to try in turn than to bound

struct Side {
  Rational lo;
  Rational hi;
  bool whole = false;
  int splits = 0;
  bool matters = true;

  [[nodiscard]] Interval interval() const { return {Proved(lo), Proved(hi)}; }
  /// Ties and poles tend to lie at simple fractions, and a box that ends at one can be settled.
  [[nodiscard]] Rational middle() const {
    if (whole) return {round_down((lo + hi) / 2)};
    return simplest_between((3 * lo + hi) / 4, (lo + 3 * hi) / 4);
  }
};
using Box = std::vector<Side>;

enum class Standing { outside, holds, open, needs_exactness };

class BoxProver {
 public:
  BoxProver(const Instance& instance, Evidence& evidence) : instance_(instance), evidence_(evidence) {
    const Program& program = *instance.program;
    const auto is_plain = [&](const Variable& variable) {
      const bool fixed_ends = !program.terms[variable.lower].varies && !program.terms[variable.upper].varies;
      return variable.is_size || (variable.is_scalar() && fixed_ends);
    };
    fills_box_ = program.assumptions.empty() && std::ranges::all_of(program.variables, is_plain);
  }

  bool run(Count work_limit) {
    std::deque<Box> boxes(1);
    if (const Standing standing = enclose_domains(boxes.front()); standing != Standing::open) {
      return standing == Standing::outside;
    }
    try_corners(boxes.front());
    for (; !boxes.empty(); boxes.pop_front()) {
      if (evidence_.work + passes_per_box * cost_at(quick_bits) * instance_.tape.cost > work_limit)
        return false;
      Box& box = boxes.front();
      if (has_few_points(box)) {
        if (std::vector<Rational> point; !try_all_points(box, point)) return false;
        continue;
      }
      if (!evidence_.hypotheses_met) sample(box);
      Standing standing = bound(box, quick_bits);
      if (standing == Standing::needs_exactness) standing = bound(box, exact_bits);
      // Until some point is known to meet the hypotheses, the aim is to find one or to rule them all out.
      if (standing == Standing::outside || (standing == Standing::holds && evidence_.hypotheses_met))
        continue;
      sample(box);
      if (evidence_.witness || box.size() > max_proof_inputs || !split(box, boxes)) return false;
    }
    return true;
  }

 private:
  void charge(std::int64_t bits, Count passes) {
    evidence_.work += passes * cost_at(bits) * instance_.tape.cost;
  }

  /// A box around all the domains; `needs_exactness` if there is none to be had.
  Standing enclose_domains(Box& box) {
    const WorkingPrecision precision(exact_bits);
    Evaluator<Interval> values(instance_.tape);
    Slot done = 0;
    for (const Element& element : instance_.elements) {
      const Slot needed = std::max({done, element.lower + 1, element.upper + 1});
      values.run(std::exchange(done, needed), needed);
      const Interval range(values[element.lower].lo, values[element.upper].hi);
      if (range.lo.is_undefined() || range.hi.is_undefined()) return Standing::outside;
      const auto lo = outer_fraction(range.lo, Rounding::down);
      const auto hi = outer_fraction(range.hi, Rounding::up);
      if (!lo || !hi) return Standing::needs_exactness;
      Side side{*lo, *hi, instance_.variable_of(element).kind == VariableKind::integer};
      if (side.whole) side = {Rational(round_up(*lo)), Rational(round_down(*hi)), true};
      if (side.lo > side.hi) return Standing::outside;
      for (int i = 0; i < element.input_count; ++i) {
        values.set_input(box.size(), side.interval());
        box.push_back(side);
      }
    }
    return Standing::open;
  }

  static bool has_few_points(const Box& box) {
    Rational points = 1;
    for (const Side& side : box) {
      points *= side.hi - side.lo + 1;
      if (points > few_points || (!side.whole && side.lo != side.hi)) return false;
    }
    return true;
  }

  bool try_all_points(const Box& box, std::vector<Rational>& point) {
    if (point.size() == box.size()) {
      const Outcome outcome = evidence_.examine(instance_, point);
      return outcome == Outcome::holds || outcome == Outcome::outside;
    }
    const Side& side = box[point.size()];
    for (point.push_back(side.lo); point.back() <= side.hi; ++point.back()) {
      if (!try_all_points(box, point)) return false;
    }
    point.pop_back();
    return true;
  }

  /// The ends of a range can lie where no double reaches.
  void try_corners(const Box& box) {
    if (box.size() > max_proof_inputs || has_few_points(box)) return;
    for (const auto end : {&Side::lo, &Side::hi}) {
      std::vector<Rational> point;
      for (const Side& side : box) point.push_back(side.*end);
      evidence_.examine(instance_, point);
    }
  }

  void sample(const Box& box) {
    std::vector<Rational> point;
    const bool central = ++samples_ % 2 == 0;
    for (const Side& side : box)
      point.push_back(central ? side.middle() : simplest_between(side.lo, side.hi));
    if (point != last_sample_) evidence_.examine(instance_, point);
    last_sample_ = std::move(point);
  }

  [[nodiscard]] bool is_outside(const Evaluator<Interval>& values) const {
    const auto fails = [&](const Condition& hypothesis) {
      const Interval gap = compute(Op::subtract, values[hypothesis.larger], values[hypothesis.smaller]);
      if (hypothesis.relation != Relation::equal)
        return certainly_not(satisfies(hypothesis.relation, gap.hi));
      return certainly(is_positive(gap.lo)) || certainly(is_negative(gap.hi));
    };
    return std::ranges::any_of(values.values().first(instance_.link_begin), &Interval::is_undefined) ||
           std::ranges::any_of(instance_.hypotheses, fails);
  }

  [[nodiscard]] Interval gap_in(const Evaluator<Interval>& values) const {
    const Condition& link = instance_.link;
    if (link.larger == link.smaller && values[link.larger].is_known()) return {};
    return compute(Op::subtract, values[link.larger], values[link.smaller]);
  }

  Standing bound(Box& box, std::int64_t bits) {
    const WorkingPrecision precision(bits);
    Evaluator<Interval> values(instance_.tape);
    for (std::size_t i = 0; i < box.size(); ++i) values.set_input(i, box[i].interval());
    values.run();
    charge(bits, passes_per_box);
    if (is_outside(values)) return Standing::outside;
    const Interval gap = gap_in(values);
    if (!gap.is_known() ||
        !std::ranges::all_of(values.values().subspan(instance_.link_begin), &Interval::is_known)) {
      return has_real_side(box) ? Standing::needs_exactness : Standing::open;
    }
    const Relation relation = instance_.link.relation;
    if (relation == Relation::equal) return gap.is_zero() ? Standing::holds : Standing::open;
    const Truth direct = satisfies(relation, gap.lo);
    if (certainly(direct)) return Standing::holds;
    charge(bits, 3 * passes_per_box);
    const Truth by_slopes = satisfies(relation, least_gap_by_slopes(box, values));
    if (certainly(by_slopes)) return Standing::holds;
    return certainly_not(direct) && certainly_not(by_slopes) ? Standing::open : Standing::needs_exactness;
  }

  static bool has_real_side(const Box& box) { return !std::ranges::all_of(box, &Side::whole); }

  /// The mean value theorem, about a centre that lies at the low end of each side along which the gap is
  /// monotone. A side with no bound on its slope stays an interval.
  Proved least_gap_by_slopes(Box& box, Evaluator<Interval>& values) const {
    const auto slopes =
        slopes_over_box(instance_.tape, values.values(), instance_.link.larger, instance_.link.smaller);
    Proved drop;
    for (std::size_t i = 0; i < box.size(); ++i) {
      Side& side = box[i];
      const Interval& slope = slopes[i];
      side.matters = !fills_box_ || !slope.is_zero();
      if (!slope.is_known()) continue;
      Rational centre = (side.lo + side.hi) / 2;
      if (certainly_not(is_negative(slope.lo))) {
        centre = side.lo;
      } else if (certainly_not(is_positive(slope.hi))) {
        centre = side.hi;
      } else {
        drop = drop + compute(Op::abs, slope, slope).hi * Proved(side.hi - centre);
      }
      values.set_input(i, Interval(Proved(centre)));
    }
    values.run();
    return gap_in(values).lo - drop;
  }

  static bool split(const Box& box, std::deque<Box>& boxes) {
    const auto priority = [](const Side& side) {
      return std::tuple(side.lo == side.hi, !side.matters, side.splits);
    };
    const auto chosen = std::ranges::min_element(box, {}, priority) - box.begin();
    const Side& side = box[chosen];
    if (side.splits >= max_splits && !side.whole) return false;
    const Rational middle = side.middle();
    boxes.push_back(box);
    boxes.back()[chosen] = {side.lo, middle, side.whole, side.splits + 1};
    boxes.push_back(box);
    boxes.back()[chosen] = {side.whole ? middle + 1 : middle, side.hi, side.whole, side.splits + 1};
    return true;
  }

  const Instance& instance_;
  Evidence& evidence_;
  bool fills_box_ = false;  ///< the hypotheses hold throughout, so only the link decides what to split
  Count samples_ = 0;
  std::vector<Rational> last_sample_;
};

/// Calls `visit` on every choice of the sizes from `variable` on, smallest first, until it returns false.
template <class Visit, class Spend>
bool for_all_sizes(const Program& program, Sizes& sizes, int variable, const Visit& visit,
                   const Spend& spend) {
  while (variable < std::ssize(sizes) && !program.variables[variable].is_size) ++variable;
  if (variable == std::ssize(sizes)) return visit();
  const SizeRange range = size_range(program, variable, sizes);
  for (sizes[variable] = range.lower; sizes[variable] <= range.upper; ++sizes[variable]) {
    if (!spend() || !for_all_sizes(program, sizes, variable + 1, visit, spend)) return false;
  }
  return true;
}

}  // namespace

bool prove(const Program& program, std::size_t link, Evidence& evidence, Count work_limit) {
  const auto instance_at = [&](const Sizes& sizes) {
    Instance instance = instantiate(program, link, sizes, Inputs::entries);
    evidence.work += instance.writing_cost;
    return instance;
  };
  const auto largest = choose_sizes(program, [](int, const SizeRange& range) { return range.upper; });
  if (evidence.hypotheses_met && largest) {
    const Instance instance = instance_at(*largest);
    // With many inputs nothing is split, so the largest instance shows at once whether there is hope.
    const bool many = instance.tape.inputs.size() > max_proof_inputs;
    if (many && !BoxProver(instance, evidence).run(work_limit)) return false;
  }
  Sizes sizes(program.variables.size());
  return for_all_sizes(
      program, sizes, 0, [&] { return BoxProver(instance_at(sizes), evidence).run(work_limit); },
      [&] { return (evidence.work += size_range_cost) <= work_limit; });
}

}  // namespace driftcheck::claims
