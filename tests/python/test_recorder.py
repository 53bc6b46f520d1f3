import numpy as np
import pandas as pd
import pytest
from mabwiser.mab import MAB, LearningPolicy

import driftcheck as dc


def run_linucb(rng, bonus):
    recorder = dc.Recorder()
    V, b, arms = np.eye(3), np.zeros(3), np.empty((4, 3))
    for _ in range(60):
        arms[:] = rng.uniform(-0.5, 0.5, size=arms.shape)
        scores = arms @ np.linalg.solve(V, b) + bonus(np.einsum("ki,ij,kj->k", arms, np.linalg.inv(V), arms))
        chosen = scores.argmax()
        reward = arms[chosen, 0] + rng.normal()
        recorder.record(arms, chosen, reward, scores)
        V += np.outer(arms[chosen], arms[chosen])
        b += reward * arms[chosen]
    return recorder


def test_a_right_implementation_passes(rng):
    recorder = run_linucb(rng, lambda squares: 1.5 * np.sqrt(squares))
    assert recorder.assert_follows("linucb", alpha=1.5).rounds == len(recorder) == 60
    assert dc.replay(pd.DataFrame(recorder.trace), policy="linucb", alpha=1.5).ok


def test_a_wrong_one_fails_with_its_diagnosis(rng):
    recorder = run_linucb(rng, lambda squares: 1.5 * squares)
    assert recorder.replay(alpha=1.5).explained_by == ["bonus-without-root"]
    with pytest.raises(AssertionError, match=r"square\s+root"):
        recorder.assert_follows("linucb", alpha=1.5)


def test_mabwiser_follows_linucb_with_its_own_alpha_only(rng):
    thetas = dict(zip("ABC", rng.normal(size=(3, 4)), strict=True))
    mab = MAB(list(thetas), LearningPolicy.LinUCB(alpha=1.25, l2_lambda=1))
    mab.fit(["A"], [0.0], np.zeros((1, 4)))  # it will not predict before a fit, and a zero context teaches nothing
    recorder = dc.Recorder()
    for context in rng.normal(size=(200, 1, 4)):
        action = mab.predict(context)
        reward = float(context[0] @ thetas[action] + rng.normal())
        recorder.record_decision(context, action, reward, mab.predict_expectations(context)[action])
        mab.partial_fit([action], [reward], context)
    assert sorted(recorder.assert_follows("linucb", alpha=1.25).actions) == list("ABC")
    wrong = recorder.replay(alpha=1)
    assert (wrong.first_departure, wrong.fits[0].alpha) == (1, 1.25)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda r: r.record(np.eye(2), 2, 1), "^chosen: in round 2: .*0 to 1"),
        (lambda r: r.record(np.eye(2), 0.5, 1), "^chosen: "),
        (lambda r: r.record(np.eye(2), 0, np.nan), "^reward: .*nan"),
        (lambda r: r.record(np.eye(2), 0, "1"), "^reward: .*real numbers"),
        (lambda r: r.record(np.eye(2), 0, None), "^reward: "),
        (lambda r: r.record([1, 2], 0, 1), r"^arms: .*\(K, d\)"),
        (lambda r: r.record(np.eye(3), 0, 1), "^arms: .*3 features, but earlier rounds have 2"),
        (lambda r: r.record(np.eye(2), 0, 1, [1, 2, 3]), "^scores: .*3 numbers, not 2"),
        (lambda r: r.record(np.eye(2), 0, 1, [1, 2]), "^scores: .*every round"),
        (lambda r: r.record_decision([1, 2], "A", 1), "cannot be mixed"),
        (lambda r: dc.Recorder().replay(), "nothing has been recorded"),
    ],
)
def test_a_bad_round_is_refused_and_leaves_the_trace_whole(mistake, message):
    recorder = dc.Recorder()
    recorder.record(np.eye(2), 0, 1)
    with pytest.raises(ValueError, match=message):
        mistake(recorder)
    assert recorder.replay(quiet=True).rounds == 1
