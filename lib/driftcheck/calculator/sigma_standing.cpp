#include "driftcheck/calculator/sigma_standing.hpp"

#include "driftcheck/bounds/worst_design.hpp"

namespace driftcheck {

SigmaStanding sigma_standing(const Computation& sigma_max, const DesignFigures& figures, int digits) {
  SigmaStanding standing;
  const auto compute_and_compare = [&] {
    Ball value = sigma_max();
    standing.above_one = value > 1;
    return value;
  };
  standing.sigma_max = enclose(compute_and_compare, digits);
  if (standing.above_one == Truth::unknown) standing.above_one = decide([&] { return sigma_max() > 1; });

  const auto size = [&] {
    const Ball p = figures.p();
    return DesignSize<Ball>{p + figures.rest(), p, figures.dim, figures.lambda, figures.L()};
  };
  // With no weight at all, A = 0 and the sharp bound's p/H is 0/0.
  const auto sharp = [&]() -> Ball {
    if (figures.p().is_zero()) return 0;
    return figures.rest().is_zero() ? 1 : sharp_bound(size());
  };
  standing.sharp_upper = enclose(sharp, digits);
  standing.lemma1_upper = enclose([&] { return lemma1_bound(size()); }, digits);
  standing.worst_case = enclose([&] { return worst_case(size()); }, digits);
  standing.worst_angle = enclose([&] { return worst_angle(size()); }, digits);
  return standing;
}

}  // namespace driftcheck
