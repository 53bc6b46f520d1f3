#include "driftcheck/bandit/scenario/file/scenario_file.hpp"

#include <fmt/format.h>

#include "driftcheck/bandit/scenario/file/data_phases.hpp"
#include "driftcheck/bandit/scenario/file/toml_source.hpp"
#include "driftcheck/base/files.hpp"
#include "driftcheck/bounds/radius.hpp"
#include "driftcheck/table/reader.hpp"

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
    const Fields top(source_, source_.root(), "the scenario",
                     {"dim", "lambda", "sigma", "delta", "L", "S", "noise", "gamma", "window", "H", "repeat",
                      "phase", "data"});
    read_settings(top);
    top.find("data") != nullptr ? read_data(top) : read_phases(top);
    at_place(scenario_.name, [&] { scenario_.validate(); });
    return std::move(scenario_);
  }

 private:
  void read_settings(const Fields& top) {
    Model& model = scenario_.model;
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

  void read_phases(const Fields& top) {
    scenario_.model.dim = static_cast<int>(source_.count(top.need("dim"), "dim", max_dimension));
    const toml::array* phases = top.need("phase").as_array();
    if (phases == nullptr) source_.fail(top.need("phase"), "each phase starts with a line [[phase]]");
    for (const toml::node& node : *phases) {
      const Fields phase(source_, node, "a phase", {"rounds", "theta", "arms"});
      scenario_.phases.push_back({source_.count(phase.need("rounds"), "rounds"), theta(phase.need("theta")),
                                  arms(phase.need("arms"))});
    }
  }

  [[nodiscard]] Log read_data_file(const Fields& data) const {
    const toml::array* listed = data.need("features").as_array();
    if (listed == nullptr || listed->empty() || listed->size() > max_dimension) {
      source_.fail(data.need("features"),
                   fmt::format("a list of 1 to {} column names is needed here", max_dimension));
    }
    Names features;
    for (const toml::node& name : *listed) features.push_back(source_.text(name));
    const std::string reward = source_.text(data.need("reward"));
    const auto folder = std::filesystem::path(scenario_.name).parent_path();
    CsvReader table(folder / source_.text(data.need("file")), features);
    return read_log(table, {table.columns(features), table.column(reward)});
  }

  /// Phases from a table. The dimension, and L and S unless they are given, come from it too.
  void read_data(const Fields& top) {
    constexpr int default_arms = 20;
    if (const auto* node = top.find("phase")) source_.fail(*node, "a scenario has phases or data, not both");
    const Fields data(source_, top.need("data"), "the data",
                      {"file", "features", "reward", "stretches", "rounds", "arms"});
    Model& model = scenario_.model;
    DataRecipe recipe{
        source_.count(data.need("stretches"), "stretches", max_stretches), {}, default_arms, model.lambda};
    if (const auto* node = data.find("rounds")) recipe.rounds = source_.count(*node, "rounds");
    if (const auto* node = data.find("arms"))
      recipe.arms = static_cast<int>(source_.count(*node, "arms", max_arms));

    const Log log = read_data_file(data);
    model.dim = log.dim();
    if (const auto* node = top.find("dim"); node != nullptr && source_.count(*node, "dim") != model.dim) {
      source_.fail(*node, fmt::format("dim does not match the {} features of the data", model.dim));
    }
    scenario_.phases = at_place(source_.place(data.need("stretches").source()),
                                [&] { return phases_from_data(log, recipe); });
    if (top.find("L") == nullptr) model.L = log.norm_bound();
    if (top.find("S") == nullptr) model.S = theta_norm_bound(scenario_.phases);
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
  require_size(text, name, max_scenario_bytes);
  return ScenarioReader(text, name).read();
}

Names built_in_scenarios() {
  Names names;
  for (const auto& file : scenario_files) names.emplace_back(file.name);
  return names;
}

ScenarioText scenario_text(const std::string& name_or_path) {
  for (const auto& [name, text] : scenario_files) {
    if (name == name_or_path) return {name_or_path, std::string(text)};
  }
  if (std::error_code ignored; !std::filesystem::exists(name_or_path, ignored)) {
    throw InputError(fmt::format("{}: no such file, and not a built-in scenario ({})", one_line(name_or_path),
                                 joined(built_in_scenarios())));
  }
  return {name_or_path, read_file(name_or_path, max_scenario_bytes)};
}

}  // namespace driftcheck
