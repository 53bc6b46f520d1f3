import os
from pathlib import Path

import numpy as np
import pytest

os.environ["MPLBACKEND"] = "agg"
ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def examples():
    return ROOT / "docs" / "examples"


@pytest.fixture
def rng():
    return np.random.default_rng(7)
