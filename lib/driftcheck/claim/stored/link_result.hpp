#pragma once

#include "driftcheck/claim/kernel/proof.hpp"
#include "driftcheck/claim/kernel/rates/rate.hpp"
#include "driftcheck/claim/stored/simulation.hpp"

namespace driftcheck {

/// Why a link is `undecided`.
enum class Obstacle {
  at_the_point,        ///< the judgement of the point says why
  tie_at_irrational,   ///< next to the point, at no fraction, the link fails or a strict one ties
  pole_at_irrational,  ///< next to the point, at no fraction, the link may be undefined
  past_range,          ///< every point that was tried, like this one, has numbers too extreme to decide
  no_point,            ///< none was found that meets the assumptions exactly
  short_of_budget,     ///< the budget could not pay for judging one
  ratio_grows,         ///< that of a rate was seen to, but no path is proved
  undefined_on_draws,  ///< the simulation says where
  too_few_runs,        ///< the budget paid for none, or their limits reach where the link is undefined
  inexact_hypothesis,  ///< a P or an E in one has no exact value
  not_searched,        ///< there is no proof, and no search was asked for
};

/// The least and the greatest value of a variable at which a link was seen to hold; for a vector or a
/// matrix, of the magnitude of its largest entry.
struct Reach {
  std::string variable;
  Rational least;
  Rational most;
};

/// An end of a finite range at which the worst ratio lies, and towards which it rises.
struct RisingEdge {
  std::string variable;
  bool is_upper = true;
};

/// |f|/g at one point.
struct RatioSeen {
  Witness point;
  double ratio = 0;
};
using ObservedGrowth = std::vector<RatioSeen>;

/// Where the prover for every dimension stopped.
struct OpenGoal {
  std::optional<claims::words::Atom> goal;
  bool is_condition = false;               ///< it is needed for the link to be defined
  std::vector<claims::words::Poly> terms;  ///< in it, that could not be bounded
  Names unused;                            ///< lemmas whose `use` gave nothing
};

struct LinkResult {
  Claim claim;
  std::size_t index = 0;  ///< among the claim's links
  Verdict verdict;
  std::optional<JudgedPoint> witness;       ///< if refuted
  claims::Proof proof;                      ///< if certified
  std::optional<Witness> example;           ///< if certified: a point that meets the hypotheses
  std::optional<Obstacle> obstacle;         ///< if undecided
  std::optional<JudgedPoint> undecided_at;  ///< where the obstacle lies, if it has a place
  std::optional<Witness> worst;             ///< where the ratio is highest; if refuted, the witness
  std::optional<double> worst_ratio;
  std::vector<Reach> reach;  ///< if consistent: of each size, and each variable whose range lacks an end
  std::vector<RisingEdge> rising_edges;
  Names methods_tried;      ///< by the provers
  std::string proof_fault;  ///< why the kernel refused a proof that was found
  Count evaluations = 0;
  /// Of a rate that is certified, or refuted by a path. It stands in place of `proof` or `witness`.
  std::optional<claims::rates::RateProof> rate;
  std::optional<ObservedGrowth> growth;  ///< if that is the obstacle
  OpenGoal open;
  std::optional<LinkSimulation> simulation;
  std::optional<ProbabilityCurve> curve;  ///< simulated, even beside an exact verdict

  [[nodiscard]] const Link& link() const { return claim.link(index); }
};

}  // namespace driftcheck
