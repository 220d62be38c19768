"""All the edges of a large network, as one mobject."""

from functools import lru_cache

import cairo
import numpy as np

from nnlecture.engine import Array
from nnlecture.stage.layout import Box, Depth
from nnlecture.stage.painted import Context, Painted

WIDTH = 0.011  # of an edge


class Mesh(Painted):
    """Each edge is a row of `edges`: x and y of both ends, and then its RGBA.

    They are stroked once, when first seen, and from then on the picture of them is reused.
    """

    def __init__(self, box: Box) -> None:
        super().__init__(box, Depth.GRID)
        self._home, self._edges = box, b""

    def display(self, edges: Array) -> None:
        self._edges = edges.tobytes()
        self.version += 1

    def paint(self, context: Context) -> None:
        box, scale = self.box, abs(context.get_matrix().xx)
        surface = _stroked(self._edges, self._home, scale)
        context.translate(box.left, box.top)
        context.scale(box.width / self._home.width / scale, -box.height / self._home.height / scale)
        context.set_source_surface(surface)
        context.paint_with_alpha(self.opacity)


@lru_cache(8)
def _stroked(edges: bytes, box: Box, scale: float) -> cairo.ImageSurface:
    size = [int(np.ceil(scale * length)) for length in (box.width, box.height)]
    surface = cairo.ImageSurface(cairo.FORMAT_ARGB32, *size)
    rows, painter = np.frombuffer(edges).reshape(-1, 8), cairo.Context(surface)
    # Through a mask for each colour: thousands of faint strokes would round to another hue.
    for colour in np.unique(rows[:, 4:7], axis=0):
        mask = cairo.ImageSurface(cairo.FORMAT_A8, *size)
        context = cairo.Context(mask)
        context.scale(scale, -scale)
        context.translate(-box.left, -box.top)
        context.set_line_width(WIDTH)
        for x1, y1, x2, y2, *_, opacity in rows[(rows[:, 4:7] == colour).all(axis=1)].tolist():
            context.set_source_rgba(0, 0, 0, opacity)
            context.move_to(x1, y1)
            context.line_to(x2, y2)
            context.stroke()
        painter.set_source_rgb(*colour[::-1])  # in the order that Manim gives Cairo
        painter.mask_surface(mask)
    return surface
