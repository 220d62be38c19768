"""What depends on a weight: first as a graph, then as number lines that move together."""

import itertools

import numpy as np
from manim import Animation, VGroup

from nnlecture.maths import Edge, Quantity
from nnlecture.maths.backward import dependants
from nnlecture.maths.experiments import NUDGE, nudged
from nnlecture.maths.rounding import figure, round_step
from nnlecture.script.catalogue import Catalogue
from nnlecture.stage import geometry
from nnlecture.stage.layout import NORMAL, ROOMY, Box, Points, point, put
from nnlecture.stage.motion import Drive, along, change, fade_in, grow, together, vanish
from nnlecture.stage.pen import Pen
from nnlecture.stage.text import Piece, pieces_of
from nnlecture.stage.widgets.number_line import NumberLine
from nnlecture.stage.widgets.plot import Readout
from nnlecture.terms import EQUALS

NODE = 0.66
NAME = point(0.45, 0)  # where a line's name stands in its row
UNMOVED = 1e-300  # a scale any finer would overflow


class DependencyGraph:
    def __init__(self, pen: Pen, edge: Edge, area: Box) -> None:
        self._pen = pen
        chain, output = dependants(edge), edge.neuron
        spots = list(np.linspace(area.at(0.1, 0.5), area.at(0.9, 0.5), len(chain)))
        self.nodes = [
            self._node(quantity, spot) for quantity, spot in zip(chain, spots, strict=True)
        ]
        self.arrows = [self._arrow(*pair) for pair in itertools.pairwise(spots)]
        feeders = [
            (edge.source.a, spots[1], point(-1.3, 2.1)),
            (output.bias, spots[1], point(-1.3, -2.1)),
            (output.target, spots[-1], point(-1.3, 2.1)),
        ]
        self.feeders = [
            VGroup(self._node(quantity, to + offset), self._arrow(to + offset, to))
            for quantity, to, offset in feeders
        ]

    def draw(self) -> Animation:
        """From the loss back to the weight."""
        steps: list[Animation] = [grow(self.nodes[-1], run_time=0.6)]
        for node, arrow in zip(self.nodes[-2::-1], self.arrows[::-1], strict=True):
            steps.append(together(grow(node), grow(arrow, from_start=True)))
        return together(*steps, lag=0.9)

    def _node(self, quantity: Quantity, at: Points) -> VGroup:
        ring = self._pen.shape(at + NODE * geometry.UNIT_CIRCLE, quantity.role, 3, 0.1)
        return VGroup(ring, put(self._pen.formula(quantity.term, ROOMY), at))

    def _arrow(self, start: Points, end: Points) -> VGroup:
        gap = (end - start) / np.linalg.norm(end - start) * (NODE + 0.1)
        return VGroup(self._pen.arrow(start + gap, end - gap))


class LinkedLines:
    """Each line shows the change in its quantity, magnified until that is plain to see."""

    def __init__(self, pen: Pen, edge: Edge, area: Box) -> None:
        self._edge, self._nudge = edge, 0.0
        length = area.width - 4.6
        self._changes = changes = nudged(edge, NUDGE)
        self._rows = [area.at(0, 1 - (n + 0.5) / len(changes)) for n in range(len(changes))]
        self._lines, self._notes, self.readouts = [], [], []
        for row, up, down in zip(self._rows, changes, nudged(edge, -NUDGE), strict=True):
            farthest = max(abs(up.value), abs(down.value))
            reach = round_step(farthest, 1) if farthest > UNMOVED else NUDGE
            centre = row + point(1.05 + length / 2, 0)
            self._lines.append(NumberLine(pen, (-1.1 * reach, 1.1 * reach), centre, length))
            beside = centre + point(length / 2 + 0.25, 0)
            self.readouts.append(Readout(pen, up, beside, NORMAL * 0.95, extra=1))
            if note := magnification(reach, pen.script):
                self._notes.append(
                    pen.label(note, beside + point(0.45, -0.44), role="muted", across=0)
                )
        self._arrows = [
            pen.arrow(upper + NAME - point(0, 0.38), lower + NAME + point(0, 0.38), width=2)
            for upper, lower in itertools.pairwise(self._rows)
        ]
        self._dots = [pen.dot(point(0, 0), moved.role, 0.1) for moved in changes]
        self._shifts = [pen.shape(np.empty((0, 3)), moved.role, 8) for moved in changes]
        self._show(0)

    def take_over(self, graph: DependencyGraph) -> Animation:
        """The graph's symbols become the names of the lines."""
        names = [node[1] for node in graph.nodes]

        def line_up() -> None:
            for name, row in zip(names, self._rows, strict=True):
                put(name, row + NAME)

        rings = [node[0] for node in graph.nodes]
        rest = [*self._dots, *self._arrows, *self._notes, *self.readouts]
        return together(
            vanish(*rings, *graph.arrows, *graph.feeders),
            change(names, line_up, 1.1),
            together(grow(*self._lines), fade_in(*rest)),
            lag=0.6,
        )

    def nudge(self, *shares: float, run_time: float = 1.5) -> Animation:
        """Move the weight through these shares of a full nudge."""
        route = [self._nudge, *(share * NUDGE for share in shares)]

        counters = [readout.counter for readout in self.readouts]
        return Drive(
            [*self._dots, *self._shifts, *counters],
            lambda alpha: self._show(along(route, alpha)),
            run_time,
        )

    @property
    def names(self) -> list[Piece]:
        pieces = pieces_of(part for readout in self.readouts for part in readout.get_family())
        return [piece for piece in pieces if piece.key]

    @property
    def ratios(self) -> str:
        """The change in the loss per change in the weight, as a product of such ratios."""
        terms = [moved.term for moved in reversed(self._changes)]
        links = [rf"\frac{{{top}}}{{{bottom}}}" for top, bottom in itertools.pairwise(terms)]
        whole = rf"\frac{{{terms[0]}}}{{{terms[-1]}}}"
        return f"{whole} {EQUALS} " + r" \cdot ".join(links)

    @property
    def derivatives(self) -> str:
        return self.ratios.replace(r"\Delta", r"\partial")

    def _show(self, nudge: float) -> None:
        self._nudge = nudge
        for place, moved in enumerate(nudged(self._edge, nudge)):
            start, end = self._lines[place].at([0, moved.value])
            put(self._dots[place], end)
            self._shifts[place].points = geometry.segments(start, end)
            self.readouts[place].display(moved.value)


def magnification(reach: float, script: Catalogue) -> str:
    """Of a line that reaches this far, beside the weight's own."""
    ratio = figure(float(f"{max(NUDGE / reach, reach / NUDGE):.1g}"), 0).text
    key = "label.zoom-in" if reach < NUDGE else "label.zoom-out"
    return "" if ratio == "1" else script(key, factor=ratio)
