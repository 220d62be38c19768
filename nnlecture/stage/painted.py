"""Mobjects that paint themselves from arrays, where a mobject for each part would be too slow."""

from collections.abc import Callable
from typing import Self

import cairo
import numpy as np
from manim import Camera, VMobject
from numpy.typing import NDArray

from nnlecture.stage import geometry
from nnlecture.stage.layout import Box, Depth

type Context = cairo.Context[cairo.ImageSurface]  # in Manim's coordinates


def layer_of(
    paint: Callable[[Context], None],
    box: tuple[int, int, int, int],
    matrix: cairo.Matrix,
    format: cairo.Format,
) -> cairo.ImageSurface:
    """What `paint` puts into a box of the frame's pixels, on a clear surface of that size."""
    left, top, right, bottom = box
    layer = cairo.ImageSurface(format, right - left, bottom - top)
    context = cairo.Context(layer)
    context.translate(-left, -top)
    context.transform(matrix)
    paint(context)
    return layer


class Painted(VMobject):
    """To Manim a filled rectangle, so it fades, moves and grows like any shape.

    A subclass paints inside `box` at `opacity`, and adds 1 to `version` whenever it would paint
    something else.
    """

    def __init__(self, box: Box, depth: Depth = Depth.REGION) -> None:
        super().__init__(fill_opacity=1, stroke_width=0, z_index=depth)
        self.points = geometry.rectangle(box)
        self.version = 0

    @property
    def box(self) -> Box:
        return Box.of(self)

    @property
    def opacity(self) -> float:
        return float(self.fill_rgbas[0, 3])

    def paint(self, context: Context) -> None:
        raise NotImplementedError

    def paint_in_box(self, context: Context) -> None:
        box = self.box
        if self.opacity > 0 and min(box.width, box.height) > 1e-3:
            context.save()
            context.new_path()
            context.rectangle(box.left, box.bottom, box.width, box.height)
            context.clip()
            self.paint(context)
            context.restore()


class Bitmap(Painted):
    """An array of colours, stretched over a box. Its first row is the top one.

    >>> Bitmap(Box(0, 0, 2, 2), smooth=False).display(np.random.rand(8, 8, 3))
    """

    def __init__(self, box: Box, smooth: bool = True, depth: Depth = Depth.REGION) -> None:
        super().__init__(box, depth)
        self._smooth = smooth
        self._pixels = np.zeros((1, 1, 4), np.uint8)

    @property
    def shape(self) -> tuple[int, ...]:
        """Its rows and columns."""
        return self._pixels.shape[:2]

    def display(self, colours: NDArray[np.floating]) -> Self:
        """Rows by columns of RGB or RGBA, from 0 to 1."""
        alpha = colours[..., 3:] if colours.shape[-1] == 4 else np.ones_like(colours[..., :1])
        # Cairo takes premultiplied colours. Manim hands it red for blue, and so must we.
        premultiplied = np.concatenate([colours[..., :3] * alpha, alpha], axis=-1)
        self._pixels = np.ascontiguousarray(255 * premultiplied + 0.5, dtype=np.uint8)
        self.version += 1
        return self

    def paint(self, context: Context) -> None:
        box, (rows, columns) = self.box, self.shape
        context.translate(box.left, box.top)
        context.scale(box.width / columns, -box.height / rows)
        pattern = cairo.SurfacePattern(
            cairo.ImageSurface.create_for_data(
                self._pixels.data, cairo.FORMAT_ARGB32, columns, rows
            )
        )
        pattern.set_filter(cairo.FILTER_BILINEAR if self._smooth else cairo.FILTER_NEAREST)
        pattern.set_extend(cairo.EXTEND_PAD)
        context.set_source(pattern)
        context.paint_with_alpha(self.opacity)


class PaintingCamera(Camera):
    """Manim's camera, which lets a `Painted` paint itself."""

    def display_vectorized(self, vmobject: VMobject, ctx: Context) -> Self:
        if isinstance(vmobject, Painted):
            vmobject.paint_in_box(ctx)
            return self
        return super().display_vectorized(vmobject, ctx)
