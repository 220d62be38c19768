"""A network drawn small, for the pictures in which its numbers are not read."""

import itertools
from collections.abc import Mapping, Sequence

import numpy as np
from manim import Animation, CapStyleType, VGroup, VMobject

from nnlecture.engine import Array, Network
from nnlecture.maths.maps import brightness
from nnlecture.maths.regions import layers_of
from nnlecture.stage import geometry
from nnlecture.stage.layout import Box, Depth, Points, point
from nnlecture.stage.motion import Drive
from nnlecture.stage.pen import Pen
from nnlecture.stage.widgets.scatter import NOTHING
from nnlecture.theme import rgb

type Places = Sequence[Mapping[int, Box]]  # for the inputs and each layer, the drawn neurons

MOST_DISCS = 6
STREAK = 0.45  # of an edge
_HEAVY = 1.5  # a weight that is drawn at full width, until a heavier one comes


class Wiring(VGroup):
    """The edges between drawn neurons: coloured by sign, and as thick as they are heavy."""

    def __init__(self, pen: Pen, places: Places) -> None:
        self._signs = rgb(pen.colour("negative")), rgb(pen.colour("positive"))
        self._pen = pen
        self._only: Sequence[tuple[int, int]] = ()
        self.lines = {
            (layer, source, neuron): pen.shape(NOTHING, "line", depth=Depth.LINE)
            for layer, columns in enumerate(itertools.pairwise(places))
            for source, neuron in itertools.product(*columns)
        }
        self._widest = 11 if len(self.lines) <= 16 else 6.5
        self.light = pen.shape(NOTHING, "activation", 0.6 * self._widest, depth=Depth.GLOW)
        self.light.cap_style = CapStyleType.ROUND
        super().__init__(*self.lines.values(), self.light)
        self.join(places)

    def join(self, places: Places) -> None:
        for (layer, source, neuron), line in self.lines.items():
            ends = places[layer][source].at(1, 0.5), places[layer + 1][neuron].at(0, 0.5)
            line.points = geometry.segments(*ends)

    def display(self, network: Network, only: Sequence[tuple[int, int]] = ()) -> None:
        """With `only` some neurons, by layer and place, the edges into all others are dim."""
        self._only = only
        heaviest = [max(_HEAVY, np.abs(weights).max()) for weights in network.weights]
        for (layer, source, neuron), line in self.lines.items():
            weight = network.weights[layer][source, neuron]
            share = abs(weight) / heaviest[layer]
            opacity = (0.4 + 0.6 * share) * (1 if not only or (layer, neuron) in only else 0.15)
            line.stroke_width = 1.2 + (self._widest - 1.2) * share
            line.stroke_rgbas = np.array([[*self._signs[int(weight > 0)], opacity]])

    def flow(self, share: float, role: str = "activation", backward: bool = False) -> None:
        """A light that has gone this share of the way through, layer by layer."""
        lit = [
            (layer, line)
            for (layer, _, neuron), line in self.lines.items()
            if not self._only or (layer, neuron) in self._only
        ]
        layers = sorted({layer for layer, _ in lit}, reverse=backward)
        streaks = [NOTHING]
        for layer, line in lit:
            head = share * (len(layers) + STREAK) - layers.index(layer)
            if 0 < head < 1 + STREAK and 0 < share < 1:
                start, end = line.points[[-1, 0] if backward else [0, -1]]
                shares = np.linspace(max(0, head - STREAK), min(1, head), 4)[:, np.newaxis]
                streaks.append(start + shares * (end - start))
        self.light.points = np.concatenate(streaks)
        self.light.stroke_rgbas = np.array([[*rgb(self._pen.colour(role)), 0.9]])

    def sweep(self) -> Animation:
        return Drive([self.light], self.flow, 1.2)


class Miniature(VGroup):
    """Discs and edges. A disc is as bright as its neuron's output for one row.

    >>> small = Miniature(pen, network, area)
    >>> small.display(network, data.x, row)
    """

    def __init__(
        self,
        pen: Pen,
        network: Network,
        area: Box,
        ends: tuple[Mapping[int, Points], Mapping[int, Points]] | None = None,
    ) -> None:
        """With `ends`, the inputs and the outputs are only these points, on some other picture."""
        super().__init__()
        sizes, inner = network.sizes, slice(1, -1) if ends else slice(None)
        most = min(MOST_DISCS, max(sizes[inner], default=1))
        radius = min(0.42, 0.36 * area.height / most, 0.27 * area.width / len(sizes))
        inset = 0 if ends else radius
        xs = np.linspace(area.left + inset, area.right - inset, len(sizes))
        self.places: list[dict[int, Box]] = []
        self.discs: dict[tuple[int, int], VMobject] = {}
        for column in range(len(sizes))[inner]:
            slots = min(sizes[column], MOST_DISCS)
            drops = min(2.0, area.height / slots) * (np.arange(slots) - (slots - 1) / 2)
            centres = [point(xs[column], area.centre[1] - drop) for drop in drops]
            if sizes[column] > slots:
                dots = centres.pop() + np.outer([-1, 0, 1], point(0, 0.13))
                self.add(*(pen.dot(at, "muted", 0.03) for at in dots))
            self.places.append(
                {n: Box.around(at, 2 * radius, 2 * radius) for n, at in enumerate(centres)}
            )
            for n, at in enumerate(centres):
                role = "activation" if column else "input"
                self.discs[column, n] = pen.shape(at + radius * geometry.UNIT_CIRCLE, role, 3)
        if ends:
            first, last = ({n: Box.around(at, 0, 0) for n, at in end.items()} for end in ends)
            self.places = [first, *self.places, last]
        self.wiring = Wiring(pen, self.places)
        self.rest = [*self.submobjects, self.wiring]  # all but the discs
        self.add(self.wiring, *self.discs.values())

    def display(self, network: Network, x: Array, row: int, reached: float = 1) -> None:
        """`x` sets the scale of the brightness. The row has `reached` a share of the way."""
        self.wiring.display(network)
        functions = ["linear", *(function.name for function in network.functions)]
        levels = [
            brightness(layer, function)[row]
            for layer, function in zip(layers_of(network, x), functions, strict=True)
        ]
        for (column, n), disc in self.discs.items():
            lit = np.clip(3 * (reached * (len(levels) - 2 / 3) - column) + 1, 0, 1) * (reached > 0)
            disc.fill_rgbas[0, 3] = 0.9 * lit * levels[column][n]
