#include "driftcheck/concentration/experiment/experiment.hpp"

#include <fmt/format.h>

#include "driftcheck/base/error.hpp"
#include "driftcheck/matrix/matrix.hpp"

namespace driftcheck {

void Experiment::validate() const {
  model.validate();
  radius_rule(Validity::horizon).validate();
  if (model.dim > max_dimension)
    throw InputError(fmt::format("a simulation's dimension is at most {}", max_dimension));
  const auto require_dimension = [&](const std::string& setting, const std::vector<Rational>& vector) {
    if (vector.empty() || std::ssize(vector) == model.dim) return;
    throw SettingError(setting,
                       fmt::format("has {} coordinates, but the dimension is {}", vector.size(), model.dim));
  };
  require_dimension("theta", theta);
  require_dimension("drift-to", drift_to);
}

std::optional<std::string> Experiment::broken_hypothesis() const {
  // Norms are convex, so the two ends of the line decide.
  for (const auto end : {&Experiment::first_theta, &Experiment::last_theta}) {
    Rational squared_norm;
    for (int i = 0; i < model.dim; ++i) squared_norm += power((this->*end)(i), 2);
    if (squared_norm > model.S * model.S) return "‖θ‖ ≤ S";
    const Rational squared_reach = actions == ActionRule::constant ? power((this->*end)(0), 2) : squared_norm;
    if (model.L * model.L * squared_reach > 1) return "|⟨x, θ⟩| ≤ 1";
  }
  return std::nullopt;
}

bool Experiment::is_solvable() const {
  return model.dim == 1 && actions == ActionRule::constant && noise == NoiseLaw::gaussian && model.sigma > 0;
}

std::string Experiment::describe() const {
  std::string text = fmt::format("{}, gamma = {}, {}, {}, theta =", model.describe(), to_text(gamma),
                                 name_of(actions), name_of(noise));
  for (int i = 0; i < model.dim; ++i)
    text += fmt::format(" {}:{}", to_text(first_theta(i)), to_text(last_theta(i)));
  return text;
}

}  // namespace driftcheck
