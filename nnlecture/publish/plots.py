"""The plots of the notes. Their template only joins the points and writes the ticks."""

from collections.abc import Sequence

import numpy as np

from nnlecture.engine import Array
from nnlecture.maths.figures import as_typed, round_step
from nnlecture.publish.diagrams import Drawing
from nnlecture.publish.documents import Maths

Points = Sequence[tuple[float, float]]


def plot_drawing(
    x: Array,
    y: Array,
    labels: tuple[object, object],
    hollow: Points = (),
    solid: Points = (),
    dashed: Points = (),
) -> Drawing:
    """A curve, two kinds of point and a dashed line, placed in a unit square with ticks."""
    across, up = _Axis(x), _Axis(np.append(y, [height for _, height in (*hollow, *solid, *dashed)]))
    curve = list(zip(x, y, strict=True))
    marks = {"curve": curve, "hollow": hollow, "solid": solid, "dashed": dashed}
    placed = {
        kind: [(across.place(u), up.place(v)) for u, v in points] for kind, points in marks.items()
    }
    return {"labels": labels, "ticks": [across.ticks(), up.ticks()], **placed}


class _Axis:
    def __init__(self, values: Array) -> None:
        self._low, self._high = float(values.min()), float(values.max())
        self._least_step = 1 if values.dtype.kind == "i" else 0
        if 0 < self._low < self._high / 2:
            self._low = 0.0
        # A flat curve gets room round it, or its ticks would all read the same.
        if self._high - self._low <= 1e-3 * abs(self._high):
            room = abs(self._high) / 10 or 1.0
            self._low, self._high = self._low - room, self._high + room

    def place(self, value: float) -> float:
        return (value - self._low) / (self._high - self._low)

    def ticks(self) -> list[tuple[float, Maths]]:
        step = max(self._least_step, round_step(self._high - self._low, 6))
        counts = range(int(np.ceil(self._low / step)), int(np.floor(self._high / step)) + 1)
        return [(self.place(n * step), Maths(_tick(n * step))) for n in counts]


def _tick(value: float) -> str:
    shown = as_typed(float(f"{value:.6g}"))
    return shown.latex.replace(shown.digits, f"{float(shown.digits):g}", 1)
