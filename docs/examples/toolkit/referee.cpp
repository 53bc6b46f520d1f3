#include <driftcheck/toolkit/toolkit.hpp>
#include <iostream>

int main() {
  using namespace driftcheck::toolkit;
  const Checked lemma = check({.claim = Text{"real x > 0\nshow log(x) <= x - 1"}});
  const Simulated runs = simulate({.scenario = "abrupt", .policies = {"d-linucb", "linucb"}, .runs = 20});
  const bool forgetting_wins = runs.policies[0].regret.mean < runs.policies[1].regret.mean;
  std::cout << name_of(lemma.verdict) << ' ' << forgetting_wins << '\n';  // certified 1
}
