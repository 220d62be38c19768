"""Typeset text as mobjects."""

import re
from collections.abc import Iterable
from functools import cache

import numpy as np
from manim import VGroup, VMobject

from nnlecture.maths.expression import NUMBER
from nnlecture.script.numerals import Numerals
from nnlecture.stage.layout import Depth, Points, point
from nnlecture.terms import EQUALS_NAME
from nnlecture.typeset.builtin import text_outline
from nnlecture.typeset.outline import Glyph

DIGIT_HEIGHT = 0.666  # of an em
_UNIT = re.compile(
    r"[^\d\s.,−]{2,}|."
)  # a word is set whole, since in some scripts its letters join


class Piece(VMobject):
    """Text that moves as one: a named term, a lone sign of a formula, or a label."""

    def __init__(self, glyphs: Iterable[Glyph], size: float, colour: str, text: str) -> None:
        super().__init__(fill_color=colour, fill_opacity=1, stroke_width=0, z_index=Depth.TEXT)
        glyphs = list(glyphs)
        self.points = size * np.concatenate([np.empty((0, 3)), *(g.points for g in glyphs)])
        self.drawing = hash(tuple(glyph.shape for glyph in glyphs))
        self.text = text
        self.key = ""  # the name of its term
        self.role = ""
        self.formula: Formula | None = None
        self.least_digit = DIGIT_HEIGHT  # the height of its smallest digit, in ems
        self._size, self._span = size, self._diagonal()

    @property
    def size(self) -> float:
        """The width of its em now, after any scaling."""
        return self._size * self._diagonal() / self._span

    @property
    def subject(self) -> str:
        """The quantity that it shows, whether as a symbol or as a number."""
        return self.key.removesuffix(NUMBER)

    def _diagonal(self) -> float:
        return float(np.linalg.norm(np.ptp(self.points, axis=0))) if len(self.points) else 1.0


class Formula(VGroup):
    """Pieces typeset together. `latex` is what the timeline records of them."""

    def __init__(self, pieces: list[Piece], latex: str) -> None:
        super().__init__(*pieces)
        self.pieces = pieces
        self.latex = latex
        for piece in pieces:
            piece.formula = self

    def terms(self, *names: str) -> list[Piece]:
        return [piece for piece in self.pieces if piece.subject in names]

    @property
    def left_side(self) -> list[Piece]:
        return self.pieces[: self._equals]

    @property
    def right_side(self) -> list[Piece]:
        return self.pieces[self._equals + 1 :]

    @property
    def _equals(self) -> int:
        return self.pieces.index(*self.terms(EQUALS_NAME))

    def in_role(self, *roles: str) -> list[Piece]:
        return [piece for piece in self.pieces if piece.role in roles]


class Counter(Piece):
    """A number that can change on every frame, since it is set from kept glyphs."""

    def __init__(
        self, size: float, colour: str, at: Points, across: float, numerals: Numerals
    ) -> None:
        super().__init__([], size, colour, "")
        self.anchor, self._across, self._numerals = at, across, numerals

    def display(self, *texts: str, room: float = np.inf) -> Counter:
        """Set, in place, the first of the texts that is no wider than `room`; or nothing."""
        text = next((text for text in texts if width_of(text) * self._size <= room), "")
        if text != self.text:
            self.text = text
            self.points = self._set(self._numerals.written(text)) if text else np.empty((0, 3))
            self._span = self._diagonal()
        return self

    def _set(self, text: str) -> Points:
        letters, x = [], -self._across * width_of(text)
        for letter in _UNIT.findall(text):
            outline, advance = _letter(letter)
            letters.append(outline + point(x, -DIGIT_HEIGHT / 2))
            x += advance
        return self.anchor + self._size * np.concatenate(letters)


def width_of(number: str) -> float:
    """In ems, as a counter sets it."""
    return sum(_letter(letter)[1] for letter in _UNIT.findall(number))


@cache
def _letter(letter: str) -> tuple[Points, float]:
    outline = text_outline(letter)
    return np.concatenate([np.empty((0, 3)), *(g.points for g in outline.glyphs)]), outline.advance


def pieces_of(things: Iterable[object]) -> list[Piece]:
    return [thing for thing in things if isinstance(thing, Piece) and len(thing.points)]
