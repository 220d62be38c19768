"""The rows of the data as dots, coloured and shaped by class."""

import numpy as np
from manim import Animation, VGroup, VMobject
from numpy.typing import ArrayLike, NDArray

from nnlecture.lesson.dataset import Column, Dataset, Rows
from nnlecture.maths.planes import RowPlane
from nnlecture.maths.regions import grade_colours, grades
from nnlecture.maths.rounding import as_typed
from nnlecture.maths.sampling import dot_radius, sampled_rows
from nnlecture.stage import geometry
from nnlecture.stage.layout import Box, Depth, Points, point, put, shift
from nnlecture.stage.motion import Drive
from nnlecture.stage.pen import Pen
from nnlecture.stage.text import Piece
from nnlecture.stage.widgets.plot import Plot

NOTHING = np.empty((0, 3))
# Shapes tell the classes apart where colours do not.
_MARKS = (
    geometry.polygon(point(1.25, 0), point(0, 1.25), point(-1.25, 0), point(0, -1.25)),
    geometry.UNIT_CIRCLE,
    geometry.polygon(point(1.2, -0.8), point(0, 1.3), point(-1.2, -0.8)),
    geometry.rectangle(Box(-0.9, -0.9, 0.9, 0.9)),
)
_GRADES = np.linspace(-1, 1, 7)
LONGEST_MARK = 7  # letters of a category's name that fit beside an axis
LEGEND_LINE = 0.38
PLOT_SIDE = 4.8  # of a usual plot, for which the dots are sized


def within_box(box: Box, spots: ArrayLike) -> Points:
    """Screen points for points of the unit square."""
    across, up = np.moveaxis(np.asarray(spots), -1, 0)
    return np.stack([box.left + across * box.width, box.bottom + up * box.height, 0 * up], axis=-1)


def lines_within(box: Box, lines: list[Points] | Points) -> Points:
    """One outline for lines through points of the unit square."""
    spots, starts = thinned(lines)
    corners, joined = within_box(box, spots), ~starts[1:]
    return geometry.segments(corners[:-1][joined], corners[1:][joined])


def thinned(lines: list[Points] | Points) -> tuple[Points, NDArray[np.bool_]]:
    """The points at which the lines turn enough to be worth drawing, and which start a line."""
    spots = np.concatenate([np.empty((0, 2)), *lines])
    owners = np.repeat(np.arange(len(lines)), [len(line) for line in lines])
    starts, places = np.diff(owners, prepend=-1) > 0, spots @ [1, 1j]
    moves = starts | (np.abs(np.diff(places, prepend=0)) > 1e-5)
    spots, starts, steps = spots[moves], starts[moves], np.diff(places[moves])
    turns = np.abs(np.angle(steps[1:] * steps[:-1].conj()))
    kept = starts | np.roll(starts, -1)
    kept[1:-1] |= (turns > 0.03) | ((turns > 1e-6) & (np.arange(len(turns)) % 3 == 0))
    return spots[kept], starts[kept]


def mark_of(label: int) -> Points:
    return _MARKS[label % len(_MARKS)]


class Cloud(VGroup):
    """One dot for each of `rows`. With `graded`, an amount's dots are coloured by their size.

    >>> Cloud(pen, data).place(spots, wrong=answers != truths)
    """

    def __init__(
        self,
        pen: Pen,
        data: Dataset,
        rows: Rows | None = None,
        scale: float = 1,
        graded: bool = False,
    ) -> None:
        self.rows = sampled_rows(data) if rows is None else rows
        count = len(self.rows)
        self.radius = scale * PLOT_SIDE * dot_radius(count)
        if data.labels is not None:
            self._groups, colours = data.labels[self.rows], pen.theme.classes[: len(data.classes)]
        elif graded:
            grade = grades(data, data.y[self.rows])
            self._groups, colours = np.abs(grade[:, None] - _GRADES).argmin(axis=1), _ramp(pen)
        else:
            self._groups, colours = np.zeros(count, int), ["target"]
        self._marks = [mark_of(n if data.classes else 1) for n in range(len(colours))]
        self._solid = [pen.shape(NOTHING, colour, 0, 1, Depth.MARK) for colour in colours]
        self._hollow = [pen.shape(NOTHING, colour, 0, 1, Depth.MARK) for colour in colours]
        super().__init__(*self._solid, *self._hollow)

    def place(self, spots: Points, wrong: NDArray[np.bool_] | None = None) -> Cloud:
        """`spots` has a point, or several, for each row. A `wrong` row is drawn hollow."""
        wrong = np.zeros(len(self.rows), bool) if wrong is None else wrong
        for group, mark in enumerate(self._marks):
            own, mark = self._groups == group, self.radius * mark
            self._solid[group].points = geometry.stamped(mark, spots[own & ~wrong])
            rim = np.concatenate([1.05 * mark, 0.68 * mark[::-1]])  # quicker to fill than to stroke
            self._hollow[group].points = geometry.stamped(rim, spots[own & wrong])
        return self

    def flash(self) -> Animation:
        """The hollow dots swell, twice."""

        def update(alpha: float) -> None:
            for dots in self._hollow:
                dots.stroke_width = 50 * self.radius * round(np.sin(2 * np.pi * alpha) ** 2, 3)

        return Drive(self._hollow, update, 1.6)


def _ramp(pen: Pen) -> list[str]:
    levels = np.round(255 * grade_colours(pen.theme, _GRADES)).astype(np.uint8)
    return ["#" + bytes(level).hex() for level in levels]


def legend(pen: Pen, data: Dataset, width: float, graded: bool = False) -> VGroup:
    """The classes' marks and names, in as many lines as `width` needs; or an amount's colours."""
    if graded and not data.classes:
        return _key_to_amounts(pen, data, width)
    lines, x = [VGroup()], 0.0
    for label, (name, colour) in enumerate(
        zip(data.short_classes, pen.theme.classes, strict=False)
    ):
        words = pen.label(name, point(0.28, 0), role=colour, across=0, width=width - 0.3)
        entry = VGroup(pen.shape(point(0.09, 0) + 0.075 * mark_of(label), colour, 0, 1), words)
        if x and x + Box.of(words).right > width:
            lines, x = [*lines, VGroup()], 0.0
        lines[-1].add(shift(entry, point(x, LEGEND_LINE * (1 - len(lines)))))
        x = Box.of(words).right + 0.3
    return VGroup(*(shift(line, point(-Box.of(line).centre[0], 0)) for line in lines if len(line)))


def _key_to_amounts(pen: Pen, data: Dataset, width: float) -> VGroup:
    amounts = data.raw_y[:, 0]
    least, most = (as_typed(value).text for value in (amounts.min(), amounts.max()))
    key = VGroup(*(pen.dot(point(0.16 * n, 0), hue, 0.07) for n, hue in enumerate(_ramp(pen))))
    key.add(pen.label(least, point(-0.18, 0), role="muted", across=1))
    key.add(pen.label(most, point(Box.of(key).right + 0.1, 0), role="muted", across=0))
    name = axis_title(pen, data.targets[0], "target", max(1, width - Box.of(key).width - 0.2))
    return key.add(shift(name, point(Box.of(key).left - 0.2 - Box.of(name).right, 0)))


def above_legend(pen: Pen, data: Dataset, area: Box, graded: bool = False) -> tuple[Box, VGroup]:
    """The legend at the foot of `area`, and the room that it leaves."""
    key = legend(pen, data, area.width, graded)
    if not len(key):
        return area, key
    put(key, area.at(0.5, 0) + point(0, 0.03), up=0)
    return area.split(area.top - Box.of(key).top - 0.12)[0], key


def axis_title(pen: Pen, column: Column, role: str, width: float) -> Piece:
    unit = f" ({column.unit})" if column.unit else ""
    return pen.label(column.name + unit, role=role, width=width)


class Scatter:
    """The data's own plot. With `of_inputs`, an amount is a colour, and both axes are inputs.

    >>> scatter = Scatter(pen, lesson.data, area)
    >>> appear(scatter.frame, scatter.cloud), grow(pen.ring(scatter.spot(row)))
    """

    def __init__(self, pen: Pen, data: Dataset, area: Box, of_inputs: bool = False) -> None:
        self.plane = plane = RowPlane.of(data, of_inputs)
        self.cloud = Cloud(pen, data, graded=plane.of_inputs)
        across, up = plane.columns
        upright = axis_title(pen, up, "input" if plane.of_inputs else "target", area.width)
        titles = axis_title(pen, across, "input", area.width - 1), upright
        key = legend(pen, data, area.width, plane.of_inputs)
        # The legend shares the top row with the title, where there is room for both.
        is_beside = len(key) and Box.of(key).width + Box.of(upright).width + 0.6 < area.width
        if not is_beside:
            area, key = above_legend(pen, data, area, plane.of_inputs)
        widths, heights = (plane.marks(axis, LONGEST_MARK) for axis in (0, 1))
        self.plot = Plot(pen, area, plane.across, plane.up, titles, heights, widths)
        if is_beside:
            put(key, point(self.plot.box.right, self.plot.title_row.centre[1]), across=1)
        self.frame: VMobject = VGroup(self.plot.axes, key)
        self.spots = within_box(self.plot.box, plane.spots)
        self.cloud.place(self.spots)

    def spot(self, row: int) -> Points:
        """Where a row of the cloud stands."""
        return within_box(self.plot.box, self.plane.spot(row))
