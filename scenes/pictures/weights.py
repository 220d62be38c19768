"""What a weight is: a dial that sets its edge, and how its indices read."""

from typing import NamedTuple

import numpy as np
from manim import Animation, VGroup

from nnlecture.maths import Edge, Neuron
from nnlecture.maths.experiments import with_input_raised
from nnlecture.stage import geometry
from nnlecture.stage.layout import HUGE, LARGE, MEDIUM, Box, Depth, keep_within, point, put
from nnlecture.stage.motion import Drive, along, appear, grow, together
from nnlecture.stage.network.diagram import Diagram
from nnlecture.stage.pen import Pen
from nnlecture.stage.widgets.number_line import NumberLine
from nnlecture.stage.widgets.plot import Readout
from nnlecture.terms import term


class WeightDial:
    def __init__(self, pen: Pen, diagram: Diagram, edge: Edge, area: Box) -> None:
        self._diagram, self._edge = diagram, edge
        self._reach = max(2.0, abs(edge.weight.value))
        span = (-1.1 * self._reach, 1.1 * self._reach)
        self._line = NumberLine(pen, span, area.at(0.5, 0.4), area.width - 1)
        self._dot = pen.dot(point(0, 0), "weight", 0.13)
        self._readout = Readout(pen, edge.weight, area.at(0.3, 0.68), LARGE)
        self._key = VGroup()
        for end, role, words in zip(
            span, ("negative", "positive"), ("against", "for"), strict=True
        ):
            tip, half = self._line.at(end), point(0, 0.09)
            wedge = geometry.polygon(self._line.at(0), tip + half, tip - half)
            self._key.add(
                pen.shape(wedge, role, 0, 1, Depth.GLOW),
                pen.label(
                    pen.script(f"label.counts-{words}"),
                    self._line.at(end / 2) - point(0, 0.95),
                    MEDIUM,
                    role,
                ),
            )
        self._show(edge.weight.value)

    def draw(self) -> Animation:
        return appear(VGroup(self._line, self._key, self._dot), self._readout)

    def turn(self) -> Animation:
        """Up, down past zero, and back to the real value."""
        route = [self._edge.weight.value, self._reach, -self._reach, self._edge.weight.value]

        def update(alpha: float) -> None:
            value = along(route, alpha)
            self._show(value)
            network = self._edge.neuron.step.network
            self._diagram.set({}, network.with_weight(*self._edge.place, value))

        line = self._diagram.lines[self._edge]
        return Drive([self._dot, self._readout.counter, line], update, 3)

    def _show(self, value: float) -> None:
        put(self._dot, self._line.at(value))
        self._readout.display(value)


def raise_input(diagram: Diagram, edge: Edge) -> Animation:
    """An input grows and sinks back, and the sum that it feeds follows."""
    ends = edge.source, edge.neuron

    def update(alpha: float) -> None:
        values = with_input_raised(edge, along([0, 1, 1, 0], alpha))
        diagram.set(dict(zip(ends, values, strict=True)))

    return Drive(map(diagram.neuron, ends), update, 3.2)


class Index(NamedTuple):
    name: str
    role: str
    latex: str
    note: str


class Indices:
    """A symbol, large, with a note on each index."""

    def __init__(
        self, pen: Pen, letter: str, upper: list[Index], lower: list[Index], area: Box
    ) -> None:
        between = "," if any(len(index.latex) > 1 for index in lower) else r"\,"
        raised, lowered = (
            between.join(term(i.name, i.role, i.latex) for i in row) for row in (upper, lower)
        )
        source = letter + (f"^{{{raised}}}" if upper else "") + f"_{{{lowered}}}"
        self.symbol = put(pen.formula(source, HUGE * 1.9), area.centre)
        self.lower = [index.name for index in lower]
        under = [point(-1.3, -1.3), point(1.3, -1.3)]
        offsets = [point(0.9, 1.2) for _ in upper] + under[-len(lower) :]
        self._notes = {}
        for index, offset in zip(upper + lower, offsets, strict=True):
            up = np.sign(offset[1])
            tip = Box.of(*self.symbol.terms(index.name)).padded(0.12).at(0.5, (1 + up) / 2)
            label = pen.label(
                index.note, tip + offset, MEDIUM * 1.15, index.role, width=2.9, lines=2
            )
            keep_within(put(label, tip + offset - point(0, 0.17 * up), up=(1 - up) / 2), area)
            arrow = pen.arrow(tip + offset - point(0, 0.3 * up), tip, index.role)
            self._notes[index.name] = (label, arrow)

    @classmethod
    def of_weight(cls, pen: Pen, edge: Edge, area: Box) -> Indices:
        notation, source, neuron = (
            edge.neuron.step.notation,
            edge.source.index + 1,
            edge.neuron.index + 1,
        )
        ends = [
            Index("source", "input", str(source), pen.script("label.from-input", number=source)),
            Index("neuron", "z", str(neuron), pen.script("label.to-neuron", number=neuron)),
        ]
        letter = term("letter", "weight", notation.weight_letter)
        return cls(
            pen,
            letter,
            [_layer_of(edge.neuron)],
            ends if notation.source_first else ends[::-1],
            area,
        )

    @classmethod
    def of_neuron(cls, pen: Pen, neuron: Neuron, area: Box) -> Indices:
        layer, letter = _layer_of(neuron), term("letter", "z", "z")
        place = Index(
            "neuron",
            "z",
            str(neuron.index + 1),
            pen.script("label.neuron", number=neuron.index + 1),
        )
        if neuron.step.notation.source_first:
            return cls(pen, letter, [], [layer, place], area)
        return cls(pen, letter, [layer], [place], area)

    def explain(self, *names: str) -> Animation:
        notes = (self._notes[name] for name in names)
        steps = (together(appear(label), grow(arrow, from_start=True)) for label, arrow in notes)
        return together(*steps, lag=0.8)


def _layer_of(neuron: Neuron) -> Index:
    return Index(
        "layer",
        "text",
        neuron.step.notation.layer_mark(neuron.layer),
        neuron.step.lesson.script("label.layer", number=neuron.layer + 1),
    )
