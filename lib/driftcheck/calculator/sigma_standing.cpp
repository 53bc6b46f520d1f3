#include "driftcheck/calculator/sigma_standing.hpp"

#include "driftcheck/bounds/sigma_bounds.hpp"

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

  // With no weight at all, A = 0 and the sharp bound's p/H is 0/0.
  const auto sharp = [&]() -> Ball {
    const Ball p = figures.p();
    const Ball rest = figures.rest();
    if (p.is_zero() || rest.is_zero()) return p.is_zero() ? 0 : 1;
    return sharp_bound<Ball>({p + rest, p, figures.dim, figures.lambda, figures.L()});
  };
  const auto lemma1 = [&] {
    return lemma1_bound<Ball>(
        {figures.p() + figures.rest(), figures.p(), figures.dim, figures.lambda, figures.L()});
  };
  standing.sharp_upper = enclose(sharp, digits);
  standing.lemma1_upper = enclose(lemma1, digits);
  return standing;
}

}  // namespace driftcheck
