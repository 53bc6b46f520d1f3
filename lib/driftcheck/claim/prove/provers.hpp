#pragma once

#include "driftcheck/claim/evidence/evidence.hpp"
#include "driftcheck/claim/kernel/proof.hpp"

// What all provers share. None is trusted: a proof counts once check_proof accepts it.
namespace driftcheck::claims {

/// Thrown by Budget::spend.
struct OutOfWork {};

/// A share of a link's work, in operations on doubles.
class Budget {
 public:
  Budget(Count& work, Count allowance, const Progress& progress)
      : work_(work), limit_(work + allowance), progress_(progress) {}

  void spend(Count work) {
    work_ += work;
    progress_.throw_if_cancelled();
    if (work_ > limit_) throw OutOfWork{};
  }
  [[nodiscard]] Count left() const { return std::max<Count>(limit_ - work_, 0); }

  /// Runs `attempt(Budget&)` on at most `allowance` of what is left. Nothing if that runs out, or if a
  /// formula grows past a limit.
  template <class Attempt>
  std::optional<Proof> within(Count allowance, const Attempt& attempt) {
    Budget part(work_, std::min(allowance, left()), progress_);
    try {
      return left() > 0 ? attempt(part) : std::nullopt;
    } catch (const OutOfWork&) {
      return {};
    } catch (const PastLimit&) {
      return {};
    }
  }

 private:
  Count& work_;
  Count limit_;
  const Progress& progress_;
};

/// Each prover is tried at effort 0, then each at effort 1, and so on. A level has some ten times the work of
/// the one before.
inline constexpr int max_effort = 3;

struct SequentProver {
  std::string_view method;  ///< for the report, such as "sums of squares"
  std::optional<Proof> (*prove)(const Sequent& goal, int effort, Budget& budget);
};

inline void append(Proof& proof, const Proof& more) { proof.insert(proof.end(), more.begin(), more.end()); }

}  // namespace driftcheck::claims
