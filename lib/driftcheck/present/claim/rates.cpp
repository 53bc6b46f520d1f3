#include "driftcheck/present/claim/rates.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/base/text.hpp"
#include "driftcheck/claim/stored/rate_record.hpp"
#include "driftcheck/claim/stored/witness_record.hpp"

namespace driftcheck {
namespace {

using namespace claims;

std::string to_the_power(const std::string& base, const Rational& exponent) {
  if (exponent == 1) return base;
  return is_whole(exponent) ? fmt::format("{}^{}", base, exponent.str())
                            : fmt::format("{}^({})", base, exponent.str());
}

std::string course_text(const std::vector<rates::PathTerm>& terms, const std::string& parameter) {
  std::string text;
  for (const auto& [coefficient, exponent] : terms) {
    if (!text.empty() || coefficient < 0) text += text.empty() ? "-" : (coefficient < 0 ? " - " : " + ");
    const std::string size = to_text(Rational(abs(coefficient)));
    if (exponent <= 0) {
      text += exponent == 0 ? size : size + "/" + to_the_power(parameter, -exponent);
    } else {
      text += (size == "1" ? "" : size + "*") + to_the_power(parameter, exponent);
    }
  }
  return text.empty() ? "0" : text;
}

std::string account_of_path(const Program& program, const rates::Statement& statement) {
  const rates::Path& path = *statement.path;
  std::string parameter = "n";
  while (path.values.contains(parameter)) parameter += "_";
  Names courses;
  courses.reserve(program.variables.size());
  for (const Variable& variable : program.variables)
    courses.push_back(
        fmt::format("{} = {}", variable.name, course_text(path.values.at(variable.name), parameter)));
  std::string scale = parameter;
  for (int i = 0; i < path.logarithms; ++i) scale = fmt::format("log({})", scale);
  return fmt::format(
      "is false. The path {} meets every hypothesis for each whole {} from {:.7g} on, and there the ratio of "
      "the "
      "sides is at least {}{}, which grows without bound.",
      joined(courses), parameter, to_double(Rational(path.start)), to_the_power(scale, path.power),
      statement.constant == 1 ? "" : " / " + to_text(statement.constant));
}

std::string account_of_growth(const ObservedGrowth& growth) {
  const auto place = [](const Witness& point) {
    Names values;
    for (const Assignment& variable : point) {
      if (variable.value.size() == 1)
        values.push_back(fmt::format("{} = {:.4g}", variable.name, to_double(variable.value(0, 0))));
    }
    return joined(values);
  };
  Names ratios;
  ratios.reserve(growth.size());
  for (const RatioSeen& seen : growth) ratios.push_back(fmt::format("{:.4g}", seen.ratio));
  return fmt::format(
      "seems false, but that is not proved. From {} to {}, the ratio of the sides rises through {}.",
      place(growth.front().point), place(growth.back().point), joined(ratios));
}

}  // namespace

std::optional<std::string> account_of_rate(const LinkResult& link) {
  if (!link.link().assertion->rate) return {};
  if (link.growth) return account_of_growth(*link.growth);
  if (link.witness) {
    const auto& sides = link.witness->judgement.sides;
    return fmt::format("is false. The witness meets every hypothesis, and there the rate is {}.",
                       sides.back().second.sign() == 0 ? "0 but the left side is not" : "negative");
  }
  if (link.verdict == Verdict::consistent)
    return "has no proof, and the ratio of its sides was not seen to grow. That is not a proof.";
  if (!link.rate) return {};
  const rates::Statement& statement = link.rate->statement;
  if (statement.path) return account_of_path(link.link().program(), statement);
  return fmt::format("is proved at every point that meets the hypotheses, with the constant {}{}.",
                     to_text(statement.constant),
                     statement.log_power == 0
                         ? ""
                         : " and the factor " + to_the_power("(1 + Σ|log v|)", statement.log_power));
}

Value rate_of(const LinkResult& link) {
  if (link.rate) return rates::to_record(link.rate->statement);
  if (!link.growth) return {};
  List observed;
  for (const auto& [point, ratio] : *link.growth)
    observed.emplace_back(Record{{"point", to_record(point)}, {"ratio", ratio}});
  return Record{{"observed", observed}};
}

}  // namespace driftcheck
