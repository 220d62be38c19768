"""A curve from the engine, with a dot that rides it."""

from collections.abc import Callable

import numpy as np
from manim import Animation, VMobject

from nnlecture.maths import Neuron, Quantity
from nnlecture.maths.axes import padded
from nnlecture.maths.experiments import Curve, activation_curve
from nnlecture.maths.functions import form_of, title_of
from nnlecture.stage.layout import MEDIUM, Box, Points, keep_within, point
from nnlecture.stage.motion import appear, grow, together, trace
from nnlecture.stage.pen import Pen
from nnlecture.stage.widgets.plot import CURVE_POINTS, ROW, Plot, Readout, Rider


class CurvePlot:
    """One of the engine's curves, which a dot can ride while it reports its place."""

    def __init__(self, pen: Pen, curve: Curve, name: str, area: Box, margin: float = 0.1) -> None:
        self._pen, self._curve = pen, curve
        heights = curve.heights(np.linspace(*curve.span, CURVE_POINTS))
        self._title_row, graph = area.split(ROW, gap=0.05)
        self.plot = Plot(pen, graph, curve.span, padded([0, *heights], margin))
        self._line = self.plot.curve(heights, curve.y.role)
        self._name = pen.label(
            name, self._title_row.at(0, 0.5), MEDIUM, curve.y.role, 0, width=0.26 * area.width
        )

    @classmethod
    def of_activation(cls, pen: Pen, neuron: Neuron, area: Box) -> CurvePlot:
        name, letter = title_of(neuron.function, pen.script), form_of(neuron.function).letter
        return cls(pen, activation_curve(neuron), f"{name}, {letter}" if letter else name, area)

    def draw(self) -> Animation:
        return together(self.plot.draw(), self.add_curve(), lag=0.3)

    def add_curve(self) -> Animation:
        return together(trace(self._line), appear(self._name))

    def rider(self, x: Quantity, y: Quantity, start: float | None = None) -> Rider:
        """It waits at `start`, or else near the left end, and reports as these quantities."""
        start = 0.9 * self.plot.across[0] if start is None else start
        rider = Rider(self.plot, lambda at: float(self._curve.heights(at)), start, (x.role, y.role))
        places = ((x, self._title_row.at(0.27, 0.5)), (y, self._title_row.at(0.64, 0.5)))
        rider.reporting(*(Readout(self._pen, *place, MEDIUM * 0.9) for place in places))
        return rider

    def step_function(self) -> tuple[VMobject, VMobject]:
        """Its line and its name."""
        plot, (left, right) = self.plot, self.plot.across
        xs = np.concatenate([np.linspace(left, 0, 30), np.zeros(20), np.linspace(0, right, 30)])
        ys = np.concatenate([np.zeros(30), np.linspace(0, 1, 20), np.ones(30)])
        name = self._pen.label(
            self._pen.script("function.step"), plot.at(0, 0.85) - point(0.2, 0), MEDIUM, across=1
        )
        return self._pen.shape(plot.outline(xs, ys), "text", 4), self._pen.plated(name)

    def compare_with(
        self, heights: Callable[[Points], Points], name: str, target: float
    ) -> Animation:
        """Another curve on the same axes, drawn away from `target`, where the two meet."""
        plot = self.plot
        xs = plot.xs[::-1] if target > np.mean(plot.across) else plot.xs
        line = self._pen.shape(plot.outline(xs, heights(xs)), "text", 4)
        side = 0 if xs[0] > xs[-1] else 1
        spot = point(line.points[-1, 0] + 0.6 * (1 - 2 * side), plot.box.top - 0.35)
        label = self._pen.plated(self._pen.label(name, spot, MEDIUM, across=side))
        return together(trace(line), appear(keep_within(label, plot.box)), lag=0.8)

    def measure_gap(self, target: float) -> Animation:
        """An arrow along the floor, from where the curve's x stands to `target`."""
        start, end = self.plot.at([self._curve.x.value, target], 0)
        return self._measure(
            self._pen.script("label.error"), "text", start, end, (start + end) / 2 - point(0, 0.26)
        )

    def measure_height(self) -> Animation:
        x, y = self._curve.x, self._curve.y
        start, end = self.plot.at(x.value, [0, y.value])
        beside = point(0.55 if self._curve.slope > 0 else -0.55, 0)
        spot = point(start[0], max((start[1] + end[1]) / 2, start[1] + 0.3)) + beside
        return self._measure(self._pen.script("label.loss"), y.role, start, end, spot)

    def _measure(self, name: str, role: str, start: Points, end: Points, at: Points) -> Animation:
        label = keep_within(
            self._pen.plated(self._pen.label(name, at, MEDIUM, role)), self.plot.box
        )
        arrow = self._pen.arrow(start, end, role, width=6)
        return together(grow(arrow, from_start=True), appear(label), lag=0.4)
