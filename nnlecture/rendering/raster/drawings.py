"""How a mobject looks at one moment, ready to be painted."""

from typing import Any

import cairo
import numpy as np
from manim import Camera, Mobject, VMobject
from manim.camera.camera import CAP_STYLE_MAP, LINE_JOIN_MAP
from manim.typing import PixelArray
from PIL import Image

from nnlecture.rendering.boxes import NOWHERE, Box, area, box_around
from nnlecture.rendering.raster.shapes import CairoPath, Shape, Stroke
from nnlecture.stage.painted import Context, Painted, layer_of

Look = tuple[Any, ...]  # all that decides a mobject's pixels; its points come first


class Easel(Camera):
    """What a drawing needs of the camera."""

    def __init__(self) -> None:
        super().__init__()
        self.frame: Box = (0, 0, self.pixel_width, self.pixel_height)
        self.context = self.get_cairo_context(self.pixel_array)

    def draw_alone(self, mobject: Mobject) -> PixelArray:
        """The mobject on a clear frame, by Manim's own code."""
        layer = np.zeros_like(self.pixel_array)
        kind = self.type_or_raise(mobject)
        self.display_funcs[kind]([mobject], layer)
        return layer

    def overlay_PIL_image(self, pixel_array: PixelArray, image: Image.Image) -> None:
        """This is only ever the clear frame of `draw_alone`, so there is nothing to blend."""
        pixel_array[:] = np.asarray(image)


def look_of(mobject: Mobject) -> Look:
    """Values, not identities, since animations change arrays in place."""
    if isinstance(mobject, Painted):
        return mobject.points.tobytes(), mobject.opacity, mobject.version
    if isinstance(mobject, VMobject):
        return (
            mobject.points.tobytes(),
            mobject.fill_rgbas.tobytes(),
            mobject.stroke_rgbas.tobytes(),
            mobject.stroke_width,
            mobject.background_stroke_width,
            mobject.background_stroke_rgbas.tobytes(),
            np.asarray(mobject.sheen_direction).tobytes(),
            mobject.joint_type,
            mobject.cap_style,
            mobject.background_image,
        )
    parts = ("points", "pixel_array", "resampling_algorithm", "rgbas", "stroke_width")
    return tuple(np.asarray(vars(mobject).get(name, 0)).tobytes() for name in parts)


class VectorDrawing:
    def __init__(
        self, mobject: VMobject, look: Look, canvas: Easel, before: Drawing | None
    ) -> None:
        self.look = look
        self.box = NOWHERE
        self._outline: CairoPath | None = None
        self._shapes: dict[Stroke | None, Shape] = {}
        self._coats: list[tuple[Shape, cairo.Pattern, bool]] = []
        kept: dict[Stroke | None, Shape] = {}
        if isinstance(before, VectorDrawing) and before.look[0] == look[0]:
            self._outline, kept = before._outline, before._shapes
        elif len(mobject.points) < 4 or not np.isfinite(mobject.points).all():
            return
        context = canvas.context
        for pen, rgbas in _coats_of(mobject, canvas.cairo_line_width_multiple):
            self._outline = self._outline or CairoPath(mobject, context)
            shape = kept.get(pen) or Shape(self._outline, pen, context, canvas.frame)
            canvas.set_cairo_context_color(context, rgbas, mobject)
            self._shapes[pen] = shape
            self._coats.append((shape, context.get_source(), pen in kept))
            self.box = max(self.box, shape.box, key=area)

    def paint(self, context: Context, *, settled: bool) -> None:
        for shape, source, kept in self._coats:
            context.set_source(source)
            shape.paint(context, settled=settled or kept)


def _coats_of(mobject: VMobject, width_unit: float) -> list[tuple[Stroke | None, Any]]:
    """The strokes and the fill that show, bottom first."""
    join, cap = LINE_JOIN_MAP[mobject.joint_type], CAP_STYLE_MAP[mobject.cap_style]
    coats: list[tuple[Stroke | None, Any]] = [(None, mobject.get_fill_rgbas())]
    if width := mobject.get_stroke_width(background=True):
        under = mobject.get_stroke_rgbas(background=True)
        coats.insert(0, (Stroke(width * width_unit, join, cap), under))
    if width := mobject.get_stroke_width():
        coats.append((Stroke(width * width_unit, join, cap), mobject.get_stroke_rgbas()))
    return [(pen, rgbas) for pen, rgbas in coats if len(rgbas) > 1 or rgbas[0, 3] > 0]


class PaintedDrawing:
    """A mobject that paints itself."""

    def __init__(self, mobject: Painted, look: Look, canvas: Easel) -> None:
        self.look, self._mobject = look, mobject
        box, to_device = mobject.box, canvas.context.user_to_device
        corners = *to_device(box.left, box.top), *to_device(box.right, box.bottom)
        self.box = box_around(*corners, canvas.frame)
        self._layer: cairo.ImageSurface | None = None

    def paint(self, context: Context, *, settled: bool) -> None:
        """One that has stopped changing keeps its pixels, for whatever moves over or under it."""
        if settled and not self._layer:
            paint = self._mobject.paint_in_box
            self._layer = layer_of(paint, self.box, context.get_matrix(), cairo.FORMAT_ARGB32)
        if self._layer:
            _lay(self._layer, self.box, context)
        else:
            self._mobject.paint_in_box(context)


class RasterDrawing:
    """An image, or anything else that Manim does not draw with Cairo alone."""

    def __init__(self, mobject: Mobject, look: Look, canvas: Easel) -> None:
        self.look = look
        layer = Image.fromarray(canvas.draw_alone(mobject))
        extents = layer.getbbox()
        self.box = box_around(*extents, canvas.frame) if extents else NOWHERE
        cut = layer.crop(self.box).convert("RGBa")  # premultiplied, as Cairo takes it
        self._pixels = memoryview(bytearray(cut.tobytes()))

    def paint(self, context: Context, *, settled: bool) -> None:
        left, top, right, bottom = self.box
        surface = cairo.ImageSurface.create_for_data(
            self._pixels, cairo.FORMAT_ARGB32, right - left, bottom - top
        )
        _lay(surface, self.box, context)


def _lay(layer: cairo.ImageSurface, box: Box, context: Context) -> None:
    context.save()
    context.identity_matrix()
    context.set_source_surface(layer, box[0], box[1])
    context.paint()
    context.restore()


Drawing = VectorDrawing | PaintedDrawing | RasterDrawing
