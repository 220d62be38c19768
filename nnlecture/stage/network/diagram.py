"""The network diagram, which moves to wherever the layout gives it room."""

import itertools
from collections.abc import Hashable, Iterable, Sequence

import numpy as np
from manim import Animation, ManimColor, VGroup, VMobject

from nnlecture.engine import Network
from nnlecture.maths import Edge, Neuron, Quantity, WorkedStep
from nnlecture.maths.expression import NUMBER
from nnlecture.maths.rounding import ever_shorter
from nnlecture.stage.flights import Flights
from nnlecture.stage.layout import Box, Layout, Points
from nnlecture.stage.morph import flight, ghost
from nnlecture.stage.motion import (
    Look,
    Track,
    appear,
    change,
    fade_in,
    grow,
    leaves,
    together,
    tween,
)
from nnlecture.stage.network.labels import column_notes, lettered_columns
from nnlecture.stage.network.placement import RIM, Column
from nnlecture.stage.pen import Pen
from nnlecture.stage.text import Piece, pieces_of

DIMMED = 0.33
MANY_EDGES = 30


class Diagram:
    """Neurons that hold values, and edges as thick as their weights.

    self.play(self.diagram.light(edge))
    self.play(self.diagram.hold({neuron: neuron.a}))
    """

    def __init__(self, pen: Pen, step: WorkedStep) -> None:
        self.network: Network | None = None  # whose weights the edges show; None: plain edges
        self._held: dict[Neuron, Quantity] = {}
        self._lit: set[Edge | Neuron] = set()
        self._rgb = {role: ManimColor(c).to_rgba() for role, c in pen.theme.colours.items()}
        self._pen, self._step = pen, step
        self.standing: dict[VMobject, Hashable] = {}  # the parts on screen, with what each shows
        self.lay_out(Layout.PICTURE)
        self.stand()

    def lay_out(self, layout: Layout) -> None:
        """Make its parts anew, for `move` to bring on. With no room it has none."""
        pen, self.area = self._pen, layout.diagram
        self.is_lettered = layout not in (Layout.INSET, Layout.PICTURE)
        self.is_in_place = False
        self.columns: list[Column] = []
        self._labels: dict[Neuron, list[VMobject]] = {}
        if self.area:
            self.columns, self._labels = self._place(layout)
        self.centres = {n: at for column in self.columns for n, at in column.centres.items()}
        self.radii = {n: column.radius for column in self.columns for n in column.centres}
        self.circles = {n: pen.ring(at, radius=self.radii[n]) for n, at in self.centres.items()}
        self.values = {
            neuron: pen.counter(at, "text", column.value_size)
            for column in self.columns
            if column.roomy
            for neuron, at in column.centres.items()
        }
        self.lines = {edge: pen.line(*self.ends(edge)) for edge in self._drawn_edges()}
        self._notes = column_notes(pen, self.columns, self.is_lettered)
        self.scenery = self._scenery()
        self.set(self._held)

    def _place(self, layout: Layout) -> tuple[list[Column], dict[Neuron, list[VMobject]]]:
        return lettered_columns(self._pen, self._step, layout)

    def _drawn_edges(self) -> list[Edge]:
        return [
            Edge(source, neuron)
            for left, right in itertools.pairwise(self.columns)
            for neuron in right.centres
            for source in left.centres
        ]

    def _scenery(self) -> dict[Hashable, list[VMobject]]:
        """Further parts, by name."""
        return {}

    def stand(self) -> None:
        """Take the parts as they are laid out now for those on screen."""
        groups: dict[Hashable, list[VMobject]] = {
            ("note", n): [g] for n, g in enumerate(self._notes)
        }
        groups |= self.scenery
        groups |= {("label", neuron): labels for neuron, labels in self._labels.items()}
        for kind, parts in (("line", self.lines), ("ring", self.circles), ("value", self.values)):
            groups |= {(kind, owner): [part] for owner, part in parts.items()}
        self.standing = {
            leaf: (name, place)
            for name, group in groups.items()
            for place, leaf in enumerate(leaves(group))
        }
        self.is_in_place = True

    def move(self, *lit: Edge | Neuron) -> Animation:
        """Glide from the last layout to this one. A part that only one of them has fades."""
        if self.is_in_place:
            return self.light(*lit)
        old = {name: leaf for leaf, name in self.standing.items()}
        self._choose_lit(lit)
        self._paint()
        self.stand()
        tracks, followed = [], set()
        for leaf, name in self.standing.items():
            look, before = Look.of(leaf), old.get(name)
            if before is not None and _is_like(before, leaf):
                tracks.append(Track(leaf, Look.of(before), look))
                followed.add(before)
            else:
                tracks.append(Track(leaf, look.faded(), look, (0.6 if old else 0.3, 1)))
        for leaf in old.values():
            look = Look.of(leaf)
            start = look.faded() if leaf in followed else look
            look.faded().dress(leaf)
            tracks.append(Track(leaf, start, look.faded(), (0, 0.35 if self.standing else 1)))
        return tween(tracks, 1 if old and self.standing else 0.45, old.values())

    @property
    def parts(self) -> list[VMobject]:
        labels = [label for labels in self._labels.values() for label in labels]
        shapes = [*self.lines.values(), *self.circles.values()]
        shapes += [part for parts in self.scenery.values() for part in parts]
        return leaves([*shapes, *labels, *self._notes, *self.values.values()])

    def ends(self, edge: Edge) -> tuple[Points, Points]:
        start, end = self.centres[edge.source], self.centres[edge.neuron]
        along = (end - start) / np.linalg.norm(end - start)
        return start + along * self.radii[edge.source], end - along * self.radii[edge.neuron]

    def edges_into(self, neurons: Iterable[Neuron]) -> list[Edge]:
        """Those that are drawn."""
        into = set(neurons)
        return [edge for edge in self.lines if edge.neuron in into]

    def drawn(self, neurons: Iterable[Neuron]) -> list[Neuron]:
        return [neuron for neuron in neurons if neuron in self.centres]

    def neuron(self, neuron: Neuron) -> VGroup:
        """Its circle, and the value in it."""
        return VGroup(*(parts[neuron] for parts in (self.circles, self.values) if neuron in parts))

    def locate(self, name: str) -> Box | None:
        """The edge or neuron that a quantity belongs to."""
        for edge in self.lines:
            if name.endswith(edge.weight_name):
                return Box.around(np.mean(self.ends(edge), axis=0), 0, 0)
        for neuron, centre in self.centres.items():
            if name in (neuron.name_of(kind) for kind in ("a", "z", "b", "delta")):
                return Box.around(centre, 0, 0)
        return None

    def build(self) -> Animation:
        self.stand()
        stages: list[Animation] = []
        for column, note in zip(self.columns, self._notes, strict=True):
            if edges := [self.lines[e] for e in self.lines if e.neuron in column.centres]:
                stages.append(grow(*edges, from_start=True))
            labels = [label for neuron in column.centres for label in self._labels[neuron]]
            circles = [self.circles[neuron] for neuron in column.centres]
            stages.append(together(grow(*circles), appear(note, *labels)))
        return together(
            together(*stages, lag=0.6), fade_in(*self.scenery.get("mesh", []), run_time=3)
        )

    def light(self, *parts: Edge | Neuron) -> Animation:
        """Dim all but these, with the neurons at the ends of their edges. No parts: light all."""
        self._choose_lit(parts)
        return change(self.parts, self._paint, run_time=0.6)

    def weigh(self, network: Network) -> Animation:
        self.network = network
        return change(self.parts, self._paint, run_time=1.2)

    def hold(self, values: dict[Neuron, Quantity], origins: Sequence[Piece] = ()) -> Animation:
        """Put values in neurons. Each flies in from its figure in `origins`, or swells in place."""
        tracks, flights, ghosts = [], [], []
        neurons = self.drawn(values)
        tinted = leaves(part for n in neurons for part in [self.circles[n], *self._labels[n]])
        before = [Look.of(part) for part in tinted]
        for neuron in neurons:
            if (old := self.values.get(neuron)) is not None and len(old.points):
                ghosts.append(ghost(old))
                tracks.append(Track(ghosts[-1], Look.of(old), Look.of(old).faded(), (0.4, 0.75)))
        self.set(values)
        figures = {piece.subject: Box.of(piece) for piece in origins}
        starts = {n: figures[value.name] for n, value in values.items() if value.name in figures}
        for part, look in zip(tinted, before, strict=True):
            tracks.append(Track(part, look, Look.of(part), (0.5, 1)))
        for neuron in neurons:
            if (value := self.values.get(neuron)) is not None and len(value.points):
                in_place = Box.around(self.centres[neuron], 0, 0)
                span = (0, 1) if neuron in starts else (0.5, 1)
                flights.append(flight(value, starts.get(neuron, in_place), span))
        return Flights([*([track] for track in tracks), *flights], 1.1, ghosts)

    def set(self, values: dict[Neuron, Quantity], network: Network | None = None) -> None:
        """Change the picture at once."""
        self.network = network or self.network
        self._held = self._held | values
        for neuron, quantity in values.items():
            if (counter := self.values.get(neuron)) is not None:
                room = 2 * (self.radii[neuron] - RIM) + 1e-6
                counter.display(*ever_shorter(quantity.value, quantity.decimals), room=room)
                counter.key = quantity.name + NUMBER
        self._paint()

    def _choose_lit(self, parts: Sequence[Edge | Neuron]) -> None:
        ends = [n for part in parts if isinstance(part, Edge) for n in (part.source, part.neuron)]
        self._lit = {*parts, *ends}

    def _paint(self) -> None:
        rgb = self._rgb
        slim = 0.5 if len(self.lines) > MANY_EDGES else 1
        for edge, line in self.lines.items():
            role, size = "line", 0.15
            if self.network:
                layer, source, neuron = edge.place
                weight = float(self.network.weights[layer][source, neuron])
                role = "line" if weight == 0 else "positive" if weight > 0 else "negative"
                size = abs(weight) / (abs(weight) + 1.2)
            line.stroke_width = (1 if edge in self._lit else slim) * (
                1 + (12 if self.is_lettered else 6) * size
            )
            line.stroke_rgbas = self._shade(rgb[role], edge, DIMMED * slim)
        for node, circle in self.circles.items():
            held = self._held.get(node)
            ink = rgb[held.role if held else "muted"]
            level = min(1, abs(held.value)) if held and held.role != "z" else 0
            # A neuron that holds a number is tinted less, so that the number can be read.
            level *= 0.3 if node in self.values else 0.9
            fill = rgb["background"] + level * (ink - rgb["background"])
            circle.stroke_width = 3.5 if node in self.values else 2.5
            circle.fill_rgbas, circle.stroke_rgbas = self._shade(fill, node), self._shade(ink, node)
            if node in self.values:
                self.values[node].fill_rgbas = self._shade(ink, node)
            hidden = node.name_of("a" if held and held.role == "z" else "z")
            for label in pieces_of(leaves(self._labels[node])):
                shade = self._shade(label.fill_rgbas[0], node)
                label.fill_rgbas = shade * [1, 1, 1, label.key != hidden]

    def _shade(self, rgba: Points, part: Edge | Neuron, dimmed: float = DIMMED) -> Points:
        red, green, blue = rgba[:3]
        opacity = 1 if not self._lit or part in self._lit else dimmed
        shade: list[float] = [red, green, blue, opacity]
        return np.array([shade])


def _is_like(old: VMobject, new: VMobject) -> bool:
    """Whether one can glide into the other, point by point."""
    same_text = getattr(old, "text", None) == getattr(new, "text", None)
    return same_text and old.points.shape == new.points.shape
