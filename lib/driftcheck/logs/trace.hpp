#pragma once

#include <optional>
#include <tuple>
#include <vector>

#include "driftcheck/number/real.hpp"
#include "driftcheck/table/levels.hpp"

namespace driftcheck {

inline constexpr std::size_t max_trace_round_cells = 1'000'000;

/// A table with a row for each arm in each round, and the columns t and chosen; or one with a row for each
/// decision, and actions.
struct Trace {
  RowSource& table;
  std::optional<std::size_t> t;
  std::optional<std::size_t> chosen;
  std::optional<Levels> actions;
  std::size_t reward = 0;
  std::optional<std::size_t> ucb;
  ColumnIndices features;

  [[nodiscard]] std::size_t models() const { return actions ? actions->names().size() : 1; }
};

struct LoggedArm {
  Count line = 0;
  int model = 0;
  std::size_t row = 0;  ///< among those of its round
  /// If it has a logged score: how far printing may have moved that.
  std::optional<double> score_rounding;
};

template <class T>
struct LoggedNumbers {
  std::vector<T> features;  ///< row after row
  std::vector<T> scores;    ///< one for each row, or none
  std::vector<T> chosen_features;
  T reward = 0;
};

struct LoggedRound {
  Integer t;  ///< as the file numbers it
  std::vector<LoggedArm> arms;
  std::size_t chosen = 0;
  std::tuple<LoggedNumbers<double>, LoggedNumbers<Real>> all_numbers;

  template <class T>
  [[nodiscard]] const LoggedNumbers<T>& numbers() const {
    return std::get<LoggedNumbers<T>>(all_numbers);
  }
  [[nodiscard]] std::optional<double> logged_score(std::size_t arm) const;
  /// Whether at least two of the arms differ.
  [[nodiscard]] bool offers_choice() const;
};

/// How much of a round is read in high precision, besides all of it in doubles.
enum class Precisely { nothing, choice, everything };

/// Reads a trace one round at a time, from its start. The trace must outlive it.
class TraceReader {
 public:
  explicit TraceReader(const Trace& trace);

  /// The next round, or nothing at the end. Throws InputError if the rounds are out of order, or one has not
  /// exactly one chosen arm.
  std::optional<LoggedRound> next(Precisely precisely = Precisely::nothing);

 private:
  [[nodiscard]] Integer round_number() const;
  [[nodiscard]] bool is_chosen() const;
  void read_row(bool is_choice, Precisely precisely, LoggedRound& round) const;
  LoggedRound read_arms(Precisely precisely);
  LoggedRound read_decision(Precisely precisely);

  const Trace& trace_;
  RowSource& table_;
  bool has_row_ = false;
  Count rounds_ = 0;
};

}  // namespace driftcheck
