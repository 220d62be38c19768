"""The network with every neuron opened into a picture of its output, live while it trains."""

from dataclasses import replace

import numpy as np
from manim import Animation, VGroup, VMobject

from nnlecture.engine import Array, Network
from nnlecture.maths.maps import NeuronMaps
from nnlecture.maths.regions import level_lines
from nnlecture.scenes.pictures.tiles import TILES, RowsTile, Tile
from nnlecture.scenes.pictures.wiring import Wiring
from nnlecture.stage import geometry
from nnlecture.stage.layout import MEDIUM, SMALL, Box, Depth, Points, point, put
from nnlecture.stage.motion import Drive, change, ease, fade_in, grow, spans, together, within
from nnlecture.stage.pen import Pen
from nnlecture.stage.widgets.predictions import (
    Corners,
    DecisionRegions,
    OverScatter,
    prediction_view,
)
from nnlecture.stage.widgets.scatter import NOTHING, within_box

LARGEST = 2.35  # the side of a tile
WIDEST = 2.8  # one that need not be square
CAPTION = 0.5  # the height of the words under it
MOST_CAPTIONED = 3
TOP_ROW = 1.05
WEDGE = 0.85  # from the output neurons to the labels of their picture


class MapsPicture:
    """Inputs on the left, then the hidden layers, and the output opened widest of all.

    >>> picture = MapsPicture(pen, NeuronMaps(data, trained), STAGE)
    >>> picture.show(network)
    >>> scene.play(picture.build()), scene.play(picture.open())
    """

    def __init__(self, pen: Pen, maps: NeuronMaps, area: Box) -> None:
        self._pen, self.maps = pen, maps
        sizes = maps.trained.sizes
        left, right = area.cut(area.width - (6.0 if len(sizes) <= 3 else 5.2), gap=0)
        self.answer = prediction_view(pen, maps.data, right)
        self.top_row, left = left.split(TOP_ROW - 0.18, gap=0.18)
        self.tiles: list[dict[int, Tile]] = []
        self.names: dict[int, VMobject] = {}  # of the inputs
        self._rest = VGroup()  # what says how many neurons are not drawn
        self._inputs: dict[int, Box] = {}
        pitch = min(0.75, (left.height - 1) / sizes[-1])
        radius = min(0.26, 0.4 * pitch)
        middle = point(left.right - WEDGE + 0.25, left.centre[1] + CAPTION / 2)
        self._outputs = {
            n: Box.around(middle - point(0, pitch * (n - (sizes[-1] - 1) / 2)), *[2 * radius] * 2)
            for n in range(sizes[-1])
        }
        self._lay_out(replace(left, right=middle[0] - radius))
        hues = pen.theme.classes if maps.data.task == "classes" else ["activation"] * sizes[-1]
        self._discs = VGroup(
            *(pen.ring(box.centre, hues[n], radius) for n, box in self._outputs.items()),
            *(pen.ring(box.centre, "input", box.width / 2) for box in self._inputs.values()),
        )
        self._discs.set_fill(pen.colour("background"), 1)
        self.wiring = Wiring(pen, self._places())
        self._network = maps.trained

    @property
    def hidden(self) -> list[tuple[int, int]]:
        """The layer and place of each hidden neuron that is drawn."""
        return [(layer, place) for layer, column in enumerate(self.tiles[1:]) for place in column]

    @property
    def live(self) -> list[VMobject]:
        """All that `show` changes."""
        hidden = [tile.content for column in self.tiles[1:] for tile in column.values()]
        return [self.wiring, self.answer.model, *hidden]

    def show(self, network: Network) -> None:
        self._network = network
        for column, levels in zip(self.tiles, self.maps.levels(network), strict=False):
            for index, tile in column.items():
                tile.display(levels[..., index])
        self.wiring.display(network)
        self.answer.show(network)

    def build(self) -> Animation:
        """The network as plain circles."""
        frames = [tile.frame for column in self.tiles for tile in column.values()]
        words = fade_in(*self.names.values(), self._rest, self.wiring)
        return together(grow(*frames, *self._discs, run_time=0.7), words, lag=0.3)

    def open(self) -> Animation:
        tiles = [tile for column in self.tiles for tile in column.values()]

        def update(alpha: float) -> None:
            for tile, span in zip(tiles, spans(len(tiles), 0.35), strict=True):
                tile.open(within(span, alpha))
            self.wiring.join(self._places())

        return Drive([*tiles, self.wiring], update, 1.3)

    def open_the_output(self) -> Animation:
        picture = fade_in(self.answer.backdrop, self.answer.model)
        if isinstance(self.answer, Corners):
            return picture
        first, last, box = self._outputs[0], self._outputs[len(self._outputs) - 1], self.answer.box
        corners = first.at(0.5, 1), box.at(0, 1), box.at(0, 0), last.at(0.5, 0)
        wedge = self._pen.shape(geometry.polygon(*corners), "activation", 0, 0.07, Depth.REGION)
        return together(grow(wedge, from_start=True, run_time=0.6), picture, lag=0.6)

    def probe(self, row: int) -> Animation:
        """A ring on every picture at once. It sets out from a row, and tours the data."""
        maps, answer = self.maps, self.answer
        tiles = [tile for column in self.tiles for tile in column.values()]
        rings = self._pen.shape(NOTHING, "text", 4, depth=Depth.PLATE)
        start = maps.plane.spot(row)
        visits = [row, *maps.rows[np.argsort(maps.heights)[[0, -1]]]]

        def places(spot: Array, visit: int) -> Points:
            centres = [tile.at(spot, visit) for tile in tiles]
            if maps.form == "rows":
                centres.append(answer.spot(visit))
            elif isinstance(answer, DecisionRegions):
                centres.append(within_box(answer.box, spot))
            return np.array(centres)

        def update(alpha: float) -> None:
            turn, size = 2 * np.pi * ease(alpha), min(1, 12 * alpha, 12 * (1 - alpha))
            away = within((0, 0.35), alpha) - within((0.65, 1), alpha)
            spot = start + away * (0.5 + 0.38 * np.array([np.cos(turn), np.sin(turn)]) - start)
            first, second, third = (places(spot, visit) for visit in visits)
            centres = first + within((0.25, 0.42), alpha) * (second - first)
            centres += within((0.6, 0.77), alpha) * (third - second)
            rings.points = geometry.stamped(0.13 * size * geometry.UNIT_CIRCLE, centres)

        return Drive([rings], update, 2, leaving=[rings])

    def flash(self) -> Animation:
        """The mistakes stand out."""
        return self.answer.cloud.flash()

    def single_out(self, *neurons: tuple[int, int]) -> Animation:
        """Light these hidden neurons, by layer and place, and their edges; or else all edges."""
        tiles = {(layer, place): self.tiles[layer + 1][place] for layer, place in self.hidden}

        def light() -> None:
            self.wiring.display(self._network, neurons)
            for place, tile in tiles.items():
                is_it = place in neurons
                tile.frame.set_stroke(self._pen.colour("text" if is_it else "activation"))
                tile.frame.stroke_width = 7 if is_it else 3

        return change([self.wiring, *(tile.frame for tile in tiles.values())], light, 0.5)

    def caption(self, neuron: int, words: str) -> VMobject:
        """Words under a tile of the first hidden layer; nothing, if they do not fit."""
        box = self.tiles[1][neuron].whole
        label = self._pen.label(words, box.at(0.5, 0) - point(0, 0.24), MEDIUM, "activation")
        fits = len(self.tiles[1]) <= MOST_CAPTIONED and Box.of(label).width < box.width + 0.1
        return label if fits else VGroup()

    def dividing_line(self, neuron: int) -> VMobject:
        """Where a neuron of the first layer has a sum of 0, on the output's map if that is one."""
        corners = self.maps.regions.inputs(np.stack(np.meshgrid([0, 1], [0, 1]), axis=-1))
        sums = corners @ self._network.weights[0][:, neuron] + self._network.biases[0][neuron]
        box = (
            self.answer.box if isinstance(self.answer, OverScatter) else self.tiles[1][neuron].whole
        )
        ends = [within_box(box, line[[0, -1]]) for line in level_lines(sums, 0)]
        dashes = np.concatenate([NOTHING, *(geometry.dashes(*pair) for pair in ends)])
        return self._pen.shape(dashes, "activation", 3.5)

    def fans(self, neuron: int) -> VMobject:
        """A frame round the rows that excite a first-layer neuron most; then a ring round each."""
        tile = self.tiles[1][neuron]
        assert isinstance(tile, RowsTile)
        spots = tile.spots()[np.searchsorted(self.maps.rows, self.maps.fans(neuron))]
        left = max(tile.whole.left, spots[:, 0].min() - 0.07)
        outline = geometry.rectangle(replace(tile.whole, left=left))
        frame = self._pen.shape(outline, "text", 2, 0.16, Depth.GLOW)
        rings = (
            self._pen.ring(self.answer.spot(row), radius=0.1) for row in self.maps.fans(neuron)
        )
        return VGroup(frame, *(ring.set_stroke(width=2.5) for ring in rings))

    def blend(self) -> Animation:
        """The output forgets the last hidden layer, and then hears its neurons one by one."""
        maps, tiles = self.maps, self.tiles[-1]
        order = maps.ranked(len(self.tiles) - 1)
        drawn = [neuron for neuron in order if neuron in tiles]
        turns = np.array([drawn.index(n) if n in tiles else len(drawn) - 1 for n in sorted(order)])
        flies = isinstance(self.answer, OverScatter)
        ghosts = {neuron: tiles[neuron].ghost() for neuron in drawn if flies}

        def update(alpha: float) -> None:
            gone = np.clip((alpha - 0.14) / 0.86 * len(drawn) - turns, 0, 1)
            heard = np.array([within((0.4, 1), share) for share in gone])
            network = maps.blended(np.maximum(heard, 1 - within((0, 0.12), alpha)))
            self.answer.show(network)
            self.wiring.display(network)
            for neuron, ghost in ghosts.items():
                tile, flown = tiles[neuron], within((0, 0.5), gone[neuron])
                opacity = 0.7 * min(1, 10 * gone[neuron]) * (1 - within((0.45, 0.9), gone[neuron]))
                tile.draw_ghost(ghost, between(tile.whole, self.answer.box, flown), opacity)

        changing = [self.answer.model, self.wiring, *ghosts.values()]
        return Drive(changing, update, 1 + 1.2 * len(drawn), leaving=ghosts.values())

    def _places(self) -> list[dict[int, Box]]:
        places = [{n: tile.box for n, tile in column.items()} for column in self.tiles]
        return [places[0] or self._inputs, *places[1:], self._outputs]

    def _lay_out(self, area: Box) -> None:
        """Each column as large as its height allows, and the gaps between them equal."""
        maps, sizes = self.maps, self.maps.trained.sizes
        hidden, is_listed = len(sizes) - 2, maps.form == "rows"
        if is_listed:
            area = replace(area, left=self._list_the_inputs(area, 2.7 - 0.2 * hidden))
            self.tiles.append({})
        columns = range(is_listed, hidden + 1)
        cells = [self._cells(column, area) for column in columns]
        heights = [
            min(LARGEST, cell[0].height - self._under(column), 1.5 if hidden and not column else 9)
            for column, cell in zip(columns, cells, strict=True)
        ]
        wanted = (
            np.array(heights) if maps.form == "plane" else np.minimum(WIDEST, 2 * np.array(heights))
        )
        if hidden and not is_listed:
            wanted[0] = heights[0]
        gaps = len(columns) + is_listed
        widths = wanted * min(
            1, (area.width - (0.5 if hidden > 2 else 0.8) * gaps) / (sum(wanted) or 1)
        )
        gap = (area.width - sum(widths)) / gaps
        x = area.left + gap * is_listed
        for column, cell, width, height in zip(columns, cells, widths, heights, strict=True):
            height = min(height, width if maps.form == "plane" else 1.6 * width)
            rise = point(0, self._under(column) / 2)
            centres = [point(x + width / 2, box.centre[1]) + rise for box in cell]
            if len(centres) == 1:
                centres[0][1] = area.centre[1] + CAPTION / 2
            boxes = [Box.around(centre, width, height) for centre in centres]
            self._add_column(column, boxes, area)
            x += width + gap

    def _add_column(self, column: int, boxes: list[Box], area: Box) -> None:
        pen, maps = self._pen, self.maps
        role, kind = "activation" if column else "input", TILES[maps.form]
        shown = dict(zip(maps.shown[column], boxes, strict=True))
        self.tiles.append({index: kind(pen, maps, box, role) for index, box in shown.items()})
        self._count_the_rest(column, point(boxes[0].centre[0], area.bottom + 0.14))
        for index, box in shown.items() if not column else ():
            name = maps.data.features[index].name
            label = pen.label(name, None, MEDIUM, "input", width=box.width + 0.3, lines=3)
            self.names[index] = put(label, box.at(0.5, 0) - point(0, 0.14), up=1)

    def _list_the_inputs(self, area: Box, width: float) -> float:
        """Their names, each beside a small circle. Returns where the edges start."""
        pen, shown = self._pen, self.maps.shown[0]
        size = MEDIUM if len(shown) <= 4 else SMALL

        def label(index: int, at: Points | None = None) -> VMobject:
            name = self.maps.data.features[index].name
            return pen.label(name, at, size, "input", 1, width, lines=2 if len(shown) > 4 else 3)

        x = area.left + max(Box.of(label(index)).width for index in shown) + 0.3
        for index, cell in zip(shown, self._cells(0, area), strict=True):
            self.names[index] = label(index, point(x - 0.27, cell.centre[1]))
            self._inputs[index] = Box.around(point(x, cell.centre[1]), 0.26, 0.26)
        self._count_the_rest(0, point(max(x - 0.7, area.left + 0.7), area.bottom + 0.14))
        return x + 0.13

    def _cells(self, column: int, area: Box) -> list[Box]:
        """A band of the area for each drawn neuron."""
        count = len(self.maps.shown[column])
        height = (area.height - 0.36 * (count < self.maps.trained.sizes[column])) / count
        return [area.split(n * height, gap=0)[1].split(height)[0] for n in range(count)]

    def _under(self, column: int) -> float:
        is_captioned = column < 2 and len(self.maps.shown[column]) <= MOST_CAPTIONED
        return CAPTION + 0.1 if is_captioned else 0.14

    def _count_the_rest(self, column: int, at: Points) -> None:
        if rest := self.maps.trained.sizes[column] - len(self.maps.shown[column]):
            self._rest.add(self._pen.label(f"+{rest}", at, role="muted"))


def between(start: Box, end: Box, share: float) -> Box:
    first, last = (np.array([box.left, box.bottom, box.right, box.top]) for box in (start, end))
    return Box(*(first + share * (last - first)).tolist())
