"""Waiting for native work, with progress and Ctrl-C."""

import atexit
import contextlib
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from typing import TypeAlias

from driftcheck import _core

Listener: TypeAlias = Callable[[str, float], object]
"""Gets the task, and the share of it that is done."""

SECONDS_BETWEEN_LOOKS = 0.05
SECONDS_TO_STOP = 1.0
CLEAR_LINE = "\r\x1b[K"

_live_calls: dict[_core.Call, threading.Event] = {}
"""Each is with an event that is set when it ends."""
_exiting = threading.Event()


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
        _leave_if_exiting()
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


def run_here(call: _core.Call) -> _core.Answer:
    with _live(call, threading.Event()):
        try:
            return call.run()
        finally:
            _leave_if_exiting()


def run_aside(call: _core.Call, watch: Watch) -> _core.Answer:
    """Python handles a signal only between its own steps, so the work goes to another thread."""
    if _exiting.is_set():
        return run_here(call)
    outcome: list[_core.Answer | BaseException] = []
    ended = threading.Event()

    def work() -> None:
        with _live(call, ended):
            try:
                outcome.append(call.run())
            except BaseException as error:
                outcome.append(error.with_traceback(None))

    worker = threading.Thread(target=work, name="driftcheck", daemon=True)
    try:
        worker.start()
        while not ended.wait(SECONDS_BETWEEN_LOOKS):
            watch.look()
    except BaseException:
        # One operation on huge numbers can outlast this wait. The worker then ends alone, and writes nothing.
        call.stop()
        if worker.is_alive():
            worker.join(SECONDS_TO_STOP)
        raise
    _leave_if_exiting()
    [answer] = outcome
    if isinstance(answer, BaseException):
        raise answer
    return answer


@contextlib.contextmanager
def _live(call: _core.Call, ended: threading.Event) -> Iterator[None]:
    _live_calls[call] = ended
    try:
        _leave_if_exiting()
        yield
    finally:
        _live_calls.pop(call, None)
        ended.set()


def _leave_if_exiting() -> None:
    """Ends a daemon thread quietly, before the interpreter would end it in the middle of native code."""
    if _exiting.is_set() and threading.current_thread() is not threading.main_thread():
        raise SystemExit


@atexit.register
def _stop_live_calls() -> None:
    _exiting.set()
    for call, ended in _live_calls.copy().items():
        call.stop()
        if not ended.wait(SECONDS_TO_STOP):
            call.abandon()


os.register_at_fork(after_in_child=_live_calls.clear)


def _has_an_audience() -> bool:
    return sys.stderr is not None and (sys.stderr.isatty() or type(sys.stderr).__module__.startswith("ipykernel"))
