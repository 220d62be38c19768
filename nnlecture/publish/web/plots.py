"""Axes and lines for the page's plots, whose frames are SIDE units square with y running down."""

from collections.abc import Iterable
from typing import TypedDict

import numpy as np

from nnlecture.engine import Array
from nnlecture.maths.axes import ticks
from nnlecture.maths.planes import Range

SIDE = 1000
MOST_TICKS = 5
HEADROOM = 2.5  # times the first loss; a run that goes higher leaves the plot
_FAR_OUT = 20  # frames; a diverging line is held here, where it still leaves at its own angle


class Axis(TypedDict):
    name: str
    ticks: list[tuple[float, str]]  # each with its share of the way along


def axis(name: str, span: Range, most: int = MOST_TICKS) -> Axis:
    low, high = span
    marks = [((value - low) / (high - low), text) for value, text in ticks(span, most).items()]
    return Axis(name=name, ticks=marks)


def on_frame(points: Array) -> list[list[int]]:
    """Points of the unit square, in the frame's units."""
    held = np.nan_to_num(points).clip(-_FAR_OUT, _FAR_OUT)
    return list(np.rint(SIDE * (held * [1, -1] + [0, 1])).astype(int).tolist())


def path(lines: Iterable[Array]) -> str:
    """An SVG path through lines of the unit square, in short relative steps."""
    parts = []
    for line in lines:
        points = np.array(on_frame(line))
        steps = " ".join(map(str, np.diff(points, axis=0).ravel().tolist())).replace(" -", "-")
        parts.append("M{} {}l{}".format(*points[0], steps or "0 0"))
    return "".join(parts)


def loss_ceiling(histories: list[Array]) -> float:
    """The top of an axis that several runs share. One that diverges must not flatten the rest."""
    highest = max((history.max() for history in histories), default=0)
    # A run's first step may have thrown it far up already, so only those that fall set the scale.
    falling = [history for history in histories if history[-1] <= history[0]] or histories
    start = max((history[0] for history in falling), default=0)
    return 1.08 * float(min(highest, HEADROOM * start)) or 1
