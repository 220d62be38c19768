"""The plots of the notes. Their template only joins the points and writes the ticks."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from nnlecture.engine import Array
from nnlecture.maths.rounding import as_typed, round_step
from nnlecture.publish.print.diagrams import Drawing
from nnlecture.publish.print.documents import Maths

Points = Sequence[tuple[float, float]]
SAMPLES = 161  # along a curve
TICK_ROOM = 30  # characters, for all the ticks of an axis


class Axis:
    def __init__(self, low: float, high: float, least_step: int = 0) -> None:
        # One value gets room round it, or its ticks would all read the same.
        room = (abs(high) / 10 or 1.0) if high - low <= 1e-4 * abs(high) else 0
        self.span = low - room, high + room
        self._least_step = least_step

    @classmethod
    def for_curve(cls, values: Array) -> Axis:
        low, high = float(values.min()), float(values.max())
        return cls(0.0 if 0 < low < high / 2 else low, high, int(values.dtype.kind == "i"))

    @classmethod
    def for_dots(cls, values: Array) -> Axis:
        margin = 0.08 * float(np.ptp(values))
        return cls(float(values.min()) - margin, float(values.max()) + margin)

    def place(self, values: ArrayLike) -> Array:
        """From 0 to 1. What is far off the plot, or overflows, is brought nearer but left off."""
        low, high = self.span
        with np.errstate(over="ignore", invalid="ignore"):
            shares = (np.asarray(values, float) - low) / (high - low)
        return np.asarray(np.nan_to_num(shares, nan=20).clip(-20, 20))

    def ticks(self) -> list[tuple[float, Maths]]:
        low, high = self.span
        for most in (6, 4, 3):
            step = max(self._least_step, round_step(high - low, most))
            values = step * np.arange(np.ceil(low / step), np.floor(high / step) + 1)
            if sum(len(as_typed(value).text) + 1 for value in values) <= TICK_ROOM:
                break
        return [(float(self.place(value)), Maths(_tick(value))) for value in values]


class Plot:
    """Two axes, which place things in a unit square."""

    def __init__(self, across: Axis, up: Axis, labels: tuple[object, object]) -> None:
        self.across, self.up, self._labels = across, up, labels

    def place(self, points: ArrayLike) -> list[list[float]]:
        x, y = np.reshape(points, (-1, 2)).T
        return list(np.column_stack([self.across.place(x), self.up.place(y)]).tolist())

    def drawing(self, **marks: object) -> Drawing:
        """`marks` are already placed; charts.typ lists their kinds."""
        return {"labels": self._labels, "ticks": [self.across.ticks(), self.up.ticks()], **marks}


def plot_drawing(
    x: Array,
    y: Array,
    labels: tuple[object, object],
    hollow: Points = (),
    solid: Points = (),
    dashed: Points = (),
) -> Drawing:
    """A curve, two kinds of point and a dashed line."""
    heights = np.append(y, [height for _, height in (*hollow, *solid, *dashed)])
    plot = Plot(Axis.for_curve(x), Axis.for_curve(heights), labels)
    return plot.drawing(
        curve=plot.place(np.column_stack([x, y])),
        hollow=plot.place(hollow),
        solid=plot.place(solid),
        dashed=plot.place(dashed),
    )


def _tick(value: float) -> str:
    shown = as_typed(float(f"{value:.6g}"))
    return shown.latex.replace(shown.digits, f"{float(shown.digits):g}", 1)
