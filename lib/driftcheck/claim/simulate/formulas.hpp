#pragma once

#include <functional>

#include "driftcheck/claim/simulate/script.hpp"

// Formulas that suit vector lanes: they have no branches.
namespace driftcheck::claims {

/// One draw from a law, made of the standard draws that `next` gives.
Block write_draw(Law law, std::span<const Slot> parameters, int dim,
                 const std::function<Slot(Script::Input::Kind)>& next, BlockWriter& writer);

/// S = L·diag(pivots)·Lᵀ for a psd matrix, which needs no exchange of rows.
class PsdFactors {
 public:
  PsdFactors(const Block& s, BlockWriter& writer);

  Slot determinant();
  // These require S to be regular.
  Block solve(Block right);
  /// xᵀS⁻¹x
  Slot inverse_form(Block x);

 private:
  void need_regular();
  Slot less_product(Slot from, Slot a, Slot b);
  void whiten(Block& right);

  BlockWriter& writer_;
  Block lower_;
  std::vector<Slot> pivots_;
  std::vector<Slot> inverse_pivots_;
};

}  // namespace driftcheck::claims
