"""How results hold their fields, and show themselves."""

import functools
import os
import types
import typing
import warnings
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Self, TypeVar, overload

from driftcheck import _core
from driftcheck._errors import DriftcheckWarning, InputError, WorkError
from driftcheck._figures import Plot, figure_of
from driftcheck._values import Enclosure
from driftcheck._words import File

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Record(Mapping[str, Any]):
    """Fields of the JSON output, as attributes or by key. The attribute for `lambda` is `lam`.

    A declared attribute that this record lacks is None, or empty if it is a list.
    """

    def __init__(self, fields: Mapping[str, object]) -> None:
        declared = declared_fields(type(self))
        self._fields = {key: _built(value, declared.get(attribute_of(key))) for key, value in fields.items()}
        if "values" in fields:  # as certificates have; it takes the place of the method
            vars(self)["values"] = self._fields["values"]

    def __getitem__(self, key: str) -> Any:
        return self._fields[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *declared_fields(type(self)), *map(attribute_of, self._fields)})

    def __repr__(self) -> str:
        return repr(self._fields)

    # Hidden from type checkers, so that they find a misspelt field.
    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            fields = self.__dict__.get("_fields", {})
            for key in (name, "lambda") if name == "lam" else (name,):
                if key in fields:
                    return fields[key]
            declared = declared_fields(type(self))
            if name not in declared:
                raise AttributeError(f"{type(self).__name__} has no field {name!r}", name=name, obj=self)
            return Table() if typing.get_origin(declared[name]) in (list, Table) else None


Row = TypeVar("Row", bound=Record)


class Table(list[Row]):
    """Rows with the same fields."""

    def to_frame(self, *, exact: bool = False) -> "pd.DataFrame":
        """A pandas data frame. Unless `exact`, a cell that is a fraction or an enclosure becomes a float."""
        try:
            import pandas as pd
        except ImportError as error:
            raise ImportError("to_frame needs pandas: pip install pandas") from error
        return pd.DataFrame([{key: cell if exact else _rounded(cell) for key, cell in row.items()} for row in self])


class Provenance(Record):
    version: str
    seed: int
    instruction_set: str
    digits: int


class Finding(Record):
    """The fields that a result and each of its parts have."""

    title: str
    summary: list[str]
    notes: list[str]
    warnings: list[str]
    rerun: str | None
    results_format: int | None
    checksum: str | None


class Result(Finding):
    """The answer of a command. It prints as the terminal's text, and shows in a notebook as its report."""

    schema: int
    command: str
    inputs: Record
    provenance: Provenance
    file_checksum: str | None

    @classmethod
    def of(cls, answer: _core.Answer) -> Self:
        result = cls(answer.fields())
        result._answer = answer
        return result

    _answer: "_core.Answer | _Rendered"

    @property
    def ok(self) -> bool:
        """Whether the command would exit with status 0."""
        return not self._answer.failed()

    def __bool__(self) -> bool:
        """The same as `ok`, so that `assert check(…)` can fail."""
        return self.ok

    @property
    def tables(self) -> dict[str, Table[Record]]:
        """The fields that are tables with rows."""
        return {key: value for key, value in self.items() if isinstance(value, Table) and value}

    @property
    def plots(self) -> list[str]:
        """The names that `plot` takes."""
        return list(self._plots_with_points())

    def _plots_with_points(self) -> dict[str, Plot]:
        return {name: plot for name, plot in self._answer.plots().items() if plot["series"]}

    @overload
    def plot(self) -> "list[Figure]": ...
    @overload
    def plot(self, name: str) -> "Figure": ...
    def plot(self, name: str | None = None) -> "Figure | list[Figure]":
        """The report's plots as Matplotlib figures, or the one of this name."""
        plots = self._plots_with_points()
        if name is None:
            return [figure_of(plot) for plot in plots.values()]
        if name not in plots:
            raise InputError(f"name: there is no plot {name!r}; this result has {', '.join(plots) or 'none'}")
        return figure_of(plots[name])

    def to_json(self) -> str:
        """What `--json` prints, and `recheck` reads."""
        return self._answer.json()

    def to_html(self) -> str:
        """The report as a whole page."""
        return self._answer.page()

    def save(self, folder: File, *, force: bool = False) -> None:
        """Write the report, its tables and its plots, as the keyword `out` does."""
        if isinstance(self._answer, _Rendered):
            raise WorkError("a result that was pickled or copied cannot be saved; write its to_html() or to_json()")
        for warning in self._answer.save(os.fsencode(folder), force):
            warnings.warn(warning, DriftcheckWarning, stacklevel=2)

    def __repr__(self) -> str:
        return self._answer.text().rstrip("\n")

    def _repr_html_(self) -> str:
        return self._answer.fragment()

    def __getstate__(self) -> dict[str, object]:
        return {**self.__dict__, "_answer": _Rendered(self._answer)}


class _Rendered:
    """All that an answer can show, for a process that does not have the answer."""

    def __init__(self, answer: "_core.Answer | _Rendered") -> None:
        self._text, self._json = answer.text(), answer.json()
        self._page, self._fragment = answer.page(), answer.fragment()
        self._plots, self._failed = answer.plots(), answer.failed()

    def text(self) -> str:
        return self._text

    def json(self) -> str:
        return self._json

    def page(self) -> str:
        return self._page

    def fragment(self) -> str:
        return self._fragment

    def plots(self) -> dict[str, Plot]:
        return self._plots

    def failed(self) -> bool:
        return self._failed


def attribute_of(key: str) -> str:
    return "lam" if key == "lambda" else key


@functools.cache
def declared_fields(kind: type) -> dict[str, Any]:
    return {name: hint for name, hint in typing.get_type_hints(kind).items() if not name.startswith("_")}


def _built(value: object, hint: Any) -> object:
    """Dicts become records, of the class that is declared if there is one, and lists of them tables."""
    if not isinstance(value, dict | list):
        return value
    if isinstance(hint, types.UnionType):
        hint = typing.get_args(hint)[0]
    if isinstance(value, dict):
        return (hint if isinstance(hint, type) and issubclass(hint, Record) else Record)(value)
    item_hint = next(iter(typing.get_args(hint)), None)
    items: list[Any] = [_built(item, item_hint) for item in value]
    return Table(items) if all(isinstance(item, Record) for item in items) else items


def _rounded(cell: object) -> object:
    if isinstance(cell, Fraction):
        try:
            return float(cell)
        except OverflowError:
            return cell
    return float(cell) if isinstance(cell, Enclosure) else cell
