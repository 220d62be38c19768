"""What passes over the diagram: tags with numbers, and glows along the edges."""

from collections.abc import Container, Mapping, Sequence
from typing import TypeVar

import numpy as np
from manim import Animation, CapStyleType, Mobject, VGroup

from nnlecture.maths import Edge, Neuron, Quantity, WorkedStep
from nnlecture.stage import geometry
from nnlecture.stage.layout import MEDIUM, SMALL, STAGE, Box, Depth, Points, point, put
from nnlecture.stage.morph import fly
from nnlecture.stage.motion import Drive, fade_in, grow, together, vanish
from nnlecture.stage.network.diagram import Diagram
from nnlecture.stage.pen import Pen
from nnlecture.stage.text import pieces_of

GLOW_LENGTH = 0.35  # of an edge
Part = TypeVar("Part", Edge, Neuron)


class Signals:
    """Each method gives an animation.

    self.play(self.signals.weights(edges), self.signals.glow(edges, "weight"))
    """

    def __init__(self, pen: Pen, diagram: Diagram, step: WorkedStep) -> None:
        self._path = {*step.path, *step.route}
        self._pen, self._diagram = pen, diagram
        self._tags: dict[Edge | Neuron, VGroup] = {}

    def tag(self, values: Mapping[Part, Quantity], origin: Box | None = None) -> Animation:
        """Label edges or neurons with numbers. One with no clear space goes without."""
        old = [self._tags.pop(part) for part in values if part in self._tags]
        new = []
        for part in self._in_play(list(values)):
            quantity = values[part]
            source = quantity.number()
            # A gradient on an edge is ringed, or it would pass for a weight.
            rim = "gradient" if quantity.role == "gradient" and isinstance(part, Edge) else None
            if isinstance(part, Neuron):
                source = f"{quantity.term} = {source}"
            if tag := self._placed(part, source, rim):
                self._tags[part] = tag
                new.append(tag)
        entrance: Animation = grow(*new, run_time=0.9)
        if origin is not None:
            plates = fade_in(*(tag[0] for tag in new))
            entrance = together(plates, fly([tag[1] for tag in new], [origin] * len(new)))
        return together(vanish(*old, run_time=0.3), entrance, lag=0.7) if old else entrance

    def weights(self, edges: Sequence[Edge]) -> Animation:
        return self.tag({edge: edge.weight for edge in edges})

    def untag(self) -> Animation:
        tags, self._tags = self._tags, {}
        return vanish(*tags.values())

    @property
    def tags(self) -> list[VGroup]:
        return list(self._tags.values())

    def forget(self, unless: Container[Mobject]) -> None:
        """Free the places of tags that are being wiped."""
        self._tags = {part: tag for part, tag in self._tags.items() if tag[0] in unless}

    def glow(
        self,
        edges: Sequence[Edge],
        role: str = "activation",
        backward: bool = False,
        strengths: Sequence[float] | None = None,
    ) -> Animation:
        """A soft light runs along each edge, as thick as its share of the largest strength."""
        sizes = np.abs(strengths) if strengths is not None else np.ones(len(edges))
        sizes = sizes / (max(sizes, default=0) or 1) * (1 if len(edges) <= 12 else 0.45)
        streaks = []
        for edge, size in zip(edges, sizes, strict=True):
            if edge in self._diagram.lines and size > 0:
                start, end = self._diagram.ends(edge)[:: -1 if backward else 1]
                layers = [(7, 1.0), (20, 0.25)] if len(edges) <= 12 else [(7, 0.9)]
                for width, opacity in layers:
                    width = width * (0.25 + 0.75 * size)
                    streak = self._pen.shape(np.empty((0, 3)), role, width, 0, Depth.GLOW, opacity)
                    streak.cap_style = CapStyleType.ROUND
                    streaks.append((streak, start, end))

        def update(alpha: float) -> None:
            head = alpha * (1 + GLOW_LENGTH)
            shares = np.linspace(max(0, head - GLOW_LENGTH), min(1, head), 4)[:, np.newaxis]
            for streak, start, end in streaks:
                streak.points = (
                    start + shares * (end - start) if 0 < alpha < 1 else np.empty((0, 3))
                )

        shapes = [streak for streak, _, _ in streaks]
        return Drive(shapes, update, 1.1, leaving=shapes)

    def sweep(self, backward: bool = False) -> Animation:
        """A glow through the whole network, layer by layer."""
        layers = [self._diagram.edges_into(column.centres) for column in self._diagram.columns[1:]]
        role = "gradient" if backward else "activation"
        glows = [self.glow(edges, role, backward) for edges in layers[:: -1 if backward else 1]]
        return together(*glows, lag=0.8, run_time=min(2.6, 1.1 * len(glows) or 1))

    @property
    def _room(self) -> Box:
        return (self._diagram.area or STAGE).padded(0.22, 0)

    def _in_play(self, parts: list[Part]) -> list[Part]:
        """All of them if there is room to tell their tags apart; else those on the worked path."""
        parts = list(dict.fromkeys(parts))
        sparse = all(column.roomy and len(column.centres) <= 2 for column in self._diagram.columns)
        roomy = all(isinstance(part, Edge) or part in self._diagram.values for part in parts)
        most = 8 if sparse else 4 if roomy else 1
        return parts if len(parts) <= most else [part for part in parts if part in self._path]

    def _placed(self, part: Edge | Neuron, source: str, rim: str | None) -> VGroup | None:
        diagram = self._diagram
        if not diagram.is_lettered or (part not in diagram.lines and part not in diagram.centres):
            return None
        tag = self._pen.plated(
            self._pen.formula(source, MEDIUM if diagram.area == STAGE else SMALL), rim, pad=0.06
        )
        size = Box.of(tag)
        taken = [Box.of(thing) for thing in [*self._tags.values(), *diagram.circles.values()]]
        taken += [Box.of(piece).padded(0.04) for piece in pieces_of(diagram.parts)]
        taken += [Box.around(at, 0.1, 0.35) for column in diagram.columns for at in column.dots]
        boxes = [Box.around(spot, size.width, size.height) for spot in self._spots(part, size)]
        free = [box for box in boxes if self._room.holds(box)]
        free = [box for box in free if not any(box.overlaps(other) for other in taken)]
        if not free:
            return None
        # A tag that lies on other edges too could be taken for theirs.
        others = [line.points for edge, line in diagram.lines.items() if edge != part]
        crossing = geometry.samples(np.concatenate(others), 0.15) if others else np.empty((0, 3))
        return put(tag, min(free, key=lambda box: box.covers(crossing).any()).centre)

    def _spots(self, part: Edge | Neuron, size: Box) -> list[Points]:
        if isinstance(part, Edge):
            start, end = self._diagram.ends(part)
            return [start + share * (end - start) for share in (0.5, 0.25, 0.75, 0.38, 0.62)]
        centre = self._diagram.centres[part]
        x = np.clip(
            centre[0],
            self._room.left + size.width / 2 + 0.01,
            self._room.right - size.width / 2 - 0.01,
        )
        reach = self._diagram.radii[part] + size.height / 2 + 0.04
        # Under the neuron, over it, or over its symbol.
        spots = [point(x, centre[1] + rise) for rise in (-reach, reach, reach + 0.52, reach + 0.62)]
        beside = point(self._diagram.radii[part] + size.width / 2 + 0.06, 0)
        spots += [centre - beside, centre + beside] if self._diagram.area == STAGE else []
        others = [at for neuron, at in self._diagram.centres.items() if neuron in part.siblings]
        return [
            spot
            for spot in spots
            if all(abs(spot - centre)[1] < abs(spot - at)[1] for at in others)
        ]
