"""Waiting for native work, with progress and Ctrl-C."""

import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeAlias

from driftcheck import _core

Listener: TypeAlias = Callable[[str, float], object]
"""Gets the task, and the share of it that is done."""

SECONDS_BETWEEN_LOOKS = 0.05
CLEAR_LINE = "\r\x1b[K"


class Watch:
    """Passes on the progress of a call, from the thread that made it."""

    def __init__(self, call: _core.Call, progress: bool | Listener | None) -> None:
        self._call = call
        self._listener = progress if callable(progress) else None
        self._shows_line = _has_an_audience() if progress is None else progress is True
        self._told = ("", 0.0)
        self._width = 0
        self._next_look = 0.0

    def look(self) -> None:
        if time.monotonic() < self._next_look:
            return
        self._next_look = time.monotonic() + SECONDS_BETWEEN_LOOKS / 2
        self.tell_listener()
        line = self._call.take_progress_line().rpartition(CLEAR_LINE)[2]
        if line and self._shows_line:
            self._draw(line)

    def tell_listener(self) -> None:
        if self._listener and (now := self._call.progress()) != self._told:
            self._told = now
            self._listener(*now)

    def clear(self) -> None:
        if self._width:
            self._draw("", end="\r")

    def _draw(self, line: str, end: str = "") -> None:
        # A notebook obeys a carriage return, but not the code that erases a line.
        print("\r" + line.ljust(self._width), end=end, file=sys.stderr, flush=True)
        self._width = len(line)


def run_aside(call: _core.Call, watch: Watch) -> _core.Answer:
    """Python handles a signal only between its own steps, so the work goes to another thread."""
    with ThreadPoolExecutor(1, "driftcheck") as worker:
        try:
            work = worker.submit(call.run)
            while not wait([work], SECONDS_BETWEEN_LOOKS).done:
                watch.look()
        except BaseException:
            call.stop()
            raise
    if error := work.exception():
        raise error.with_traceback(None)  # the worker's frames say nothing of the cause
    return work.result()


def _has_an_audience() -> bool:
    return sys.stderr is not None and (sys.stderr.isatty() or type(sys.stderr).__module__.startswith("ipykernel"))
