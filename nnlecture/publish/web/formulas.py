"""Formulas as inline SVG, which needs no maths font, in pieces that wrap on a phone."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from markupsafe import Markup

from nnlecture.publish.print.documents import Maths, compile_document
from nnlecture.publish.working import SIGN, sides

POINTS_PER_EM = 8.6  # formulas are set at 10 pt, and look the size of the text a little enlarged
LONG_PIECE = 50  # letters of LaTeX; a longer product may break between its factors

_SVG = re.compile(r'<svg[^>]*viewBox="(?P<box>[^"]*)"[^>]*>(?P<body>.*)</svg>', re.DOTALL)
_DEFINITIONS = re.compile(r"<defs.*?</defs>|<g/>", re.DOTALL)
_GLYPH = re.compile(r'<symbol id="(\w+)".*?</symbol>', re.DOTALL)
_NAME = re.compile(r"\bg[0-9A-F]{20,}\b")
_DEFAULTS = re.compile(r' (?:[xy]="0"|fill="#000000"|fill-rule="nonzero")|xlink:')
_SPARE_DIGITS = re.compile(r"(?<=\.\d{3})\d+")
_FACTOR = re.compile(r"(?P<open>[({\[]|\\begin)|(?P<close>[)}\]]|\\end)|\\cdot |\\,\\odot")
_NOTHING = "\\text{\N{WORD JOINER}} "


class Drawn(NamedTuple):
    latex: str
    sides: list[list[Markup]]


class Formulas:
    """The page holds `glyphs` once, and each formula refers to them.

    >>> Formulas(["y = 2 + x"], "en").draw("y = 2 + x").sides  # [[y], [= 2, + x]], each an <svg>
    """

    def __init__(self, formulas: Iterable[str], locale: str) -> None:
        pieces = sorted({piece for latex in formulas for side in _cut(latex) for piece in side})
        data = {"pieces": [*map(_spaced, pieces)]}
        pages = compile_document(["formulas.typ"], data, "svg", locale=locale)
        drawn = [page.decode() for page in (pages if isinstance(pages, list) else [pages])]
        glyphs = {glyph[1]: glyph[0] for glyph in _GLYPH.finditer("".join(drawn))}
        names = {name: f"g{number}" for number, name in enumerate(glyphs)}

        def compact(svg: str) -> str:
            renamed = _NAME.sub(lambda name: names.get(name[0], name[0]), svg)
            return _SPARE_DIGITS.sub("", _DEFAULTS.sub("", renamed))

        self._pieces = {
            piece: _inline(compact(svg)) for piece, svg in zip(pieces, drawn, strict=False)
        }
        self.glyphs = Markup(compact("".join(glyphs.values())))

    def draw(self, latex: str) -> Drawn:
        return Drawn(latex, [[self._pieces[piece] for piece in side] for side in _cut(latex)])


def _cut(latex: str) -> list[list[str]]:
    if re.search(r"\\left\b", latex):
        return [[latex]]  # a lecturer's own brackets, which must stay in one piece
    return [
        [part for piece in side for part in _factors(piece)]
        for side in sides(latex.replace(r"\;{=}\;", "="))
    ]


def _factors(piece: str) -> list[str]:
    depth, cuts = 0, [0]
    for token in _FACTOR.finditer(piece):
        depth += bool(token["open"]) - bool(token["close"])
        if depth == 0 and token.lastgroup is None and len(piece) > LONG_PIECE:
            cuts.append(token.start())
    return [piece[start:end] for start, end in zip(cuts, [*cuts[1:], None], strict=True)]


def _spaced(piece: str) -> Maths:
    """A sign at the start keeps the room round it only if something stands before it."""
    return Maths(_NOTHING + piece if SIGN.match(piece) or piece.startswith(r"\cdot ") else piece)


def _inline(svg: str) -> Markup:
    """Sized and coloured like the text round it, with its glyphs left to the page."""
    found = _SVG.search(svg)
    assert found
    width, height = (float(size) / POINTS_PER_EM for size in found["box"].split()[2:])
    body = _DEFINITIONS.sub("", found["body"]).replace("#000000", "currentColor")
    size = f'width="{width:.3f}em" height="{height:.3f}em"'
    return Markup(f'<svg viewBox="{found["box"]}" {size}>{body}</svg>')
