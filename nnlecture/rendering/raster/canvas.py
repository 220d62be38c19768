"""A camera that keeps its last frame, and repaints only where the next one differs."""

from collections.abc import Container, Iterable
from itertools import filterfalse, zip_longest

import cairo
from manim import Mobject, VMobject

from nnlecture.rendering.boxes import NOWHERE, Box, merged
from nnlecture.rendering.raster.drawings import (
    Drawing,
    Easel,
    PaintedDrawing,
    RasterDrawing,
    VectorDrawing,
    look_of,
)
from nnlecture.stage.painted import Painted


class Canvas(Easel):
    def __init__(self) -> None:
        super().__init__()
        self.forget_all()

    def forget_all(self) -> None:
        """What is kept can move a pixel by one level, so frames that must repeat start here."""
        self._drawings: dict[Mobject, Drawing] = {}
        self._shown: list[Drawing] = []
        self._backdrop: cairo.Pattern | None = None

    def init_background(self) -> None:
        super().init_background()
        self._backdrop = None

    def drawings_of(
        self, mobjects: Iterable[Mobject], suspects: Container[Mobject] | None = None
    ) -> list[Drawing]:
        """A mobject that looks as it did last time gives the very same drawing.

        With `suspects`, the caller vouches that no others have changed since the last call.
        """
        known = self._drawings
        return [
            self._drawing_of(m) if suspects is None or m in suspects or m not in known else known[m]
            for m in mobjects
            if len(m.points)
        ]

    def _drawing_of(self, mobject: Mobject) -> Drawing:
        drawing, look = self._drawings.get(mobject), look_of(mobject)
        if drawing is None or drawing.look != look:
            if isinstance(mobject, Painted):
                drawing = PaintedDrawing(mobject, look, self)
            elif isinstance(mobject, VMobject) and not mobject.background_image:
                drawing = VectorDrawing(mobject, look, self, drawing)
            else:
                drawing = RasterDrawing(mobject, look, self)
            self._drawings[mobject] = drawing
        return drawing

    def forget_hidden(self) -> None:
        shown = set(self._shown)
        self._drawings = {m: drawing for m, drawing in self._drawings.items() if drawing in shown}

    def show(self, drawings: list[Drawing]) -> list[Box]:
        """Make the pixels show these drawings, bottom first. Returns the boxes repainted."""
        if self._backdrop and drawings == self._shown:
            return []
        changed = _changes(self._shown, drawings)
        boxes = merged(drawing.box for drawing in changed) if self._backdrop else [self.frame]
        self._backdrop = self._backdrop or self._background_pattern()
        for box in boxes:
            self._repaint(box, self._backdrop, drawings, changed)
        self._shown = drawings
        return boxes

    def _background_pattern(self) -> cairo.Pattern:
        assert self.background is not None
        blue, green, red, alpha = self.background[0, 0] / 255  # in the order that Cairo reads
        if self.background_image is None and alpha == 1:
            return cairo.SolidPattern(red, green, blue)
        size = self.frame[2:]
        return cairo.SurfacePattern(
            cairo.ImageSurface.create_for_data(self.background.data, cairo.FORMAT_ARGB32, *size)
        )

    def _repaint(
        self, box: Box, backdrop: cairo.Pattern, drawings: list[Drawing], changed: set[Drawing]
    ) -> None:
        left, top, right, bottom = box
        context, matrix = self.context, self.context.get_matrix()
        context.save()
        context.identity_matrix()
        context.rectangle(left, top, right - left, bottom - top)
        context.clip()
        context.set_operator(cairo.OPERATOR_SOURCE)
        context.set_source(backdrop)
        context.paint()
        context.set_operator(cairo.OPERATOR_OVER)
        context.set_matrix(matrix)
        for drawing in drawings:
            x0, y0, x1, y1 = drawing.box
            if x0 < right and x1 > left and y0 < bottom and y1 > top:
                drawing.paint(context, settled=drawing not in changed)
        context.restore()


def _changes(before: list[Drawing], after: list[Drawing]) -> set[Drawing]:
    """The drawings that have come, gone, or changed places in the stack."""
    changed = set(before).symmetric_difference(after)
    stayed = [[*filterfalse(changed.__contains__, side)] for side in (before, after)]
    if stayed[0] != stayed[1]:
        visible = ([d for d in side if d.box != NOWHERE] for side in stayed)
        changed.update(d for a, b in zip_longest(*visible) if a is not b for d in (a, b) if d)
    return changed
