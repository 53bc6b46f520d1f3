"""How a result shows: pages, figures, frames and files."""

import re
import sys
import xml.etree.ElementTree as ElementTree
from fractions import Fraction

import matplotlib.pyplot as plt
import nbclient
import nbformat
import numpy as np
import pytest

import driftcheck as dc

AWKWARD = "_$\\frac{$ <script>&"


class Awkward:
    name = AWKWARD

    def start(self, runs, dim, rng):
        pass

    def choose(self, arms):
        return np.zeros(len(arms), int)

    def update(self, x, reward):
        pass


@pytest.fixture(scope="module")
def result():
    return dc.simulate("abrupt", policy=[Awkward(), "d-linucb"], runs=2)


def test_a_notebook_gets_the_report_with_a_style_that_stays_inside_it(result):
    fragment = result._repr_html_()
    assert re.match(r'<div class="driftcheck[^>]*>\s*<style>\.driftcheck', fragment)
    assert "<svg" in fragment
    assert "<html" not in fragment
    assert "<script" not in fragment
    assert result.title in repr(result)


def test_figures_hold_the_results_numbers_and_a_users_text_as_it_is(result):
    assert len(result.plot()) == len(result.plots) > 1
    figure = result.plot("regret")
    figure.canvas.draw()
    curves = {line.get_label(): line.get_ydata()[-1] for line in figure.axes[0].lines}
    assert curves[AWKWARD] == result.policies[0].mean_regret
    assert AWKWARD in [text.get_text() for text in figure.legends[0].get_texts()]
    plt.close("all")
    with pytest.raises(ValueError, match=r"this result has .*regret"):
        result.plot("nothing")


def test_tables_become_frames_of_floats_or_exact_values(result):
    assert list(result.policies.to_frame().name) == [AWKWARD, "d-linucb"]
    designs = dc.tightness("sigma-max", H=30, dim=2, lam=0.1).tables["designs"]
    assert designs.to_frame()[["lambda", "worst"]].dtypes.tolist() == [float, float]
    assert designs.to_frame(exact=True).loc[0, ["lambda", "worst"]].tolist() == [Fraction(1, 10), designs[0].worst]


def test_without_the_optional_libraries_the_error_names_them(result, monkeypatch):
    for name in ("pandas", "matplotlib", "matplotlib.pyplot"):
        monkeypatch.setitem(sys.modules, name, None)
    with pytest.raises(ImportError, match="pip install pandas"):
        result.policies.to_frame()
    with pytest.raises(ImportError, match="pip install matplotlib"):
        result.plot()


def test_files_are_written_only_when_asked_and_spare_the_users_own(result, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    dc.verify("note.lemma3")
    assert not list(tmp_path.iterdir())
    (tmp_path / "results.json").write_text("mine")
    with pytest.raises(ValueError, match=r"results\.json"):
        result.save(tmp_path)
    result.save(tmp_path, force=True)
    assert (tmp_path / "results.json").read_text() == result.to_json()
    assert AWKWARD in ElementTree.parse(tmp_path / "regret.svg").getroot().itertext()


def test_saving_spares_all_that_the_call_used(tmp_path, monkeypatch, rng):
    monkeypatch.chdir(tmp_path)
    np.savetxt("policies.csv", rng.uniform(size=(40, 2)), delimiter=",", header="x,y", comments="")
    (tmp_path / "mine.toml").write_text(
        '[data]\nfile = "policies.csv"\nfeatures = ["x"]\nreward = "y"\nstretches = 2\nrounds = 30\narms = 3\n'
    )
    from_data = dc.simulate("mine.toml", runs=2)
    resumable = dc.simulate("abrupt", runs=2, checkpoint="results.json")
    log = (tmp_path / "policies.csv").read_bytes()
    monkeypatch.chdir(tmp_path.parent)
    for result, name in ((from_data, "policies.csv"), (resumable, "results.json")):
        with pytest.raises(ValueError, match=f"{name}, which this command uses"):
            result.save(tmp_path, force=True)
    assert (tmp_path / "policies.csv").read_bytes() == log


def test_the_example_notebook_runs(examples, tmp_path, monkeypatch):
    monkeypatch.delenv("MPLBACKEND")
    notebook = nbformat.read(examples / "tour.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=tmp_path)
    shown = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum('class="driftcheck' in data.get("text/html", "") for data in shown) >= 3
    assert any("image/png" in data for data in shown)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manuals_python_runs(page, root, tmp_path, monkeypatch):
    (tmp_path / "docs").symlink_to(root / "docs")
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in re.findall(r"```python\n(.*?)```", (root / page).read_text(), re.DOTALL):
        exec(block, names)
    assert names["dc"] is dc
    for test in [value for name, value in names.items() if name.startswith("test_")]:
        test()
    plt.close("all")
