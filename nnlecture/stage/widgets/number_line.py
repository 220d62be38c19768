"""Number lines: a plain one, a running total, a gap and its square."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from manim import Animation, VGroup
from numpy.typing import ArrayLike

from nnlecture.maths import Neuron, Quantity
from nnlecture.maths.axes import padded
from nnlecture.maths.regions import Range
from nnlecture.maths.rounding import steady
from nnlecture.stage import geometry
from nnlecture.stage.layout import LARGE, MEDIUM, Box, Points, keep_within, point, put
from nnlecture.stage.morph import fly
from nnlecture.stage.motion import Drive, along, appear, change, grow, together
from nnlecture.stage.pen import Pen
from nnlecture.stage.widgets.plot import ticks_along

TICK = point(0, 0.07)


class NumberLine(VGroup):
    def __init__(self, pen: Pen, span: Range, centre: Points, length: float) -> None:
        self._span, self._centre, self._length = span, centre, length
        marks = ticks_along(span, length)
        spots = self.at(list(marks))
        super().__init__(
            pen.line(self.at(span[0]), self.at(span[1]), "muted"),
            pen.shape(geometry.segments(spots - TICK, spots + TICK), "muted", 2),
            *(
                pen.counter(self.at(x) - 4.5 * TICK, "muted").display(text)
                for x, text in marks.items()
            ),
        )

    def at(self, value: ArrayLike) -> Points:
        offset = np.interp(
            np.asarray(value, dtype=float), self._span, (-self._length / 2, self._length / 2)
        )
        return np.asarray(self._centre + np.multiply.outer(offset, point(1, 0)))


class RunningTotal:
    """A sum as arrows laid head to tail, each on a step of its own."""

    def __init__(self, pen: Pen, totals: Sequence[Quantity], area: Box) -> None:
        self._pen, self._area = pen, area
        self._values = [0.0, *(total.value for total in totals)]
        self._form = totals[-1].figure(), totals[-1].decimals
        self._rise = min(0.42, (area.height - 1.1) / len(totals))
        self._done = 0
        base = area.at(0.5, 0) + point(0, 0.45)
        self.line = NumberLine(pen, padded(self._values, 0.15), base, area.width - 1)
        self._dot = pen.dot(self.line.at(0), "z")
        self._total = pen.counter(point(0, 0), "z", MEDIUM)

    def add_products(self) -> Animation:
        return self._add(len(self._values) - 2, "z")

    def add_bias(self) -> Animation:
        return self._add(1, "weight")

    def _add(self, count: int, role: str) -> Animation:
        """Lay the next `count` arrows."""
        first, self._done = self._done, self._done + count
        spots = self.line.at(self._values)
        shapes = [self._pen.shape(np.empty((0, 3)), role, 5) for _ in range(count)]
        guide = self._pen.shape(np.empty((0, 3)), "line", 2)
        top = point(0, self._rise * (len(self._values) - 1) + 0.35)

        def update(alpha: float) -> None:
            reached = along(range(first, first + count + 1), alpha)
            value = float(np.interp(reached, range(len(spots)), self._values))
            tip = self.line.at(value)
            for place, shape in enumerate(shapes, start=first):
                if reached > place:
                    lift = point(0, self._rise * (place + 1))
                    end = spots[place + 1] if reached >= place + 1 else tip
                    shape.points = geometry.arrow(spots[place] + lift, end + lift)
            guide.points = geometry.dashes(tip, tip + point(0, self._rise * np.ceil(reached)))
            put(self._dot, tip)
            self._total.anchor = tip + top
            self._total.display("").display(steady(value, *self._form))

        return Drive([*shapes, guide, self._dot, self._total], update, 1.2 * count)


class Gap:
    """A prediction and its target on a number line, and the square on the gap between them."""

    def __init__(self, pen: Pen, output: Neuron, area: Box, foot: float) -> None:
        """The line stands `foot` above the bottom of the area."""
        self._pen = pen
        prediction, target = output.a, output.target
        gap = replace(prediction, value=abs(target.value - prediction.value), role="loss")
        self._area = gap.squared().write(Quantity.figure).source
        ends = [prediction.value, target.value]
        bounded = output.function in ("sigmoid", "softmax")
        span = padded([*ends, 0, 1], 0.02) if bounded else padded(ends, 0.4)
        share = abs(target.value - prediction.value) / (span[1] - span[0])
        length = min(area.width - 1.2, (area.height - 1.3) / (share or 1e-9))
        self.line = NumberLine(pen, span, area.at(0.5, 0) + point(0, foot), length)
        self._ends = self.line.at(prediction.value), self.line.at(target.value)
        labels = [pen.formula(f"{q.term} = {q.number()}", MEDIUM) for q in (prediction, target)]
        middle = np.mean(self._ends, axis=0) - point(0, 0.85)
        reach = max(abs(self._ends[1][0] - self._ends[0][0]), Box.of(*labels).width + 0.4) / 2
        side = 1 if prediction.value <= target.value else -1
        put(labels[0], middle - point(side * reach, 0))
        put(labels[1], middle + point(side * reach, 0))
        keep_within(VGroup(*labels), area)
        self.prediction = VGroup(pen.dot(self._ends[0], prediction.role, 0.11), labels[0])
        self.target = VGroup(pen.dot(self._ends[1], target.role, 0.11), labels[1])

    def enter(self, origin: Box | None) -> Animation:
        """The prediction arrives from where it stands."""
        return fly([self.prediction], [origin or Box.of(self.prediction)])

    def span(self) -> Animation:
        return grow(self._pen.shape(geometry.segments(*self._ends), "loss", 8), from_start=True)

    def to_square(self) -> Animation:
        left, right = sorted(float(end[0]) for end in self._ends)
        base = float(self._ends[0][1])
        square = self._pen.shape(geometry.rectangle(Box(left, base, right, base)), "loss", 3, 0.3)
        risen = geometry.rectangle(Box(left, base, right, base + right - left))
        rising = change([square], lambda: square.set_points(risen), 1.6)
        area = put(self._pen.formula(self._area, LARGE), Box.of(square).centre)
        fits = Box.of(square).padded(-0.1).holds(Box.of(area))
        return together(rising, appear(area), lag=0.7) if fits else rising
