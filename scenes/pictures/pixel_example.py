"""One picture, the whole network lit by it, and a bar for each output."""

import itertools

import numpy as np
from manim import Animation, VGroup, VMobject

from nnlecture.engine import Array, Network
from nnlecture.maths import Neuron, Wording
from nnlecture.maths.maps import brightness
from nnlecture.maths.pictures import levels_of
from nnlecture.maths.regions import layers_of
from nnlecture.maths.rounding import as_typed, percent
from nnlecture.maths.sampling import sampled_rows
from nnlecture.scenes.pictures.example import tick_or_cross
from nnlecture.stage import geometry
from nnlecture.stage.layout import MEDIUM, NORMAL, SMALL, Box, Depth, point, put
from nnlecture.stage.motion import Drive, appear, fade_in, grow, together, within
from nnlecture.stage.network.mesh import Mesh
from nnlecture.stage.painted import Context, Painted
from nnlecture.stage.pen import Pen
from nnlecture.stage.widgets.pixels import Pixels, ink
from nnlecture.theme import rgb

PICTURE_WIDTH = 3.9
BAR, FIGURE = 1.7, 1.25  # the widths of a full bar, and of the figure after it
LOUDEST = 60  # edges of each layer that are lit
OTHERS = 5  # pictures that `leaf_through` shows


class LitEdges(Painted):
    """The edges that carry the most: weight times input, coloured by its sign."""

    def __init__(self, pen: Pen, box: Box) -> None:
        super().__init__(box, Depth.LINE)
        self._signs = [rgb(pen.colour(role)).tolist() for role in ("negative", "positive")]
        self._edges: list[list[float]] = []

    def display(self, columns: list[Array], products: list[Array], reached: float) -> None:
        """The light has crossed `reached` layers."""
        self._edges = []
        for layer, carried in enumerate(products):
            if (share := min(1, reached - layer)) > 0:
                sizes = np.abs(carried).ravel()
                order = np.argsort(-sizes, kind="stable")
                floor = sizes[order[LOUDEST]] if len(order) > LOUDEST else 0
                lit = order[:LOUDEST]
                strengths = (sizes[lit] - floor) / ((sizes.max() - floor) or 1)
                sources, neurons = np.unravel_index(lit, carried.shape)
                starts, ends = columns[layer][sources], columns[layer + 1][neurons]
                rows = [starts, starts + share * (ends - starts), strengths, carried.flat[lit] > 0]
                self._edges += np.column_stack(rows)[::-1].tolist()
        self.version += 1

    def paint(self, context: Context) -> None:
        for x1, y1, x2, y2, strength, is_positive in self._edges:
            red, green, blue = self._signs[int(is_positive)]  # Manim hands Cairo red for blue
            context.set_source_rgba(blue, green, red, self.opacity * strength**0.5)
            context.set_line_width(0.012 + 0.03 * strength)
            context.move_to(x1, y1)
            context.line_to(x2, y2)
            context.stroke()


class PixelExample:
    """What `Example` is to a row of a table.

    >>> example = PixelExample(pen, output, area)
    >>> scene.play(example.enter(trained)), scene.play(example.answer(trained))
    """

    def __init__(self, pen: Pen, output: Neuron, area: Box) -> None:
        """The figure is that of this output."""
        lesson = output.step.lesson
        self._pen, self._data, self._output = pen, lesson.data, output.index
        data, self._wording = lesson.data, Wording(lesson)
        left, rest = area.cut(PICTURE_WIDTH, gap=0)
        self._pixels = Pixels(pen, ink(pen, levels_of(data, data.example)), left.padded(0, -0.9))
        self.card = VGroup(self._pixels, self._pixels.frame)
        names = self._wording.output_names
        size = NORMAL if max(map(len, names)) < 4 else SMALL
        labels = [pen.label(name, None, size, across=0, width=2, lines=2) for name in names]
        self._bar_left = rest.right - BAR - FIGURE
        last = self._bar_left - max(Box.of(label).width for label in labels) - 0.6
        box, sizes = self._pixels.box, lesson.network.sizes
        heights = [self._pixels.cell(place).centre[1] for place in range(sizes[0])]
        self._columns: list[Array] = [np.column_stack([np.full(sizes[0], box.right), heights])]
        self._discs = []
        for x, count in zip(np.linspace(box.right, last, len(sizes))[1:], sizes[1:], strict=True):
            pitch = min(0.62, area.height / count)
            ys = area.centre[1] - pitch * (np.arange(count) - (count - 1) / 2)
            self._columns.append(np.column_stack([np.full(count, x), ys]))
            radius = min(0.2, 0.42 * pitch)
            self._discs.append([pen.ring(point(x, y), "activation", radius) for y in ys])
        self._neurons = VGroup(*itertools.chain(*self._discs)).set_stroke(width=2)
        self._heights = self._columns[-1][:, 1]
        for label, y in zip(labels, self._heights, strict=True):
            put(label, point(last + 0.4, y), across=0)
        span = Box(box.right, area.bottom, last, area.top)
        self._edges, self._still = LitEdges(pen, span), VGroup(self._mesh(span), *labels)
        self._bars = pen.shape(np.empty((0, 3)), "activation", 0, 0.9)
        self._figure = pen.counter(point(0, 0), "text", NORMAL)
        self.result, self.mark = VGroup(self._bars, self._figure), VGroup()
        self._rows = sampled_rows(data, 100)  # they set the scale of a neuron's brightness
        self._x = data.x[self._rows]

    @property
    def live(self) -> list[VMobject]:
        return [self._edges, self._neurons, self.result]

    def show(self, network: Network, reached: float = 1, row: int | None = None) -> None:
        """The worked row, or another, has `reached` this share of the way through."""
        data, pen = self._data, self._pen
        place = int(np.searchsorted(self._rows, data.example if row is None else row))
        layers, crossed = layers_of(network, self._x), len(network.weights) * reached / 0.7
        products = [a[place, :, None] * w for a, w in zip(layers, network.weights, strict=False)]
        self._edges.display(self._columns, products, crossed)
        glow, paper = rgb(pen.colour("activation")), rgb(pen.colour("background"))
        for layer, (discs, function) in enumerate(zip(self._discs, network.functions, strict=True)):
            levels = brightness(layers[layer + 1], function.name)[place]
            if data.classes and layer == len(self._discs) - 1:
                levels = layers[-1][place]
            for disc, level in zip(
                discs, levels * np.clip(4 * (crossed - layer - 1) + 1, 0, 1), strict=True
            ):
                disc.fill_rgbas = np.array([[*(paper + level * (glow - paper)), 1]])
        outputs = layers[-1][place]
        output = int(outputs.argmax()) if row is not None and data.classes else self._output
        self._show_bars(levels, outputs, output, within((0.7, 1), reached))

    def build(self, network: Network) -> Animation:
        self.show(network, reached=0)
        return together(grow(*self._neurons, run_time=0.8), fade_in(self._still))

    def enter(self, network: Network) -> Animation:
        return together(appear(self.card), self.build(network))

    def answer(self, network: Network) -> Animation:
        return Drive(self.live, lambda alpha: self.show(network, alpha), 1.8)

    def leaf_through(self, network: Network) -> Animation:
        """Other pictures run through the network in turn, and the worked one comes back."""
        data = self._data
        rows = [*np.random.default_rng(0).permutation(self._rows)[:OTHERS].tolist(), data.example]

        def update(alpha: float) -> None:
            turn = min(int(alpha * len(rows)), len(rows) - 1)
            self._pixels.display(ink(self._pen, levels_of(data, rows[turn])))
            self.show(network, min(1, 2.2 * (alpha * len(rows) - turn)), rows[turn])

        return Drive([*self.live, self._pixels], update, 4)

    def truth(self, is_right: bool | None = None) -> Animation:
        """The true answer under the picture, with a tick or a cross if `is_right` is given."""
        pen, data, at = self._pen, self._data, self._pixels.box.at(0.5, 0)
        if data.labels is None:
            words = as_typed(data.raw_y[data.example, self._output]).text
        else:
            words = data.short_classes[data.labels[data.example]]
        caption = pen.label(pen.script("maps.true-answer"), at - point(0, 0.28), role="muted")
        size = NORMAL if len(words) < 16 else MEDIUM
        answer = pen.label(words, at - point(0, 0.68), size, "target", width=PICTURE_WIDTH - 0.9)
        self.mark.add(caption, answer)
        if is_right is not None:
            self.mark.add(tick_or_cross(pen, answer, is_right))
        return appear(*self.mark, run_time=0.8)

    def _show_bars(self, levels: Array, outputs: Array, output: int, grown: float) -> None:
        left, data = self._bar_left, self._data
        ends = left + grown * (0.02 + BAR * levels)
        boxes = (
            Box(left, y - 0.16, end, y + 0.16) for y, end in zip(self._heights, ends, strict=True)
        )
        self._bars.points = np.concatenate([geometry.rectangle(box) for box in boxes])
        text = percent(grown * outputs[output]).text
        if not data.classes:
            text = self._wording.figure(data.y_scale.undo(outputs)[output], output).text
        if len(self._figure.display(text if grown else "", room=FIGURE + BAR / 2).points):
            right = min(ends[output] + 0.15 + Box.of(self._figure).width, left + BAR + FIGURE)
            put(self._figure, point(right, self._heights[output]), across=1)

    def _mesh(self, span: Box) -> Mesh:
        """Every edge, faintly. Those from one row of pixels lie on each other."""
        layers, colour = [], rgb(self._pen.colour("line"))
        for sources, neurons in itertools.pairwise(self._columns):
            sources = np.unique(sources, axis=0)
            ends = [np.repeat(sources, len(neurons), axis=0), np.tile(neurons, (len(sources), 1))]
            count = len(sources) * len(neurons)
            layers.append(np.hstack([*ends, np.tile([*colour, min(0.5, 45 / count)], (count, 1))]))
        mesh = Mesh(span)
        mesh.display(np.concatenate(layers))
        return mesh
