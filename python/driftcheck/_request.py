"""From a function's keywords to a command's options, and back again in its messages."""

import contextlib
import functools
import os
import re
import warnings
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypedDict, TypeVar

import numpy as np

from driftcheck import _core
from driftcheck._columns import columns_of, joined
from driftcheck._errors import DriftcheckWarning, InputError
from driftcheck._policies import RUNS_AT_ONCE, Seat
from driftcheck._records import Result
from driftcheck._running import Watch, run_aside, run_here
from driftcheck._words import is_several, items_of, list_of, utf8, word_of

AnyResult = TypeVar("AnyResult", bound=Result)


class Option(TypedDict):
    name: str
    help: str
    default: str | None
    placeholder: str  # empty for a flag
    listed: bool
    many: bool
    is_used: bool


def keyword_of(option: str) -> str:
    return "lam" if option == "--lambda" else option.removeprefix("--").replace("-", "_")


@functools.cache
def options_of(command: str) -> dict[str, Option]:
    """By keyword. The positional argument, if there is one, has the empty keyword."""
    options = [option for option in _core.Call(command).options() if option["name"] != "--json"]
    return {keyword_of(option["name"]) if option["name"].startswith("--") else "": option for option in options}


@contextlib.contextmanager
def blaming(keyword: str) -> Iterator[None]:
    try:
        yield
    except (InputError, UnicodeError) as error:
        raise InputError(f"{keyword}: {error}") from None


class Request:
    """One call of a command. `subject` is the keyword of its positional argument."""

    def __init__(self, command: str, arguments: Mapping[str, Any], subject: str = "") -> None:
        given = {**arguments, **arguments["common"]}
        del given["common"]
        self.settings = {keyword: value for keyword, value in given.items() if value is not None}
        self._command = command
        self._subject = subject
        self._options = {keyword or subject: option for keyword, option in options_of(command).items()}
        self._call = _core.Call(command)
        self._seats: list[Seat] = []
        progress = self.settings.pop("progress", False if self.settings.get("quiet") else None)
        if not (progress is None or isinstance(progress, bool) or callable(progress)):
            raise InputError(f"progress: must be True, False or a function, not {type(progress).__name__}")
        self._watch = Watch(self._call, progress)
        if unknown := sorted(given.keys() - self._options.keys() - {"progress"}):
            hint = "; λ is lam" if unknown[0].startswith("lambda") else ""
            raise TypeError(f"{keyword_of(command)}() got an unexpected keyword argument {unknown[0]!r}{hint}")

    def convert(self, keyword: str, word: Callable[[object], str]) -> None:
        if keyword in self.settings:
            with blaming(keyword):
                self.settings[keyword] = word(self.settings[keyword])

    def attach_text(self, name: str, text: str) -> str:
        with blaming(self._subject):
            self._call.attach_text(name, utf8(text))
        return name

    def attach_table(self, keyword: str, *column_keywords: str) -> None:
        """Unless it is a file. A column that is given by its values joins the table, under its keyword."""
        table = self.settings.get(keyword)
        if table is None or isinstance(table, str | os.PathLike):
            return
        with blaming(keyword):
            columns = columns_of(table)
        for role in column_keywords:
            if not is_several(values := self.settings.get(role)):
                continue
            with blaming(role):
                self.settings[role] = joined(columns, table, role, values)
        with blaming(keyword):
            self._call.attach_table(keyword, [(utf8(name), cells, is_label) for name, cells, is_label in columns])
        self.settings[keyword] = keyword

    def seat_policies(self) -> None:
        """Replace each object among the policies by its name."""
        if isinstance(given := self.settings.get("policy", ""), str):
            return
        policies = items_of(given)
        taken = _core.policy_names + [policy for policy in policies if isinstance(policy, str)]
        for place, policy in enumerate(policies):
            if isinstance(policy, str):
                continue
            with blaming("policy"):
                if any(seat.policy is policy for seat in self._seats):
                    raise InputError("one object is given twice, but it can play only once")
                seat = Seat(policy, taken, self._watch.look)
                self._call.attach_policy(utf8(seat.name), seat, RUNS_AT_ONCE)
            self._seats.append(seat)
            taken.append(seat.name)
            policies[place] = seat.name
        if self._seats and "checkpoint" in self.settings:
            raise InputError("checkpoint: cannot hold a policy of your own")
        self.settings["policy"] = policies

    def run(self, kind: type[AnyResult]) -> AnyResult:
        try:
            for keyword, value in self.settings.items():
                with blaming(keyword):
                    words = [utf8(word) for word in self._words(keyword, value)]
                if words:
                    self._call.set(self._options[keyword]["name"], words)
            # A policy stays on its caller's thread, where Ctrl-C reaches it and its thread-local state holds.
            answer = run_here(self._call) if self._seats else run_aside(self._call, self._watch)
            self._watch.tell_listener()
        except InputError as error:
            error.args = (self._with_keywords(str(error)),)
            raise
        finally:
            self._watch.clear()
        for warning in [] if self.settings.get("quiet") else answer.warnings():
            warnings.warn(self._with_keywords(warning), DriftcheckWarning, stacklevel=3)
        return kind.of(answer)

    def _words(self, keyword: str, value: object) -> list[str]:
        option = self._options[keyword]
        if not option["placeholder"]:
            if not isinstance(value, bool | np.bool_):
                raise InputError(f"must be True or False, not {value!r}")
            return ["true"] if value else []
        if option["many"]:
            return [word_of(item) for item in items_of(value)]
        return [list_of(value) if option["listed"] else word_of(value)]

    def _with_keywords(self, message: str) -> str:
        keywords = {option["name"]: keyword for keyword, option in self._options.items()}
        return re.sub(r"^[A-Z]+(?=: | is needed)|(?<![\w'-])--[\w-]+", lambda m: keywords.get(m[0], m[0]), message)
