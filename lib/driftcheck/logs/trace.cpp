#include "driftcheck/logs/trace.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/base/error.hpp"

namespace driftcheck {
namespace {

template <class T>
T cell_as(const RowSource& table, std::size_t column) {
  if constexpr (std::is_same_v<T, double>) {
    return table.number(column);
  } else {
    return as<T>(table.exact(column));
  }
}

template <class T>
void add_row(const Trace& trace, bool is_choice, LoggedRound& round) {
  auto& numbers = std::get<LoggedNumbers<T>>(round.all_numbers);
  for (const std::size_t column : trace.features) numbers.features.push_back(cell_as<T>(trace.table, column));
  if (trace.ucb) numbers.scores.push_back(cell_as<T>(trace.table, *trace.ucb));
  if (!is_choice) return;
  numbers.chosen_features.assign(numbers.features.end() - std::ssize(trace.features), numbers.features.end());
  numbers.reward = cell_as<T>(trace.table, trace.reward);
}

}  // namespace

std::optional<double> LoggedRound::logged_score(std::size_t arm) const {
  return arms[arm].score_rounding ? std::optional(numbers<double>().scores[arms[arm].row]) : std::nullopt;
}

bool LoggedRound::offers_choice() const {
  const std::span all(numbers<double>().features);
  const std::span own(numbers<double>().chosen_features);
  return std::ranges::any_of(arms, [&](const LoggedArm& arm) {
    return arm.model != arms[chosen].model ||
           !std::ranges::equal(all.subspan(arm.row * own.size(), own.size()), own);
  });
}

TraceReader::TraceReader(const Trace& trace) : trace_(trace), table_(trace.table) {
  table_.rewind();
  has_row_ = table_.next();
  if (!trace_.actions && round_number() > 1)
    table_.refuse("a trace must start at round 0 or 1, since each score depends on the rounds before",
                  trace_.t);
}

Integer TraceReader::round_number() const {
  if (!trace_.t) return rounds_ + 1;
  const Rational t = table_.nonnegative(*trace_.t);
  if (!is_whole(t)) table_.refuse("a round must be a whole number", trace_.t);
  return numerator(t);
}

bool TraceReader::is_chosen() const {
  const double flag = table_.number(trace_.chosen.value());
  if (flag != 0 && flag != 1)
    table_.refuse("must be 1 for the arm that was played, and 0 for the others", trace_.chosen);
  return flag == 1;
}

void TraceReader::read_row(bool is_choice, Precisely precisely, LoggedRound& round) const {
  add_row<double>(trace_, is_choice, round);
  if (precisely == Precisely::everything || (precisely == Precisely::choice && is_choice))
    add_row<Real>(trace_, is_choice, round);
}

LoggedRound TraceReader::read_arms(Precisely precisely) {
  LoggedRound round{round_number()};
  bool has_choice = false;
  for (const double t = table_.number(trace_.t.value()); has_row_ && table_.number(*trace_.t) == t;
       has_row_ = table_.next()) {
    const bool is_choice = is_chosen();
    if (is_choice && has_choice)
      table_.refuse(fmt::format("round {} has a second chosen arm", round.t.str()), trace_.chosen);
    if (is_choice) round.chosen = round.arms.size();
    has_choice = has_choice || is_choice;
    read_row(is_choice, precisely, round);
    round.arms.push_back({table_.line(), 0, round.arms.size()});
    if (trace_.ucb) round.arms.back().score_rounding = table_.rounding(*trace_.ucb);
    if (round.arms.size() * trace_.features.size() > max_trace_round_cells)
      table_.refuse(fmt::format("the arms of one round pass the limit of {} numbers", max_trace_round_cells));
  }
  if (has_row_ && round_number() != round.t + 1) {
    table_.refuse(fmt::format("round {} follows round {}; the rounds must be in order, with none missing",
                              round_number().str(), round.t.str()),
                  trace_.t);
  }
  if (!has_choice) {
    throw InputError(fmt::format("{}: {} {}: round {} has no chosen arm", table_.name(),
                                 name_of(table_.unit()), round.arms[0].line, round.t.str()));
  }
  return round;
}

LoggedRound TraceReader::read_decision(Precisely precisely) {
  LoggedRound round{round_number(), std::vector<LoggedArm>(trace_.models(), {table_.line()})};
  for (int model = 0; LoggedArm & arm : round.arms) arm.model = model++;
  round.chosen = trace_.actions->index_in(table_);
  if (trace_.ucb) round.arms[round.chosen].score_rounding = table_.rounding(*trace_.ucb);
  read_row(true, precisely, round);
  ++rounds_;
  has_row_ = table_.next();
  if (has_row_ && round_number() <= round.t) {
    table_.refuse(fmt::format("round {} follows round {}; each decision has one row, oldest first",
                              round_number().str(), round.t.str()),
                  trace_.t);
  }
  return round;
}

std::optional<LoggedRound> TraceReader::next(Precisely precisely) {
  if (!has_row_) return {};
  return trace_.actions ? read_decision(precisely) : read_arms(precisely);
}

}  // namespace driftcheck
