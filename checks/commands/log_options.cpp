#include "checks/commands/log_options.hpp"

#include "checks/cli/model_options.hpp"

namespace driftcheck {

StatedModel read_stated_model(const Arguments& arguments) {
  const auto dim = arguments.find<int>("--dim");
  const auto L = arguments.find<Rational>("--L");
  const Model model = read_model(arguments);
  return {dim, model.lambda, model.sigma, model.delta, L, model.S};
}

}  // namespace driftcheck
