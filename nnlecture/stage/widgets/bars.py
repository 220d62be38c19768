"""A few numbers as bars on a common scale."""

from collections.abc import Sequence

from manim import Animation, VGroup, VMobject

from nnlecture.maths import Edge, Quantity, WorkedStep
from nnlecture.stage import geometry
from nnlecture.stage.layout import MEDIUM, Box, point, put
from nnlecture.stage.motion import appear, grow, together
from nnlecture.stage.pen import Pen

MOST_BARS = 13


class Bars:
    """One row for each value, with its name on the left and its number on the right.

    self.play(Bars.of(self.pen, [neuron.z for neuron in outputs], area).draw())
    """

    def __init__(
        self,
        pen: Pen,
        names: Sequence[VMobject],
        values: Sequence[Quantity],
        area: Box,
        full: float = 0,
    ) -> None:
        """The scale reaches at least to `full`."""
        self.names, self._values = names, list(values)
        self.numbers = [pen.formula(value.number(), MEDIUM) for value in values]
        pitch = min(0.85, area.height / len(values))
        left = area.left + max(Box.of(name).width for name in names)
        right = area.right - max(Box.of(number).width for number in self.numbers)
        self._sizes = sizes = [value.value for value in values]
        low, high = min(0, *sizes), max(full, *sizes)
        unit = (right - left - 0.6) / ((high - low) or 1)
        zero = left + 0.3 - low * unit
        top = area.centre[1] + pitch * len(values) / 2
        self.axis = pen.line(point(zero, top), point(zero, top - pitch * len(values)), "muted")
        if full:
            end = zero + full * unit
            frame = Box(zero, top - pitch * len(values), end, top).padded(0, -pitch * 0.22)
            self.axis = pen.shape(geometry.rectangle(frame), "line", 2)
        self.bars = []
        for place, (name, number, value) in enumerate(
            zip(names, self.numbers, values, strict=True)
        ):
            y = top - pitch * (place + 0.5)
            put(name, point(left, y), across=1)
            put(number, point(area.right, y), across=1)
            box = Box(zero, y - pitch * 0.28, zero + value.value * unit, y + pitch * 0.28)
            self.bars.append(pen.shape(geometry.rectangle(box), value.role, 1.5, 0.7))

    @classmethod
    def of(cls, pen: Pen, values: Sequence[Quantity], area: Box, full: float = 0) -> Bars:
        """Each named by its own symbol."""
        return cls(pen, [pen.formula(value.term, MEDIUM) for value in values], values, area, full)

    @property
    def largest(self) -> VGroup:
        return self._row(self._sizes.index(max(self._sizes)))

    @property
    def parts(self) -> list[VMobject]:
        return [self.axis, *self.names, *self.bars, *self.numbers]

    def row_of(self, value: Quantity) -> VGroup:
        """Its name, its bar and its number."""
        return self._row(self._values.index(value))

    def _row(self, place: int) -> VGroup:
        return VGroup(self.names[place], self.bars[place], self.numbers[place])

    def draw(self) -> Animation:
        labels = [VGroup(*pair) for pair in zip(self.names, self.numbers, strict=True)]
        bars = grow(*self.bars, from_start=True, run_time=1.4)
        return together(appear(self.axis, *labels), bars, lag=0.3)


def gradient_bars(
    pen: Pen, step: WorkedStep, edges: Sequence[Edge], area: Box
) -> tuple[Bars, list[Edge]]:
    """The worked gradients and the largest others, and the edges that are among them."""
    pairs = [(edge.weight, edge.gradient) for edge in edges]
    pairs += [(neuron.bias, neuron.bias_gradient) for neuron in step.biased]
    worked = [edge.weight for edge in step.route] + [n.bias for n in step.path[1:]]
    largest = sorted(pairs, key=lambda pair: (pair[0] not in worked, -abs(pair[1].value)))[
        :MOST_BARS
    ]
    shown = dict(pair for pair in pairs if pair in largest)
    names = [pen.formula(parameter.term, MEDIUM * 0.9) for parameter in shown]
    return Bars(pen, names, list(shown.values()), area), [e for e in edges if e.weight in shown]
