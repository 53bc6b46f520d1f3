#include "driftcheck/claim/stored/release_splitting.hpp"

#include <algorithm>
#include <deque>

#include "driftcheck/claim/evaluate/exact.hpp"
#include "driftcheck/claim/kernel/box.hpp"
#include "driftcheck/claim/stored/trial.hpp"

// Frozen. Stored certificates rely on each choice and constant here, so improve claim/prove instead.
namespace driftcheck::claims {
namespace {

class ReleaseSplitting {
 public:
  ReleaseSplitting(const Link& link, const std::optional<Witness>& example, Count budget,
                   const Progress& progress)
      : link_(link),
        rebuilt_{.example = example},
        work_left_(budget * operations_per_evaluation),
        progress_(progress) {
    const Program& program = link.program();
    const auto is_constant = [&](const std::optional<Bound>& end) {
      return end && !program.terms[end->value].varies;
    };
    fills_box_ =
        program.assumptions.empty() && std::ranges::all_of(program.variables, [&](const Variable& variable) {
          return variable.is_size ||
                 (variable.is_scalar() && is_constant(variable.lower) && is_constant(variable.upper));
        });
  }

  std::optional<RebuiltProof> run() && {
    Sizes sizes(link_.program().variables.size());
    return cover_sizes(sizes, 0) ? std::optional(std::move(rebuilt_)) : std::nullopt;
  }

 private:
  static constexpr Count operations_per_evaluation = 250;
  static constexpr std::size_t most_inputs = 6;
  static constexpr int most_splits = 120;

  /// A box, and how often each side has been split.
  using Region = std::pair<Box, std::vector<int>>;

  bool spend(Count work) {
    progress_.throw_if_cancelled();
    work_left_ -= work;
    return work_left_ >= 0;
  }

  bool cover_sizes(Sizes& sizes, int variable) {
    const auto& variables = link_.program().variables;
    while (variable < std::ssize(sizes) && !variables[variable].is_size) ++variable;
    if (variable == std::ssize(sizes)) return cover_instance(instantiate(link_, sizes));
    rebuilt_.proof.emplace_back(steps::EachSize{});
    const SizeRange range = size_range(link_.program(), variable, sizes);
    for (sizes[variable] = range.lower; sizes[variable] <= range.upper; ++sizes[variable]) {
      if (!spend(3000) || !cover_sizes(sizes, variable + 1)) return false;
    }
    return true;
  }

  bool cover_instance(const Instance& instance) {
    rebuilt_.proof.emplace_back(steps::Enclose{});
    const auto box = enclose_domains(instance);
    if (!box || !spend(instance.writing_cost)) return false;
    if (is_empty(*box)) return true;
    const Region whole{*box, std::vector<int>(box->size())};
    if (!rebuilt_.example) look_for_example(instance, whole);
    for (std::vector open{whole}; !open.empty();) {
      const Region region = std::move(open.back());
      open.pop_back();
      std::vector<bool> matters(box->size(), true);
      if (!spend(400 * instance.tape.cost)) return false;
      if (close(instance, region.first, matters)) continue;
      const auto cut = choose_split(region, matters);
      if (!cut) return false;
      rebuilt_.proof.emplace_back(*cut);
      for (const int half : {1, 0}) open.push_back(part_of(region, *cut, half));
    }
    return true;
  }

  bool close(const Instance& instance, const Box& box, std::vector<bool>& matters) {
    const auto by = [&](const ProofStep& step) {
      rebuilt_.proof.push_back(step);
      return true;
    };
    if (points_in(box, max_points_in_a_step)) return by(steps::Points{});
    for (const std::int64_t bits : {quick_bits, exact_bits}) {
      BoxBounds bounds(instance, box, bits);
      if (bounds.is_outside()) return by(steps::Outside{bits});
      const Truth shown = bounds.shows_link(true);
      if (certainly(shown)) return by(steps::Bound{bits, true});
      for (std::size_t i = 0; fills_box_ && i < bounds.slopes().size(); ++i)
        matters[i] = !bounds.slopes()[i].is_zero();
      if (certainly_not(shown)) break;
    }
    return false;
  }

  static Rational middle_of(const Side& side) {
    if (side.whole) return {round_down((side.lo + side.hi) / 2)};
    return simplest_between((3 * side.lo + side.hi) / 4, (side.lo + 3 * side.hi) / 4);
  }

  static std::optional<steps::Split> choose_split(const Region& region, const std::vector<bool>& matters) {
    const Box& box = region.first;
    if (box.empty() || box.size() > most_inputs) return {};
    const auto priority = [&](std::size_t i) {
      return std::tuple(box[i].lo == box[i].hi, !matters[i], region.second[i]);
    };
    std::size_t chosen = 0;
    for (std::size_t i = 1; i < box.size(); ++i) chosen = priority(i) < priority(chosen) ? i : chosen;
    if (box[chosen].lo == box[chosen].hi || (region.second[chosen] >= most_splits && !box[chosen].whole))
      return {};
    return steps::Split{chosen, middle_of(box[chosen])};
  }

  static Region part_of(const Region& region, const steps::Split& cut, int half) {
    Region part{split(region.first, cut.input, cut.at).value()[half], region.second};
    ++part.second[cut.input];
    return part;
  }

  /// Where no point had a ratio, the release stored none, and met one among the boxes.
  void look_for_example(const Instance& instance, const Region& whole) {
    for (std::deque open{whole}; !open.empty() && spend(400 * instance.tape.cost); open.pop_front()) {
      const Box& box = open.front().first;
      const auto few = points_in(box, max_points_in_a_step);
      auto points = few.value_or(std::vector<std::vector<Rational>>(4));
      for (std::size_t i = 0; !few && i < box.size(); ++i) {
        const std::array values{box[i].lo, box[i].hi, middle_of(box[i]),
                                simplest_between(box[i].lo, box[i].hi)};
        for (std::size_t k = 0; k < values.size(); ++k) points[k].push_back(values[k]);
      }
      for (const auto& point : points) {
        if (!judge(instance, point).meets_hypotheses()) continue;
        rebuilt_.example = name_values(instance, point);
        return;
      }
      if (few || BoxBounds(instance, box, exact_bits).is_outside()) continue;
      const auto cut = choose_split(open.front(), std::vector<bool>(box.size(), true));
      if (!cut) return;
      for (const int half : {0, 1}) open.push_back(part_of(open.front(), *cut, half));
    }
  }

  const Link& link_;
  RebuiltProof rebuilt_;
  Count work_left_;
  const Progress& progress_;
  bool fills_box_ = false;
};

}  // namespace

std::optional<RebuiltProof> rebuild_release_proof(const Link& link, const std::optional<Witness>& example,
                                                  Count budget, const Progress& progress) {
  return ReleaseSplitting(link, example, budget, progress).run();
}

}  // namespace driftcheck::claims
