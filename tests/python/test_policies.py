"""A user's own policy in simulate."""

import gc
import threading
import weakref

import numpy as np
import pytest

import driftcheck as dc

SCENARIO = """
dim = 3
gamma = 0.9
[[phase]]
rounds = 60
theta = [0.5, -0.5, 0.2]
arms = { draw = "sphere", count = 5 }
[[phase]]
rounds = 40
theta = [-0.5, 0.1, 0.6]
arms = { draw = "cube", count = 21 }
"""


class Greedy:
    def start(self, runs, dim, rng):
        self.V = np.tile(np.eye(dim), (runs, 1, 1))
        self.b = np.zeros((runs, dim, 1))

    def choose(self, arms):
        return (arms @ np.linalg.solve(self.V, self.b))[..., 0].argmax(axis=1)

    def update(self, x, reward):
        self.V += x[:, :, None] * x[:, None, :]
        self.b += (x * reward[:, None])[..., None]


class Answering:
    def __init__(self, answer):
        self.answer = answer
        self.batches = []

    def start(self, runs, dim, rng):
        self.rng = rng
        self.batches.append(runs)

    def choose(self, arms):
        return self.answer(self, arms)

    def update(self, x, reward):
        pass


def at_random(policy, arms):
    return policy.rng.integers(arms.shape[1], size=len(arms))


def regrets(result, name):
    return [row.regret for row in result.run_regrets if row.policy == name]


@pytest.mark.parametrize("runs", [1, 7, 1030])
def test_it_meets_the_arms_and_noise_of_the_built_in_policies(runs):
    result = dc.simulate(SCENARIO, policy=[Greedy(), "greedy", "d-linucb"], runs=runs)
    assert len(regrets(result, "Greedy")) == runs
    assert regrets(result, "Greedy") == pytest.approx(regrets(result, "greedy"), abs=1e-9)
    assert result.policies[2] == dc.simulate(SCENARIO, policy="d-linucb", runs=runs).policies[0]


def test_its_draws_come_from_the_seed_and_differ_between_batches():
    listed = "dim = 1\n[[phase]]\nrounds = 50\ntheta = [1]\narms = [[0], [1]]"
    policy = Answering(at_random)
    first, again, other = (
        regrets(dc.simulate(listed, policy=policy, runs=2048, seed=s), "Answering") for s in (1, 1, 2)
    )
    assert first == again != other
    assert first[:1024] != first[1024:]
    assert policy.batches == [1024] * 6


def test_it_may_keep_and_change_its_arrays():
    kept = []

    def spoil(policy, arms):
        kept.append(arms)
        arms[:] = len(kept)
        return [0] * len(arms)

    spoilt = dc.simulate(SCENARIO, policy=Answering(spoil), runs=3)
    assert spoilt.policies == dc.simulate(SCENARIO, policy=Answering(lambda *_: np.zeros(3, np.uint8)), runs=3).policies
    assert [arms.max() for arms in kept] == list(range(1, 101))


def test_it_runs_on_the_callers_thread_under_its_own_name_and_is_then_let_go():
    threads = set()
    named, twin = Answering(lambda *given: threads.add(threading.get_ident()) or at_random(*given)), Greedy()
    named.name = 'a, "b"'
    twin.name = "greedy"
    result = dc.simulate(SCENARIO, policy=[named, Greedy(), Greedy(), twin], runs=2)
    assert [policy.name for policy in result.policies] == ['a, "b"', "Greedy", "Greedy 2", "greedy 2"]
    assert threads == {threading.get_ident()}
    alive = weakref.ref(named)
    del named
    gc.collect()
    assert alive() is None


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ([0, 5], "index 5 for run 1, which is out of the range 0 to 4"),
        ([-1, 0], "index -1 for run 0"),
        ([0, 2**32], "index 4294967296"),
        ([0, np.nan], "NaN for run 1"),
        ([0.0, 1.0], "type float64"),
        ([True, False], "type bool"),
        (["0", "1"], "type <U1"),
        ([0], r"shape \(1,\), not \(2,\)"),
        ([[0], [1]], r"shape \(2, 1\)"),
        ([[0], 1], "cannot be an array"),
        (0, r"shape \(\)"),
        (None, "None"),
    ],
)
def test_a_bad_choice_is_named(answer, cause):
    with pytest.raises(ValueError, match=r"^policy: in round 1, Answering\.choose returned .*" + cause):
        dc.simulate(SCENARIO, policy=[Answering(lambda *_: answer), "linucb"], runs=2)


@pytest.mark.parametrize("method", ["start", "choose", "update"])
@pytest.mark.parametrize("kind", [ZeroDivisionError, KeyboardInterrupt])
def test_its_exception_reaches_the_caller_whole(method, kind, tmp_path):
    raised = kind("mine")

    def fail(*_):
        raise raised

    policy = Greedy()
    setattr(policy, method, fail)
    with pytest.raises(kind) as caught:
        dc.simulate(SCENARIO, policy=policy, out=tmp_path / "report")
    assert caught.value is raised
    assert caught.traceback[-1].name == "fail"
    assert kind is KeyboardInterrupt or f"Greedy, in {method}" in raised.__notes__[0]
    assert not (tmp_path / "report").exists()


def test_it_may_call_driftcheck():
    def ask(policy, arms):
        return [int(float(dc.beta(gamma=0.5, t=1).beta))] * len(arms)

    assert dc.simulate(SCENARIO, policy=Answering(ask), runs=2).policies[0].mean_regret > 0


def test_what_cannot_play_is_refused(tmp_path):
    policy = Greedy()
    for settings, message in [
        ({"policy": Greedy}, "^policy: give an object"),
        ({"policy": [object()]}, "^policy: .*no method start"),
        ({"policy": [policy, policy]}, "^policy: .*twice"),
        ({"policy": policy, "checkpoint": tmp_path / "saved"}, "^checkpoint: "),
        ({"policy": policy, "certify": True}, "^certify: "),
    ]:
        with pytest.raises(ValueError, match=message):
            dc.simulate("trap", **settings)
