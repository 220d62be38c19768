"""Why columns are scaled: their raw values on one axis, gathering round zero."""

import numpy as np
from manim import Animation, VGroup

from nnlecture.maths import Neuron
from nnlecture.maths.axes import padded
from nnlecture.maths.sampling import sampled_rows
from nnlecture.stage import geometry
from nnlecture.stage.layout import NORMAL, Box, Depth, Points, point, put
from nnlecture.stage.motion import Drive, ease, fade_in, grow, stress, together, vanish
from nnlecture.stage.pen import Pen
from nnlecture.stage.widgets.number_line import NumberLine

NAME_ROOM = 2.8
STRIP = 0.45  # of a column's share of the height, over which its dots are spread


class Scaling:
    """Each column is a strip of dots, and all share the number line under them."""

    def __init__(self, pen: Pen, features: list[Neuron], area: Box) -> None:
        step = features[0].step
        data, columns = step.lesson.data, [feature.index for feature in features]
        rows = sampled_rows(data)
        self._worked = int(np.searchsorted(rows, step.row))
        names, plot = area.cut(NAME_ROOM)
        foot, pitch = plot.at(0.5, 0) + point(0, 0.45), (area.height - 0.7) / len(columns)
        levels = area.top - pitch * (np.arange(len(columns)) + 0.5)
        spread = np.random.default_rng(0).permutation(np.linspace(-1, 1, len(rows)))
        heights = levels + STRIP * min(pitch, 1.6) / 2 * spread[:, np.newaxis] * (len(rows) > 12)
        self._lines, self._spots, self._names = [], [], []
        for key, table in (("label.raw", data.raw_x), ("label.scaled", data.x)):
            values = table[rows][:, columns]
            line = NumberLine(pen, padded([0, *values.flat], 0.05), foot, plot.width - 0.8)
            zero = geometry.dashes(line.at(0), point(line.at(0)[0], area.top))
            self._lines.append(VGroup(line, pen.shape(zero, "line", 2, depth=Depth.GRID)))
            self._spots.append(line.at(values) * [1, 0, 0] + heights[..., np.newaxis] * [0, 1, 0])
            texts = (pen.script(key, name=data.features[n].name) for n in columns)
            labels = (
                pen.label(text, point(names.left, y), NORMAL, "input", 0, NAME_ROOM, 3)
                for text, y in zip(texts, levels, strict=True)
            )
            self._names.append(VGroup(*labels))
        self._dots = pen.shape(np.empty((0, 3)), "input", 0, 0.8, Depth.MARK)
        self._rings = [pen.ring(point(0, 0)) for _ in columns]

    def draw(self) -> Animation:
        """The dots run out from zero to their values."""
        raw = self._spots[0]
        zero = raw * [0, 1, 0] + self._lines[0][1].points[0] * [1, 0, 0]
        running = Drive([self._dots], lambda t: self._place(zero + ease(t) * (raw - zero)), 2.5)
        return together(fade_in(self._lines[0], self._names[0]), running, lag=0.8)

    def point_out(self) -> Animation:
        return together(grow(*self._rings), stress(self._dots), lag=0.7)

    def scale(self) -> Animation:
        (raw, scaled), (old, new) = self._spots, zip(self._lines, self._names, strict=True)
        moving = Drive(
            [self._dots, *self._rings], lambda t: self._place(raw + ease(t) * (scaled - raw)), 2.4
        )
        return together(moving, together(vanish(*old, run_time=1.2), fade_in(*new), lag=1.4))

    def _place(self, spots: Points) -> None:
        self._dots.points = geometry.stamped(0.06 * geometry.UNIT_CIRCLE, spots)
        for ring, spot in zip(self._rings, spots[self._worked], strict=True):
            put(ring, spot)
