#pragma once

#include <vector>

#include "counterexamples/kernel/note_construction.hpp"
#include "driftcheck/parallel/execution.hpp"

namespace driftcheck {

struct ImpossibilityRequest {
  std::vector<Integer> sizes{3000, 30'000};  ///< values of H, each at least 3
};

/// The note's construction at one H, between its bounds, and the mirror design beside it.
struct ConstructionRow {
  Integer H;
  Integer p;
  Enclosure proved_lower;   ///< c√H, with the constant of the note's appendix
  Enclosure printed_lower;  ///< 0.0564√H
  Enclosure sigma_max;
  Enclosure worst_case;   ///< at this split
  Enclosure worst_angle;  ///< between the two directions that attain it
  Enclosure sharp_upper;  ///< at this split
  Enclosure lemma1_upper;
  Enclosure mirror_sigma_max;
  Enclosure sharp_upper_any_split;
  Integer worst_split;
  Enclosure worst_case_any_split;
  Enclosure worst_angle_any_split;
};

enum class PrintedQuantity { sigma_max, printed_lower, proved_lower };

/// A number in the note's text, beside one reading of it.
struct PrintedNumber {
  int H = 0;
  Rational printed;
  PrintedQuantity read_as;
  Enclosure value;
  bool agrees = false;  ///< to the three decimals that are printed
};

struct ImpossibilityResult {
  Verdict verdict;  ///< on the note's (14)
  GrowthJudgement growth;
  int digits = default_digits;
  Enclosure limit;  ///< of σ_max/√H
  Enclosure proved_constant;
  std::vector<ConstructionRow> rows;
  std::vector<PrintedNumber> printed_numbers;
  std::vector<ConstructionRow> curve;  ///< at sizes that double, to a few digits
};

/// Judges the note's (14), and evaluates its construction at each size.
ImpossibilityResult judge_impossibility(const ImpossibilityRequest& request, const Context& context);

}  // namespace driftcheck
