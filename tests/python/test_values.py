"""What settings mean on the way in, and how exact results are on the way out."""

import decimal
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import driftcheck as dc


@pytest.mark.parametrize(
    "tenth", [0.1, "0.1", "1/10", Fraction(1, 10), Decimal("1e-1"), np.float32(0.1), np.array(0.1)]
)
def test_a_setting_means_its_shortest_decimal(tenth):
    assert dc.beta(gamma=0.5, t=1, lam=tenth).inputs.lam == Fraction(1, 10)


def test_an_enclosure_holds_the_value_that_decimal_computes():
    beta = dc.beta(estimator="discounted", dim=2, gamma=0.99, t=100, digits=40).beta
    with decimal.localcontext(prec=60):
        gamma = Decimal("0.99")
        mass = (1 - gamma**200) / (1 - gamma**2)
        exact = 1 + (2 * Decimal(20).ln() + 2 * (1 + mass / 2).ln()).sqrt()
    assert exact in beta
    assert beta.hi - beta.lo == Decimal("1e-39")
    assert float(beta) == pytest.approx(float(exact), rel=1e-15)
    assert float(exact) not in beta


def test_long_numbers_and_huge_exponents_pass():
    assert dc.beta(gamma=1, t=10**5000).inputs.t == 10**5000
    assert len(dc.beta(gamma=0.5, t=3, digits=6000).beta.lo.as_tuple().digits) == 6000
    terms = dc.bound("discounted", gamma=0.5, budget=1, horizon=10, D=10**25).terms
    [tiny] = [term.value for term in terms if term.name == "forgetting"]
    assert tiny.lo == 0 < tiny.hi


def test_a_witness_is_exact_and_can_be_given_back(examples):
    claim = "real x\nshow x^2 >= x - 1/5"
    link = dc.check(claim).links[0]
    assert link.verdict == "refuted" == dc.Verdict.REFUTED
    assert link.witness.x**2 < link.witness["x"] - Fraction(1, 5)
    assert dc.check(claim, at={"x": 2}).verdict == "certified"
    witness = dc.check(examples / "lemma3.claim").links[0].witness
    assert dc.check(examples / "lemma3.claim", at=witness).links[0].witness == witness


def test_an_array_in_a_point_has_the_exact_doubles():
    claim = "vector z dim 1\nshow 10 * z[1] <= 1"
    assert dc.check(claim, at={"z": [0.1]}).verdict == "certified"
    assert dc.check(claim, at={"z": np.array([0.1])}).verdict == "refuted"


def test_a_frame_in_a_point_is_its_matrix_and_no_list_elsewhere():
    upper = pd.DataFrame([[0, 7], [0, 0]])
    assert dc.check("matrix M dim 2\nshow M[1, 2] <= 1", at={"M": upper}).links[0].witness.M == [[0, 7], [0, 0]]
    assert dc.check("vector z dim 1\nshow 10 * z[1] <= 1", at={"z": pd.Series([0.1])}).verdict == "refuted"
    with pytest.raises(ValueError, match=r"^theta: .*DataFrame"):
        dc.concentration(theta=upper)


def test_a_result_is_true_only_if_it_passed():
    assert dc.check("real x\nshow x^2 >= 0")
    refuted = dc.check("real x\nshow x^2 > 0")
    assert not refuted
    assert dc.recheck(refuted.to_json())
    assert np.int64(0) in refuted.certificates[0].values.left
    assert np.nan not in refuted.links[0].left


def test_a_claim_is_text_or_a_path(examples, monkeypatch):
    monkeypatch.chdir(examples / "paper")
    text = (examples / "paper" / "steps.claim").read_text()
    by_path = dc.check("steps.claim", budget=50_000)
    assert [link.verdict for link in dc.check(text, budget=50_000).links] == [link.verdict for link in by_path.links]
    both = dc.check("real x\nshow x^2 >= 0", "real x\nshow x^2 > 0")
    assert [link.verdict for link in both.links] == ["certified", "refuted"]
    assert dc.recheck(both).ok


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: dc.beta(gamma=2, t=1), r"^gamma: must be in \(0, 1\]"),
        (lambda: dc.beta(gamma=0.5, t=1, lam=float("nan")), "^lam: "),
        (lambda: dc.beta(gamma=0.5, t=1.5), "^t: "),
        (lambda: dc.beta(gamma=0.5, t=True), "^t: .* not bool"),
        (lambda: dc.beta(gamma=[0.5], t=1), "^gamma: .* not list"),
        (lambda: dc.beta(t=1), "^gamma is needed"),
        (lambda: dc.beta(gamma=0.5, t=1, valid_for="ever"), "^valid_for: .*all-time"),
        (lambda: dc.beta(gamma=0.5, t=1, progress="yes"), "^progress: "),
        (lambda: dc.bound("best", budget=1), "^name: "),
        (lambda: dc.simulate("abrupt", policy="linucbb"), "^policy: .*linucb"),
        (lambda: dc.simulate("abrupt", policy=[]), "^policy: must not be empty"),
        (lambda: dc.simulate("abrupt", certify="no"), "^certify: must be True or False"),
        (lambda: dc.simulate("dim = 0\n"), "^scenario"),
        (lambda: dc.audit([1, 2], H=2, window=2), "^H and window cannot be used together"),
        (lambda: dc.check(), "^claims: "),
        (lambda: dc.check("real x\nshow y <= x"), "^claim:2:6"),
        (lambda: dc.check("absent.claim"), "absent.claim"),
        (lambda: dc.check("show 1 <= \ud800"), "^claims: "),
        (lambda: dc.recheck("a\0b"), "^file: .*null"),
    ],
)
def test_bad_input_is_a_value_error_that_names_the_keyword(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_an_unknown_keyword_or_field_is_refused_and_an_idle_keyword_draws_a_warning():
    with pytest.raises(TypeError, match=r"'lambda_'.*lam"):
        dc.beta(gamma=0.5, t=1, lambda_=None)
    with pytest.warns(dc.DriftcheckWarning, match="^window has no effect") as caught:
        result = dc.beta(gamma=0.5, t=1, window=3)
    assert caught[0].filename == __file__
    assert not hasattr(result, "betta")
