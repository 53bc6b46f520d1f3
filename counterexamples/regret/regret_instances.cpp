#include "counterexamples/regret/regret_instances.hpp"

#include <fmt/format.h>

#include "driftcheck/bandit/scenario/file/scenario_file.hpp"
#include "driftcheck/base/files.hpp"
#include "driftcheck/number/enclosure.hpp"

namespace driftcheck {
namespace {

constexpr std::array instance_files{
#include "embedded/instances.inc"
};

Vector<Rational> in_plane(const Rational& first, const Rational& second) {
  return vector_of<Rational>({first, second});
}

}  // namespace

Scenario regret_instance(const std::string& name) {
  const auto* file = std::ranges::find(instance_files, name, &EmbeddedFile::name);
  return file != instance_files.end() ? parse_scenario(file->text, name) : load_scenario(name);
}

Scenario fixed_arm_trap() {
  Scenario scenario = regret_instance("trap");
  scenario.name = "fixed-arms";
  scenario.phases.clear();
  const Rational nearly_one(99, 100);
  const FixedArms arms{in_plane(nearly_one, {-4, 1000}), in_plane(-nearly_one, {-4, 1000}), in_plane(0, 1)};
  for (int phase = 0; phase < 200; ++phase) {
    const auto theta = in_plane({phase % 2 == 0 ? 1 : -1, 100}, phase < 2 ? -nearly_one : nearly_one);
    scenario.phases.push_back({2'000'000, ThetaPath::still(theta), arms});
  }
  return scenario;
}

Scenario theorem4_family(Count H) {
  Scenario scenario{.name = fmt::format("H = {}", H),
                    .model = {.dim = 2, .sigma = {1, 10}},
                    .noise = NoiseLaw::none,
                    .gamma = 1 - Rational(1, H)};
  const Rational step = to_decimal(enclose([&] { return 1 / sqrt(Ball(H)); }).hi.exact(), 12).exact();
  for (const int sign : {1, -1, 1, -1}) {
    const auto theta = ThetaPath::still(in_plane(-5 * sign * step, {99, 100}));
    const FixedArms alone{in_plane({99, 100}, 2 * sign * step)};
    if (scenario.phases.empty()) {
      scenario.phases.push_back({5 * H, theta, alone});
      continue;
    }
    scenario.phases.push_back({H / 4, theta, alone});
    scenario.phases.push_back({5 * H / 4, theta, FixedArms{alone[0], in_plane(0, 1)}});
    scenario.phases.push_back({7 * H / 2, theta, alone});
  }
  return scenario;
}

Ball theorem4_budget(Count H) { return 40 / sqrt(Ball(H)); }

}  // namespace driftcheck
