"""Pictures as data: a wall of them, the numbers that one is made of, and its unrolling."""

import numpy as np
from manim import Animation, VGroup

from nnlecture.maths import WorkedStep
from nnlecture.maths.pictures import as_picture, levels_of
from nnlecture.maths.rounding import as_typed
from nnlecture.stage import geometry
from nnlecture.stage.layout import MEDIUM, SMALL, Box, Depth
from nnlecture.stage.motion import Drive, appear, ease, fade_in, grow, together
from nnlecture.stage.painted import Context, Painted
from nnlecture.stage.pen import Pen
from nnlecture.stage.widgets.pixels import Pixels, ink
from nnlecture.theme import rgb

ACROSS, DOWN = 10, 4
NAME_HEIGHT = 0.42
PATCH = 8  # rows and columns of pixels whose numbers can be read


class Wall:
    """Some rows of the data, each over its answer, with the worked one among them."""

    def __init__(self, pen: Pen, step: WorkedStep, area: Box) -> None:
        data = step.lesson.data
        others = np.random.default_rng(0).permutation(len(data.raw_x))
        rows = others[others != step.row][: ACROSS * DOWN - 1].tolist()
        rows.insert(min(len(rows), ACROSS + ACROSS // 2 - 1), step.row)
        self.pictures, self.answers = [], []
        for place, row in enumerate(rows):
            down, across = divmod(place, ACROSS)
            centre = area.at((across + 0.5) / ACROSS, 1 - (down + 0.5) / DOWN)
            cell = Box.around(centre, area.width / ACROSS - 0.14, area.height / DOWN - 0.08)
            above, below = cell.split(cell.height - NAME_HEIGHT, gap=0)
            picture = Pixels(pen, ink(pen, levels_of(data, row)), above, "line")
            answer = (
                as_typed(data.raw_y[row, 0]).text
                if data.labels is None
                else data.short_classes[data.labels[row]]
            )
            size = MEDIUM if len(answer) < 4 else SMALL
            self.pictures.append(VGroup(picture, picture.frame))
            self.answers.append(pen.label(answer, below.centre, size, "target", width=cell.width))
        self.worked = self.pictures[rows.index(step.row)]


class PixelNumbers:
    """The values round the worked pixel, or those of the whole picture if it is small."""

    def __init__(self, pen: Pen, step: WorkedStep, picture: Pixels, area: Box) -> None:
        data = step.lesson.data
        places = as_picture(data, np.arange(len(data.features)))
        middle = np.array(divmod(step.path[0].index, places.shape[1]))
        furthest = [max(0, side - PATCH) for side in places.shape]
        top, left = np.clip(middle - PATCH // 2, 0, furthest)
        window = slice(top, top + PATCH), slice(left, left + PATCH)
        self._patch = Pixels(pen, ink(pen, 0.35 * levels_of(data, step.row)[window]), area, "text")
        first, last = (picture.cell(int(place)) for place in places[window].flat[[0, -1]])
        seen = Box(first.left, last.bottom, last.right, first.top)
        self._window = pen.shape(geometry.rectangle(seen), "text", 3, depth=Depth.MARK)
        self._numbers = VGroup()
        for cell, place in enumerate(places[window].flat):
            box, value = self._patch.cell(cell), data.raw_x[step.row, int(place)]
            texts = as_typed(value).text, f"{value:.2g}"
            number = pen.counter(box.centre, "text" if value else "muted")
            self._numbers.add(number.display(*texts, room=box.width - 0.04))
            if place == step.path[0].index:
                self.marker = pen.shape(geometry.rectangle(box), "text", 4, depth=Depth.MARK)

    def draw(self) -> Animation:
        patch = fade_in(self._patch, self._patch.frame)
        return together(
            grow(self._window), patch, appear(*self._numbers, lag=0.8, run_time=2), lag=0.6
        )


class Unrolling(Painted):
    """Each pixel of a picture on its way to its place in the column of inputs, row after row."""

    def __init__(self, pen: Pen, step: WorkedStep, picture: Box, strip: Box) -> None:
        super().__init__(Box(picture.left, strip.bottom, strip.right, strip.top), Depth.MARK)
        levels = levels_of(step.lesson.data, step.row)
        (rows, columns), places = levels.shape, np.arange(levels.size)
        side, slice_height = picture.width / columns, strip.height / levels.size
        down, across = np.divmod(places, columns)
        sides = np.ones(levels.size)
        lefts, bottoms = picture.left + side * across, picture.top - side * (down + 1)
        squares = [lefts, bottoms, side * sides, side * sides]
        slice_bottoms = strip.top - slice_height * (places + 1)
        slices = [strip.left * sides, slice_bottoms, strip.width * sides, slice_height * sides]
        self._from, self._to = np.column_stack(squares), np.column_stack(slices)
        self._delay, self._levels = 0.7 * down / rows, levels.ravel()
        self._colour, self._share = rgb(pen.colour("input"))[::-1], 0.0

    def run(self) -> Animation:
        def update(alpha: float) -> None:
            self._share = alpha
            self.version += 1

        return Drive([self], update, 3.5)

    def paint(self, context: Context) -> None:
        gone = np.vectorize(ease)(((self._share - self._delay) / 0.3).clip(0, 1))
        boxes = self._from + gone[:, np.newaxis] * (self._to - self._from)
        blue, green, red = self._colour
        for box, level, share in zip(boxes.tolist(), self._levels, gone, strict=True):
            if share:
                blank = 0.5 * share * (1 - share)  # so that a blank pixel is seen to travel too
                context.set_source_rgba(blue, green, red, self.opacity * max(level, blank))
                context.rectangle(*box)
                context.fill()
