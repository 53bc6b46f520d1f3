#pragma once

#include <optional>
#include <vector>

#include "driftcheck/matrix/matrix.hpp"
#include "driftcheck/table/row_source.hpp"

namespace driftcheck {

inline constexpr std::size_t max_trace_round_cells = 1'000'000;

struct TraceColumns {
  std::size_t t = 0;
  std::size_t chosen = 0;
  std::size_t reward = 0;
  std::optional<std::size_t> ucb;
  ColumnIndices features;
};

struct LoggedScore {
  Rational value;
  double rounding = 0;  ///< how far printing may have moved it
};

struct LoggedArm {
  Count line = 0;
  Vector<Rational> x;
  std::optional<LoggedScore> score;
};

struct LoggedRound {
  Integer t;  ///< as the file numbers it
  std::vector<LoggedArm> arms;
  std::size_t chosen = 0;
  Rational reward;

  /// Whether at least two of the arms differ.
  [[nodiscard]] bool offers_choice() const;
};

/// Reads a trace one round at a time, from its start. Rounds count up by one, from 0 or 1.
class TraceReader {
 public:
  TraceReader(RowSource& table, TraceColumns columns);

  /// The next round, or nothing at the end. Throws InputError unless it has exactly one chosen arm.
  std::optional<LoggedRound> next();

 private:
  [[nodiscard]] Integer round_number() const;
  [[nodiscard]] bool is_chosen() const;

  RowSource& table_;
  TraceColumns columns_;
  bool has_row_ = false;
};

}  // namespace driftcheck
