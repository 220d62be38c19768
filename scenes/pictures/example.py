"""One row, the network, and the answer that comes out."""

import numpy as np
from manim import Animation, VGroup, VMobject

from nnlecture.engine import Array, Network
from nnlecture.lesson.dataset import Dataset
from nnlecture.maths import Neuron, Wording
from nnlecture.maths.planes import around
from nnlecture.maths.regions import layers_of
from nnlecture.maths.rounding import as_typed, figure, percent
from nnlecture.maths.sampling import sampled_rows
from nnlecture.scenes.pictures.wiring import MOST_DISCS, Miniature
from nnlecture.stage import geometry
from nnlecture.stage.layout import (
    HUGE,
    MEDIUM,
    NORMAL,
    SMALL,
    Box,
    Depth,
    Points,
    point,
    put,
    stack,
)
from nnlecture.stage.motion import (
    Drive,
    Look,
    Track,
    appear,
    fade_in,
    grow,
    leaves,
    together,
    tween,
    within,
)
from nnlecture.stage.pen import Pen
from nnlecture.stage.text import width_of
from nnlecture.stage.widgets.scatter import NOTHING

MOST_LINES = 4
CARD_WIDTH = 2.75
_SPACE = 0.16


class Card(VGroup):
    """What is known of the worked row, under its name. `ports` are where its edges start."""

    def __init__(self, pen: Pen, data: Dataset, name: str, area: Box) -> None:
        cells = _cells(data)
        shown, width = sorted(list(cells)[:MOST_LINES]), area.width - 0.35
        is_few = len(shown) <= 2
        sizes = (MEDIUM, HUGE) if is_few else (SMALL, NORMAL)
        lines = []
        for heading, value in (cells[index] for index in shown):
            size = sizes[1] if width_of(value) * sizes[1] < width else MEDIUM
            words = pen.label(heading, None, sizes[0], "muted", width=width, lines=2)
            number = pen.label(value, None, size, "input", width=width, lines=2)
            lines.append(
                VGroup(words, put(number, Box.of(words).at(0.5, 0) - point(0, 0.14), up=1))
            )
        if rest := len(cells) - len(shown):
            lines.append(VGroup(pen.label(pen.script("maps.more", count=rest), role="muted")))
        heights = [Box.of(line).height for line in lines]
        gap = min(0.7, (area.height - 0.55 - sum(heights)) / (len(lines) + 1))
        box = Box.around(area.centre, area.width, sum(heights) + gap * (len(lines) + 1))
        stack(lines, box, gap)
        title = pen.label(name, None, MEDIUM, width=area.width, lines=2)
        plate = pen.shape(geometry.rounded(box, 0.2), "input", 3, 0.07)
        self.ports = {
            index: point(box.right, Box.of(line).centre[1])
            for index, line in zip(shown, lines, strict=False)
        }
        super().__init__(plate, put(title, box.at(0.5, 1) + point(0, _SPACE), up=0), *lines)

    def leave(self, spot: Points) -> Animation:
        """Come out of the row's dot."""
        looks = [(leaf, Look.of(leaf)) for leaf in leaves([self])]
        return tween([Track(leaf, look.scaled(0, spot).faded(), look) for leaf, look in looks])


def _cells(data: Dataset) -> dict[int, tuple[str, str]]:
    """Each column's heading and value, by the input that carries it; the most telling first."""
    cells: dict[str, tuple[int, str, str]] = {}
    for index in [*data.plotted, *range(len(data.features))]:
        column, value = data.features[index], data.raw_x[data.example, index]
        if (category := column.category) is None:
            unit = f" ({column.unit})" if column.unit else ""
            cells[column.key] = index, column.name + unit, as_typed(value).text
        elif value or category.key not in cells:
            cells[category.key] = index, category.name, data.value_of(category, data.example)
    return {index: (heading, value) for index, heading, value in cells.values()}


class Dial(VGroup):
    """The output layer as a ring: shared among the classes, or filled as far as the amount."""

    def __init__(self, pen: Pen, neuron: Neuron, centre: Points, radius: float) -> None:
        """It gives the figure of this output."""
        data, output = neuron.step.lesson.data, neuron.index
        self._wording = Wording(neuron.step.lesson)
        self._data, self._output, self.centre, self.radius = data, output, centre, radius
        self._span = around(data.y[:, output], 0.15) if len(data.x) > 1 else (-0.1, 1.1)
        hues = pen.theme.classes[: len(data.classes)] or ["activation"]
        self.arcs = [pen.shape(NOTHING, hue, 17 * radius, depth=Depth.MARK) for hue in hues]
        self.figure = pen.counter(centre, "text", 0.52 * radius)
        self.track = pen.shape(centre + radius * geometry.UNIT_CIRCLE, "line", 17 * radius)
        self.track.set_stroke(opacity=0.5)
        face = pen.shape(self.track.points, "background", 17 * radius, 1, Depth.GLOW)
        super().__init__(face, self.track, *self.arcs, self.figure)

    def display(self, outputs: Array, reached: float = 1) -> None:
        """The ring fills, and the figure counts, as far as `reached`."""
        data, value = self._data, outputs[self._output]
        if data.classes:
            shares = np.array([1 - value, value]) if data.task == "binary" else outputs
            first = 1 if data.task == "binary" else self._output
            text = percent(reached * value).text
        else:
            shares, first = np.array([self.share_of(value)]), 0
            amount = data.y_scale.undo(outputs)[self._output]
            exact = self._wording.figure(reached * amount, self._output)
            text = (figure(exact.value, 2) if exact.exponent > 0 else exact).text
        start = 0.0
        for n in np.roll(range(len(shares)), -first):
            turn = float(2 * np.pi * shares[n] * reached)
            arc = geometry.arc(self.centre, self.radius, np.pi / 2 - start, -turn, 6)
            self.arcs[n].points, start = arc if turn > 1e-3 else NOTHING, start + turn
        width = Box.of(self.figure.display(text if reached else "?")).width
        if width > 1.6 * self.radius:
            self.figure.scale(1.55 * self.radius / width, about_point=self.centre)

    def share_of(self, amount: float) -> float:
        return float(np.interp(amount, self._span, (0, 1)))

    def at(self, share: float, reach: float = 1) -> Points:
        """Clockwise from the top."""
        turn = 2 * np.pi * share
        return self.centre + reach * self.radius * point(np.sin(turn), np.cos(turn))


class Example:
    """The worked row's card, wired through a small network to a dial.

    >>> example = Example(pen, output, area)
    >>> scene.play(appear(example.card)), scene.play(example.answer(trained))
    """

    def __init__(self, pen: Pen, output: Neuron, area: Box) -> None:
        """The dial gives the figure of this output."""
        lesson = output.step.lesson
        self._pen, self._data, self._output = pen, lesson.data, output.index
        data, self._wording = lesson.data, Wording(lesson)
        left, rest = area.cut(CARD_WIDTH - 0.5 * (data.x.shape[1] <= 2), gap=0)
        name = pen.script("maps.row", row=self._wording.row, number=str(data.numbers[data.example]))
        self.card = Card(pen, data, name, left)
        radius = min(1.4, 0.2 * rest.width)
        self._room = 2 * radius + (1.2 if radius == 1.4 else 0.5)
        centre = point(area.right - self._room / 2, area.centre[1])
        self.result = self.dial = dial = Dial(pen, output, centre, radius)
        count = min(MOST_DISCS, data.y.shape[1])
        ports = {n: dial.at(0.75 - 0.04 * (n - (count - 1) / 2), 1.085) for n in range(count)}
        middle = Box(rest.left, area.bottom + 0.3, centre[0] - radius, area.top - 0.3)
        self.network = Miniature(pen, lesson.network, middle, (self.card.ports, ports))
        name = self._wording.output_names[output.index]
        if not data.classes and (unit := data.targets[output.index].unit):
            name = f"{name} ({unit})"
        hue = pen.theme.classes[output.index] if data.task == "classes" else "activation"
        words = pen.label(name, None, NORMAL, hue, width=self._room, lines=3)
        self.heading = put(words, dial.at(0, 1.1) + point(0, 0.22), up=0)
        self.mark = VGroup()  # the tick or the cross
        rows = sampled_rows(data)
        self._x, self._row = data.x[rows], int(np.searchsorted(rows, data.example))
        self.show(lesson.network, reached=0)

    @property
    def live(self) -> list[VMobject]:
        return [self.network, self.dial]

    def show(self, network: Network, reached: float = 1) -> None:
        self.network.display(network, self._x, self._row, min(1, reached / 0.6))
        outputs = layers_of(network, self._x[self._row])[-1]
        self.dial.display(outputs, within((0.55, 1), reached))

    def build(self, network: Network) -> Animation:
        self.show(network, reached=0)
        return together(
            grow(*self.network.discs.values(), run_time=0.6),
            fade_in(*self.network.rest, self.heading),
        )

    def enter(self, network: Network) -> Animation:
        """All of it at once, with no answer yet."""
        built = self.build(network)
        return together(appear(self.card), fade_in(self.dial), built)

    def answer(self, network: Network) -> Animation:
        """The row runs through the network, and the dial fills."""

        def update(alpha: float) -> None:
            self.show(network, alpha)
            self.network.wiring.flow(alpha / 0.62)

        return Drive(self.live, update, 1.8)

    def truth(self, is_right: bool | None = None) -> Animation:
        """The true answer under the dial, with a tick or a cross if `is_right` is given."""
        pen, data, dial = self._pen, self._data, self.dial
        caption = pen.label(
            pen.script("maps.true-answer"), dial.at(0.5, 1.1) - point(0, 0.4), role="muted"
        )
        marks = []
        if data.labels is None:
            words, hue = as_typed(data.raw_y[data.example, self._output]).text, "target"
            share = dial.share_of(data.y[data.example, self._output])
            notch = geometry.segments(dial.at(share, 0.86), dial.at(share, 1.16))
            marks.append(pen.shape(notch, "target", 7, depth=Depth.PLATE))
        else:
            label = int(data.labels[data.example])
            words, hue = data.classes[label], pen.theme.classes[label]
        answer = pen.label(words, None, NORMAL, hue, width=self._room - 0.5, lines=2)
        put(answer, Box.of(caption).at(0.5, 0) - point(0, _SPACE), up=1)
        if is_right is not None:
            self.mark.add(tick_or_cross(pen, answer, is_right))
        return together(
            appear(caption, answer, run_time=0.7), grow(*marks, *self.mark, run_time=0.5), lag=0.6
        )


def tick_or_cross(pen: Pen, after: VMobject, is_right: bool) -> VMobject:
    at, strokes = Box.of(after).at(1, 0.5) + point(0.28, 0), _TICK if is_right else _CROSS
    return pen.shape(at + 0.14 * strokes, "text" if is_right else "loss", 6)


_TICK = geometry.polyline(np.array([point(-1, 0), point(-0.3, -0.8), point(1.1, 1)]))
_CROSS = geometry.segments(
    np.array([point(-1, -1), point(-1, 1)]), np.array([point(1, 1), point(1, -1)])
)
