"""A referee for the theory of non-stationary linear bandits.

>>> import driftcheck as dc
>>> dc.check("real x > 0\\nshow log(x) <= x - 1").verdict
'certified'

Each command of the program is a function, each option a keyword (`lam` for λ), and each JSON field an attribute.
"""

from driftcheck import _core, results
from driftcheck._errors import DriftcheckWarning, InputError, PrecisionError, WorkError
from driftcheck._policies import Policy
from driftcheck._records import Record, Result, Table
from driftcheck._values import Enclosure, Verdict
from driftcheck.commands import (
    audit,
    beta,
    bound,
    check,
    concentration,
    impossibility,
    lemma3,
    recheck,
    replay,
    scenario,
    sigma_max,
    simulate,
    tightness,
    verify,
)
from driftcheck.commands import list as list  # left out of __all__, where it would hide the built-in
from driftcheck.recorder import Recorder

__version__ = _core.version
__all__ = [
    "DriftcheckWarning",
    "Enclosure",
    "InputError",
    "Policy",
    "PrecisionError",
    "Record",
    "Recorder",
    "Result",
    "Table",
    "Verdict",
    "WorkError",
    "audit",
    "beta",
    "bound",
    "check",
    "concentration",
    "impossibility",
    "lemma3",
    "recheck",
    "replay",
    "results",
    "scenario",
    "sigma_max",
    "simulate",
    "tightness",
    "verify",
]
