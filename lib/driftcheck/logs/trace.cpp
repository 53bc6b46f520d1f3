#include "driftcheck/logs/trace.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/base/error.hpp"

namespace driftcheck {

bool LoggedRound::offers_choice() const {
  return std::ranges::any_of(arms, [&](const LoggedArm& arm) { return arm.x != arms.front().x; });
}

TraceReader::TraceReader(RowSource& table, TraceColumns columns)
    : table_(table), columns_(std::move(columns)) {
  table_.rewind();
  has_row_ = table_.next();
  if (round_number() > 1) {
    table_.refuse("a trace must start at round 0 or 1, since each score depends on the rounds before",
                  columns_.t);
  }
}

Integer TraceReader::round_number() const {
  const Rational t = table_.nonnegative(columns_.t);
  if (!is_whole(t)) table_.refuse("a round must be a whole number", columns_.t);
  return numerator(t);
}

bool TraceReader::is_chosen() const {
  const Rational flag = table_.exact(columns_.chosen);
  if (flag != 0 && flag != 1)
    table_.refuse("must be 1 for the arm that was played, and 0 for the others", columns_.chosen);
  return flag == 1;
}

std::optional<LoggedRound> TraceReader::next() {
  if (!has_row_) return {};
  LoggedRound round{round_number()};
  bool has_choice = false;
  for (; has_row_ && round_number() == round.t; has_row_ = table_.next()) {
    if (is_chosen()) {
      if (has_choice)
        table_.refuse(fmt::format("round {} has a second chosen arm", round.t.str()), columns_.chosen);
      has_choice = true;
      round.chosen = round.arms.size();
      round.reward = table_.exact(columns_.reward);
    }
    round.arms.push_back({table_.line(), vector_of(table_.exact(columns_.features))});
    if (columns_.ucb) round.arms.back().score = {table_.exact(*columns_.ucb), table_.rounding(*columns_.ucb)};
    if (round.arms.size() * columns_.features.size() > max_trace_round_cells) {
      table_.refuse(fmt::format("the arms of one round pass the limit of {} numbers", max_trace_round_cells));
    }
  }
  if (has_row_ && round_number() != round.t + 1) {
    table_.refuse(fmt::format("round {} follows round {}; the rounds must be in order, with none missing",
                              round_number().str(), round.t.str()),
                  columns_.t);
  }
  if (!has_choice) {
    throw InputError(fmt::format("{}: {} {}: round {} has no chosen arm", table_.name(),
                                 name_of(table_.unit()), round.arms[0].line, round.t.str()));
  }
  return round;
}

}  // namespace driftcheck
