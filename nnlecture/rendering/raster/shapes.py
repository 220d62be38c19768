"""Outlines that Cairo can paint again and again without tracing them anew."""

from typing import NamedTuple

import cairo
from manim import VMobject

from nnlecture.rendering.boxes import Box, area, box_around
from nnlecture.stage.painted import Context, layer_of

MITRE_REACH = 5  # in line widths: half of Cairo's mitre limit
# Painting through a kept mask costs by the pixel, and rasterising by the curve.
PIXELS_PER_CURVE = 2000


class Stroke(NamedTuple):
    width: float
    join: cairo.LineJoin
    cap: cairo.LineCap


class CairoPath:
    """A mobject's points as a Cairo path, traced as Manim's camera traces them."""

    def __init__(self, mobject: VMobject, context: Context) -> None:
        self.curves = len(mobject.points) // 4
        rows = mobject.points[: 4 * self.curves, :2].reshape(-1, 8).tolist()
        same, curve_to = mobject.consider_points_equals_2d, context.curve_to
        start = x, y = rows[0][0], rows[0][1]
        context.new_path()
        context.move_to(x, y)
        for x0, y0, x1, y1, x2, y2, x3, y3 in rows:
            if (x0 != x or y0 != y) and not same((x, y), (x0, y0)):
                if same(start, (x, y)):
                    context.close_path()
                start = x0, y0
                context.move_to(x0, y0)
            curve_to(x1, y1, x2, y2, x3, y3)
            x, y = x3, y3
        if same(start, (x, y)):
            context.close_path()
        self.path = context.copy_path()
        self.extents = context.path_extents()
        context.new_path()


class Shape:
    """The pixels that an outline covers: filled, or stroked with a pen."""

    def __init__(
        self, outline: CairoPath, pen: Stroke | None, context: Context, frame: Box
    ) -> None:
        self.outline, self.pen = outline, pen
        self._mask: cairo.ImageSurface | None = None
        reach = 0.0
        if pen:
            mitred = pen.join == cairo.LineJoin.MITER and outline.curves > 1
            reach = pen.width * (MITRE_REACH if mitred else 1)
        left, bottom, right, top = outline.extents
        left, top = context.user_to_device(left - reach, top + reach)
        right, bottom = context.user_to_device(right + reach, bottom - reach)
        self.box = box_around(left - 1, top - 1, right + 1, bottom + 1, frame)

    def paint(self, context: Context, *, settled: bool) -> None:
        """Paint the context's source. A shape that has stopped moving keeps a mask of itself."""
        if not self._mask and settled and area(self.box) < PIXELS_PER_CURVE * self.outline.curves:
            self._mask = layer_of(self._rasterise, self.box, context.get_matrix(), cairo.FORMAT_A8)
        if self._mask:
            matrix = context.get_matrix()
            context.identity_matrix()
            context.mask_surface(self._mask, self.box[0], self.box[1])
            context.set_matrix(matrix)
        else:
            self._rasterise(context)

    def _rasterise(self, context: Context) -> None:
        context.append_path(self.outline.path)
        if self.pen:
            context.set_line_width(self.pen.width)
            context.set_line_join(self.pen.join)
            context.set_line_cap(self.pen.cap)
            context.stroke()
        else:
            context.fill()
