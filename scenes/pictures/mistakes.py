"""A wall of the unseen pictures that the network gets wrong."""

import math

from manim import Animation, VGroup, VMobject

from nnlecture.lesson.dataset import Dataset
from nnlecture.maths.pictures import levels_of
from nnlecture.maths.real_test import Mistake
from nnlecture.stage.layout import MEDIUM, Box, point
from nnlecture.stage.motion import appear
from nnlecture.stage.pen import Pen
from nnlecture.stage.widgets.pixels import Pixels, ink

MOST_SHOWN = 12
IN_ONE_LINE = 4
CAPTION_LINE = 0.42
WIDEST = 3.6


class Mistakes:
    """Each picture, over the network's answer and the true one."""

    def __init__(self, pen: Pen, data: Dataset, mistakes: list[Mistake], area: Box) -> None:
        lines = 1 if len(mistakes) <= IN_ONE_LINE else 2
        across = math.ceil(len(mistakes) / lines)
        width, height = min(WIDEST, area.width / across), min(WIDEST + 1, area.height / lines)
        self._pictures: list[VGroup] = []
        self._answers: list[VMobject] = []
        self._truths: list[VMobject] = []
        for place, (row, answer, truth) in enumerate(mistakes):
            line, column = divmod(place, across)
            in_line = min(across, len(mistakes) - line * across)
            offset = point(width * (column - (in_line - 1) / 2), height * ((lines - 1) / 2 - line))
            cell = Box.around(area.centre + offset, width - 0.2, height - 0.35)
            room = cell.split(cell.height - 2 * CAPTION_LINE)[0]
            picture = Pixels(pen, ink(pen, levels_of(data, row)), room, "line")
            self._pictures.append(VGroup(picture, picture.frame))
            answered = pen.script("test.answered", answer=data.short_classes[answer])
            true = pen.script("test.true", answer=data.short_classes[truth])
            for labels, words, role, down in (
                (self._answers, answered, "loss", 0.7),
                (self._truths, true, "target", 1.7),
            ):
                at = picture.box.at(0.5, 0) - point(0, down * CAPTION_LINE)
                labels.append(pen.label(words, at, MEDIUM, role, width=cell.width))

    def draw(self) -> Animation:
        return appear(*self._pictures, lag=0.7)

    def add_answers(self) -> Animation:
        return appear(*self._answers, lag=0.7)

    def add_truths(self) -> Animation:
        return appear(*self._truths, lag=0.7)
