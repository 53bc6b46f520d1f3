"""Python values as a user would type them on the command line, where they are read and checked."""

import numbers
import os
from collections.abc import Iterable, Mapping, Set
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias, TypeGuard

import numpy as np

from driftcheck._errors import InputError

Number: TypeAlias = int | float | str | Fraction | Decimal | np.integer | np.floating
"""A float means its shortest decimal, so 0.1 is one tenth."""
Numbers: TypeAlias = Number | Iterable[Number]
Name: TypeAlias = str | int | np.integer
Names: TypeAlias = Name | Iterable[Name]
File: TypeAlias = str | os.PathLike[str]


def utf8(text: str) -> bytes:
    """The bytes of a file's name survive, even if they are not UTF-8."""
    return text.encode("utf-8", "surrogateescape")


def is_several(value: object) -> TypeGuard[Iterable[object]]:
    """Whether it holds values in an order of its own. A data frame would yield its columns, or their names."""
    if hasattr(value, "columns"):
        return False
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping | Set)


def items_of(value: object) -> list[object]:
    return list(value) if is_several(value) else [value]


def word_of(value: object) -> str:
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value[()]
    if isinstance(value, str | os.PathLike):
        word = os.fsdecode(value)
        if "\0" in word:
            raise InputError("must not hold a null character")
        return word
    if isinstance(value, float | np.floating | Decimal):
        return str(value)
    if isinstance(value, numbers.Rational) and not isinstance(value, bool):
        # Python limits the length of an int's numeral, but not of a Decimal's.
        top, bottom = Decimal(int(value.numerator)), Decimal(int(value.denominator))
        return f"{top}" if bottom == 1 else f"{top}/{bottom}"
    raise InputError(f"must be a number or a text, not {type(value).__name__}")


def list_of(value: object) -> str:
    """A text alone is split at its commas. The items of a list are quoted as in CSV, so they may hold any."""
    if isinstance(value, str):
        return word_of(value)
    words = [word_of(item).replace('"', '""') for item in items_of(value)]
    if not words:
        raise InputError("must not be empty")
    return ",".join(f'"{word}"' for word in words)


def equations_of(values: object) -> str:
    """`{"n": 3, "z": [1, 2]}` as `n = 3, z = [1, 2]`. The entries of an array or a frame are the exact doubles."""

    def formula(value: object, is_entry: bool = False) -> str:
        if hasattr(value, "__array__") and not isinstance(value, np.generic):
            if np.ma.is_masked(value):
                raise InputError("an array has masked entries")
            value, is_entry = np.asarray(value)[()], True
        if is_several(value):
            return f"[{', '.join(formula(item, is_entry) for item in value)}]"
        if isinstance(value, float | np.floating):
            if not np.isfinite(value):
                raise InputError(f"{value} is not a finite number")
            return word_of(Fraction(*value.as_integer_ratio()) if is_entry else value)
        return word_of(value)

    if not isinstance(values, Mapping):
        return word_of(values)
    return ", ".join(f"{name} = {formula(value)}" for name, value in values.items())


def sweep_of(values: object) -> str:
    """`{"n": range(2, 5)}` as `n=2,3,4`."""
    if not isinstance(values, Mapping):
        return word_of(values)
    if len(values) != 1:
        raise InputError(f"takes one variable, not {len(values)}")
    [(name, steps)] = values.items()
    return f"{name}={','.join(map(word_of, items_of(steps)))}"
