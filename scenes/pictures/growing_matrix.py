"""A layer's weights as a grid of cells, which grows to the size of a large network's."""

import numpy as np
from manim import Animation, VGroup

from nnlecture.stage import geometry
from nnlecture.stage.layout import LARGE, Box, Depth, point
from nnlecture.stage.motion import Drive, appear, ease
from nnlecture.stage.pen import Pen

LARGEST = 1000  # rows, and columns
MOST_RULES = 90  # any more would blur into a plain square


class GrowingMatrix:
    def __init__(self, pen: Pen, shape: tuple[int, ...], area: Box) -> None:
        self._pen, self._shape = pen, np.array(shape)
        side = area.height - 0.2
        self._box = Box.around(area.at(0.5, 0.5) - point(2.2, 0), side, side)
        self._frame = pen.shape(geometry.rectangle(self._box), "weight", 4, 0.12)
        self._rules = pen.shape(np.empty((0, 3)), "weight", 2, depth=Depth.LINE)
        self._count = pen.counter(self._box.at(1, 0.5) + point(0.5, 0), "weight", LARGE, across=0)
        self._show(0)

    def draw(self) -> Animation:
        return appear(VGroup(self._frame, self._rules), self._count)

    def grow(self) -> Animation:
        return Drive([self._rules, self._count], lambda alpha: self._show(ease(alpha)), 3)

    def compute(self) -> Animation:
        """Every cell lights at once."""

        def update(alpha: float) -> None:
            self._frame.fill_rgbas[0, 3] = 0.12 + 0.6 * np.sin(np.pi * max(0, 2 * alpha - 1)) ** 2

        return Drive([self._frame], update, 2)

    def _show(self, share: float) -> None:
        counts = self._shape ** (1 - share) * LARGEST**share
        down, across = self._shape ** (1 - share) * np.maximum(self._shape, MOST_RULES) ** share
        box, rules = self._box, []
        for x in np.arange(1, across) / across:
            rules += [box.at(x, 0), box.at(x, 1)]
        for y in 1 - np.arange(1, down) / down:
            rules += [box.at(0, y), box.at(1, y)]
        ends = np.reshape(rules, (-1, 2, 3))
        self._rules.points = geometry.segments(ends[:, 0], ends[:, 1])
        self._rules.stroke_width = min(2, 40 / max(down, across))
        self._count.display(self._pen.script("label.weights", count=int(counts.round().prod())))
