"""Arithmetic with pictures: a few of them in a row, with a sign between each two."""

from collections.abc import Sequence

from manim import Animation, VGroup, VMobject

from nnlecture.engine import Array
from nnlecture.stage.layout import HUGE, MEDIUM, Box, point, put
from nnlecture.stage.motion import Drive, Look, Track, appear, tween
from nnlecture.stage.pen import Pen
from nnlecture.stage.widgets.pixels import Pixels

SIGN_ROOM = 1.0
NAME_ROOM = 0.8


class PictureEquation:
    """Such as weights × digit = products.

    equation = PictureEquation(pen, area, [r"\\times", "="])
    self.play(equation.add(0, signs(pen, weights), "weights", "weight"))
    """

    def __init__(self, pen: Pen, area: Box, signs: Sequence[str]) -> None:
        self._pen, self._signs = pen, ["", *signs]
        self._boxes = area.split(area.height - NAME_ROOM)[0].columns(len(self._signs), SIGN_ROOM)
        self.pictures: dict[int, Pixels] = {}

    def add(self, place: int, colours: Array, name: str, role: str) -> Animation:
        picture = self.pictures[place] = Pixels(self._pen, colours, self._boxes[place], role)
        return self.add_term(place, VGroup(picture, picture.frame), name, role)

    def add_term(self, place: int, term: VMobject, name: str, role: str) -> Animation:
        pen, box = self._pen, self._boxes[place]
        put(term, box.centre)
        foot = point(box.centre[0], Box.of(term).bottom - 0.2)
        label = put(pen.label(name, None, MEDIUM, role, 0.5, box.width + 0.6, 2), foot, up=1)
        signs = [pen.formula(sign, HUGE) for sign in self._signs[place : place + 1] if sign]
        between = box.at(0, 0.5) - point(SIGN_ROOM / 2, 0)
        return appear(*(put(sign, between) for sign in signs), VGroup(term, label), lag=0.3)

    def lay_over(self, place: int, sources: Sequence[tuple[int, Array]]) -> Drive:
        """Copies of these pictures slide to one place, and fade there."""
        tracks = []
        for source, colours in sources:
            copy = Pixels(self._pen, colours, self._boxes[source])
            start = Look.of(copy)
            end = start.moved(self._boxes[place].centre - self._boxes[source].centre)
            tracks.append(Track(copy, start.faded(0.8), end.faded(), (0, 0.6), (0.7, 1)))
        return tween(tracks, 2.6, leaving=[track.leaf for track in tracks])
