#pragma once

#include <optional>
#include <string>
#include <variant>

#include "driftcheck/bounds/radius.hpp"
#include "driftcheck/parallel/execution.hpp"
#include "driftcheck/table/input.hpp"

namespace driftcheck {

/// An estimator that restarts. Its t counts the observations in this epoch.
struct Epochs {
  std::optional<Integer> length;   ///< H; without it, any round may start an epoch
  std::optional<Integer> elapsed;  ///< the observations in all epochs so far; without it, t
};

/// An estimator with one weight a row of a table.
struct ListedWeights {
  TableInput rows;
  std::optional<std::string> column;  ///< without it, `weight` or the only column of numbers
  Rational mu = 1;                    ///< the regulariser of Ṽ
};

using BetaEstimator = std::variant<Discount, Window, Epochs, ListedWeights>;

struct BetaRequest {
  Model model;
  BetaEstimator estimator;
  std::optional<Integer> t;  ///< observations; only listed weights need none, and then all count
  Validity valid_for = Validity::fixed_time;
  Integer horizon = 1;  ///< used with Validity::horizon
};

/// The times at which a radius holds together, with probability 1 − δ.
enum class BetaScope {
  one_time,
  one_epoch,
  up_to_horizon,
  all_times,
  all_times_if_first_epoch,  ///< nothing was said of earlier epochs
};

struct BetaResult {
  Enclosure beta;
  Integer t;
  BetaScope scope;
};

/// A confidence radius βₜ.
BetaResult calculate_beta(const BetaRequest& request, const Context& context);

}  // namespace driftcheck
