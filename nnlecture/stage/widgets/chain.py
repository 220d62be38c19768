"""Steps that follow one another, as a column of named boxes."""

from collections.abc import Sequence

import numpy as np
from manim import Animation, VGroup

from nnlecture.stage.layout import NORMAL, Box, point
from nnlecture.stage.motion import appear, grow, together
from nnlecture.stage.pen import Pen


class Chain:
    def __init__(self, pen: Pen, steps: Sequence[tuple[str, str]], area: Box) -> None:
        """Each step is its words and its role."""
        half = 1.15 * (len(steps) - 1) / 2
        spots = [area.centre + point(0, y) for y in np.linspace(half, -half, len(steps))]
        self.boxes = [
            VGroup(pen.frame(Box.around(spot, 3, 0.45), role), pen.label(words, spot, NORMAL, role))
            for (words, role), spot in zip(steps, spots, strict=True)
        ]
        self._arrows = [pen.arrow(s + point(0, 0.76), s + point(0, 0.4)) for s in spots[1:]]

    def draw(self) -> Animation:
        steps: list[Animation] = [appear(self.boxes[0], run_time=0.7)]
        for arrow, box in zip(self._arrows, self.boxes[1:], strict=True):
            steps.append(together(grow(arrow, from_start=True), appear(box, by=point(0, -0.25))))
        return together(*steps, lag=0.7)
