#include "driftcheck/claim/prove/link/link_provers.hpp"

#include <algorithm>
#include <array>

#include "driftcheck/claim/prove/algebra/algebra.hpp"
#include "driftcheck/claim/prove/analysis/analysis.hpp"
#include "driftcheck/claim/symbolic/ring.hpp"

namespace driftcheck::claims {
namespace {

/// A new prover is one line here.
constexpr std::array sequent_provers{
    SequentProver{"case splits and sums of squares", prove_by_algebra},
    SequentProver{"derivatives and Taylor models", prove_by_analysis},
};

/// The most of the remaining work that one prover gets at each effort, as a divisor.
constexpr std::array<Count, max_effort + 1> effort_shares{24, 6, 3, 1};
/// A link that needs the values of its sizes is proved for each choice of them, if there are few.
constexpr Count max_size_choices = 64;
constexpr Count max_instance_operations = 20'000;
constexpr Count work_per_term = 400;

class SymbolicProver {
 public:
  SymbolicProver(const Link& link, Names& tried) : link_(link), tried_(tried) {}

  std::optional<Proof> prove_from(int next, Sizes sizes, Budget& budget, Count choices) {
    const auto& variables = link_.program().variables;
    while (next < std::ssize(variables) && !variables[next].is_size) ++next;
    budget.spend(size_range_cost + work_per_term * std::ssize(link_.program().terms));
    if (const auto link = obligations_of(link_, sizes, next, max_instance_operations))
      return prove_obligations(*link, budget);
    if (next == std::ssize(variables)) return {};

    const SizeRange range = size_range(link_.program(), next, sizes);
    const Count values = range.upper - range.lower + 1;
    if (range.unbounded || values > max_size_choices / choices) return {};
    // The largest is the likeliest to fail, so it goes first, and with half of the work.
    Proof proof;
    for (sizes[next] = range.upper; sizes[next] >= range.lower; --sizes[next]) {
      const auto part = budget.within(budget.left() / (values > 1 ? 2 : 1), [&](Budget& share) {
        return prove_from(next + 1, sizes, share, choices * values);
      });
      if (!part) return {};
      proof.insert(proof.begin(), part->begin(), part->end());
    }
    proof.insert(proof.begin(), steps::EachSize{});
    return proof;
  }

 private:
  std::optional<Proof> prove_obligations(const Obligations& link, Budget& budget) {
    std::vector<Fact> wanted = link.defined;
    wanted.insert(wanted.end(), link.holds.begin(), link.holds.end());
    steps::Symbolic first;
    Proof rest;
    Sequent known = link.given;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      if (std::ranges::find(known.facts, wanted[i]) != known.facts.end()) continue;
      const auto part = prove_sequent(known.aiming_at(wanted[i]), budget);
      if (!part) return {};
      const bool goes_without_saying =
          i < link.defined.size() && std::holds_alternative<steps::Evident>(part->front());
      if (goes_without_saying) continue;
      first.parts.push_back(wanted[i]);
      append(rest, *part);
      known = known.with(wanted[i]);
    }
    rest.insert(rest.begin(), first);
    return rest;
  }

  std::optional<Proof> prove_sequent(const Sequent& goal, Budget& budget) {
    for (int effort = 0; effort <= max_effort; ++effort) {
      for (Count waiting = std::ssize(sequent_provers); const SequentProver& prover : sequent_provers) {
        if (std::ranges::find(tried_, prover.method) == tried_.end()) tried_.emplace_back(prover.method);
        const Count allowance = budget.left() / std::max(effort_shares[effort], waiting--);
        if (auto proof =
                budget.within(allowance, [&](Budget& share) { return prover.prove(goal, effort, share); }))
          return proof;
      }
    }
    return {};
  }

  const Link& link_;
  Names& tried_;
};

}  // namespace

std::optional<Proof> prove_symbolically(const Link& link, Budget& budget, Names& tried) {
  return budget.within(budget.left(), [&](Budget& all) {
    return SymbolicProver(link, tried).prove_from(0, Sizes(link.program().variables.size()), all, 1);
  });
}

}  // namespace driftcheck::claims
