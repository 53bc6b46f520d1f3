#include "driftcheck/bandit/scenario_file.hpp"

#include <fmt/format.h>

#include "driftcheck/bandit/toml_source.hpp"
#include "driftcheck/base/files.hpp"
#include "driftcheck/bounds/radius.hpp"

namespace driftcheck {
namespace {

constexpr std::array scenario_files{
#include "embedded/scenarios.inc"
};

using Fields = TomlSource::Fields;

class ScenarioReader {
 public:
  ScenarioReader(std::string_view text, const std::string& name)
      : source_(text, name), scenario_{.name = name} {}

  Scenario read() && {
    const Fields top(
        source_, source_.root(), "the scenario",
        {"dim", "lambda", "sigma", "delta", "L", "S", "noise", "gamma", "window", "H", "repeat", "phase"});
    read_settings(top);
    const toml::array* phases = top.need("phase").as_array();
    if (phases == nullptr) source_.fail(top.need("phase"), "each phase starts with a line [[phase]]");
    for (const toml::node& node : *phases) {
      const Fields phase(source_, node, "a phase", {"rounds", "theta", "arms"});
      scenario_.phases.push_back({source_.count(phase.need("rounds"), "rounds"), theta(phase.need("theta")),
                                  arms(phase.need("arms"))});
    }
    at_place(scenario_.name, [&] { scenario_.validate(); });
    return std::move(scenario_);
  }

 private:
  void read_settings(const Fields& top) {
    Model& model = scenario_.model;
    model.dim = static_cast<int>(source_.count(top.need("dim"), "dim", max_dimension));
    for (const auto& [key, constant] : {std::pair{"lambda", &model.lambda},
                                        {"sigma", &model.sigma},
                                        {"delta", &model.delta},
                                        {"L", &model.L},
                                        {"S", &model.S}}) {
      if (const auto* node = top.find(key)) {
        *constant = source_.number(*node);
        at_place(source_.place(node->source()), [&] { model.validate(); });
      }
    }
    if (const auto* node = top.find("gamma")) {
      scenario_.gamma = source_.number(*node);
      at_place(source_.place(node->source()), [&] { RadiusRule{Discount{*scenario_.gamma}}.validate(); });
    }
    if (const auto* node = top.find("noise")) scenario_.noise = source_.choice<NoiseLaw>(*node);
    if (const auto* node = top.find("window")) scenario_.window = source_.count(*node, "window");
    if (const auto* node = top.find("H")) scenario_.epoch = source_.count(*node, "H");
    if (const auto* node = top.find("repeat")) scenario_.repeat = source_.count(*node, "repeat");
  }

  [[nodiscard]] Vector<Rational> vector(const toml::node& node) const {
    const int dim = scenario_.model.dim;
    const toml::array* entries = node.as_array();
    if (entries == nullptr)
      source_.fail(node, fmt::format("a vector of {} numbers in brackets is needed here", dim));
    if (std::ssize(*entries) != dim)
      source_.fail(node, fmt::format("this vector has {} entries, but dim is {}", entries->size(), dim));
    Vector<Rational> result(dim);
    for (int i = 0; i < dim; ++i) result(i) = source_.number((*entries)[i]);
    return result;
  }

  [[nodiscard]] ThetaPath theta(const toml::node& node) const {
    if (!node.is_table()) return ThetaPath::still(vector(node));
    const Fields fields(source_, node, "a moving theta", {"from", "to", "path"});
    ThetaPath path{vector(fields.need("from")), vector(fields.need("to")),
                   source_.choice<Motion>(fields.need("path"))};
    at_place(source_.place(node.source()), [&] { path.validate(); });
    return path;
  }

  [[nodiscard]] Arms arms(const toml::node& node) const {
    const toml::array* listed = node.as_array();
    if (listed == nullptr) {
      const Fields fields(source_, node, "arms that are not a list of vectors", {"draw", "count"});
      return DrawnArms{source_.choice<ArmLaw>(fields.need("draw")),
                       static_cast<int>(source_.count(fields.need("count"), "count", max_arms))};
    }
    if (listed->empty() || listed->size() > max_arms)
      source_.fail(node, fmt::format("a phase has from 1 to {} arms", max_arms));
    FixedArms fixed;
    for (const toml::node& arm : *listed) fixed.push_back(vector(arm));
    return fixed;
  }

  TomlSource source_;
  Scenario scenario_;
};

}  // namespace

Scenario parse_scenario(std::string_view text, const std::string& name) {
  return ScenarioReader(text, name).read();
}

Names built_in_scenarios() {
  Names names;
  for (const auto& file : scenario_files) names.emplace_back(file.name);
  return names;
}

std::string scenario_text(const std::string& name_or_path) {
  for (const auto& [name, text] : scenario_files) {
    if (name == name_or_path) return std::string(text);
  }
  if (std::error_code ignored; !std::filesystem::exists(name_or_path, ignored)) {
    throw InputError(fmt::format("{}: no such file, and not a built-in scenario ({})", one_line(name_or_path),
                                 joined(built_in_scenarios())));
  }
  return read_file(name_or_path, max_scenario_bytes);
}

}  // namespace driftcheck
