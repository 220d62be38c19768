"""Why columns are scaled: their raw values on one axis, gathering round zero."""

from abc import ABC, abstractmethod

import numpy as np
from manim import Animation, VGroup, VMobject
from numpy.typing import NDArray

from nnlecture.engine import ACTIVATIONS, Array
from nnlecture.maths import Neuron, WorkedStep
from nnlecture.maths.functions import form_of
from nnlecture.maths.regions import Range
from nnlecture.maths.rounding import figure, round_step
from nnlecture.maths.sampling import sampled_rows
from nnlecture.stage import geometry
from nnlecture.stage.layout import MEDIUM, Box, Depth, Points, point, put
from nnlecture.stage.motion import (
    Drive,
    appear,
    ease,
    fade_in,
    grow,
    stress,
    together,
    trace,
    vanish,
)
from nnlecture.stage.pen import Pen
from nnlecture.stage.widgets.plot import Plot

SCALED_REACH = 4  # beyond which a sigmoid is all but flat
MOST_FEATURES = 2
NAME_WIDTH = 3.6


class Scaling(ABC):
    def __init__(self, pen: Pen, plotted: list[Neuron], up: Range, title: str, area: Box) -> None:
        step = plotted[0].step
        self.features = worked_features(step)
        data, columns = step.lesson.data, [feature.index for feature in plotted]
        rows = sampled_rows(data)
        self._raw, self._scaled = data.raw_x[rows][:, columns], data.x[rows][:, columns]
        self._worked = int(np.searchsorted(rows, step.row))
        self._reach = round_step(1.05 * np.abs(self._raw).max() or 1, 1)

        graph, self._below = area.split(area.height - 0.8, gap=0)
        titles = None, pen.label(title, size=MEDIUM)
        self._plot = Plot(pen, graph.padded(-0.4, 0), (-1, 1), up, titles, numbered=False)
        left, middle, right = (
            pen.counter(self._plot.box.at(across, 0) - point(0, 0.28), "muted", across=across)
            for across in (0, 0.5, 1)
        )
        self._ends = left, right
        self._frame = VGroup(self._plot.axes, left, middle.display("0"), right)
        self._dots = pen.shape(np.empty((0, 3)), "input", 0, 0.8, Depth.MARK)
        self._ring = pen.ring(point(0, 0))
        names = [data.features[column].name for column in columns]
        self._raw_names, self._scaled_names = (
            VGroup(*(self._name(pen, f"{state} {name}", n) for n, name in enumerate(names)))
            for state in ("raw", "scaled")
        )

    @abstractmethod
    def _name(self, pen: Pen, text: str, place: int) -> VMobject:
        """The label of a plotted column."""

    @abstractmethod
    def _heights(self, xs: Array, reach: float) -> Array:
        """Of dots at these shares of the axis, when it reaches this far."""

    def draw(self) -> Animation:
        self._show(0)
        dots = appear(self._dots, by=point(1.2, 0), run_time=1.5)
        return together(appear(VGroup(self._frame, self._raw_names)), dots, lag=0.8)

    def point_out(self) -> Animation:
        return together(grow(self._ring), stress(self._dots), lag=0.7)

    def scale(self) -> Animation:
        names = vanish(self._raw_names, run_time=1), fade_in(self._scaled_names, run_time=1)
        moving = Drive([self._frame, self._dots, self._ring], lambda t: self._show(ease(t)), 3)
        return together(moving, together(*names, lag=1))

    def _show(self, share: float) -> None:
        xs = (1 - share) * self._raw / self._reach + share * self._scaled / SCALED_REACH
        spots = self._place(xs, self._reach_at(share), np.ones(xs.shape, bool))
        put(self._ring, spots[self._worked, 0])

    def _reach_at(self, share: float) -> float:
        return float(self._reach ** (1 - share) * SCALED_REACH**share)

    def _place(self, xs: Array, reach: float, seen: NDArray[np.bool_]) -> Points:
        spots = self._plot.at(xs, self._heights(xs, reach))
        self._dots.points = geometry.stamped(0.06 * geometry.UNIT_CIRCLE, spots[seen])
        for end, sign in zip(self._ends, (-1, 1), strict=True):
            end.display(figure(float(f"{sign * reach:.2g}"), 0).text)
        return spots


class OnTheCurve(Scaling):
    """One column, on the flat end of the first layer's curve."""

    def __init__(self, pen: Pen, feature: Neuron, area: Box) -> None:
        self.feature, name = feature, feature.step.path[1].function
        self._apply = ACTIVATIONS[name].apply
        up = (-1.2 if name == "tanh" else -0.1, 1.2)
        super().__init__(pen, [feature], up, f"the {form_of(name).title} curve", area)
        self._curve = self._plot.curve(0 * self._plot.xs, "activation", 4)
        self._frame.add(self._curve)

    def draw(self) -> Animation:
        """The curve from close by, where no raw value is in sight."""
        self._show(0)
        self._zoom_out(0)
        axes = VGroup(*(part for part in self._frame if part is not self._curve), self._raw_names)
        return together(appear(axes), trace(self._curve, run_time=1), lag=0.6)

    def point_out(self) -> Animation:
        zoom = Drive([self._frame, self._dots], lambda t: self._zoom_out(ease(t)), 1.8)
        return together(zoom, grow(self._ring, run_time=0.6), lag=1)

    def _zoom_out(self, share: float) -> None:
        reach = self._reach_at(1 - share)
        self._place(self._raw / reach, reach, np.abs(self._raw) <= reach)

    def _name(self, pen: Pen, text: str, place: int) -> VMobject:
        return pen.label(text, self._below.at(0.5, 0.1), role="input", width=NAME_WIDTH)

    def _heights(self, xs: Array, reach: float) -> Array:
        # From far off the bend is narrower than an even sample, so it gets samples of its own.
        across = self._plot.xs
        across = np.union1d(across, across * min(1, 2 * SCALED_REACH / reach))
        self._curve.points = self._plot.outline(across, self._apply(across * reach))
        return self._apply(xs * reach)


class InStrips(Scaling):
    """The first columns, one under another."""

    def __init__(self, pen: Pen, features: list[Neuron], area: Box) -> None:
        self._strips = np.arange(len(features), dtype=float)[::-1]
        super().__init__(pen, features, (-0.4, len(features) - 0.2), "every value", area)

    def _name(self, pen: Pen, text: str, place: int) -> VMobject:
        spot = self._plot.at(-0.97, self._strips[place] + 0.45)
        return pen.plated(pen.label(text, spot, role="input", across=0, width=NAME_WIDTH))

    def _heights(self, xs: Array, reach: float) -> Array:
        return self._strips


def _flattened(step: WorkedStep) -> list[Neuron]:
    """The row's largest input, if all its raw column lies where the first curve is flat."""
    data = step.lesson.data
    largest = step.inputs[int(np.abs(data.raw_x[step.row]).argmax())]
    values = data.raw_x[:, largest.index]
    far_out = values.min() > SCALED_REACH or values.max() < -SCALED_REACH
    return [largest] if far_out and step.path[1].function in ("sigmoid", "tanh") else []


def worked_features(step: WorkedStep) -> list[Neuron]:
    """The inputs whose scaling is worked out, which the table and the diagram must show."""
    worked = list(dict.fromkeys(_flattened(step) + step.inputs))[:MOST_FEATURES]
    return [feature for feature in step.inputs if feature in worked]


def scaling_view(pen: Pen, step: WorkedStep, area: Box) -> Scaling:
    if flattened := _flattened(step):
        return OnTheCurve(pen, flattened[0], area)
    return InStrips(pen, worked_features(step), area)
