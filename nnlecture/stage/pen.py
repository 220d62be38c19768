"""Makes text and shapes in the lesson's theme. Colours are asked for by role."""

import itertools
import re
from collections.abc import Callable

import numpy as np
from manim import VGroup, VMobject

from nnlecture.script.catalogue import Catalogue
from nnlecture.script.numerals import numerals_of
from nnlecture.stage import geometry
from nnlecture.stage.layout import (
    HUGE,
    LARGE,
    MEDIUM,
    NORMAL,
    ROOMY,
    SMALL,
    Box,
    Depth,
    Points,
    point,
    put,
    shift,
)
from nnlecture.stage.text import DIGIT_HEIGHT, Counter, Formula, Piece
from nnlecture.terms import GOOD_BREAK, POOR_BREAK, TERM, plain, unbroken
from nnlecture.theme import Theme
from nnlecture.typeset.builtin import text_outline
from nnlecture.typeset.outline import GlyphRun

ROW_GAP = 0.55  # ems of clear space between the rows of a formula
RUN_ON = 1.0  # ems by which a row is set in when it goes on with the one above
LINE_PITCH = 1.15  # ems from one line of a label to the next
RELATION = "{}="  # how a row starts that is a new side of the equation

_POOR_BREAKS = re.compile(f"{POOR_BREAK}(?=[-+] )"), re.compile(POOR_BREAK)
_SPACES = re.compile(r"[^\S\xa0\u202f]+")  # but not those that must not break
_DIGITS_OF_EVERY_SIZE = "0123456789^{0123456789^{0123456789}}"


def _inset(row: str) -> float:
    return 0 if row.startswith(RELATION) else RUN_ON


class Plate(VMobject):
    """An opaque backing, which keeps lines away from the text on it."""


class Pen:
    """Everything that it makes is a mobject, and no text is ever taken for markup.

    pen.label(pen.script("label.step"), point(0, 2), MEDIUM, role="loss")
    pen.fitted(r"L = (y - \\hat{y})^2", area)
    """

    def __init__(self, theme: Theme, typeset: Callable[[str], GlyphRun], script: Catalogue) -> None:
        self.theme = theme
        self.typeset = typeset
        self.script = script
        self._numerals = numerals_of(script.locale)

    def colour(self, role: str) -> str:
        return role if role.startswith("#") else self.theme[role]

    def formula(
        self, source: str, size: float = NORMAL, width: float = np.inf, indent: float = 0.5
    ) -> Formula:
        """LaTeX, with its first baseline starting at the origin. It breaks rather than shrink."""
        pieces: list[Piece] = []
        rows = self._rows(source, width / size, indent / size)
        for row in rows[1:]:
            if row.startswith(RELATION):
                indent = max(0, min(indent, width - self.advance(row, size)))
        for row in rows:
            new = self._pieces(row, size)
            if pieces:
                drop = Box.of(*pieces).bottom - Box.of(*new).top - ROW_GAP * size
                inset = _inset(row) * size
                new = [shift(piece, point(indent + inset, drop)) for piece in new]
            pieces += new
        return Formula(pieces, plain(source))

    def fitted(self, source: str, area: Box, largest: float = LARGE) -> Formula:
        """Centred in `area`, at the largest size that needs no break; else small, and broken."""
        sizes = (size for size in (HUGE, LARGE, ROOMY, NORMAL) if size <= largest)
        size = next((size for size in sizes if self.advance(source, size) <= area.width), MEDIUM)
        return put(self.formula(source, size, area.width), area.centre)

    def advance(self, source: str, size: float = NORMAL) -> float:
        return size * self.typeset(self._numerals.in_latex(unbroken(source))).advance

    def label(
        self,
        text: str,
        at: Points | None = None,
        size: float = SMALL,
        role: str = "text",
        across: float = 0.5,
        width: float | None = None,
        lines: int = 1,
    ) -> Piece:
        """Plain text, as typed. What `lines` of `width` cannot hold ends in an ellipsis."""
        align = {0: "left", 0.5: "center", 1: "right"}[across]
        shown = self._numerals.written(_SPACES.sub(" ", text).strip()) or "…"
        if width and any(text_outline(word).advance * size > width for word in shown.split()):
            shown = shown.replace("_", "_\u200b")  # a long name may break at its underscores
        while True:
            outline = text_outline(shown, width and round(width / size, 2), align)
            label = Piece(outline.glyphs, size, self.colour(role), text)
            box = Box.of(label)
            used = 1 + round(max(0, -box.bottom / size - 0.15) / LINE_PITCH)
            if width is None or len(shown) < 3 or (used <= lines and box.width <= width + 0.02):
                break
            shown = shown[: min(len(shown) - 2, int(len(shown) * 0.92))].rstrip() + "…"
        # Centred on its digits' height, so that labels side by side share a baseline.
        middle = size * (DIGIT_HEIGHT - (used - 1) * LINE_PITCH) / 2
        anchor = point(box.at(across, 0)[0], middle)
        return shift(label, (point(0, 0) if at is None else at) - anchor)

    def counter(self, at: Points, role: str, size: float = SMALL, across: float = 0.5) -> Counter:
        return Counter(size, self.colour(role), at, across, self._numerals)

    def plated(self, text: VMobject, rim: str | None = None, pad: float = 0.07) -> VGroup:
        plate = Plate(
            fill_color=self.colour("panel" if rim else "background"),
            fill_opacity=1,
            stroke_color=self.colour(rim or "background"),
            stroke_width=2 if rim else 0,
            z_index=Depth.PLATE,
        )
        plate.points = geometry.rounded(Box.of(text).padded(pad))
        return VGroup(plate, text)

    def shape(
        self,
        outline: Points,
        role: str,
        width: float = 3,
        fill: float = 0,
        depth: Depth = Depth.SHAPE,
        opacity: float = 1,
    ) -> VMobject:
        colour = self.colour(role)
        shape = VMobject(
            fill_color=colour,
            fill_opacity=fill,
            stroke_color=colour,
            stroke_width=width,
            stroke_opacity=opacity,
            z_index=depth,
        )
        shape.points = outline
        return shape

    def line(self, start: Points, end: Points, role: str = "line", width: float = 2) -> VMobject:
        return self.shape(geometry.segments(start, end), role, width, depth=Depth.LINE)

    def arrow(self, start: Points, end: Points, role: str = "muted", width: float = 3) -> VMobject:
        return self.shape(geometry.arrow(start, end), role, width)

    def dot(self, at: Points, role: str, radius: float = 0.09) -> VMobject:
        return self.shape(at + radius * geometry.UNIT_CIRCLE, role, 0, 1, Depth.MARK)

    def ring(self, at: Points, role: str = "text", radius: float = 0.18) -> VMobject:
        return self.shape(at + radius * geometry.UNIT_CIRCLE, role, 4, depth=Depth.MARK)

    def frame(self, around: Box, role: str, pad: float = 0.1) -> VMobject:
        return self.shape(geometry.rounded(around.padded(pad)), role, 2.5, fill=0.08)

    def wash(self, *things: VMobject, role: str) -> VMobject:
        """A highlight behind text."""
        return self.shape(geometry.rounded(Box.of(*things).padded(0.08)), role, 0, 0.25)

    def _rows(self, source: str, width: float, indent: float) -> list[str]:
        if width == np.inf or self.advance(source, 1) <= width:
            return [unbroken(source)]
        first, *later = source.split(GOOD_BREAK)
        chunks = self._opening(first, width, indent)
        for chunk in later:
            chunks += self._parts(chunk, width - indent - _inset("{}" + chunk))
        full = self._filled(chunks, width, indent)
        if full[-1].startswith(RELATION):
            return full
        # Narrower rows, if there are no more of them, leave no lone term at the end.
        even = self._filled(chunks, 0.8 * width, indent)
        return even if len(even) == len(full) else full

    def _opening(self, chunk: str, width: float, indent: float) -> list[str]:
        """A product too long for the first row moves down whole, rather than leave a stub."""
        if self.advance(chunk, 1) <= width:
            return [chunk]
        parts = self._parts(chunk, width - indent - RUN_ON)
        if (name := TERM.match(chunk)) and (rest := chunk[name.end() :].lstrip()).startswith("="):
            is_stub = self.advance(self._filled(parts, width, indent)[0], 1) < width / 2
            if is_stub and self.advance("{}" + rest, 1) <= width:
                return [name[0], rest]
        return parts

    def _parts(self, chunk: str, room: float) -> list[str]:
        """Cut only what is too long: at the signs of a bracketed sum, and then between factors."""
        parts = [chunk]
        for place in _POOR_BREAKS:
            parts = [
                piece
                for part in parts
                for piece in ([part] if self.advance(part, 1) <= room else place.split(part))
            ]
        return parts

    def _filled(self, chunks: list[str], width: float, indent: float) -> list[str]:
        rows = chunks[:1]
        for chunk in chunks[1:]:
            room = width if len(rows) == 1 else width - indent - _inset(rows[-1])
            if self.advance(rows[-1] + chunk, 1) <= room:
                rows[-1] += chunk
            else:
                rows.append("{}" + chunk)
        return [unbroken(row) for row in rows]

    def _pieces(self, source: str, size: float) -> list[Piece]:
        terms = list(TERM.finditer(source))
        digits = {glyph.shape for glyph in self.typeset(_DIGITS_OF_EVERY_SIZE).glyphs}
        pieces = []
        for ink, run in itertools.groupby(
            self.typeset(self._numerals.in_latex(source)).glyphs, lambda glyph: glyph.ink
        ):
            key, role, text = terms[ink - 1].groups() if ink else ("", "text", plain(source))
            for glyphs in [list(run)] if ink else [[glyph] for glyph in run]:
                piece = Piece(glyphs, size, self.colour(role), text)
                piece.key, piece.role = key, role
                heights = (np.ptp(glyph.points[:, 1]) for glyph in glyphs if glyph.shape in digits)
                piece.least_digit = float(min(heights, default=DIGIT_HEIGHT))
                pieces.append(piece)
        return pieces
