#include "driftcheck/claim/simulate/scout.hpp"

#include <algorithm>
#include <cmath>

#include "driftcheck/claim/search/floating.hpp"
#include "driftcheck/claim/search/rounding.hpp"
#include "driftcheck/claim/search/seeds.hpp"
#include "driftcheck/claim/simulate/blind_spots.hpp"
#include "driftcheck/parallel/each_index.hpp"
#include "driftcheck/stats/confidence.hpp"

namespace driftcheck::claims {
namespace {

constexpr Count tries_in_a_round = 16;
constexpr Count most_rounds_of_tries = 24;
constexpr int seeds_for_a_try = 64;
constexpr std::size_t leaders = 4;
constexpr Count fewest_scouting_runs = 256;
constexpr Count most_scouting_runs = 16'384;
/// No single try may take more than this part of the work.
constexpr Count costliest_share = 8;
constexpr double widest_unbounded_size = 16'384;
constexpr Count cost_of_a_try = 200'000;
constexpr Grain short_decimals{3};

struct Try {
  std::shared_ptr<const Candidate> candidate;
  Sizes sizes;
  double window = 0;
  std::vector<double> coordinates;
  Appraisal appraisal;
  std::optional<JudgedPoint> broken;
  std::exception_ptr error;
  Count work = cost_of_a_try;
};

Count any_size(const SizeRange& range, Stream& stream) {
  if (!range.unbounded && stream.uniform() < 0.3) return range.upper;
  const double width =
      range.unbounded ? widest_unbounded_size : static_cast<double>(range.upper - range.lower);
  return smallest_size(range) + static_cast<Count>(std::pow(width + 2, stream.uniform())) - 1;
}

Count size_near(Count size, Stream& stream) {
  if (stream.uniform() < 0.6) return size;
  return std::llround((static_cast<double>(size) + 0.5) * std::exp2(stream.cube_coordinate() + 0.5) - 0.5);
}

bool seems_inside(const Instance& instance, const FloatingRun& values) {
  return std::ranges::all_of(instance.hypotheses, [&](const Condition& hypothesis) {
    return hypothesis.relation == Relation::equal || values[hypothesis.smaller] <= values[hypothesis.larger];
  });
}

class Scout {
 public:
  Scout(const Link& link, Count work, const Execution& execution)
      : link_(link), work_(work), execution_(execution), is_one_point_(has_one_point(link)) {}

  Scouted run() && {
    for (Count round = 0; round < most_rounds_of_tries && (round == 0 || goes_on()); ++round) {
      std::vector<Try> tries(is_one_point_ ? 1 : tries_in_a_round);
      for_each_index(std::ssize(tries), "", execution_.silent(), [&](Count i) {
        Stream stream(execution_.seed, round * tries_in_a_round + i, Purpose::search);
        const bool follows = !leading_.empty() && round >= 2 && stream.uniform() < 0.5;
        try {
          attempt(follows ? &leading_[stream.below(1 + stream.below(std::ssize(leading_)))] : nullptr, stream,
                  tries[i]);
        } catch (const InputError&) {
          tries[i].error = std::current_exception();
        }
      });
      for (Try& one : tries) take(std::move(one));
    }
    if (leading_.empty() && past_limit_ && !result_.broken && !result_.undefined)
      std::rethrow_exception(past_limit_);
    for (const Try& leader : leading_) result_.best.push_back(leader.candidate);
    return std::move(result_);
  }

 private:
  [[nodiscard]] bool goes_on() const {
    return !is_one_point_ && result_.evidence.work < work_ && !result_.broken && !result_.undefined;
  }

  /// Proposes coordinates until doubles say that the hypotheses hold.
  std::vector<double> propose(const Try* model, Stream& stream, Try& next) const {
    Placeholders zeros(link_.program(), Placeholders::Kind::zeros);
    const Chart chart = make_chart(link_, next.sizes, next.window, max_operations, &zeros);
    Seeds seeds(chart, stream);
    FloatingRun values(chart.instance);
    next.coordinates.resize(chart.coordinates.size());
    for (int i = 0; i == 0 || (i < seeds_for_a_try && !seems_inside(chart.instance, values)); ++i) {
      if (model == nullptr || next.coordinates.empty()) {
        seeds.draw(next.coordinates);
      } else if (model->sizes == next.sizes) {
        next.coordinates = model->coordinates;
        seeds.mutate(next.coordinates);
      } else {
        seeds.carry_over(make_chart(link_, model->sizes, next.window, max_operations, &zeros),
                         model->coordinates, next.coordinates);
      }
      values.run(next.coordinates);
    }
    return entries_of(chart, values.values());
  }

  void attempt(const Try* model, Stream& stream, Try& next) const {
    const auto sizes = choose_sizes(link_.program(), [&](int variable, const SizeRange& range) {
      return model == nullptr ? any_size(range, stream) : size_near(model->sizes[variable], stream);
    });
    if (!sizes) return;
    next.sizes = *sizes;
    next.window = model != nullptr ? model->window : std::array{3.0, 10.0, 100.0}[stream.below(3)];
    const bool has_choice =
        !is_one_point_ && std::ranges::any_of(link_.program().variables, &Variable::is_size);
    const Count most_operations =
        has_choice ? operations_within(work_ / costliest_share / 16) : max_operations;
    Candidate::Open open = Candidate::open(link_, next.sizes, most_operations);
    const std::vector<double> proposed = propose(model, stream, next);
    auto entries = round_entries(open.instance, proposed, short_decimals, next.work);
    if (!entries) return;
    entries->resize(proposed.size());
    const Judgement judgement = Candidate::judge_hypotheses(open, *entries);
    if (judgement.outcome == Outcome::undefined)
      next.broken = JudgedPoint{name_values(open.instance, *entries), {}, judgement};
    if (!judgement.meets_hypotheses() || next.broken) return;

    next.candidate = std::make_shared<const Candidate>(std::move(open), *entries, most_operations);
    const double cost = next.candidate->simulator().cost_of_a_run();
    next.work += next.candidate->simulator().cost_of_writing();
    const Count most = work_ / costliest_share;
    if (is_one_point_ || cost * fewest_scouting_runs > static_cast<double>(most)) return;
    const Count usual = work_ / (tries_in_a_round * most_rounds_of_tries);
    const Count runs = std::clamp(static_cast<Count>(static_cast<double>(usual) / cost), fewest_scouting_runs,
                                  most_scouting_runs);
    next.appraisal = next.candidate->appraise({.first_run = first_run_of(Look::scouting),
                                               .runs = runs,
                                               .risk = 2 * risk_on_each_side,
                                               .is_scouting = true},
                                              aside(execution_));
    next.work += static_cast<Count>(cost * next.appraisal.slowdown * static_cast<double>(runs));
  }

  void take(Try next) {
    result_.evidence.work += next.work;
    try {
      if (next.error) std::rethrow_exception(next.error);
    } catch (const PastLimit&) {
      past_limit_ = next.error;
    }
    if (!result_.broken) result_.broken = next.broken;
    if (!next.candidate) return;
    const LinkSimulation& seen = next.appraisal.simulation;
    if (seen.undefined && !seen.undefined->overflowed && !result_.undefined) result_.undefined = seen;
    if (next.appraisal.is_compared) {
      ++result_.points;
      result_.horizon = std::max(result_.horizon, seen.horizon);
      result_.evidence.note_pass(next.candidate->instance(), next.candidate->entries());
    }
    const auto is_the_same = [&](const Try& other) {
      return other.sizes == next.sizes && other.candidate->entries() == next.candidate->entries();
    };
    if (std::ranges::any_of(leading_, is_the_same)) return;
    leading_.push_back(std::move(next));
    std::ranges::stable_sort(leading_, {}, [](const Try& one) {
      return std::pair(-one.appraisal.merit, one.candidate->simulator().cost_of_a_run());
    });
    leading_.resize(std::min(leading_.size(), leaders));
  }

  const Link& link_;
  Count work_;
  const Execution& execution_;
  bool is_one_point_;
  std::vector<Try> leading_;
  std::exception_ptr past_limit_;
  Scouted result_;
};

}  // namespace

Scouted scout(const Link& link, Count work, const Execution& execution) {
  return Scout(link, work, execution).run();
}

}  // namespace driftcheck::claims
