#include "driftcheck/table/row_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "driftcheck/base/error.hpp"
#include "driftcheck/base/text.hpp"
#include "driftcheck/table/cell.hpp"

namespace driftcheck {

Names RowSource::names_of_columns(std::span<const std::size_t> columns) const {
  Names names;
  for (const std::size_t column : columns) names.push_back(header().at(column));
  return names;
}

std::optional<std::size_t> RowSource::find_column(std::string_view name) const {
  ColumnIndices alike;
  ColumnIndices identical;
  for (std::size_t i = 0; i < header().size(); ++i) {
    if (same_name(header()[i], name)) alike.push_back(i);
    if (header()[i] == name) identical.push_back(i);
  }
  if (identical.size() == 1) return identical[0];
  if (alike.size() > 1) {
    throw InputError(fmt::format("{}: columns {} and {} of {} are both called {}", this->name(), alike[0] + 1,
                                 alike[1] + 1, place_of_header(), in_quotes(name)));
  }
  return alike.empty() ? std::nullopt : std::optional(alike[0]);
}

std::size_t RowSource::column(std::string_view name) const {
  if (const auto found = find_column(name)) return *found;
  constexpr std::size_t most_listed = 100;
  Names present;
  for (const auto& cell : header()) {
    if (!cell.empty() && present.size() < most_listed) present.push_back(in_quotes(cell));
  }
  throw InputError(fmt::format("{}: no column is called {}; {} has {}{}", this->name(), in_quotes(name),
                               place_of_header(), joined(present),
                               header().size() > most_listed ? ", …" : ""));
}

ColumnIndices RowSource::columns(const Names& names) const {
  ColumnIndices found;
  for (const auto& name : names) {
    const std::size_t index = column(name);
    if (std::ranges::count(found, index) > 0) {
      throw InputError(fmt::format("{}: the column {} is asked for twice", this->name(), in_quotes(name)));
    }
    found.push_back(index);
  }
  return found;
}

ColumnIndices RowSource::number_columns(const ColumnIndices& except) const {
  ColumnIndices found;
  for (std::size_t i = 0; i < header().size(); ++i) {
    if (holds_numbers(i) && std::ranges::count(except, i) == 0) found.push_back(i);
  }
  if (found.empty()) throw InputError(name() + ": no column of numbers is left to use");
  return found;
}

std::vector<Rational> RowSource::exact(std::span<const std::size_t> columns) const {
  std::vector<Rational> values;
  values.reserve(columns.size());
  for (const std::size_t column : columns) values.push_back(exact(column));
  return values;
}

Rational RowSource::nonnegative(std::size_t column) const {
  Rational value = exact(column);
  if (value < 0) refuse(in_quotes(to_text(value)) + " must not be negative", column);
  return value;
}

std::optional<double> RowSource::norm_above(std::span<const std::size_t> columns,
                                            const Rational& limit) const {
  // A vector scaled to norm L in single precision may pass it by this much, however it is printed.
  const double allowed = to_double(limit) * (1 + 1e-6);
  double norm = 0;
  for (const std::size_t column : columns) norm = std::hypot(norm, number(column));
  if (norm <= allowed) return {};
  double least_norm = 0;
  for (const std::size_t column : columns) {
    least_norm = std::hypot(least_norm, std::max(0.0, std::abs(number(column)) - rounding(column)));
  }
  return least_norm > allowed ? std::optional(norm) : std::nullopt;
}

void RowSource::require_norm_within(std::span<const std::size_t> columns, const Rational& limit) const {
  if (const auto norm = norm_above(columns, limit)) {
    throw SettingError(
        "L", fmt::format("{}: {} {}: the vector has norm {:.8g}, which is above L = {} (see `L`)", name(),
                         name_of(unit()), line(), *norm, to_text(limit)));
  }
}

void RowSource::refuse(std::string_view cause, std::optional<std::size_t> column) const {
  const std::string cell =
      column ? fmt::format(", column {} ({})", *column + 1, in_quotes(header().at(*column))) : "";
  throw InputError(fmt::format("{}: {} {}{}: {}", name(), name_of(unit()), line(), cell, cause));
}

}  // namespace driftcheck
