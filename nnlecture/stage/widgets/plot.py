"""Axes, and a point that rides a curve on them. Text stays outside the plotting area."""

from collections.abc import Callable

import numpy as np
from manim import Animation, LineJointType, VGroup, VMobject
from numpy.typing import ArrayLike

from nnlecture.maths import Quantity
from nnlecture.maths.axes import padded as padded
from nnlecture.maths.axes import ticks as ticks
from nnlecture.maths.regions import Range
from nnlecture.maths.rounding import round_step, steady
from nnlecture.stage import geometry
from nnlecture.stage.layout import MEDIUM, SMALL, Box, Depth, Points, keep_within, point, put, shift
from nnlecture.stage.motion import Drive, along, fade_in
from nnlecture.stage.pen import Pen
from nnlecture.stage.text import Counter, width_of

ROW = 0.42  # the height that a title or a row of numbers takes
CURVE_POINTS = 121
TANGENT = 1.4  # half its length on screen


def ticks_along(span: Range, length: float) -> dict[float, str]:
    """As many as fit side by side."""
    for most in range(max(2, int(length / 0.8)), 0, -1):
        marks = ticks(span, most)
        apart = length * round_step(span[1] - span[0], most) / (span[1] - span[0])
        if all(width_of(text) * SMALL + 0.25 < apart for text in marks.values()):
            break
    return marks


class Plot:
    def __init__(
        self,
        pen: Pen,
        area: Box,
        across: Range,
        up: Range,
        titles: tuple[VMobject | None, VMobject | None] = (None, None),
        heights: dict[float, str] | None = None,
        widths: dict[float, str] | None = None,
        numbered: bool = True,
    ) -> None:
        """`heights` and `widths` replace the usual numbers on the two axes."""
        self.pen, self.across, self.up = pen, across, up
        bottom = area.bottom + ROW * (numbered + (titles[0] is not None))
        top = area.top - (ROW * 1.3 if titles[1] is not None else 0.15)
        heights = heights or ticks(up, max(2, int((top - bottom) / 0.5)))
        gutter = max(map(width_of, heights.values()), default=0) * SMALL + 0.15 if numbered else 0
        self.box = box = Box(area.left + gutter, bottom, area.right - 0.1 * numbered, top)
        self.title_row = Box(area.left, area.top - ROW, area.right, area.top)
        widths = widths or ticks_along(across, box.width)
        self.axes = VGroup()
        for x in widths:
            self._rule(self.at(x, up[0]), self.at(x, up[1]), strong=x == 0)
        for y in heights:
            self._rule(self.at(across[0], y), self.at(across[1], y), strong=y == 0)
        if numbered:
            for x, text in widths.items():
                number = pen.counter(self.at(x, up[0]) - point(0, 0.26), "muted").display(text)
                # A long number at the end steps inward, as far as still marks its own line.
                if area.padded(0.4).holds(Box.of(number)):
                    self.axes.add(keep_within(number, area.padded(0.2)))
            for y, text in heights.items():
                spot = self.at(across[0], y) - point(0.15, 0)
                self.axes.add(pen.counter(spot, "muted", across=1).display(text))
        self.axes.add(pen.shape(geometry.rectangle(box), "line", 1.5, depth=Depth.GRID))
        if titles[0] is not None:
            self.axes.add(put(titles[0], point(box.centre[0], area.bottom + ROW * 0.45)))
        if titles[1] is not None:
            self.axes.add(put(titles[1], self.title_row.at(0, 0.5), across=0))

    def at(self, x: ArrayLike, y: ArrayLike) -> Points:
        """Screen points for values. What is off the plot stops at its edge."""
        box = self.box
        xs = np.interp(np.nan_to_num(x), self.across, (box.left, box.right))
        ys = np.interp(np.nan_to_num(y), self.up, (box.bottom, box.top))
        return np.stack(np.broadcast_arrays(xs, ys, 0.0), axis=-1)

    def outline(self, x: ArrayLike, y: ArrayLike) -> Points:
        """A line through the values, left out where they are off the plot."""
        heights = np.asarray(y, dtype=float)
        inside = (self.up[0] <= heights) & (heights <= self.up[1])
        pieces = geometry.polyline(self.at(x, heights)).reshape(-1, 4, 3)
        return pieces[inside[:-1] | inside[1:]].reshape(-1, 3)

    @property
    def xs(self) -> Points:
        return np.linspace(*self.across, CURVE_POINTS)

    def curve(self, ys: ArrayLike, role: str, width: float = 5) -> VMobject:
        """The curve through one height for each of `xs`."""
        curve = self.pen.shape(self.outline(self.xs, ys), role, width)
        curve.joint_type = LineJointType.ROUND
        return curve

    def tangent(self, x: float, y: float, slope: float) -> Points:
        """A straight stretch through a point, as far as it stays on the plot."""
        stretch = self.box.height / np.ptp(self.up) * np.ptp(self.across) / self.box.width
        turn = np.arctan(slope * stretch)
        half = TANGENT * point(np.cos(turn), np.sin(turn))
        line = self.at(x, y) + np.outer(np.linspace(-1, 1, 201), half)
        inside = line[self.box.padded(1e-6).covers(line)]
        return geometry.segments(inside[0], inside[-1])

    def draw(self) -> Animation:
        return fade_in(self.axes)

    def _rule(self, start: Points, end: Points, strong: bool) -> None:
        line = geometry.segments(start, end)
        self.axes.add(self.pen.shape(line, "line", 1.5, 0, Depth.GRID, 0.9 if strong else 0.3))


class Readout(VGroup):
    """A symbol and its live value."""

    def __init__(
        self, pen: Pen, quantity: Quantity, at: Points, size: float = MEDIUM, extra: int = 0
    ) -> None:
        start = f"{quantity.term} = {{}}"
        name = shift(pen.formula(start, size), at - point(0, size / 3))
        name.latex = ""
        beside = at + point(pen.advance(start, size), 0)
        self.counter: Counter = pen.counter(beside, quantity.role, size, across=0)
        self._form = quantity.figure(), quantity.decimals, extra
        super().__init__(name, self.counter)
        self.display(quantity.value)

    def display(self, value: float) -> None:
        self.counter.display(steady(value, *self._form))


class Rider(VGroup):
    """A dot on a curve, with guides to both axes."""

    def __init__(
        self, plot: Plot, height: Callable[[float], float], x: float, roles: tuple[str, str]
    ) -> None:
        self._plot, self._height = plot, height
        self._guides = [plot.pen.shape(np.empty((0, 3)), role, 2.5) for role in roles]
        self.dot = plot.pen.dot(point(0, 0), "text")
        self._round = self.dot.points
        self.on_move: list[Callable[[float, float], object]] = []
        super().__init__(*self._guides, self.dot)
        self.go(x)

    def reporting(self, across: Readout, up: Readout) -> None:
        self.add(across, up)
        self.on_move += [lambda x, _: across.display(x), lambda _, y: up.display(y)]
        self.go(self.x)

    def go(self, x: float) -> None:
        self.x, y = x, self._height(x)
        spot, box = self._plot.at(x, y), self._plot.box
        self.dot.points = self._round + spot
        self._guides[0].points = geometry.dashes(point(spot[0], box.bottom), spot)
        self._guides[1].points = geometry.dashes(point(box.left, spot[1]), spot)
        for follow in self.on_move:
            follow(x, y)

    def slide(self, *stops: float, run_time: float = 1.5) -> Animation:
        """Glide to each stop in turn."""
        route = [self.x, *np.clip(stops, *self._plot.across)]

        return Drive([self], lambda alpha: self.go(along(route, alpha)), run_time)

    def wander(self, x: float) -> Animation:
        """Go to `x`, and a little to each side of it."""
        return self.slide(x, 1.15 * x, 0.85 * x, x)
