"""The types that say how far a datum can be trusted. The native module makes them by these names."""

import decimal
import enum
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

import numpy as np

__all__ = ["Enclosure", "Fraction", "Verdict", "enclosure_of"]


class Verdict(enum.StrEnum):
    """What a check concluded. Each equals its name. Only the first two are proofs."""

    CERTIFIED = "certified"
    REFUTED = "refuted"
    CONSISTENT = "consistent"
    REJECTED = "rejected"
    INAPPLICABLE = "inapplicable"
    UNDECIDED = "undecided"

    def __repr__(self) -> str:
        return repr(self.value)


@dataclass(frozen=True, slots=True)
class Enclosure:
    """Two decimals with the true value between them.

    Compare an end to be sure of a claim: `value.lo > 1`. `float(value)` is the middle, with no guarantee.
    """

    lo: Decimal
    hi: Decimal

    def __float__(self) -> float:
        lo, hi = float(self.lo), float(self.hi)
        return lo if lo == hi else lo / 2 + hi / 2

    def __contains__(self, number: float | Decimal | Fraction | np.integer | np.floating) -> bool:
        exact = number.item() if isinstance(number, np.generic) else number
        return exact == exact and self.lo <= exact <= self.hi  # NaN is in none

    def __repr__(self) -> str:
        return f"[{self.lo}, {self.hi}]"

    def __format__(self, spec: str) -> str:
        return format(float(self), spec) if spec else repr(self)


def enclosure_of(lo: str, hi: str) -> Enclosure:
    """Exact, unless an exponent is past those of a Decimal. Then that end moves outward."""

    def end(numeral: str, rounding: str) -> Decimal:
        context = decimal.Context(len(numeral), rounding, decimal.MIN_EMIN, decimal.MAX_EMAX, clamp=0, traps=[])
        return context.create_decimal(numeral)

    return Enclosure(end(lo, decimal.ROUND_FLOOR), end(hi, decimal.ROUND_CEILING))
