"""The rows of the data as dots, coloured and shaped by class."""

import math

import numpy as np
from manim import VGroup, VMobject

from nnlecture.lesson.dataset import Column, Dataset
from nnlecture.maths.sampling import sampled_rows
from nnlecture.maths.views import plane_of
from nnlecture.stage import geometry
from nnlecture.stage.layout import Box, Depth, Points, point, put
from nnlecture.stage.pen import Pen
from nnlecture.stage.text import Piece
from nnlecture.stage.widgets.plot import Plot, padded

# Shapes tell the classes apart where colours do not.
_MARKS = (
    geometry.polygon(point(1.25, 0), point(0, 1.25), point(-1.25, 0), point(0, -1.25)),
    geometry.UNIT_CIRCLE,
    geometry.polygon(point(1.2, -0.8), point(0, 1.3), point(-1.2, -0.8)),
    geometry.rectangle(Box(-0.9, -0.9, 0.9, 0.9)),
)
MOST_IN_A_LINE = 3


class Cloud(VGroup):
    """One dot for each of `rows`."""

    def __init__(self, pen: Pen, data: Dataset) -> None:
        self.rows = sampled_rows(data)
        labels = data.labels
        self._labels = np.zeros(len(self.rows), int) if labels is None else labels[self.rows]
        self._radius = 0.1 if len(self.rows) < 12 else 0.062 if len(self.rows) < 160 else 0.042
        self._marks = _MARKS if data.classes else _MARKS[1:]
        colours = pen.theme.classes[: len(data.classes)] or ["target"]
        self._dots = [pen.shape(np.empty((0, 3)), c, 0, 0.95, Depth.MARK) for c in colours]
        super().__init__(*self._dots)

    def place(self, spots: Points) -> Cloud:
        """`spots` has a point, or several, for each row."""
        for label, dots in enumerate(self._dots):
            mark = self._radius * self._marks[label % len(self._marks)]
            dots.points = geometry.stamped(mark, spots[self._labels == label])
        return self


def legend(pen: Pen, data: Dataset, row: Box) -> VGroup:
    """The classes' marks and names, a few to a line."""
    lines = np.array_split(np.arange(len(data.classes)), _legend_lines(data) or 1)
    entries = VGroup()
    for place, labels in enumerate(lines[: _legend_lines(data)]):
        line, x, room = VGroup(), 0.0, row.width / len(labels) - 0.45
        for label in labels:
            colour, mark = pen.theme.classes[label], _MARKS[label % len(_MARKS)]
            name = pen.label(
                data.classes[label], point(x + 0.2, 0), role=colour, across=0, width=room
            )
            line.add(pen.shape(point(x, 0) + 0.07 * mark, colour, 0, 1), name)
            x = Box.of(name).right + 0.3
        entries.add(put(line, row.at(0.5, 1 - (place + 0.5) / len(lines))))
    return entries


def above_legend(pen: Pen, data: Dataset, area: Box) -> tuple[Box, VGroup]:
    """The legend at the foot of `area`, and the room that it leaves."""
    rest, row = area.split(area.height - 0.1 - 0.35 * max(1, _legend_lines(data)), gap=0.1)
    return rest, legend(pen, data, row)


def _legend_lines(data: Dataset) -> int:
    return math.ceil(len(data.classes) / MOST_IN_A_LINE)


def axis_title(pen: Pen, column: Column, role: str, width: float) -> Piece:
    unit = f" ({column.unit})" if column.unit else ""
    return pen.label(column.name + unit, role=role, width=width)


class Scatter:
    def __init__(self, pen: Pen, data: Dataset, area: Box) -> None:
        self.cloud = Cloud(pen, data)
        plane = plane_of(data)
        self._xs, self._ys = plane.points.T
        two_features = plane.up in data.features
        upright = plane.up, "input" if two_features else "target"
        room = area.width - (0.3 if two_features else 2)
        titles = axis_title(pen, data.features[0], "input", room), axis_title(pen, *upright, room)
        area, key = above_legend(pen, data, area)
        rows = self.cloud.rows
        self.plot = Plot(pen, area, padded(self._xs[rows]), padded(self._ys[rows]), titles)
        self.frame: VMobject = VGroup(self.plot.axes, key)
        self.cloud.place(self.spot(rows))

    def spot(self, row: int | np.ndarray) -> Points:
        return self.plot.at(self._xs[row], self._ys[row])
