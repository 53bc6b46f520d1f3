"""A user's own policy, and the seat from which it plays."""

import sys
from collections.abc import Callable
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from driftcheck._errors import InputError

RUNS_AT_ONCE = 1024
"""A multiple of every vector's width, so that the batches are the same on all machines."""


class Policy(Protocol):
    """A policy that plays a batch of runs at once. An attribute `name` labels it, or else its class does."""

    def start(self, runs: int, dim: int, rng: np.random.Generator, /) -> None:
        """Forget everything, and begin a batch. `rng` comes from the seed."""

    def choose(self, arms: NDArray[np.float64], /) -> ArrayLike:
        """From arms of shape (runs, K, d), the index of one for each run."""

    def update(self, x: NDArray[np.float64], reward: NDArray[np.float64], /) -> None:
        """Learn from the chosen arms (runs, d) and their rewards (runs,)."""


class Seat:
    """Passes the engine's calls to a policy, and checks what comes back."""

    def __init__(self, policy: Any, taken_names: list[str], each_round: Callable[[], None]) -> None:
        if isinstance(policy, type):
            raise InputError(f"give an object, {policy.__name__}(), and not its class")
        missing = [name for name in ("start", "choose", "update") if not callable(getattr(policy, name, None))]
        if missing:
            raise InputError(f"a {type(policy).__name__} is not a name, and has no method {' or '.join(missing)}")
        self.policy: Policy = policy
        self.name = wanted = str(getattr(policy, "name", None) or type(policy).__name__)
        copies = 1
        while self.name in taken_names:
            copies += 1
            self.name = f"{wanted} {copies}"
        self._each_round = each_round
        self._round = 0

    def start(self, runs: int, dim: int, most_arms: int, seed: int, first_run: int) -> None:
        self._round, self._runs, self._dim = 0, runs, dim
        self._room = np.empty(runs * most_arms * dim)
        self._references_when_free = sys.getrefcount(self._room)
        self._ask("start", runs, dim, np.random.default_rng([seed, first_run]))

    def room(self) -> NDArray[np.float64]:
        """Where the engine writes the next arms. It is new if the policy has kept a view of the last."""
        if sys.getrefcount(self._room) > self._references_when_free:
            self._room = np.empty_like(self._room)
        return self._room

    def choose(self, count: int) -> NDArray[np.intc]:
        self._round += 1
        self._each_round()
        runs = self._runs
        answer = self._ask("choose", self._room[: runs * count * self._dim].reshape(runs, count, self._dim))
        try:
            return _indices_in(answer, runs, count)
        except (TypeError, ValueError) as error:
            raise InputError(f"policy: in round {self._round}, {self.name}.choose returned {error}") from None

    def update(self, x: NDArray[np.float64], reward: NDArray[np.float64]) -> None:
        self._ask("update", x, reward)

    def _ask(self, method: str, *arguments: object) -> object:
        try:
            return getattr(self.policy, method)(*arguments)
        except Exception as error:
            when = f"in round {self._round}" if self._round else "before the first round"
            error.add_note(f"raised by the policy {self.name}, in {method}, {when}")
            raise


def _indices_in(answer: object, runs: int, count: int) -> NDArray[np.intc]:
    if answer is None:
        raise ValueError("None; it must return the index of an arm for each run")
    if isinstance(answer, np.ma.MaskedArray) and np.ma.is_masked(answer):
        raise ValueError("an array with masked entries")
    try:
        indices = np.asarray(answer)
    except (TypeError, ValueError) as error:
        raise ValueError(f"what cannot be an array of shape ({runs},): {error}") from None
    if indices.shape != (runs,):
        raise ValueError(f"the shape {indices.shape}, not ({runs},): one index for each run")
    if indices.dtype.kind == "f" and np.isnan(indices).any():
        raise ValueError(f"NaN for run {np.isnan(indices).argmax()}")
    if indices.dtype.kind not in "iu":
        raise ValueError(f"the type {indices.dtype}, but an index is an integer")
    if indices.astype(np.uint64).max() >= count:  # a negative index wraps round
        run = ((indices < 0) | (indices >= count)).argmax()
        raise ValueError(f"the index {indices[run]} for run {run}, which is out of the range 0 to {count - 1}")
    return indices.astype(np.intc)
