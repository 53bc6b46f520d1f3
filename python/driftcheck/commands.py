"""Each command of the program, as a function. A keyword that is None takes the command's default."""

import builtins
import inspect
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Literal, TypeAlias, TypedDict, TypeVar, Unpack

from driftcheck import results
from driftcheck._columns import Column, Rows
from driftcheck._errors import InputError
from driftcheck._policies import Policy
from driftcheck._records import Result
from driftcheck._request import Request, options_of
from driftcheck._running import Listener
from driftcheck._words import File, Name, Names, Number, Numbers, equations_of, items_of, sweep_of

ValidFor: TypeAlias = Literal["fixed-time", "horizon", "all-time"]
Function = TypeVar("Function", bound=Callable[..., Result])


class Common(TypedDict, total=False):
    """The keywords of every function."""

    out: File | None
    force: bool
    digits: Number | None
    seed: Number | None
    threads: Number | None
    instruction_set: str | None
    quiet: bool
    progress: bool | Listener | None


def _documented(function: Function) -> Function:
    """Adds the command's own help on each keyword to the docstring."""
    lines = [inspect.cleandoc(function.__doc__ or ""), "", "Keywords:"]
    for keyword, option in options_of(function.__name__.replace("_", "-")).items():
        if keyword and option["is_used"]:
            choices = f" ({option['placeholder']})" if "|" in option["placeholder"] else ""
            default = f" (default {option['default']})" if option["default"] else ""
            lines.append(f"    {keyword}: {option['help']}{choices}{default}")
    lines.append("    progress: Whether to show progress, or a function that gets the task and the share done")
    function.__doc__ = "\n".join(lines)
    return function


def _flattened(values: Iterable[object]) -> builtins.list[object]:
    return [item for value in values for item in items_of(value)]


@_documented
def verify(*ids: File | Iterable[File], **common: Unpack[Common]) -> results.VerifyResult:
    """Referee papers, or some of their claims: by default the poster and the note.

    A paper is `poster`, `note`, `wang2023`, `kim2020` or a folder. No files are written without `out`.
    """
    return Request("verify", {"ids": _flattened(ids), "common": common}, "ids").run(results.VerifyResult)


@_documented
def list(*ids: File | Iterable[File], **common: Unpack[Common]) -> results.ListResult:
    """List the statements that `verify` judges."""
    return Request("list", {"ids": _flattened(ids), "common": common}, "ids").run(results.ListResult)


@_documented
def recheck(file: File | Result, **common: Unpack[Common]) -> results.RecheckResult:
    """Derive the verdicts of a result, its JSON or a `results.json` again from its certificates alone."""
    request = Request("recheck", locals(), "file")
    if isinstance(file, Result):
        request.settings["file"] = request.attach_text("result", file.to_json())
    elif isinstance(file, str) and file.lstrip().startswith("{") and not os.path.exists(file):
        request.settings["file"] = request.attach_text("result", file)
    return request.run(results.RecheckResult)


@_documented
def beta(
    *,
    estimator: Literal["discounted", "restart", "window", "weighted"] | None = None,
    t: Number | None = None,
    valid_for: ValidFor | None = None,
    horizon: Number | None = None,
    gamma: Number | None = None,
    window: Number | None = None,
    H: Number | None = None,
    elapsed: Number | None = None,
    weights: Rows | None = None,
    weight: Name | None = None,
    mu: Number | None = None,
    dim: Number | None = None,
    lam: Number | None = None,
    sigma: Number | None = None,
    delta: Number | None = None,
    L: Number | None = None,
    S: Number | None = None,
    **common: Unpack[Common],
) -> results.BetaResult:
    """A confidence radius βₜ, to any precision. `weights` may be an array."""
    request = Request("beta", locals())
    request.attach_table("weights")
    return request.run(results.BetaResult)


@_documented
def bound(
    name: str,
    *,
    budget: Number,
    horizon: Number | None = None,
    gamma: Number | None = None,
    H: Number | None = None,
    window: Number | None = None,
    D: Number | None = None,
    dim: Number | None = None,
    lam: Number | None = None,
    sigma: Number | None = None,
    delta: Number | None = None,
    L: Number | None = None,
    S: Number | None = None,
    **common: Unpack[Common],
) -> results.BoundResult:
    """A regret bound, term by term.

    `name` is `discounted` or `restart-epoch` as printed, or one of the repairs: `discounted-repaired`,
    `restart-epoch-repaired`, `restart-repaired` and `window-repaired`.
    """
    return Request("bound", locals(), "name").run(results.BoundResult)


@_documented
def sigma_max(
    vectors: Rows,
    *,
    split: Number,
    features: Names | None = None,
    weight: Column | None = None,
    repeat: Column | None = None,
    lam: Number | None = None,
    L: Number | None = None,
    **common: Unpack[Common],
) -> results.SigmaMaxResult:
    """σ_max(V⁻¹A) beside its bounds, for an array, a data frame or a CSV file with one vector a row."""
    request = Request("sigma-max", locals(), "vectors")
    request.attach_table("vectors", "weight", "repeat")
    return request.run(results.SigmaMaxResult)


@_documented
def concentration(
    *,
    horizon: Number | None = None,
    runs: Number | None = None,
    actions: str | None = None,
    noise: str | None = None,
    theta: Numbers | None = None,
    drift_to: Numbers | None = None,
    gamma: Number | None = None,
    valid_for: ValidFor | None = None,
    rare: bool = False,
    no_quadrature: bool = False,
    checkpoint: File | None = None,
    dim: Number | None = None,
    lam: Number | None = None,
    sigma: Number | None = None,
    delta: Number | None = None,
    L: Number | None = None,
    S: Number | None = None,
    **common: Unpack[Common],
) -> results.ConcentrationResult:
    """Test the poster's Theorem 2: how often does the estimate leave its ellipsoid?"""
    return Request("concentration", locals()).run(results.ConcentrationResult)


@_documented
def lemma3(
    *,
    H: Numbers | None = None,
    dim: Numbers | None = None,
    lam: Numbers | None = None,
    runs: Number | None = None,
    **common: Unpack[Common],
) -> results.Lemma3Result:
    """Refute Lemma 3 step by step, and count how often random designs break it."""
    return Request("lemma3", locals()).run(results.Lemma3Result)


@_documented
def impossibility(*, H: Numbers | None = None, **common: Unpack[Common]) -> results.ImpossibilityResult:
    """The note's √H construction at any H, between its bounds."""
    return Request("impossibility", locals()).run(results.ImpossibilityResult)


@_documented
def simulate(
    scenario: File,
    *,
    policy: str | Policy | Iterable[str | Policy] | None = None,
    runs: Number | None = None,
    certify: bool = False,
    arms: Number | None = None,
    noise: str | None = None,
    gamma: Numbers | None = None,
    window: Numbers | None = None,
    H: Numbers | None = None,
    alpha: Numbers | None = None,
    valid_for: ValidFor | None = None,
    checkpoint: File | None = None,
    dim: Number | None = None,
    lam: Number | None = None,
    sigma: Number | None = None,
    delta: Number | None = None,
    L: Number | None = None,
    S: Number | None = None,
    **common: Unpack[Common],
) -> results.SimulateResult:
    """Run policies on a scenario, and set their regret beside the bounds.

    `scenario` is the name of a built-in one, a TOML file, or its text. A policy is a name or your own `Policy`;
    all meet the same arms and the same noise.
    """
    request = Request("simulate", locals(), "scenario")
    if isinstance(scenario, str) and "\n" in scenario:
        request.settings["scenario"] = request.attach_text("scenario", scenario)
    request.seat_policies()
    return request.run(results.SimulateResult)


@_documented
def scenario(name: str, **common: Unpack[Common]) -> results.ScenarioResult:
    """A built-in scenario, whose `text` can be edited and given to `simulate`."""
    return Request("scenario", locals(), "name").run(results.ScenarioResult)


@_documented
def tightness(
    topic: Literal["sigma-max", "radius", "regret", "memory"] | None = None,
    *,
    dim: Numbers | None = None,
    lam: Numbers | None = None,
    H: Numbers | None = None,
    gamma: Numbers | None = None,
    horizon: Numbers | None = None,
    budget: Numbers | None = None,
    runs: Number | None = None,
    sigma: Number | None = None,
    delta: Number | None = None,
    L: Number | None = None,
    S: Number | None = None,
    **common: Unpack[Common],
) -> results.TightnessResult:
    """Measure how loose each bound is, and which step loses the most. Without a topic, all are in `topics`."""
    return Request("tightness", locals(), "topic").run(results.TightnessResult)


@_documented
def check(
    *claims: File | Iterable[File],
    at: str | Mapping[str, object] | None = None,
    strict: bool = False,
    budget: Number | None = None,
    sweep: str | Mapping[str, Numbers] | None = None,
    smt: File | None = None,
    no_search: bool = False,
    runs: Number | None = None,
    checkpoint: File | None = None,
    **common: Unpack[Common],
) -> results.CheckResult:
    """Refute or prove each step of your own lemmas.

    A claim is its text, or the path of a file or a folder. `at` may be a dict, such as a witness, and `sweep`
    a dict of one variable with its values.
    """
    request = Request("check", locals(), "claims")
    files = _flattened(claims)
    if not files:
        raise InputError("claims: give the text of a claim, or a path")
    for place, claim in enumerate(files):
        if isinstance(claim, str) and not _names_a_file(claim):
            files[place] = request.attach_text("claim" if len(files) == 1 else f"claim {place + 1}", claim)
    request.settings["claims"] = files
    request.convert("at", equations_of)
    request.convert("sweep", sweep_of)
    return request.run(results.CheckResult)


def _names_a_file(claim: str) -> bool:
    return "\n" not in claim and (claim.endswith(".claim") or os.path.exists(claim))


@_documented
def audit(
    log: Rows,
    *,
    features: Names | None = None,
    categorical: Names | None = None,
    intercept: bool = False,
    action: Column | None = None,
    time: Column | None = None,
    reward: Column | None = None,
    theta: Names | None = None,
    H: Number | None = None,
    window: Number | None = None,
    gamma: Number | None = None,
    stride: Number | None = None,
    dim: Number | None = None,
    lam: Number | None = None,
    sigma: Number | None = None,
    delta: Number | None = None,
    L: Number | None = None,
    S: Number | None = None,
    **common: Unpack[Common],
) -> results.AuditResult:
    """How far σ_max(V⁻¹A) passes 1 on your own log, and which memory suits it.

    `log` is an array, a data frame or a CSV file with one round a row, oldest first. Give one of `H`, `window`
    and `gamma`. Beside an array or a frame, `reward`, `action` and `time` may be arrays.
    """
    request = Request("audit", locals(), "log")
    request.attach_table("log", "reward", "action", "time")
    return request.run(results.AuditResult)


@_documented
def replay(
    trace: Rows,
    *,
    policy: str | None = None,
    features: Names | None = None,
    action: Column | None = None,
    reward: Column | None = None,
    alpha: Number | None = None,
    batch: Number | None = None,
    gamma: Number | None = None,
    window: Number | None = None,
    H: Number | None = None,
    valid_for: ValidFor | None = None,
    horizon: Number | None = None,
    tolerance: Number | None = None,
    choices_only: bool = False,
    dim: Number | None = None,
    lam: Number | None = None,
    sigma: Number | None = None,
    delta: Number | None = None,
    L: Number | None = None,
    S: Number | None = None,
    **common: Unpack[Common],
) -> results.ReplayResult:
    """Find the first round in which a logged run departs from its policy, and why.

    `trace` has a row for each arm in each round (t, chosen, reward, the features and perhaps ucb) or, with
    `action`, one for each decision. A `Recorder` makes one from a running implementation.
    """
    request = Request("replay", locals(), "trace")
    request.attach_table("trace", "reward", "action")
    return request.run(results.ReplayResult)
