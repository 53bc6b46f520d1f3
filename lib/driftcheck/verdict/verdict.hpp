#pragma once

#include <span>
#include <string>

#include "driftcheck/base/names.hpp"

namespace driftcheck {

/// The name of a verdict, as a file states it or a test expects it. Anyone may write one: it proves nothing.
enum class VerdictKind { undecided, certified, refuted, consistent, rejected, inapplicable };

Names names_of(VerdictKind tag);

/// What a check concluded. Only a kernel can make one that is `certified` or `refuted`; see seal.hpp.
class Verdict {
 public:
  static const Verdict undecided, consistent, rejected, inapplicable;
  // These two are only names: a Verdict can be compared with them, but not made from them.
  static constexpr VerdictKind certified = VerdictKind::certified;
  static constexpr VerdictKind refuted = VerdictKind::refuted;

  constexpr Verdict() = default;
  constexpr operator VerdictKind() const { return kind_; }

  [[nodiscard]] constexpr bool is_proved() const { return kind_ == certified || kind_ == refuted; }

 private:
  friend class Seal;
  constexpr explicit Verdict(VerdictKind kind) : kind_(kind) {}

  VerdictKind kind_ = VerdictKind::undecided;
};

inline constexpr Verdict Verdict::undecided{VerdictKind::undecided};
inline constexpr Verdict Verdict::consistent{VerdictKind::consistent};
inline constexpr Verdict Verdict::rejected{VerdictKind::rejected};
inline constexpr Verdict Verdict::inapplicable{VerdictKind::inapplicable};

inline std::string name_of(Verdict verdict) { return name_of(VerdictKind(verdict)); }

/// The verdict on several statements together: the worst of theirs, or `undecided` if there are none.
Verdict all_together(std::span<const Verdict> parts);

}  // namespace driftcheck
