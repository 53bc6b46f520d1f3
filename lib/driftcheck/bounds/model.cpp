#include "driftcheck/bounds/model.hpp"

#include <fmt/format.h>

#include "driftcheck/base/error.hpp"

namespace driftcheck {

void Model::validate() const {
  if (dim < 1) throw InputError("the dimension must be at least 1");
  if (lambda <= 0) throw InputError("λ must be positive");
  if (sigma < 0) throw InputError("σ must not be negative");
  if (delta <= 0 || delta >= 1) throw InputError("δ must be in (0, 1)");
  if (L <= 0) throw InputError("L must be positive");
  if (S < 0) throw InputError("S must not be negative");
}

std::string Model::describe() const {
  return fmt::format("dim = {}, lambda = {}, sigma = {}, delta = {}, L = {}, S = {}", dim, to_text(lambda),
                     to_text(sigma), to_text(delta), to_text(L), to_text(S));
}

}  // namespace driftcheck
