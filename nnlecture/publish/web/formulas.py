"""Formulas as inline SVG, which needs no maths font, in pieces that wrap on a phone."""

import re
from collections.abc import Iterable

from markupsafe import Markup

from nnlecture.publish.print.documents import Maths, compile_document
from nnlecture.publish.working import SIGN, sides

POINTS_PER_EM = 8.6  # formulas are set at 10 pt, and look the size of the text a little enlarged

_SVG = re.compile(r'<svg[^>]*viewBox="(?P<box>[^"]*)"[^>]*>(?P<body>.*)</svg>', re.DOTALL)
_DEFINITIONS = re.compile(r"<defs.*?</defs>", re.DOTALL)
_GLYPH = re.compile(r"<symbol.*?</symbol>", re.DOTALL)
_NOTHING = "\\text{\N{WORD JOINER}} "


class Pictures:
    """The page holds `glyphs` once, and each picture refers to them."""

    def __init__(self, formulas: Iterable[str]) -> None:
        pieces = sorted({piece for latex in formulas for side in sides(latex) for piece in side})
        pages = compile_document(["formulas.typ"], {"pieces": [*map(_spaced, pieces)]}, "svg")
        drawn = [page.decode() for page in (pages if isinstance(pages, list) else [pages])]
        self._pieces = {piece: _inline(svg) for piece, svg in zip(pieces, drawn, strict=False)}
        self.glyphs = Markup("".join(sorted(set(_GLYPH.findall("".join(drawn))))))

    def of(self, latex: str) -> list[list[Markup]]:
        return [[self._pieces[piece] for piece in side] for side in sides(latex)]


def _spaced(piece: str) -> Maths:
    """A sign at the start keeps the room round it only if something stands before it."""
    return Maths(_NOTHING + piece if SIGN.match(piece) else piece)


def _inline(svg: str) -> Markup:
    """Sized and coloured like the text round it, with its glyphs left to the page."""
    found = _SVG.search(svg)
    assert found
    width, height = (float(size) / POINTS_PER_EM for size in found["box"].split()[2:])
    body = _DEFINITIONS.sub("", found["body"]).replace("#000000", "currentColor")
    size = f'width="{width:.3f}em" height="{height:.3f}em"'
    return Markup(f'<svg viewBox="{found["box"]}" {size}>{body}</svg>')
