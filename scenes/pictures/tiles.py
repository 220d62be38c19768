"""One neuron, opened into a small picture of its output."""

from abc import abstractmethod

import numpy as np
from manim import LineJointType, VGroup, VMobject

from nnlecture.engine import Array
from nnlecture.maths.maps import NeuronMaps
from nnlecture.stage import geometry
from nnlecture.stage.layout import Box, Depth, Points
from nnlecture.stage.painted import Bitmap
from nnlecture.stage.pen import Pen
from nnlecture.stage.widgets.scatter import NOTHING, Cloud, lines_within, within_box
from nnlecture.theme import rgb

CLOSED = 0.3  # the radius of a neuron that has not opened
BRIGHTEST = 0.88
_INSET = 0.12  # between a tile's frame and a curve or dots in it


class Tile(VGroup):
    """A circle, which `open` turns into a frame round the neuron's picture."""

    def __init__(self, pen: Pen, maps: NeuronMaps, whole: Box, role: str) -> None:
        self._pen, self._maps, self._role = pen, maps, role
        self.whole = self.box = whole
        self.frame = pen.shape(NOTHING, role, 3)
        self._level: Array = np.empty(0)
        super().__init__(self.frame)
        self.content = self._content()
        self.add(self.content)
        self.open(0)

    def open(self, share: float) -> None:
        whole = self.whole
        closed = min(CLOSED, whole.height / 2.2, whole.width / 2.2)
        width, height = (2 * closed + share * (s - 2 * closed) for s in (whole.width, whole.height))
        radius = closed + share * (0.02 - closed)
        self.box = Box.around(whole.centre, width, height)
        self.frame.points = geometry.rounded(self.box, radius)
        self._inner, self._share = self.box.padded(-0.3 * radius), share
        if len(self._level):
            self.display(self._level)

    def display(self, level: Array) -> None:
        """Its outputs, as `NeuronMaps.levels` gives them."""
        self._level = level
        self._draw(self.content, self._inner, level, self._share)

    @abstractmethod
    def at(self, spot: Array, row: int) -> Points:
        """Where it shows a point of the data's plane; or, if it shows only rows, this row."""

    def ghost(self) -> VMobject:
        """A copy of the picture, for `draw_ghost` to put anywhere."""
        return self._content()

    def draw_ghost(self, ghost: VMobject, box: Box, opacity: float) -> None:
        self._draw(ghost, box, self._level, opacity)

    @abstractmethod
    def _content(self) -> VMobject: ...

    @abstractmethod
    def _draw(self, content: VMobject, box: Box, level: Array, opacity: float) -> None: ...


class MapTile(Tile):
    """The plane of two inputs, bright where the neuron's output is high."""

    def at(self, spot: Array, row: int) -> Points:
        return within_box(self.whole, spot)

    def _content(self) -> VMobject:
        return Bitmap(self.whole, depth=Depth.GLOW)

    def _draw(self, content: VMobject, box: Box, level: Array, opacity: float) -> None:
        assert isinstance(content, Bitmap)
        ink, paper = (rgb(self._pen.colour(role)) for role in (self._role, "background"))
        content.points, content.fill_rgbas[0, 3] = geometry.rectangle(box), opacity
        content.display(paper + BRIGHTEST * level[::-1, :, np.newaxis] * (ink - paper))


class CurveTile(Tile):
    """The neuron's output along the one input."""

    def at(self, spot: Array, row: int) -> Points:
        curve = self._curve(self._level)
        return within_box(self.whole, [spot[0], np.interp(spot[0], *curve.T)])

    @staticmethod
    def _curve(level: Array) -> Array:
        return np.column_stack([np.linspace(0, 1, len(level)), _INSET + (1 - 2 * _INSET) * level])

    def _content(self) -> VMobject:
        curve = self._pen.shape(NOTHING, self._role, 5)
        curve.joint_type = LineJointType.ROUND
        return VGroup(self._pen.shape(NOTHING, self._role, 0, depth=Depth.GLOW), curve)

    def _draw(self, content: VMobject, box: Box, level: Array, opacity: float) -> None:
        under, curve = content.submobjects
        spots = self._curve(level)
        curve.points, curve.stroke_rgbas[0, 3] = lines_within(box, [spots]), opacity
        under.points = lines_within(box, [np.vstack([[0, 0], spots, [1, 0], [0, 0]])])
        under.fill_rgbas[0, 3] = 0.18 * opacity


class RowsTile(Tile):
    """A dot for each row, further right the more that it excites the neuron."""

    def at(self, spot: Array, row: int) -> Points:
        return np.asarray(self.spots()[np.searchsorted(self._maps.rows, row)])

    def _content(self) -> VMobject:
        maps = self._maps
        cloud = Cloud(self._pen, maps.data, maps.rows, graded=True)
        room = (self.whole.width * self.whole.height / len(maps.rows)) ** 0.25
        cloud.radius = min(0.08, 0.1 * room)
        self._radius = cloud.radius
        return cloud

    def spots(self, box: Box | None = None) -> Array:
        """Where its rows stand."""
        inner = (box or self._inner).padded(-_INSET)
        return within_box(inner, np.column_stack([self._level, self._maps.heights]))

    def _draw(self, content: VMobject, box: Box, level: Array, opacity: float) -> None:
        assert isinstance(content, Cloud)
        content.radius = opacity * self._radius
        content.place(self.spots(box))


TILES: dict[str, type[Tile]] = {"plane": MapTile, "curves": CurveTile, "rows": RowsTile}
