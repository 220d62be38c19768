"""Steps of different sizes, on the average loss."""

import math

import numpy as np
from manim import Animation, VGroup, VMobject

from nnlecture.maths import Edge
from nnlecture.maths.axes import padded
from nnlecture.maths.experiments import Valley
from nnlecture.maths.rounding import as_typed, figure
from nnlecture.stage import geometry
from nnlecture.stage.layout import MEDIUM, Box, point, put
from nnlecture.stage.motion import Drive, appear, ease, grow, together, trace
from nnlecture.stage.pen import Pen
from nnlecture.stage.widgets.plot import CURVE_POINTS, Plot

MOST_FOOTPRINTS = 10


class Strides:
    def __init__(self, pen: Pen, edge: Edge, valley: Valley, large: float, area: Box) -> None:
        self._pen, self._valley = pen, valley
        slope = figure(valley.slope, edge.weight.decimals).text
        across = padded([valley.start, valley.landing(large)], 0.3)
        heights = [valley.loss(weight) for weight in np.linspace(*across, CURVE_POINTS)]
        titles = (
            pen.formula(edge.weight.term, MEDIUM),
            pen.label(f"average loss (slope {slope} at the start)", role="loss"),
        )
        graph, self._below = area.split(area.height - 1.1)
        self._plot = Plot(pen, graph, across, padded(heights, 0.15), titles)
        self._curve = self._plot.curve(heights, "loss")
        self._start = self._plot.at(valley.start, valley.loss(valley.start))

    def draw(self) -> Animation:
        start = grow(self._pen.dot(self._start, "text"))
        return together(self._plot.draw(), trace(self._curve), start, lag=0.4)

    def hop(self, rate: float, role: str, verdict: str, side: float) -> Animation:
        landing = self._valley.landing(rate)
        end = self._plot.at(landing, self._valley.loss(landing))
        t = np.linspace(0, 1, 41)[:, np.newaxis]
        lift = min(
            0.8, abs(end[0] - self._start[0]) / 2, self._plot.box.top - max(end[1], self._start[1])
        )
        flight = self._start + t * (end - self._start) + 4 * t * (1 - t) * point(0, lift)
        path: VMobject = self._pen.shape(geometry.polyline(flight), role, 3)
        dot = self._pen.dot(end, role)
        ball = Drive([dot], lambda a: put(dot, flight[round(ease(a) * (len(flight) - 1))]), 1.3)
        caption = self._caption(rate, role, verdict, side)
        return together(trace(path), ball, grow(self._pen.ring(end, role)), caption)

    def walk(self, rate: float, weights: list[float]) -> Animation:
        """One footprint for each step, or for evenly chosen steps where there are many."""
        chosen = weights[:: -math.ceil(len(weights) / MOST_FOOTPRINTS)][::-1]
        spots = self._plot.at(chosen, [self._valley.loss(weight) for weight in chosen])
        steps = grow(*(self._pen.dot(spot, "weight", 0.06) for spot in spots), lag=0.9, run_time=2)
        return together(steps, self._caption(rate, "weight", f"ours, {len(weights)} steps", 0.5))

    def _caption(self, rate: float, role: str, verdict: str, side: float) -> Animation:
        note = self._pen.formula(rf"\eta = {as_typed(rate).latex}", MEDIUM)
        words = self._pen.label(verdict, self._below.at(side, 0.85), MEDIUM, role)
        return appear(VGroup(words, put(note, self._below.at(side, 0.25))))
