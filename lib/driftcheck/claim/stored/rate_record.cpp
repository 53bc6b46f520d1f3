#include "driftcheck/claim/stored/rate_record.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/base/text.hpp"

namespace driftcheck::claims::rates {
namespace {

/// In the order of Step::Kind.
constexpr std::array<std::string_view, 6> step_words{"decide",  "share",   "compare",
                                                     "tangent", "settled", "absurd"};

Step parse_rate_step(std::string_view text) {
  const Names fields = driftcheck::split(text, ',');
  const auto* word = std::ranges::find(step_words, fields.empty() ? "" : fields.front());
  Step step{static_cast<Step::Kind>(word - step_words.begin())};
  constexpr std::array<std::size_t, 5> field_counts{1, 3, 4, 3, 1};
  const bool is_absurd = step.kind == Step::Kind::absurd;
  if (word == step_words.end() ||
      (is_absurd ? fields.size() % 2 == 0 : fields.size() != field_counts[word - step_words.begin()]))
    throw InputError(in_quotes(text) + " is not a step that this version knows");
  for (std::size_t i = 1; i < fields.size(); ++i) {
    if (is_absurd && i % 2 == 1) {
      step.weights.push_back(parse_rational(fields[i]));
    } else if (i == 1) {
      step.number = parse_rational(fields[i]);
    } else {
      step.subjects.push_back(fields[i]);
    }
  }
  return step;
}

}  // namespace

Record to_record(const Statement& statement) {
  if (!statement.path) return {{"constant", statement.constant}, {"log_power", statement.log_power}};
  Record values;
  for (const auto& [name, terms] : statement.path->values) {
    List sum;
    for (const auto& [coefficient, exponent] : terms)
      sum.emplace_back(Record{{"coefficient", coefficient}, {"exponent", exponent}});
    values.push_back({name, sum});
  }
  return {{"constant", statement.constant},
          {"path", values},
          {"start", Rational(statement.path->start)},
          {"logarithms", statement.path->logarithms},
          {"power", statement.path->power}};
}

std::string to_text(const std::vector<Step>& steps) {
  Names texts;
  texts.reserve(steps.size());
  for (const Step& step : steps) {
    Names fields{std::string(step_words[static_cast<std::size_t>(step.kind)])};
    if (step.number != 0) fields.push_back(step.number.str());
    for (std::size_t i = 0; i < step.subjects.size(); ++i) {
      if (i < step.weights.size()) fields.push_back(step.weights[i].str());
      fields.push_back(step.subjects[i]);
    }
    texts.push_back(joined(fields));
  }
  return joined(texts, "; ");
}

std::vector<Step> parse_steps(std::string_view text) {
  std::vector<Step> steps;
  for (const std::string& step : driftcheck::split(text, ';')) {
    steps.push_back(
        at_place(fmt::format("step {}", steps.size() + 1), [&] { return parse_rate_step(step); }));
  }
  return steps;
}

}  // namespace driftcheck::claims::rates
