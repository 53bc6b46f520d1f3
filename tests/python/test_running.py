"""Long calls: progress, Ctrl-C and threads."""

import os
import re
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import driftcheck as dc

ENDLESS = {"runs": 10**9, "horizon": 10**6, "no_quadrature": True}


class EnoughError(Exception):
    pass


def test_progress_reaches_the_callers_thread_and_a_listener_can_stop_the_work():
    heard = []

    def listen(task, share):
        heard.append((threading.get_ident(), share))
        if len(heard) == 2:
            raise EnoughError

    with pytest.raises(EnoughError):
        dc.concentration(**ENDLESS, progress=listen)
    assert {thread for thread, _ in heard} == {threading.get_ident()}
    assert 0 < heard[0][1] < heard[1][1] < 1
    for worker in [thread for thread in threading.enumerate() if thread.name == "driftcheck"]:
        worker.join(60)
        assert not worker.is_alive()


def test_the_line_of_progress_shows_and_ctrl_c_stops_the_work():
    script = f"""
import driftcheck as dc
try:
    dc.concentration(**{ENDLESS}, progress=True)
except KeyboardInterrupt:
    print(dc.check("real x\\nshow x^2 >= 0").verdict)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            line = os.read(process.stderr.fileno(), 1000)
            process.send_signal(signal.SIGINT)
            printed, rest = process.communicate(timeout=60)
        finally:
            process.kill()
    assert re.match(rb"\r.*: 0%, .* left", line)
    assert rest.endswith(b" \r")
    assert (printed, process.returncode) == (b"certified\n", 0)


def test_calls_from_several_threads_give_what_they_give_alone(examples):
    calls = [
        lambda: dc.beta(gamma=0.9, t=50, digits=3000),
        lambda: dc.beta(gamma=0.9, t=50, digits=5),
        lambda: dc.check(examples / "lemma3.claim", budget=100_000),
        lambda: dc.check("real x > 0\nshow log(x) <= x - 1"),
        lambda: dc.check("int d >= 1\nvector x, y dim d\nshow x' * y <= norm(x) * norm(y)"),
        lambda: dc.simulate("abrupt", runs=8, threads=1),
        lambda: dc.simulate("abrupt", runs=8, threads=64, instruction_set="scalar"),
        lambda: dc.audit(examples / "log.csv", reward="clicks", H=150),
    ] * 3
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(lambda call: call().to_json(), calls))
    assert together == [call().to_json() for call in calls]


@pytest.mark.parametrize("policy", ['"linucb"', "First()"])
def test_the_interpreter_exits_cleanly_while_a_daemon_thread_works(policy):
    script = f"""
import threading
import driftcheck as dc
class First:
    def start(self, runs, dim, rng): pass
    def choose(self, arms): return [0] * len(arms)
    def update(self, x, reward): pass
began = threading.Event()
work = lambda: dc.simulate("abrupt", policy={policy}, runs=10**9, progress=lambda *_: began.set())
threading.Thread(target=work, daemon=True).start()
began.wait()
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert (ended.returncode, ended.stderr) == (0, b"")
