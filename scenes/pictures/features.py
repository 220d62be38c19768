"""The data as the inputs describe it, gliding to where the first hidden layer puts it."""

import numpy as np
from manim import Animation, VGroup

from nnlecture.engine import Array
from nnlecture.maths import Neuron, Wording, WorkedStep
from nnlecture.maths.axes import padded
from nnlecture.stage import geometry
from nnlecture.stage.layout import MEDIUM, Box, Points, point, put
from nnlecture.stage.motion import Drive, ease, fade_in, together, vanish
from nnlecture.stage.pen import Pen
from nnlecture.stage.widgets.plot import Plot
from nnlecture.stage.widgets.scatter import Cloud, above_legend

MOST_CURVES = 3
NAME_ROOM = 0.8  # beside the plot, for the names of the curves
NAME_PITCH = 0.5
RING = 0.18


class FeatureSpace:
    def __init__(self, pen: Pen, step: WorkedStep, area: Box) -> None:
        self._pen, self._step = pen, step
        data, worked = step.lesson.data, step.path[1]
        self._area, key = above_legend(pen, data, area)
        self._dots, self._ring = Cloud(pen, data), pen.ring(point(0, 0))
        self._worked = int(np.searchsorted(self._dots.rows, step.row))
        inputs, outputs, *_ = step.network.forward(data.x[self._dots.rows])[1]
        hidden = [worked, *worked.siblings]
        if len(step.inputs) == 1:
            self._area = self._area.cut(area.width - NAME_ROOM)[0]
            self._after, self._to = self._curves(hidden[:MOST_CURVES], inputs[:, 0], outputs)
        else:
            self._after, self._to = self._view(hidden[:2], outputs)
        self._axes, self._from = self._view(step.inputs[:2], inputs)
        spot = point(area.right, area.top - 0.21)
        ours = pen.label(f"our {Wording(step.lesson).row}", spot, across=1, width=1.9)
        sample = pen.ring(point(Box.of(ours).left - 0.25, spot[1]), radius=0.12)
        self.before = VGroup(self._axes, key, sample, ours)
        self.cloud = VGroup(self._dots, self._ring)
        self._show(0)

    def warp(self) -> Animation:
        axes = together(vanish(self._axes, run_time=0.7), fade_in(self._after), lag=1.8)
        return together(Drive([self.cloud], lambda alpha: self._show(ease(alpha)), 2), axes)

    def _show(self, share: float) -> None:
        spots = self._from + share * (self._to - self._from)
        self._dots.place(spots)
        self._ring.points = geometry.stamped(RING * geometry.UNIT_CIRCLE, spots[self._worked])

    def _view(self, neurons: list[Neuron], values: Array) -> tuple[VGroup, Points]:
        """One neuron alone gives a plot with no height."""
        xs, ys = (values[:, [neuron.index]] for neuron in (neurons[0], neurons[-1]))
        across, *up = map(self._title, neurons)
        ys = ys if up else np.zeros_like(xs)
        alone = "the only input" if neurons[0].is_input else "the only feature"
        titles = across, up[0] if up else self._pen.label(alone, role=neurons[0].a.role)
        plot = Plot(self._pen, self._area, padded(xs), padded(ys), titles, None if up else {0: ""})
        return plot.axes, plot.at(xs, ys)

    def _curves(self, neurons: list[Neuron], xs: Array, outputs: Array) -> tuple[VGroup, Points]:
        """Each neuron's output against the only input."""
        pen, columns = self._pen, [neuron.index for neuron in neurons]
        ys = outputs[:, columns]
        heading = pen.label("features: the hidden outputs", role="activation")
        titles = self._title(self._step.inputs[0]), heading
        plot = Plot(pen, self._area, padded(xs), padded(ys), titles)
        heights = self._step.network.forward(plot.xs[:, np.newaxis])[1][1][:, columns]
        view = VGroup(plot.axes, *(plot.curve(curve, "activation", 2.5) for curve in heights.T))
        ends = plot.at(plot.across[1], heights[-1])
        levels = _spread(ends[:, 1], plot.box.top - 0.15)
        for neuron, end, y in zip(neurons, ends, levels, strict=True):
            beside = point(end[0] + 0.25, y)
            name = put(pen.formula(neuron.a.term, MEDIUM), beside + point(0.08, 0), across=0)
            view.add(pen.line(end, beside, "activation", 1.5), name)
        return view, plot.at(xs[:, np.newaxis], ys)

    def _title(self, neuron: Neuron) -> VGroup:
        """What the neuron stands for, and its symbol."""
        lesson = self._step.lesson
        text = f"feature from neuron {neuron.index + 1}"
        if neuron.is_input:
            scaled = "" if lesson.settings.data.scale == "none" else "scaled "
            text = scaled + lesson.data.features[neuron.index].name
        symbol = put(self._pen.formula(neuron.a.term, MEDIUM), point(-0.2, 0), across=1)
        return VGroup(symbol, self._pen.label(text, role=neuron.a.role, across=0, width=3.2))


def _spread(heights: Array, top: float) -> Array:
    """Heights near these, in the same order, with room for a name at each."""
    order = np.argsort(heights)
    steps = NAME_PITCH * np.arange(len(heights))
    rising = np.maximum.accumulate(heights[order] - steps)
    spread: Array = (np.minimum(rising, top - steps[-1]) + steps)[np.argsort(order)]
    return spread
