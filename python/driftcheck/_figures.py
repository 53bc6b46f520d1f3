"""A report's plots, drawn by Matplotlib."""

import itertools
import textwrap
from typing import TYPE_CHECKING, TypedDict

import numpy as np

from driftcheck import _core

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Axis(TypedDict):
    label: str
    is_log: bool


class Series(TypedDict):
    label: str
    is_reference: bool
    is_joined: bool
    points: list[list[float]]
    band: list[list[float]]


class Plot(TypedDict):
    title: str
    x: Axis
    y: Axis
    series: list[Series]


SYMBOLS_ON_A_CURVE = 9
LONGEST_LABEL_IN_TWO_COLUMNS = 34


def figure_of(plot: Plot) -> "Figure":
    try:
        import matplotlib.pyplot as plt
    except ImportError as error:
        raise ImportError("plot needs Matplotlib: pip install matplotlib") from error

    labels = [series["label"] for series in plot["series"] if series["label"]]
    columns = 2 if max(map(len, labels), default=0) <= LONGEST_LABEL_IN_TWO_COLUMNS else 1
    figure, axes = plt.subplots(figsize=(6.4, 4 + 0.22 * len(labels) / columns), layout="constrained")
    colours = itertools.cycle(_core.series_colours)
    symbols = itertools.cycle("os^Dvx+")
    dashes = itertools.cycle(["--", ":", "-."])
    labelled = []
    for series in plot["series"]:
        x, y = np.transpose(series["points"])
        if series["is_reference"]:
            [line] = axes.plot(x, y, color="#333333", linestyle=next(dashes), marker="_" if len(x) == 1 else "")
        else:
            [line] = axes.plot(x, y, color=next(colours), marker=next(symbols), markersize=4)
            if series["is_joined"]:
                line.set_markevery(max(1, len(x) // SYMBOLS_ON_A_CURVE))
            else:
                line.set_linestyle("none")
        if series["band"]:
            lo, hi = np.transpose(series["band"])
            axes.fill_between(x, lo, hi, color=line.get_color(), alpha=0.18, linewidth=0)
        if series["label"]:
            line.set_label(series["label"])
            labelled.append(line)

    axes.set_xscale("log" if plot["x"]["is_log"] else "linear")
    axes.set_yscale("log" if plot["y"]["is_log"] else "linear")
    axes.grid(color="#e8e8e8")
    texts = [
        axes.set_title(textwrap.fill(plot["title"], 60)),
        axes.set_xlabel(plot["x"]["label"]),
        axes.set_ylabel(plot["y"]["label"]),
    ]
    if labelled:
        texts += figure.legend(labelled, labels, loc="outside lower center", ncols=columns, frameon=False).get_texts()
    # A user's text stays text, even with dollar signs in it.
    for text in texts:
        text.set_parse_math(False)
        text.set_usetex(False)
    return figure
