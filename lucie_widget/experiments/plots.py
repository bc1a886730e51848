"""Plots of results, by matplotlib."""

import textwrap
from collections.abc import Sequence
from functools import partial
from io import BytesIO, StringIO
from typing import Any, NamedTuple

from lucie_widget.core.extras import require
from lucie_widget.experiments.statistics import Interval
from lucie_widget.svg.board import as_img

_PASS_COLOURS = ("#17603f", "#4fa37a", "#b3dcc5")
_TITLE_WIDTH = 60  # in characters


class Bar(NamedTuple):
    """One strategy's win rate in each pass, and the interval of their sum."""

    name: str
    by_pass: Sequence[float]
    interval: Interval


def win_rates(bars: Sequence[Bar], title: str, axes: Any = None) -> Any:
    """Draw a stacked bar for each strategy, and return the figure."""
    passes = len(bars[0].by_pass)
    if axes is None:  # a figure of our own, which pyplot would otherwise show a second time
        figure = require("matplotlib.figure", "a plot").Figure
        height = 1.3 + 0.38 * len(bars)
        if passes > len(_PASS_COLOURS):  # the legend needs room too
            height = max(height, 1.4 + 0.22 * passes)
        axes = figure(figsize=(7.5, height), layout="constrained").subplots()
        # A notebook knows how to show a Figure only once pyplot has been used. This one tells it.
        vars(axes.figure)["_repr_png_"] = partial(_as_png, axes.figure)
    colours = _colours(passes)
    rows, totals = range(len(bars)), [0.0] * len(bars)
    for n, rates in enumerate(zip(*(bar.by_pass for bar in bars), strict=True)):
        axes.barh(rows, rates, 0.6, totals, color=colours[n], label=f"pass {n + 1}")
        totals = [total + rate for total, rate in zip(totals, rates, strict=True)]
    lows, highs = zip(*(bar.interval for bar in bars), strict=True)
    axes.hlines(rows, lows, highs, color="#24292f", label="95% interval")
    axes.set_yticks(rows, [str(bar.name).replace("$", r"\$") for bar in bars])
    axes.xaxis.set_major_formatter(require("matplotlib.ticker", "a plot").PercentFormatter(1))
    title = textwrap.fill(title, _TITLE_WIDTH).replace("$", r"\$")
    axes.set(title=title, xlabel="deals won", ylim=(len(bars) - 0.5, -0.5))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return axes.figure


def _colours(passes: int) -> Sequence[Any]:
    """A green for each pass, from dark to light."""
    if passes <= len(_PASS_COLOURS):
        return _PASS_COLOURS
    colormap = require("matplotlib.colors", "a plot").LinearSegmentedColormap
    greens = colormap.from_list("passes", _PASS_COLOURS, passes)
    return [greens(n) for n in range(passes)]


def _as_png(figure: Any) -> bytes:
    data = BytesIO()
    figure.savefig(data, format="png")
    return data.getvalue()


def as_html(figure: Any, description: str) -> str:
    """A figure as an HTML image, the same for the same data."""
    text = StringIO()
    figure.savefig(text, format="svg", metadata={"Date": None})
    return as_img(text.getvalue(), description)
