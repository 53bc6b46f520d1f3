"""Arrays and data frames as columns that the native module takes."""

import datetime
import numbers
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from driftcheck._errors import InputError
from driftcheck._words import File, Name, is_several, utf8, word_of


class Frame(Protocol):
    """A data frame, such as one of pandas or Polars."""

    @property
    def columns(self) -> Any: ...


Rows: TypeAlias = File | Frame | Mapping[Any, Any] | ArrayLike | Iterable[Any]
"""A CSV file, a data frame, a dict of columns, a list of dicts, or an array whose columns are called 0, 1, …"""
Column: TypeAlias = Name | ArrayLike
"""The name of a column, or its values."""
Cells: TypeAlias = NDArray[np.float64] | list[bytes]

LARGEST_EXACT_INT = 2**53


class NativeColumn(NamedTuple):
    name: str
    cells: Cells
    is_categorical: bool


def columns_of(table: Any) -> list[NativeColumn]:
    named = list(_named_columns(table))
    if not named:
        raise InputError("there are no columns")
    if isinstance(table, Mapping):
        _require_one_index(*table.values())
    columns = []
    for name, values in named:
        try:
            columns.append(_column(name, values))
        except InputError as error:
            raise InputError(f"column {str(name)!r}: {error}") from None
    return columns


def joined(columns: list[NativeColumn], table: object, name: str, values: object) -> str:
    """Add a column of this name, unless the values are one of the table's own. Return what it is called."""
    _require_one_index(table, values)
    new = _column(name, values)
    if len(new.cells) != len(columns[0].cells):
        raise InputError(f"has {len(new.cells)} values, but the table has {len(columns[0].cells)} rows")
    for own in columns:
        is_namesake = own.name in (name, str(getattr(values, "name", name)))
        if is_namesake and np.array_equal(own.cells, new.cells, equal_nan=_are_doubles(own, new)):
            return own.name
    if any(own.name == name for own in columns):
        raise InputError("the table has other values in a column of this name")
    columns.append(new)
    return name


def _are_doubles(*columns: NativeColumn) -> bool:
    return all(isinstance(column.cells, np.ndarray) for column in columns)


def _column(name: object, values: object) -> NativeColumn:
    return NativeColumn(str(name), cells_of(values), str(getattr(values, "dtype", "")).lower().startswith("categor"))


def _require_one_index(*series: Any) -> None:
    """Rows are matched by their places, where pandas would match them by their labels."""
    indices = [each.index for each in series if hasattr(each, "iloc")]
    if not all(index.equals(indices[0]) for index in indices):
        raise InputError("the pandas indices differ; align them, or give plain arrays to match rows by their places")


def cells_of(values: object) -> Cells:
    """Doubles where these are exact, and text otherwise. A missing cell is an error only once it is read."""
    array = _array_of(values)
    if array.ndim != 1:
        raise InputError(f"must have one dimension, not the shape {array.shape}")
    kind = array.dtype.kind
    if kind == "b" or (kind == "f" and array.itemsize <= 8) or (kind in "iu" and _are_exact_doubles(array)):
        return np.ascontiguousarray(array, dtype=np.float64)
    if kind == "M":
        return [b"" if time == "NaT" else utf8(time) for time in np.datetime_as_string(array)]
    if kind in "cV":
        raise InputError(f"holds {array.dtype}, which is neither real numbers nor text")
    if all(isinstance(cell, float) or _is_missing(cell) for cell in array):
        return np.array([np.nan if _is_missing(cell) else cell for cell in array], dtype=np.float64)
    return [_text_of(cell) for cell in array]


def _named_columns(table: Any) -> Iterable[tuple[object, object]]:
    if hasattr(type(table), "collect"):
        raise InputError("a lazy frame has no rows yet; give its .collect()")
    if isinstance(table, Mapping) or (hasattr(table, "columns") and hasattr(table, "items")):
        return list(table.items())
    if hasattr(table, "columns"):
        return [(name, table[name]) for name in getattr(table, "column_names", table.columns)]
    if isinstance(table, list | tuple) and table and all(isinstance(row, Mapping) for row in table):
        names = dict.fromkeys(name for row in table for name in row)
        return [(name, [row.get(name) for row in table]) for name in names]
    array = _array_of(table)
    if array.dtype.names:
        return [(name, array[name]) for name in array.dtype.names]
    if array.dtype == object and any(is_several(cell) for cell in array.flat):
        raise InputError("the rows must be equally long, with one value in a cell")
    if array.ndim == 1:
        return [(getattr(table, "name", None) or 0, array)]
    if array.ndim == 2:
        return enumerate(array.T)
    found = f"the shape {array.shape}" if array.ndim else type(table).__name__
    raise InputError(f"must be a file, a data frame, or an array with a row for each round; not {found}")


def _array_of(values: object) -> NDArray[Any]:
    if isinstance(values, np.ma.MaskedArray):
        if values.dtype.names:
            raise InputError("a masked array of records cannot be read; give a dict of its columns")
        return np.where(np.ma.getmaskarray(values), np.array(None), values.data.astype(object))
    # NumPy would round the numbers of a mixed list, or make text of them. So would pandas, those of a
    # column of whole numbers with a missing cell.
    has_own_type = not isinstance(getattr(values, "dtype", np.dtype(float)), np.dtype)
    if isinstance(values, list | tuple) or (has_own_type and hasattr(values, "iloc")):
        return np.asarray(values, dtype=object)
    return np.asarray(values)


def _are_exact_doubles(wholes: NDArray[np.integer]) -> bool:
    return wholes.size == 0 or max(-int(wholes.min()), int(wholes.max())) <= LARGEST_EXACT_INT


def _is_missing(cell: object) -> bool:
    # By name, since pandas is optional.
    return cell is None or type(cell).__name__ in ("NAType", "NaTType")


def _text_of(cell: object) -> bytes:
    if isinstance(cell, str):
        return utf8(cell)
    if isinstance(cell, bytes):
        return bytes(cell)
    if _is_missing(cell):
        return b""
    if isinstance(cell, bool | np.bool_):
        return b"1" if cell else b"0"
    if isinstance(cell, float | np.floating):
        if not np.isfinite(cell):
            return b"" if np.isnan(cell) else utf8(str(cell))
        return utf8(word_of(Fraction(*cell.as_integer_ratio())))
    if isinstance(cell, numbers.Rational | Decimal) and not isinstance(cell, np.timedelta64):
        return utf8(word_of(cell))
    if isinstance(cell, datetime.date):
        return utf8(cell.isoformat())
    if isinstance(cell, np.datetime64):
        return b"" if np.isnat(cell) else utf8(str(cell))
    # An interval or a period may serve as a category, and an unused column may hold anything.
    return utf8(str(cell))
