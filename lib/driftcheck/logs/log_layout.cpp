#include "driftcheck/logs/log_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "driftcheck/base/error.hpp"
#include "driftcheck/table/columns.hpp"
#include "driftcheck/table/time_order.hpp"

namespace driftcheck {
namespace {

Names named_columns(const AuditRequest& request) {
  Names names = request.features;
  names.insert(names.end(), request.categorical.begin(), request.categorical.end());
  for (const auto& name : {request.reward, request.action, request.time}) {
    if (name) names.push_back(*name);
  }
  return names;
}

bool has_name_of_identifier(const std::string& name) {
  static const std::regex word(R"((^|[^a-z])(id|uid|uuid|idx|index|code|key|sku|zip|arm|action)$)",
                               std::regex::icase);
  return name.ends_with("Id") || name.ends_with("ID") || std::regex_search(name, word);
}

}  // namespace

LogLayout::LogLayout(const AuditRequest& request) : source(open_rows(request.log, named_columns(request))) {
  columns.reward = optional_column(*source, "reward", request.reward);
  columns.theta = in_setting("theta", [&] { return source->columns(request.theta); });
  const auto action = optional_column(*source, "action", request.action);
  const auto time = optional_column(*source, "time", request.time);
  const auto categories = in_setting("categorical", [&] { return source->columns(request.categorical); });
  if (!request.features.empty()) {
    columns.features = feature_columns(*source, request.features);
    std::erase_if(columns.features,
                  [&](std::size_t column) { return std::ranges::count(categories, column) > 0; });
  } else if (categories.empty() && !request.intercept) {
    if (!columns.theta.empty()) throw SettingError("theta", "`theta` needs `features`, in the same order");
    columns.features = feature_columns(*source, {}, {columns.reward, action, time});
  }
  refuse_as_feature(*source, columns.features, "features", {columns.reward, action});
  refuse_as_feature(*source, categories, "categorical", {columns.reward, action});
  if (time) require_time_order(*source, *time);
  if (action) columns.actions.emplace(*source, *action, max_actions);

  numeric_features = source->names_of_columns(columns.features);
  rows = std::make_unique<EncodedRows>(*source, categories, request.intercept);
  std::ranges::copy(rows->added_columns(), std::back_inserter(columns.features));
  const std::size_t dim = columns.features.size();
  if (dim > max_dimension)
    throw SettingError("categorical",
                       fmt::format("{} features are more than the limit of {}", dim, max_dimension));
  if (columns.theta.empty()) return;
  if (action)
    throw SettingError("theta", "`theta` cannot be used with `action`, where each action has its own");
  if (columns.theta.size() != dim)
    throw SettingError("theta", fmt::format("name one column for each of the {} features", dim));
}

std::vector<SuspectFeature> suspect_features(const Log& log, const Names& numeric_features) {
  constexpr Count fewest_rows = 20;  // fewer may show a pattern by chance
  std::vector<SuspectFeature> suspects;
  for (Eigen::Index i = 0; i < std::ssize(numeric_features); ++i) {
    const Eigen::ArrayXd values = log.x.row(i);
    const bool is_whole = (values == values.round()).all() && values.maxCoeff() - values.minCoeff() > 1;
    const bool is_long = log.size() >= fewest_rows;
    const auto add = [&](SuspectFeature::Sign sign) { suspects.push_back({numeric_features[i], sign}); };
    if (is_long && log.has_rewards() && log.x.row(i) == log.reward.row(0)) {
      add(SuspectFeature::Sign::copies_reward);
    } else if (is_whole && has_name_of_identifier(numeric_features[i])) {
      add(SuspectFeature::Sign::identifier);
    } else if (is_whole && is_long && (values.tail(log.size() - 1) > values.head(log.size() - 1)).all()) {
      add(SuspectFeature::Sign::counter);
    }
  }
  return suspects;
}

}  // namespace driftcheck
