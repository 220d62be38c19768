"""Two gradients adding up to one arrow, which points straight uphill."""

import numpy as np
from manim import Animation, VGroup, VMobject

from nnlecture.maths.direction import Direction
from nnlecture.stage import geometry
from nnlecture.stage.layout import MEDIUM, NORMAL, Box, Depth, Points, keep_within, point, put
from nnlecture.stage.motion import appear, dim, fade_in, grow, together, trace
from nnlecture.stage.painted import Bitmap
from nnlecture.stage.pen import Pen
from nnlecture.theme import rgb

LENGTH = 0.3  # of the map's side


class GradientArrow:
    def __init__(self, pen: Pen, direction: Direction, area: Box) -> None:
        self._pen = pen
        side = min(area.width - 0.9, area.height - 0.6)
        self._box = box = Box.around(area.centre + point(0.45, 0.3), side, side)
        losses = direction.losses[::-1, :, np.newaxis]
        height = (losses - losses.min()) / (np.ptp(losses) or 1)
        low, high = rgb(pen.colour("background")), rgb(pen.colour("loss"))
        self._map = Bitmap(box).display(low + (0.05 + 0.55 * height) * (high - low))
        self._contours = [
            pen.shape(geometry.polyline(corners), "loss", 2, depth=Depth.GRID, opacity=0.6)
            for line in direction.contours
            for corners in [box.at(0, 0) + side * np.pad(line, ((0, 0), (0, 1)))]
        ]
        across, up = (pen.formula(parameter.term, NORMAL) for parameter in direction.parameters)
        self._frame = VGroup(
            pen.shape(geometry.rectangle(box), "line", 2),
            put(across, box.at(0.5, 0) - point(0, 0.1), up=1),
            put(up, box.at(0, 0.5) - point(0.12, 0), across=1),
            pen.dot(box.centre, "text"),
        )
        slope = point(*(gradient.value for gradient in direction.gradients))
        slope /= np.abs(slope).max()  # before squaring, which could underflow
        self._arrow = LENGTH * side * slope / np.linalg.norm(slope)
        corner = box.centre + self._arrow * [1, 0, 0]
        self._parts = [
            pen.arrow(box.centre, corner, "gradient", 4),
            pen.arrow(corner, box.centre + self._arrow, "gradient", 4),
        ]

    def draw(self) -> Animation:
        return together(fade_in(self._map, self._frame), trace(*self._contours), lag=0.5)

    def add_parts(self) -> Animation:
        return grow(*self._parts, from_start=True, lag=0.5, run_time=1.4)

    def add_sum(self) -> Animation:
        uphill = self._labelled(self._arrow, "gradient", self._pen.script("label.uphill"))
        return together(uphill, dim(*self._parts, to=0.5))

    def turn_round(self) -> Animation:
        return self._labelled(-self._arrow, "text", self._pen.script("label.downhill"))

    def _labelled(self, arrow: Points, role: str, words: str) -> Animation:
        pen, tip = self._pen, self._box.centre + arrow
        shaft: VMobject = pen.shape(geometry.arrow(self._box.centre, tip, head=0.26), role, 9)
        label = pen.plated(pen.label(words, size=MEDIUM, role=role))
        put(label, tip + point(0, 0.4 if arrow[1] > 0 else -0.4))
        keep_within(label, self._box.padded(-0.05))
        return together(grow(shaft, from_start=True), appear(label), lag=0.6)
