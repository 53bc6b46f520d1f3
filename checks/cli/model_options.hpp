#pragma once

#include <vector>

#include "checks/cli/arguments.hpp"
#include "driftcheck/bounds/model.hpp"

namespace driftcheck {

/// `own`, followed by those of --dim, --lambda, --sigma, --delta, --gamma, --L and --S that it lacks.
std::vector<Option> with_model_options(std::vector<Option> own);

/// `defaults`, with whatever the user gave in place of its values.
Model read_model(const Arguments& arguments, Model defaults = {});

/// The same for σ, δ, L and S alone, where --dim and --lambda are lists.
Model read_scalar_constants(const Arguments& arguments, Model defaults);

/// --valid-for, which picks the radius.
Option validity_option();

/// --checkpoint, for long simulations. The program puts it into the Context.
Option checkpoint_option();

}  // namespace driftcheck
