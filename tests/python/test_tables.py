"""Arrays and data frames give what their files give."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import driftcheck as dc


def exact_sigma_max(first, second):
    """In one dimension, with the first of two vectors in A."""
    return Fraction(first) ** 2 / (1 + Fraction(first) ** 2 + Fraction(second) ** 2)


@pytest.mark.parametrize(
    ("vectors", "first"),
    [
        (np.array([0.1, 1]), 0.1),
        (np.array([[0.1], [1]], dtype=np.float32), float(np.float32(0.1))),
        (np.array([2**53 + 1, 1]), 2**53 + 1),
        ([[2**53 + 1], [1.0]], 2**53 + 1),
        ([[Fraction(1, 10)], [1]], Fraction(1, 10)),
        ({"x": [Decimal("0.1"), 1]}, Fraction(1, 10)),
        ([{"x": 0.1}, {"x": 1}], 0.1),
        (pd.DataFrame({"x": ["0.1", " 1"], "name": ["a", "b"]}), Fraction(1, 10)),
        (pd.DataFrame({"x": pd.array([2**53 + 1, 1], dtype="Int64")}), 2**53 + 1),
        (pd.Series([True, True]), 1),
        (np.array([(0.1,), (1,)], dtype=[("x", ">f8")]), 0.1),
    ],
)
def test_entries_are_exact(vectors, first):
    assert exact_sigma_max(first, 1) in dc.sigma_max(vectors, split=1, digits=70).sigma_max


def test_the_layout_of_an_array_does_not_matter(rng):
    X = rng.normal(size=(20, 3))
    A, V = X[:8].T @ X[:8], np.eye(3) + X.T @ X
    expected = dc.sigma_max(X, split=8, lam=1).sigma_max
    assert float(expected) == pytest.approx(np.linalg.norm(np.linalg.solve(V, A), 2))
    for same in (np.asfortranarray(X), np.repeat(X, 2, axis=0)[::2], X.tolist(), pd.DataFrame(X)):
        assert dc.sigma_max(same, split=8).sigma_max == expected


def test_a_frame_with_actions_categories_and_times_is_read_as_its_file(rng, tmp_path):
    frame = pd.DataFrame(
        {
            "when": pd.date_range("2024-03-30", periods=60, freq="h", tz="UTC"),
            "size, cm": rng.integers(8, size=60) / 8,
            "colour": pd.Categorical(rng.choice(["red", "blue"], size=60)),
            "arm": rng.integers(3, size=60),
            "y": rng.integers(2, size=60),
            "unused": np.nan,
        }
    )
    settings = {"features": ["size, cm"], "categorical": "colour", "time": "when", "H": 30}
    frame.to_csv(tmp_path / "log.csv")
    expected = dc.audit(tmp_path / "log.csv", action="arm", reward="y", **settings)
    naive = frame.assign(when=frame.when.dt.tz_localize(None))
    for result in (
        dc.audit(frame, action="arm", reward="y", **settings),
        dc.audit(naive, action=frame.arm, reward=frame.y.to_numpy(), **settings),
    ):
        assert (result.worst, result.actions, result.baselines) == (
            expected.worst,
            expected.actions,
            expected.baselines,
        )
    with pytest.raises(ValueError, match=r"^log: row 2"):
        dc.audit(frame[::-1], **settings)


@pytest.mark.parametrize(
    ("vectors", "message"),
    [
        (np.array([[1, 2], [3, np.nan]]), "row 2.*'1'.*nan is not a finite number"),
        (np.array([1, np.inf]), "row 2.*not a finite number"),
        (np.ma.array([1.0, 2.0], mask=[0, 1]), "row 2"),
        (pd.DataFrame({"x": pd.array([1, None], dtype="Int64"), "y": 1}), "row 2.*'x'"),
        (pd.DataFrame({"x": [1, "two"], "y": 1}), "row 2.*'x'.*two"),
        (np.zeros((2, 2, 2)), r"shape \(2, 2, 2\)"),
        (np.zeros((0, 2)), "no rows"),
        (np.zeros((2, 0)), "no columns"),
        (np.array([1j, 2]), "complex"),
        ([[1, 2], [3]], "equally long"),
        ({"x": [1, 2], "y": [1]}, "'y' has 1 rows"),
        (3.0, "not float"),
    ],
)
def test_a_bad_table_is_refused_with_its_place(vectors, message):
    with pytest.raises(ValueError, match="^vectors: .*" + message):
        dc.sigma_max(vectors, split=1)


def test_a_missing_action_is_no_action_of_its_own():
    with pytest.raises(ValueError, match="row 2"):
        dc.audit(pd.DataFrame({"x": 1, "arm": ["a", None, "b"]}), action="arm", H=2)
    with pytest.raises(ValueError, match=r"^reward: has 1 values, but the table has 2 rows"):
        dc.audit([1, 2], reward=[1], H=2)


def test_a_series_is_matched_with_its_frame(rng):
    frame = pd.DataFrame(rng.random((20, 3)), columns=["a", "b", "w"])
    assert dc.sigma_max(frame, weight=frame.w, split=5) == dc.sigma_max(frame, weight="w", split=5)
    assert dc.sigma_max(frame, weight=2 * frame.w, split=5).features == ["a", "b", "w"]
    with pytest.raises(ValueError, match=r"^weight: the pandas indices differ"):
        dc.sigma_max(frame.sort_values("a"), weight=frame.w, split=5)
    with pytest.raises(ValueError, match=r"^vectors: the pandas indices differ"):
        dc.sigma_max({"a": frame.a, "b": frame.b.sort_values()}, split=5)


def test_columns_that_are_no_magnitudes_are_features_only_as_categories():
    times = pd.date_range("2024-01-01", periods=4)
    frame = pd.DataFrame(
        {
            "x": [0.5, 0.25, 1, 0.5],
            "code": pd.Categorical([10, 20, 10, 20]),
            "bin": pd.cut([1, 2, 3, 4], 2),
            "age": times - times[0],
            "month": times.to_period("M"),
            "tags": [[1], [2, 3], {}, None],
        }
    )
    assert dc.sigma_max(frame, split=2).features == ["x"]
    assert len(dc.audit(frame, categorical=["code", "bin"], time=list(times.to_numpy()), H=4).features) == 4
    with pytest.raises(ValueError, match="'age'"):
        dc.sigma_max(frame, features="age", split=2)
