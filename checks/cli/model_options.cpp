#include "checks/cli/model_options.hpp"

#include <algorithm>

#include "driftcheck/bounds/radius.hpp"

namespace driftcheck {
namespace {

template <class T>
void take_constant(const Arguments& arguments, std::string_view name, T& value) {
  value = arguments.find<T>(name).value_or(value);
  arguments.record(name, value);
}

}  // namespace

std::vector<Option> with_model_options(std::vector<Option> own) {
  constexpr int largest_formula_dimension = 1'000'000'000;
  for (const Option& option : std::initializer_list<Option>{
           {"--dim", "The dimension d", option::count(1, largest_formula_dimension)},
           {"--lambda", "The regulariser λ (default 1)", option::positive()},
           {"--sigma", "The noise is σ-subgaussian (default 1)", option::nonnegative()},
           {"--delta", "The allowed probability of failure δ (default 0.05)", option::probability()},
           {"--gamma", "The discount γ, in (0, 1]", option::discount()},
           {"--L", "The largest norm of an action (default 1)", option::positive()},
           {"--S", "The largest norm of θ (default 1)", option::nonnegative()}}) {
    if (std::ranges::find(own, option.name, &Option::name) == own.end()) own.push_back(option);
  }
  return own;
}

Model read_model(const Arguments& arguments, Model defaults) {
  take_constant(arguments, "--dim", defaults.dim);
  take_constant(arguments, "--lambda", defaults.lambda);
  return read_scalar_constants(arguments, std::move(defaults));
}

Model read_scalar_constants(const Arguments& arguments, Model defaults) {
  take_constant(arguments, "--sigma", defaults.sigma);
  take_constant(arguments, "--delta", defaults.delta);
  take_constant(arguments, "--L", defaults.L);
  take_constant(arguments, "--S", defaults.S);
  return defaults;
}

Option validity_option() {
  return {"--valid-for", "The times at which the radius must hold; the printed one holds at one fixed time",
          option::one_of(names_of(Validity{})), "fixed-time"};
}

Option checkpoint_option() {
  return {"--checkpoint", "Save progress here, and resume from it when run again", option::text("FILE")};
}

}  // namespace driftcheck
