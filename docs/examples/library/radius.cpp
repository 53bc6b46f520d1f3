#include <driftcheck/driftcheck.hpp>
#include <iostream>

int main() {
  using namespace driftcheck;
  const Model model{.dim = 2, .delta = parse_rational("0.05")};
  const RadiusRule rule{.memory = Discount{parse_rational("0.99")}, .valid_for = Validity::all_time};
  const Enclosure beta = enclose([&] { return Radius<Ball>(model, rule)(100); }, 25);
  std::cout << to_text(beta) << '\n';  // [6.539132970754235440482637, 6.539132970754235440482638]
}
