"""Every function against the C++ program, and every field against its declared type."""

import functools
import inspect
import json
import math
import pickle
import re
import subprocess
import types
import typing
from fractions import Fraction
from pathlib import Path

import pytest

import driftcheck as dc
from driftcheck._records import attribute_of, declared_fields
from driftcheck._request import options_of

ROOT = Path(__file__).parents[2]
PROGRAM = ROOT / "build" / "bin" / "driftcheck"
EXAMPLES = ROOT / "docs" / "examples"
SMALL = {"budget": 100_000}
CALLS = {
    "beta": ("beta", [], {"dim": 2, "gamma": 0.99, "t": 100, "lam": Fraction(1, 3), "digits": 40}),
    "bound": ("bound", ["discounted"], {"dim": 2, "horizon": 6000, "budget": 2}),
    "bound-epoch": ("bound", ["restart-epoch"], {"H": 100, "budget": 2}),
    "sigma-max": ("sigma-max", [EXAMPLES / "vectors.csv"], {"split": 8, "repeat": "count"}),
    "concentration": ("concentration", [], {"runs": 100, "horizon": 200, "seed": 2**63}),
    "rare": ("concentration", [], {"runs": 500, "horizon": 50, "rare": True, "delta": 1e-6}),
    "lemma3": ("lemma3", [], {"H": [4, 8], "dim": 2, "lam": 0.1, "runs": 10}),
    "impossibility": ("impossibility", [], {"H": [3, 30, 10**18]}),
    "simulate": ("simulate", ["abrupt"], {"runs": 2, "policy": ["d-linucb", "random"], "alpha": [1, 2.5]}),
    "one-run": ("simulate", ["slow"], {"runs": 1}),
    "certify": ("simulate", ["trap"], {"certify": True}),
    "scenario": ("scenario", ["trap"], {}),
    "designs": ("tightness", ["sigma-max"], {"H": [2, 30], "dim": [1, 2], "lam": 1}),
    "radius": ("tightness", ["radius"], {"dim": 1, "gamma": 0.9, "horizon": 100, "runs": 200}),
    "regret": ("tightness", ["regret"], {"horizon": 100, "budget": 1, "runs": 2}),
    "memory": ("tightness", ["memory"], {"horizon": 4096, "H": [256, 1024]}),
    "check": ("check", [EXAMPLES / "lemma3.claim", EXAMPLES / "tuning.claim"], SMALL),
    "folder": ("check", [EXAMPLES / "paper"], SMALL),
    "chance": ("check", [EXAMPLES / "radius.claim"], {"runs": 200}),
    "sweep": ("check", [EXAMPLES / "sigma-max-growth.claim"], {"sweep": "n=2..5", "budget": 5000}),
    "audit": ("audit", [EXAMPLES / "log.csv"], {"features": ["price", "age"], "reward": "clicks", "H": 150}),
    "theta": ("audit", [EXAMPLES / "log.csv"], {"features": "price", "theta": "age", "window": 50}),
    "replay": ("replay", [EXAMPLES / "trace.csv"], {"policy": "d-linucb", "features": "x1,x2", "gamma": 0.9}),
    "fit": ("replay", [EXAMPLES / "trace.csv"], {"policy": "d-linucb-released", "gamma": 0.9, "alpha": 1}),
    "list": ("list", [], {}),
    "verify": ("verify", ["note.lemma3", EXAMPLES / "own-paper"], {}),
}
each_call = pytest.mark.parametrize("call", CALLS)


def function_of(command):
    return getattr(dc, command.replace("-", "_"))


@functools.cache
def result_of(call):
    command, arguments, keywords = CALLS[call]
    return function_of(command)(*arguments, **keywords, quiet=True)


def words_of(keywords):
    for keyword, value in keywords.items():
        yield "--lambda" if keyword == "lam" else "--" + keyword.replace("_", "-")
        if value is not True:
            yield ",".join(map(str, value)) if isinstance(value, list) else str(value)


def assert_same(field, stored):
    if isinstance(field, dc.Record):
        assert list(field) == list(stored)
        for key in field:
            assert_same(field[key], stored[key])
    elif isinstance(field, list):
        for item, stored_item in zip(field, stored, strict=True):
            assert_same(item, stored_item)
    elif isinstance(field, dc.Enclosure):
        assert (field.lo, field.hi) == (Fraction(stored["lo"]), Fraction(stored["hi"]))
    elif isinstance(field, float) and not math.isfinite(field):
        assert stored is None
    else:
        assert field == (Fraction(stored) if isinstance(field, int | Fraction) else stored)


@each_call
def test_a_function_answers_as_the_program_does(call, tmp_path):
    command, arguments, keywords = CALLS[call]
    words = [PROGRAM, command, *arguments, *words_of(keywords), "--json"]
    program = subprocess.run(words, capture_output=True, text=True, cwd=tmp_path)
    result = result_of(call)
    assert result.to_json() == program.stdout
    assert result.ok == (program.returncode == 0)
    assert_same(result, json.loads(program.stdout))


def has_type(value, hint):
    if isinstance(hint, types.UnionType):
        return any(has_type(value, each) for each in typing.get_args(hint))
    if origin := typing.get_origin(hint):
        return isinstance(value, origin) and all(has_type(item, typing.get_args(hint)[0]) for item in value)
    if isinstance(value, dc.Record) and isinstance(value, hint):
        assert_declared(value)
    return isinstance(value, hint)


def assert_declared(record):
    declared = declared_fields(type(record))
    if type(record) not in (dc.Record, dc.results.JudgedClaim):
        assert set(map(attribute_of, record)) <= declared.keys()
    for name, hint in declared.items():
        assert has_type(getattr(record, name), hint), f"{type(record).__name__}.{name}"


@each_call
def test_each_field_has_its_declared_type(call):
    assert_declared(result_of(call))


def test_a_wrong_declaration_would_be_found():
    class Misdeclared(dc.results.BetaResult):
        beta: float

    with pytest.raises(AssertionError, match=r"Misdeclared\.beta"):
        assert_declared(Misdeclared(json.loads(result_of("beta").to_json()) | result_of("beta")._fields))


def test_each_command_is_a_function_and_each_option_a_keyword():
    listed = subprocess.run([PROGRAM, "--help"], capture_output=True, text=True).stdout
    commands = re.findall(r"^  ([a-z][\w-]+) ", listed, re.MULTILINE)
    assert len(commands) >= 15
    for command in commands:
        function = function_of(command)
        parameters = inspect.signature(function).parameters.values()
        keywords = {each.name for each in parameters if each.kind == each.KEYWORD_ONLY}
        options = {keyword for keyword, option in options_of(command).items() if keyword and option["is_used"]}
        assert keywords | dc.commands.Common.__optional_keys__ == options | {"progress"}
        assert all(f"    {option}: " in function.__doc__ for option in options)


@pytest.mark.parametrize("call", ["check", "verify", "certify", "concentration"])
def test_a_result_rechecks_and_an_edited_one_does_not(call, tmp_path):
    passed = dc.recheck(result_of(call), quiet=True)
    assert passed.ok
    assert passed.certificates > 0
    edited = tmp_path / "results.json"
    edited.write_text(result_of(call).to_json().replace('"refuted"', '"certified"'))
    failed = dc.recheck(edited, quiet=True)
    assert not failed.ok
    assert_declared(failed)


def test_a_result_can_cross_to_another_process():
    result = result_of("simulate")
    copy = pickle.loads(pickle.dumps(result))
    assert (type(copy), copy.policies, copy.ok) == (type(result), result.policies, result.ok)
    assert (repr(copy), copy.to_html(), copy.plots) == (repr(result), result.to_html(), result.plots)


def test_a_text_has_the_size_limit_of_its_file():
    with pytest.raises(ValueError, match="larger than the limit"):
        dc.recheck("{" + " " * (64 << 20) + "}")
    with pytest.raises(ValueError, match="larger than the limit"):
        dc.simulate("dim = 1\n#" + " " * (16 << 20))
