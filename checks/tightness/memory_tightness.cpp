#include "checks/tightness/memory_tightness.hpp"

#include <fmt/format.h>

#include <cmath>

#include "driftcheck/bandit/certify/applied_bound.hpp"
#include "driftcheck/bandit/policy/catalogue/catalogue.hpp"
#include "driftcheck/bandit/simulate/simulation.hpp"
#include "driftcheck/base/error.hpp"
#include "driftcheck/parallel/each_index.hpp"

namespace driftcheck {
namespace {

/// Below this, the arms of the second family are longer than 1.
constexpr Count shortest_memory = 204;
constexpr Count most_periods = 10'000;
const Names forgetting_policies{"d-linucb", "lb-weight-ucb", "sw-ucb", "restart-ucb"};

/// The families of one memory H, in which e = 1/√H.
class Families {
 public:
  Families(const MemoryGrid& grid, Count H)
      : grid_(grid), H_(H), e_(to_decimal(Rational(1 / std::sqrt(static_cast<double>(H))), 12).exact()) {}

  /// The second arm is worse by e/5, which is too little for the memory to tell.
  [[nodiscard]] Scenario too_short() const {
    Scenario scenario = empty();
    const Rational half(1, 2);
    scenario.phases = {
        {grid_.horizon, ThetaPath::still(point(half + e_ / 5, half)), FixedArms{point(1, 0), point(0, 1)}}};
    return scenario;
  }

  /// θ flips its first coordinate twice in each memory, as long as the budget and the horizon last. No round
  /// after that needs to offer a choice, so none is played.
  [[nodiscard]] Scenario too_long() const {
    Scenario scenario = empty();
    const Rational nearly_one(99, 100);
    const auto theta = [&](int sign) { return ThetaPath::still(point(sign * 10 * e_, nearly_one)); };
    const Vector<Rational> falling = point(nearly_one, -2 * e_);
    scenario.phases = {{H_ / 2, theta(-1), FixedArms{point(nearly_one, 2 * e_)}},
                       {H_ - H_ / 2 - H_ / 4, theta(1), FixedArms{falling}},
                       {H_ / 4, theta(1), FixedArms{falling, point(0, 1)}}};
    scenario.repeat = periods();
    return scenario;
  }

  [[nodiscard]] Count periods() const {
    const Integer flips = round_down(grid_.budget / (20 * e_));
    return std::min<Integer>((flips + 1) / 2, std::min(grid_.horizon / H_, most_periods)).convert_to<Count>();
  }

 private:
  static Vector<Rational> point(const Rational& first, const Rational& second) {
    return vector_of<Rational>({first, second});
  }

  [[nodiscard]] Scenario empty() const {
    return {.model = {.dim = 2, .sigma = {1, 10}, .S = {5, 4}},
            .noise = NoiseLaw::none,
            .gamma = 1 - Rational(1, H_),
            .window = H_,
            .epoch = H_};
  }

  const MemoryGrid& grid_;
  Count H_;
  Rational e_;
};

MemoryCell measure_cell(const MemoryGrid& grid, Count H, const Policy& policy, const Execution& execution) {
  const auto regret_on = [&](const Scenario& scenario) {
    return simulate({scenario, {{set_up(policy, scenario)}}, 1, 1}, execution).front().regret().mean;
  };
  const Families families(grid, H);
  const Scenario still = families.too_short();
  const PolicySetup setup = set_up(policy, still);
  BoundProblem problem{still.model, setup.rule.memory, grid.horizon, grid.budget};
  problem.noiseless_radius = largest_radius(setup);
  const auto memory = static_cast<double>(H);
  return {H,
          policy.name,
          regret_on(still),
          families.periods() > 0 ? regret_on(families.too_long()) : 0,
          to_double(regret_bound(policy.bounds.back(), problem).total()),
          std::max(0.06 * static_cast<double>(grid.horizon) / std::sqrt(memory),
                   0.2 * memory * static_cast<double>(families.periods() - 1))};
}

}  // namespace

void MemoryGrid::validate() const {
  for (const Count memory : memories) {
    if (memory < shortest_memory || memory > horizon)
      throw SettingError(
          "H", fmt::format("a memory must be from {} to the `horizon`, {}", shortest_memory, horizon));
  }
}

MemoryTightness memory_tightness(const MemoryGrid& grid, const Context& context) {
  MemoryTightness result{grid, std::vector<MemoryCell>(grid.memories.size() * forgetting_policies.size())};
  const Execution alone{context.execution.seed, 1, context.execution.instruction_set,
                        context.execution.progress.silent()};
  for_each_index(std::ssize(result.cells), "playing the families", context.execution, [&](Count i) {
    const auto [memory, policy] = std::div(i, std::ssize(forgetting_policies));
    result.cells[i] =
        measure_cell(grid, grid.memories[memory], policy_named(forgetting_policies[policy]), alone);
  });
  return result;
}

}  // namespace driftcheck
