"""Logging a running implementation, to replay it in a test."""

from collections.abc import Hashable
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from driftcheck import commands
from driftcheck._errors import InputError
from driftcheck.results import ReplayResult


class Recorder:
    """The trace of one run. It copies what it is given, so an implementation may reuse its arrays.

    Call `record` in each round if all arms share a model, or `record_decision` if each action has its own.
    """

    def __init__(self) -> None:
        self._rounds: list[dict[str, NDArray[Any]]] = []

    def __len__(self) -> int:
        return len(self._rounds)

    def record(
        self, arms: ArrayLike, chosen: SupportsIndex, reward: ArrayLike, scores: ArrayLike | None = None
    ) -> None:
        """Log a round: arms of shape (K, d), the index of the one played, its reward, and perhaps K scores."""
        vectors = self._numbers("arms", arms)
        if vectors.ndim != 2 or vectors.size == 0:
            raise self._error("arms", f"must have the shape (K, d), not {vectors.shape}")
        count = len(vectors)
        index = np.asarray(chosen)
        if index.size != 1 or index.dtype.kind not in "iu" or not 0 <= index.item() < count:
            raise self._error("chosen", f"must be an index from 0 to {count - 1}, not {chosen!r}")
        columns = {
            "chosen": np.arange(count) == index.item(),
            "reward": self._numbers("reward", reward, 1).repeat(count),
        }
        if scores is not None:
            columns["ucb"] = self._numbers("scores", scores, count)
        self._add("arms", vectors, columns)

    def record_decision(
        self, context: ArrayLike, action: Hashable, reward: ArrayLike, score: ArrayLike | None = None
    ) -> None:
        """Log a round: a context of d numbers, the action played, its reward, and perhaps its score."""
        vector = self._numbers("context", context)
        if vector.size == 0 or np.squeeze(vector).ndim > 1:
            raise self._error("context", f"must have the shape (d,), not {vector.shape}")
        if action is None or isinstance(action, list | dict | np.ndarray) or action != action:
            raise self._error("action", f"must be one name or number, not {action!r}")
        columns = {"action": np.array([str(action)]), "reward": self._numbers("reward", reward, 1)}
        if score is not None:
            columns["ucb"] = self._numbers("score", score, 1)
        self._add("context", vector.reshape(1, -1), columns)

    @property
    def trace(self) -> dict[str, NDArray[Any]]:
        """The columns, as `replay` and a data frame take them."""
        if not self._rounds:
            raise InputError("nothing has been recorded")
        return {name: np.concatenate([each[name] for each in self._rounds]) for name in self._rounds[0]}

    def replay(self, **settings: Any) -> ReplayResult:
        """`driftcheck.replay` on the trace, with its keywords. The policy is `linucb` unless one is named."""
        trace = self.trace
        own: dict[str, Any] = {"policy": "linucb", "action": "action" if "action" in trace else None}
        return commands.replay(trace, **own | settings)

    def assert_follows(self, policy: str = "linucb", **settings: Any) -> ReplayResult:
        """Replay, and fail a test with the diagnosis if the run departs from the policy."""
        __tracebackhide__ = True  # pytest then shows the caller's line
        result = self.replay(policy=policy, **settings)
        if not result.ok:
            raise AssertionError(str(result))
        return result

    def _add(self, keyword: str, vectors: NDArray[np.float64], columns: dict[str, NDArray[Any]]) -> None:
        features = {f"x{i + 1}": coordinate for i, coordinate in enumerate(vectors.T)}
        new = {"t": np.full(len(vectors), len(self) + 1), **columns, **features}
        first = self._rounds[0] if self._rounds else new
        if ("action" in first) != ("action" in new):
            raise self._error(keyword, "record and record_decision cannot be mixed in one trace")
        if ("ucb" in first) != ("ucb" in new):
            raise self._error("score" if "action" in new else "scores", "must be given in every round, or in none")
        if len(first) != len(new):
            before = len(features) + len(first) - len(new)
            raise self._error(keyword, f"has {len(features)} features, but earlier rounds have {before}")
        self._rounds.append(new)

    def _numbers(self, keyword: str, values: ArrayLike, count: int | None = None) -> NDArray[np.float64]:
        if np.ma.is_masked(values):
            raise self._error(keyword, "has masked entries")
        try:
            given = np.asarray(values)
            numbers = given.astype(np.float64, casting="unsafe" if given.dtype == object else "same_kind")
        except (TypeError, ValueError) as error:
            raise self._error(keyword, f"must be real numbers: {error}") from None
        if not np.isfinite(numbers).all():
            raise self._error(keyword, f"holds {numbers[~np.isfinite(numbers)][0]}, which is not a finite number")
        if count is not None and numbers.size != count:
            raise self._error(keyword, f"has {numbers.size} numbers, not {count}")
        return numbers if count is None else numbers.reshape(count)

    def _error(self, keyword: str, cause: str) -> InputError:
        return InputError(f"{keyword}: in round {len(self) + 1}: {cause}")
