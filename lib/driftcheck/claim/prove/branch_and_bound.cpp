#include "driftcheck/claim/prove/branch_and_bound.hpp"

#include <algorithm>
#include <deque>

#include "driftcheck/claim/evaluate/exact.hpp"
#include "driftcheck/claim/kernel/box.hpp"

namespace driftcheck::claims {
namespace {

constexpr std::size_t max_proof_inputs = 6;
constexpr int max_splits = 120;        ///< of one side; by then the box surrounds a tie or a pole
constexpr Count passes_per_bound = 4;  ///< an operation on intervals takes about this many on their ends
constexpr Count passes_per_slope = 12;

/// Ties and poles tend to lie at simple fractions, and a box that ends at one can be settled.
Rational split_point(const Side& side) {
  if (side.whole) return {round_down((side.lo + side.hi) / 2)};
  const Rational quarter = (side.hi - side.lo) / 4;
  return simplest_between(side.lo + quarter, side.hi - quarter);
}

/// It goes through the boxes widest first, which spreads its samples evenly.
class BoxProver {
 public:
  BoxProver(const Instance& instance, Evidence& evidence, const ProverSettings& settings)
      : instance_(instance), evidence_(evidence), settings_(settings) {
    const Program& program = instance.link.program();
    fills_box_ =
        program.assumptions.empty() && std::ranges::all_of(instance.elements, [&](const Element& element) {
          const Variable& variable = instance.variable_of(element);
          const auto is_constant = [&](const auto& end) {
            return end && !program.terms[end->value].continuous;
          };
          return variable.is_scalar() && is_constant(variable.lower) && is_constant(variable.upper);
        });
  }

  /// Adds the steps for this instance to `proof`, if it finds them all.
  bool prove(Proof& proof) {
    const auto domains = enclose_domains(instance_);
    if (!domains) return false;
    proof.emplace_back(steps::Enclose{});
    if (is_empty(*domains)) return true;
    try_corners(*domains);
    nodes_.emplace_back();
    for (open_ = {{*domains, std::vector<int>(domains->size())}}; !open_.empty(); open_.pop_front()) {
      settings_.progress.throw_if_cancelled();
      if (evidence_.work + cost_of(quick_bits, passes_per_bound) > settings_.work_limit) return false;
      if (!work_on(open_.front())) return false;
    }
    for (std::vector<std::size_t> pending{0}; !pending.empty();) {
      const Node& node = nodes_[pending.back()];
      pending.pop_back();
      proof.push_back(node.step);
      if (node.first_premise != 0)
        pending.insert(pending.end(), {node.first_premise + 1, node.first_premise});
    }
    return true;
  }

 private:
  struct Node {
    ProofStep step;
    std::size_t first_premise = 0;  ///< of two, or 0 for a leaf
  };
  struct Task {
    Box box;
    std::vector<int> splits;  ///< of each side so far
    std::size_t node = 0;
  };

  [[nodiscard]] Count cost_of(std::int64_t bits, Count passes) const {
    return passes * cost_at(bits) * (instance_.tape.cost - instance_.tape.tree_cost);
  }

  bool work_on(const Task& task) {
    if (const auto points = points_in(task.box, max_points_in_a_step)) {
      nodes_[task.node].step = steps::Points{};
      return std::ranges::all_of(*points, [&](const std::vector<Rational>& point) {
        const Outcome outcome = evidence_.examine(instance_, point);
        return (outcome == Outcome::holds || outcome == Outcome::outside) &&
               evidence_.work <= settings_.work_limit;
      });
    }
    if (!evidence_.example) sample(task.box);
    const auto step = closing_step(task.box);
    // Until some point is known to meet the hypotheses, the aim is to find one or to rule them all out.
    if (step && (evidence_.example || std::holds_alternative<steps::Outside>(*step))) {
      nodes_[task.node].step = *step;
      return true;
    }
    if (settings_.stops_at_witness) sample(task.box);
    return !(settings_.stops_at_witness && evidence_.witness) && task.box.size() <= max_proof_inputs &&
           divide(task);
  }

  std::optional<ProofStep> closing_step(const Box& box) {
    flat_sides_.assign(box.size(), false);
    for (const std::int64_t bits : {quick_bits, exact_bits}) {
      BoxBounds bounds(instance_, box, bits);
      evidence_.work += cost_of(bits, passes_per_bound) + cost_at(bits) * bounds.walked().cost;
      if (bounds.is_outside()) return steps::Outside{bits};
      if (certainly(bounds.shows_link(false))) return steps::Bound{bits};
      if (!bounds.is_defined() && std::ranges::all_of(box, &Side::whole)) break;
      if (!bounds.is_defined()) continue;
      evidence_.work += cost_of(bits, passes_per_slope * std::ssize(instance_.goals));
      if (evidence_.work > settings_.work_limit) break;
      const Truth shown = bounds.shows_link(true);
      if (certainly(shown)) return steps::Bound{bits, true};
      for (std::size_t i = 0; fills_box_ && i < bounds.slopes().size(); ++i)
        flat_sides_[i] = bounds.slopes()[i].is_zero();
      if (certainly_not(shown)) break;
    }
    return {};
  }

  bool divide(const Task& task) {
    std::vector<std::tuple<bool, bool, int, std::size_t>> ranks;
    ranks.reserve(task.box.size());
    for (std::size_t i = 0; i < task.box.size(); ++i) {
      ranks.emplace_back(task.box[i].lo == task.box[i].hi, flat_sides_[i], task.splits[i], i);
    }
    const std::size_t input = std::get<std::size_t>(std::ranges::min(ranks));
    const Side& side = task.box[input];
    if (task.splits[input] >= max_splits && !side.whole) return false;
    const steps::Split step{input, split_point(side)};
    nodes_[task.node] = {step, nodes_.size()};
    const auto halves = split(task.box, input, step.at);
    for (const Box& half : halves.value()) {
      ++open_.emplace_back(Task{half, task.splits, nodes_.size()}).splits[input];
      nodes_.emplace_back();
    }
    return true;
  }

  void try_corners(const Box& box) {
    if (!settings_.stops_at_witness || box.size() > max_proof_inputs || points_in(box, max_points_in_a_step))
      return;
    for (const auto end : {&Side::lo, &Side::hi}) {
      std::vector<Rational> point(box.size());
      std::ranges::transform(box, point.begin(), end);
      evidence_.examine(instance_, point);
    }
  }

  void sample(const Box& box) {
    const bool central = ++samples_ % 2 == 0;
    std::vector<Rational> point(box.size());
    std::ranges::transform(box, point.begin(), [&](const Side& side) {
      return central ? split_point(side) : simplest_between(side.lo, side.hi);
    });
    if (point != last_sample_) evidence_.examine(instance_, point);
    last_sample_ = std::move(point);
  }

  const Instance& instance_;
  Evidence& evidence_;
  const ProverSettings& settings_;
  bool fills_box_ = false;  ///< the hypotheses hold throughout, so only the link decides what to split
  std::vector<Node> nodes_;
  std::deque<Task> open_;
  std::vector<bool> flat_sides_;
  Count samples_ = 0;
  std::vector<Rational> last_sample_;
};

class SizesProver {
 public:
  SizesProver(const Link& link, Evidence& evidence, const ProverSettings& settings)
      : link_(link), program_(link.program()), evidence_(evidence), settings_(settings) {}

  std::optional<Proof> run() {
    bool unbounded = false;
    const auto largest = choose_sizes(program_, [&](int, const SizeRange& range) {
      unbounded |= range.unbounded;
      return range.unbounded ? smallest_size(range) : range.upper;
    });
    if (unbounded) return {};
    // With many inputs, or none, nothing is split, so the largest instance shows at once whether there is
    // hope.
    if (largest && evidence_.example) {
      const Instance instance = instance_at(*largest);
      const std::size_t inputs = instance.tape.inputs.size();
      Proof discarded;
      if ((inputs == 0 || inputs > max_proof_inputs) &&
          !BoxProver(instance, evidence_, settings_).prove(discarded))
        return {};
    }
    Sizes sizes(program_.variables.size());
    return prove_from(0, sizes) ? std::optional(std::move(proof_)) : std::nullopt;
  }

 private:
  Instance instance_at(const Sizes& sizes) {
    Instance instance =
        instantiate(link_, sizes, fill_entries(), operations_within(settings_.work_limit - evidence_.work));
    evidence_.work += size_range_cost + instance.writing_cost;
    return instance;
  }

  bool prove_from(int variable, Sizes& sizes) {
    while (variable < std::ssize(sizes) && !program_.variables[variable].is_size) ++variable;
    if (variable == std::ssize(sizes))
      return BoxProver(instance_at(sizes), evidence_, settings_).prove(proof_);
    const SizeRange range = size_range(program_, variable, sizes);
    if (range.unbounded) return false;
    proof_.emplace_back(steps::EachSize{});
    for (sizes[variable] = range.lower; sizes[variable] <= range.upper; ++sizes[variable]) {
      evidence_.work += size_range_cost;
      if (evidence_.work > settings_.work_limit || !prove_from(variable + 1, sizes)) return false;
    }
    return true;
  }

  const Link& link_;
  const Program& program_;
  Evidence& evidence_;
  const ProverSettings& settings_;
  Proof proof_;
};

}  // namespace

std::optional<Proof> prove_by_boxes(const Link& link, Evidence& evidence, const ProverSettings& settings) {
  try {
    return SizesProver(link, evidence, settings).run();
  } catch (const PastLimit&) {
    return {};
  }
}

}  // namespace driftcheck::claims
