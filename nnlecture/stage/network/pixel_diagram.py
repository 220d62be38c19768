"""The diagram of a network that takes pictures: the picture, and every neuron and edge."""

import itertools
from collections.abc import Hashable

import numpy as np
from manim import VMobject

from nnlecture.engine import Array, Network
from nnlecture.maths import Edge, Neuron, Wording
from nnlecture.maths.pictures import levels_of
from nnlecture.stage import geometry
from nnlecture.stage.layout import SMALL, Box, Depth, Layout, point
from nnlecture.stage.network.diagram import DIMMED, Diagram
from nnlecture.stage.network.labels import RIGHT, Names
from nnlecture.stage.network.mesh import Mesh
from nnlecture.stage.network.placement import SMALL_RADIUS, Column
from nnlecture.stage.painted import Bitmap
from nnlecture.stage.widgets.pixels import Pixels, ink

PICTURE_SHARE = 0.25  # of the diagram's width
STRIP = 0.16  # the width of the column of inputs
TITLE_HEIGHT = 0.5
FEATURED = 24  # edges of each layer that can be lit and can glow, beside the worked ones
STANDING_OUT = 150  # about this many of a layer's edges, since more would blur into a wash
FAINTEST = 0.006


class PixelDiagram(Diagram):
    """`lines` holds only the edges that are spoken of or glow. The others are in one mesh."""

    def _place(self, layout: Layout) -> tuple[list[Column], dict[Neuron, list[VMobject]]]:
        assert layout.diagram
        pen, step, area = self._pen, self._step, layout.diagram
        names = Names(pen, Wording(step.lesson).output_names, RIGHT, is_wide=False)
        room = area.split(TITLE_HEIGHT, gap=0)[1] if self.is_lettered else area
        frame, room = room.cut(PICTURE_SHARE * area.width, gap=0.03 * area.width)
        right = room.right - SMALL_RADIUS - (names.margin if self.is_lettered else 0)
        xs = np.linspace(room.left + STRIP, right, len(step.columns))
        self._spots, columns = [], []
        for neurons, x in zip(step.columns, xs, strict=True):
            pitch = min(0.55, room.height / len(neurons))
            ys = room.centre[1] - pitch * (np.arange(len(neurons)) - (len(neurons) - 1) / 2)
            self._spots.append(np.column_stack([np.full(len(ys), x), ys]))
            drawn = step.leading(neurons)[:FEATURED] if neurons[0].is_input else neurons
            radius = 0.01 if neurons[0].is_input else min(SMALL_RADIUS, 0.42 * pitch)
            centres = {neuron: point(x, ys[neuron.index]) for neuron in drawn}
            columns.append(Column(centres, radius, [], SMALL))
        labels = {neuron: list[VMobject]() for column in columns for neuron in column.centres}
        for neuron in step.outputs if self.is_lettered else []:
            labels[neuron].append(names.of(neuron, columns[-1]))
        levels = levels_of(step.lesson.data, step.row)
        self.picture = Pixels(pen, ink(pen, levels), frame)
        strip = Box(room.left, room.bottom, room.left + STRIP, room.top)
        self.strip = Bitmap(strip, smooth=False, depth=Depth.SHAPE)
        self.strip.display(ink(pen, levels.reshape(-1, 1)))
        self._strip_frame = pen.shape(geometry.rectangle(strip), "input", 1, opacity=0.6)
        self._marker = pen.shape(
            geometry.rectangle(self.picture.cell(step.path[0].index)), "text", 3, depth=Depth.MARK
        )
        span = Box(xs[0], room.bottom, right, room.top)
        self._plain, self._weighted = Mesh(span), Mesh(span)
        self._plain.display(self._edges(None))
        self._meshed: Network | None = None
        return columns, labels

    def _drawn_edges(self) -> list[Edge]:
        step, chance = self._step, np.random.default_rng(0)
        edges = []
        for (left, right), worked in zip(
            itertools.pairwise(self.columns), step.route, strict=False
        ):
            sources, neurons = list(left.centres), list(right.centres)
            edges += [Edge(source, worked.neuron) for source in sources]
            if not worked.source.is_input:
                edges += [Edge(worked.source, neuron) for neuron in neurons]
            picks = chance.integers([len(sources), len(neurons)], size=(FEATURED, 2))
            edges += [Edge(sources[i], neurons[j]) for i, j in picks]
        return list(dict.fromkeys(edges))

    def _scenery(self) -> dict[Hashable, list[VMobject]]:
        if not self.area:
            return {}
        inputs = [self.picture, self.picture.frame, self.strip, self._strip_frame, self._marker]
        return {"inputs": inputs, "mesh": [self._plain, self._weighted]}

    def _paint(self) -> None:
        super()._paint()
        if not self.area:
            return
        is_few = len(self._lit) <= 2 * len(self._step.columns)
        for edge, line in self.lines.items():
            line.stroke_width = max(line.stroke_width, 5) if is_few else line.stroke_width / 2
            line.stroke_rgbas[0, 3] = edge in self._lit
        for neuron in self.columns[0].centres:
            self.circles[neuron].stroke_width = 0
        if self.network is not self._meshed:
            self._meshed = self.network
            self._weighted.display(self._edges(self.network))
        shade = 0.7 * DIMMED if self._lit else 1
        self._plain.fill_rgbas[0, 3] = shade * (self.network is None)
        self._weighted.fill_rgbas[0, 3] = shade * (self.network is not None)
        self._marker.stroke_rgbas[0, 3] = self._step.path[0] in self._lit

    def _edges(self, network: Network | None) -> Array:
        """Every edge, the more opaque the larger its weight."""
        layers = []
        for layer, (left, right) in enumerate(itertools.pairwise(self._spots)):
            ends = np.hstack([np.repeat(left, len(right), axis=0), np.tile(right, (len(left), 1))])
            colours = np.tile(self._rgb["line"], (len(ends), 1))
            colours[:, 3] = min(0.7, STANDING_OUT / len(ends))
            if network:
                weights = network.weights[layer].reshape(-1, 1)
                colours = np.where(weights < 0, self._rgb["negative"], self._rgb["positive"])
                ranks = np.argsort(np.argsort(-np.abs(weights[:, 0]), stable=True))
                colours[:, 3] = 0.7 * np.exp(-ranks / min(STANDING_OUT, len(ends) / 2))
            colours[:, 3] = colours[:, 3].clip(FAINTEST)
            layers.append(np.hstack([ends, colours]))
        return np.concatenate(layers)
