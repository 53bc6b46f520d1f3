#pragma once

#include <optional>
#include <string>

#include "driftcheck/calculator/sigma_standing.hpp"
#include "driftcheck/parallel/execution.hpp"
#include "driftcheck/table/input.hpp"

namespace driftcheck {

struct SigmaMaxRequest {
  TableInput rows;                    ///< one vector a row
  Integer split;                      ///< how many vectors go into A; every copy of a repeated row counts
  std::optional<Names> features;      ///< without them, every other column of numbers
  std::optional<std::string> weight;  ///< a column of weights w: a vector then adds w·x xᵀ
  std::optional<std::string> repeat;  ///< a column that says how often each row occurs in succession
  Rational lambda = 1;
  std::optional<Rational> L;  ///< is checked against the rows; without it, the largest norm
};

struct SigmaMaxResult {
  SigmaStanding standing;
  Enclosure L;  ///< as the bounds use it
  Integer split;
  Integer vectors;
  Names features;
  Names left_out;  ///< columns of text or an index, if the request named no features
  bool weighted = false;
  bool repeated = false;
};

/// σ_max(V⁻¹A) of a design, beside its bounds. The rows are read several times, and never held.
SigmaMaxResult calculate_sigma_max(const SigmaMaxRequest& request, const Context& context);

}  // namespace driftcheck
