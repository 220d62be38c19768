"""Derivatives as tangents: of the loss against one weight, and of each link in the chain."""

from dataclasses import astuple
from typing import Any

import numpy as np
from manim import Animation

from nnlecture.maths import Edge
from nnlecture.maths.axes import padded
from nnlecture.maths.experiments import Curve, loss_along
from nnlecture.stage import geometry
from nnlecture.stage.layout import MEDIUM, Box, point, put
from nnlecture.stage.motion import Drive, ease, grow, together, trace, vanish
from nnlecture.stage.pen import Pen
from nnlecture.stage.widgets.plot import CURVE_POINTS, Plot

WIDE = 4.0


class LossSlope:
    def __init__(self, pen: Pen, edge: Edge, landing: float, area: Box) -> None:
        self._pen, self._edge, self._area, self._landing = pen, edge, area, landing
        self._weight = start = edge.weight.value
        stride = abs(landing - start)
        self._wide = self._plot(max(WIDE, 1.5 * stride))
        self._close = self._plot(max(7 * stride, 1e-3)) if 7 * stride < WIDE / 2 else self._wide
        self.plot = self._wide
        self._curve = self.plot.curve(loss_along(edge, self.plot.xs), "loss")
        self._dot = pen.dot(point(0, 0), "text", 0.1)
        self._tangent = pen.shape(np.empty((0, 3)), "gradient", 4)
        self._touch(start)

    def draw(self) -> Animation:
        return together(self.plot.draw(), trace(self._curve), grow(self._dot), lag=0.5)

    def add_tangent(self) -> Animation:
        return grow(self._tangent)

    def roll(self) -> Animation:
        """The tangent runs along the curve and comes back."""
        reach = 0.6 * (self.plot.across[1] - self._weight)

        def update(alpha: float) -> None:
            self._touch(self._weight + reach * np.sin(2 * np.pi * ease(alpha)))

        return Drive([self._dot, self._tangent], update, 2.5)

    def zoom(self) -> Animation:
        """Close in until the step can be seen."""
        wide, close = self._wide, self._close
        if close is wide:
            return together()
        self.plot = lens = self._plot(1)
        table = np.union1d(wide.xs, close.xs)
        heights = loss_along(self._edge, table)

        def update(alpha: float) -> None:
            def blend(old: Any, new: Any) -> np.ndarray:
                return np.asarray(old + ease(alpha) * np.subtract(new, old))

            lens.across, lens.up = (
                tuple(blend(wide.across, close.across)),
                tuple(blend(wide.up, close.up)),
            )
            lens.box = Box(float(blend(wide.box.left, close.box.left)), *astuple(wide.box)[1:])
            self._curve.points = lens.outline(lens.xs, np.interp(lens.xs, table, heights))
            self._touch(self._weight)

        moving = Drive([self._curve, self._dot, self._tangent], update, 1.4)
        return together(moving, together(vanish(wide.axes, run_time=0.7), close.draw(), lag=1))

    def step(self) -> Animation:
        plot, start = self.plot, self._dot.get_center()
        trail = self._pen.shape(np.empty((0, 3)), "weight", 6)
        origin = self._pen.dot(start, "muted", 0.07)
        floor = point(start[0], plot.box.bottom + 0.25)
        guides = self._pen.shape(np.empty((0, 3)), "muted", 2)

        def update(alpha: float) -> None:
            weight = self._weight + ease(alpha) * (self._landing - self._weight)
            spot = plot.at(weight, self._edge.with_weight(weight).neuron.step.loss.value)
            put(self._dot, spot)
            foot = point(spot[0], floor[1])
            trail.points = geometry.arrow(floor, foot)
            guides.points = np.concatenate(
                [geometry.dashes(floor, start), geometry.dashes(foot, spot)]
            )

        return Drive([self._dot, trail, origin, guides], update, 1.5)

    def _plot(self, reach: float) -> Plot:
        pen, weight, loss = self._pen, self._edge.weight, self._edge.neuron.step.loss
        across = (weight.value - reach, weight.value + reach)
        heights = loss_along(self._edge, np.linspace(*across, CURVE_POINTS))
        titles = pen.formula(weight.term, MEDIUM), pen.formula(loss.term, MEDIUM)
        return Plot(pen, self._area, across, padded(heights, 0.15), titles)

    def _touch(self, weight: float) -> None:
        edge = self._edge.with_weight(weight)
        loss = edge.neuron.step.loss.value
        self._tangent.points = self.plot.tangent(weight, loss, edge.gradient.value)
        put(self._dot, self.plot.at(weight, loss))


class LinkSlope:
    """A link of the chain rule as the slope of a curve."""

    def __init__(self, pen: Pen, link: Curve, area: Box) -> None:
        heights = link.heights(np.linspace(*link.span, CURVE_POINTS))
        titles = pen.formula(link.x.term, MEDIUM), pen.formula(link.y.term, MEDIUM)
        self._plot = plot = Plot(
            pen, area, link.span, padded(heights, 0.15), titles, numbered=False
        )
        self._curve = plot.curve(heights, link.y.role)
        self._dot = pen.dot(plot.at(link.x.value, link.y.value), "text")
        self._tangent = pen.shape(plot.tangent(link.x.value, link.y.value, link.slope), "text", 3)

    def draw(self) -> Animation:
        return together(
            self._plot.draw(), trace(self._curve), grow(self._dot, self._tangent), lag=0.5
        )
