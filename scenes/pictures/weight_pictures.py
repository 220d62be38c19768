"""The first layer's weights as pictures, beside some rows and the answers that they get."""

import math

import numpy as np
from manim import Animation, VGroup, VMobject

from nnlecture.engine import Network
from nnlecture.lesson import Lesson
from nnlecture.lesson.dataset import Rows
from nnlecture.maths import Wording
from nnlecture.maths.pictures import as_picture, levels_of
from nnlecture.maths.regions import layers_of
from nnlecture.maths.sampling import sampled_rows
from nnlecture.scenes.pictures.neuron_maps import TOP_ROW
from nnlecture.stage.layout import MEDIUM, SMALL, Box, point
from nnlecture.stage.motion import Drive, appear, change, fade_in, grow, together, vanish
from nnlecture.stage.pen import Pen
from nnlecture.stage.text import Piece
from nnlecture.stage.widgets.pixels import STRONGEST, Pixels, ink, signs

WALL_WIDTH = 5.6
WALL, WALL_OF_LONG_NAMES = 20, 9  # pictures
SHORT_NAME = 7  # letters
NAME_HEIGHT = 0.42


def cells_for(
    count: int, shape: tuple[int, int], area: Box, under: float = 0, margin: float = 0.05
) -> list[Box]:
    """A grid in which so many pictures are largest, each with `under` free below it."""

    def height(across: int) -> float:
        down = math.ceil(count / across)
        return min(area.height / down - under, area.width / across * shape[0] / shape[1])

    across = max(range(1, count + 1), key=height)
    tall, down = height(across), math.ceil(count / across)
    wide = tall * shape[1] / shape[0]
    grid = Box.around(area.centre, across * wide, down * (tall + under))
    return [
        Box(left, top - tall, left + wide, top).padded(-margin * min(wide, tall))
        for line, place in (divmod(n, across) for n in range(count))
        for left, top in [(grid.left + place * wide, grid.top - line * (tall + under))]
    ]


class Answer(Piece):
    """A label that can turn into another, on any frame."""

    def reword(self, label: Piece) -> None:
        self.points, self.text, self.fill_rgbas = label.points, label.text, label.fill_rgbas
        self._size, self._span = label.size, self._diagonal()


class WeightPictures:
    """Each starts as faint noise, and gains strength as its weights grow.

    >>> picture = WeightPictures(pen, lesson, area)
    >>> picture.show(network), scene.play(picture.build())
    """

    def __init__(self, pen: Pen, lesson: Lesson, area: Box) -> None:
        self._pen, self._data, self._wording = pen, lesson.data, Wording(lesson)
        data, weights = lesson.data, lesson.training.final.weights[0]
        assert data.image
        left, right = area.cut(area.width - WALL_WIDTH - 0.3, gap=0.3)
        self.top_row, left = left.split(TOP_ROW - 0.18, gap=0.1)
        self._title, self._wall = right.split(0.4, gap=0.1)
        names = self._wording.output_names if len(lesson.network.weights) == 1 else []
        cells = cells_for(weights.shape[1], data.image, left, NAME_HEIGHT * bool(names))
        self._tiles = [Pixels(pen, np.zeros((*data.image, 4)), cell, "line") for cell in cells]
        self._names = [
            self._under(cell, name, "text") for cell, name in zip(cells, names, strict=False)
        ]
        self._full = np.quantile(np.abs(weights), STRONGEST, axis=0)
        self._grows = lesson.verdict != "diverged"  # or its last weights would dwarf all others
        is_long = any(len(name) > SHORT_NAME for name in data.short_classes)
        count = WALL_OF_LONG_NAMES if is_long else WALL
        rows = np.random.default_rng(0).permutation(sampled_rows(data, count))[:count]
        self._x, self._truths = data.x[rows], data.classify(data.y[rows])
        self._cells = cells_for(len(rows), data.image, self._wall, NAME_HEIGHT)
        self._pictures = self._hung(rows)
        self._answers = [Answer([], SMALL, pen.colour("text"), "") for _ in rows]
        self._wrong = np.zeros(len(rows), bool)
        self._heading = pen.label(pen.script("maps.its-answers"), self._title.centre, role="muted")

    @property
    def live(self) -> list[VMobject]:
        return [*self._tiles, *self._answers, *(picture.frame for picture in self._pictures)]

    def show(self, network: Network) -> None:
        pen, data = self._pen, self._data
        weights = as_picture(data, np.nan_to_num(network.weights[0].T))
        now = np.quantile(np.abs(weights), STRONGEST, axis=(1, 2))
        fulls = np.sqrt(now * self._full) if self._grows else now
        for tile, values, full in zip(self._tiles, weights, fulls, strict=True):
            tile.display(signs(pen, values, full))
        outputs = layers_of(network, self._x)[-1]
        for n, (answer, label) in enumerate(
            zip(self._answers, data.classify(outputs), strict=True)
        ):
            if data.classes:
                words, is_wrong = data.short_classes[label], label != self._truths[n]
            else:
                words, is_wrong = self._wording.figure(data.y_scale.undo(outputs[n])[0]).text, False
            if words != answer.text:
                answer.reword(self._under(self._cells[n], words, "loss" if is_wrong else "target"))
            self._pictures[n].frame.set_stroke(pen.colour("loss" if is_wrong else "line"))
            self._wrong[n] = is_wrong

    def build(self) -> Animation:
        tiles = (VGroup(tile, tile.frame) for tile in self._tiles)
        return together(grow(*tiles, run_time=1.6), fade_in(*self._names))

    def build_the_wall(self) -> Animation:
        cards = zip(self._pictures, self._answers, strict=True)
        return appear(
            self._heading, *(VGroup(p, p.frame, answer) for p, answer in cards), run_time=1.4
        )

    def flash(self) -> Animation:
        """The frames of the wrong answers swell."""
        wrong = [self._pictures[n].frame for n in np.flatnonzero(self._wrong)]

        def update(alpha: float) -> None:
            for frame in wrong:
                frame.stroke_width = 2.5 + 6 * round(np.sin(2 * np.pi * alpha) ** 2, 3)

        return Drive(wrong, update, 1.6)

    def single_out(self, *neurons: tuple[int, int]) -> Animation:
        def light() -> None:
            for place, tile in enumerate(self._tiles):
                is_it = (0, place) in neurons
                tile.frame.set_stroke(
                    self._pen.colour("text" if is_it else "line"), 7 if is_it else 2.5
                )
                tile.fill_rgbas[0, 3] = 1 if is_it or not neurons else 0.4

        return change([VGroup(tile, tile.frame) for tile in self._tiles], light, 0.6)

    def swap_the_wall(self, rows: Rows) -> Animation:
        """For these pictures, without their answers."""
        old = [self._heading, *self._answers, *(VGroup(p, p.frame) for p in self._pictures)]
        new = (VGroup(picture, picture.frame) for picture in self._hung(rows))
        return together(vanish(*old, run_time=0.4), appear(*new, lag=0.75, run_time=2), lag=1)

    def _hung(self, rows: Rows) -> list[Pixels]:
        return [
            Pixels(self._pen, ink(self._pen, levels_of(self._data, row)), cell, "line")
            for row, cell in zip(rows.tolist(), self._cells, strict=False)
        ]

    def _under(self, cell: Box, words: str, role: str) -> Piece:
        size, at = MEDIUM if len(words) < 3 else SMALL, cell.at(0.5, 0) - point(0, 0.23)
        return self._pen.label(words, at, size, role, width=cell.width + 0.04)
