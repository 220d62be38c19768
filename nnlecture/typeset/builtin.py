"""The typesetter that needs no TeX: tylax turns LaTeX into Typst, which carries its own fonts."""

import re
import threading
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import Any

import fontpkg_noto_sans_devanagari as devanagari  # type: ignore[import-untyped]
import tylax
import typst

from nnlecture.errors import InputError
from nnlecture.terms import TERM
from nnlecture.typeset.outline import MARKER_INK, POINT_SIZE, GlyphRun, read_svg

# It comes first, since New Computer Modern has these letters too, but does not join them.
_DEVANAGARI = f'(name: "{devanagari.FAMILY}", covers: regex("[\\u{{900}}-\\u{{97f}}]"))'
PRELUDE = f"""#set text(font: ({_DEVANAGARI}, "New Computer Modern", "New Computer Modern Math"))
#show math.equation: set text(font: ({_DEVANAGARI}, "New Computer Modern Math"))
#set math.lr(size: 1em)
#set math.mat(column-gap: 0.8em, row-gap: 0.45em)
"""
_PAGE = f"""{PRELUDE}#set page(width: auto, height: auto, margin: 0pt, fill: none)
#set text(size: {POINT_SIZE}pt, top-edge: 0.7em, bottom-edge: "baseline")
#set par(leading: 0.45em)
#let marker = box(width: 0pt, text(fill: rgb("#{MARKER_INK:06x}"))[.])
"""
_STAND_IN = re.compile(r'op\("term(\d+)"\)')
_ITALIC = 'font: "New Computer Modern", style: "italic", '
_TEXT_STYLES = dict.fromkeys(["text", "textrm", "texttt", "mbox"], "") | {
    "textbf": 'weight: "bold", ',
    "textit": _ITALIC,
    "emph": _ITALIC,
}
_TEXT = re.compile(
    rf"\\(?P<command>{'|'.join(_TEXT_STYLES)})\s*\{{(?P<words>(?:\\.|[^{{}}\\]|\{{[^{{}}]*\}})*)\}}"
)
_TEXT_STAND_IN = re.compile(r'op\("text(\d+)"\)')
_ONE_AT_A_TIME = threading.Lock()  # a compiler refuses a second thread
_NO_FONT_HAS_IT = "\U0010fffd"


def typst_string(text: str) -> str:
    """A Typst string literal, in which nothing is markup."""
    return '"' + re.sub(r'["\\\n\r\t]', lambda found: f"\\u{{{ord(found[0]):x}}}", text) + '"'


@cache
def to_typst(latex: str) -> str:
    # tylax passes words on as markup, so they are taken out and put back as strings.
    texts: list[str] = []

    def stand_in(found: re.Match[str]) -> str:
        texts.append(_words(found["words"], _TEXT_STYLES[found["command"]]))
        return rf"{{\operatorname{{text{len(texts) - 1}}}}}"

    maths = _converted(_TEXT.sub(stand_in, latex))
    return _TEXT_STAND_IN.sub(lambda found: texts[int(found[1])], maths)


def _words(latex: str, style: str) -> str:
    parts = re.split(r"(?<!\\)\$(.+?)(?<!\\)\$", latex)  # words and maths in turn
    parts[1::2] = map(to_typst, parts[1::2])
    parts[::2] = [f"#text({style}{typst_string(_unescaped(part))});" for part in parts[::2]]
    return " ".join(parts)


def _unescaped(latex: str) -> str:
    signs = {r"\textbackslash": "\\", "~": " ", r"\,": " ", "{": "", "}": ""}
    return re.sub(
        r"\\textbackslash|\\\W|[{}~]", lambda found: signs.get(found[0], found[0][1:]), latex
    )


def _converted(latex: str) -> str:
    maths = str(tylax.latex_to_typst(latex.replace("{,}", r"\operatorname{comma}")))
    # With a space before it a prime floats away, and an empty group must count as a term.
    maths = re.sub(r"\bzws\b", 'class("normal", zws)', maths.replace(" '", "'"))
    # tylax would make a decimal comma part the arguments of a fraction or the cells of a matrix.
    return maths.replace('op("comma")', 'class("normal", comma)')


def compile_typst(source: str, format: str, **options: Any) -> Any:
    """Compile a document. The system's fonts are loaded only for text that needs them."""
    beyond_built_in = not all(_has_glyph(letter, False) for letter in _rare_letters(source))
    return _compile(source, format, beyond_built_in, **options)


def check_drawable(texts: Iterable[str]) -> None:
    """Refuse text that would come out as empty boxes."""
    for text in texts:
        for letter in _rare_letters(text):
            if not (_has_glyph(letter, False) or _has_glyph(letter, True)):
                name = unicodedata.name(letter, "unnamed")
                raise InputError(
                    f'No installed font can draw "{letter}" (U+{ord(letter):04X}, {name}) in '
                    f'"{text}". Install a font that has it (on Debian and Ubuntu, fonts-noto-cjk '
                    "for Chinese, Japanese and Korean, or fonts-noto-core), or reword the text."
                )


@cache
def formula_outline(source: str) -> GlyphRun:
    # tylax knows no colours, so each term is converted alone and put back in its own ink.
    terms: list[str] = []

    def stand_in(found: re.Match[str]) -> str:
        terms.append(found["latex"])
        return rf" \operatorname{{term{len(terms)}}} "

    def inked(found: re.Match[str]) -> str:
        ink = int(found[1])
        return f'#text(fill: rgb("#{ink:06x}"), ${to_typst(terms[ink - 1])}$);'

    maths = _STAND_IN.sub(inked, to_typst(TERM.sub(stand_in, source)))
    return _outline(f'$ class("opening", #marker) {maths} class("closing", #marker) $')


@cache
def text_outline(text: str, width: float | None = None, align: str = "left") -> GlyphRun:
    """Text exactly as typed, wrapped to `width` ems if that is given."""
    if width is None:
        return _outline(f"#marker#{typst_string(text)};#marker")
    body = f"align({align})[#marker#{typst_string(text)}]"
    return _outline(f"#block(width: {width * POINT_SIZE:.3f}pt, {body})")


def _outline(body: str) -> GlyphRun:
    return read_svg(compile_typst(_PAGE + body, "svg"))


def _rare_letters(text: str) -> list[str]:
    return sorted(c for c in set(text) if not c.isascii() and c.isprintable())


@cache
def _has_glyph(letter: str, system_fonts: bool) -> bool:
    def drawing(text: str) -> Any:
        return _compile(f"{_PAGE}#{typst_string(text)}", "svg", system_fonts)

    return bool(drawing(letter) != drawing(_NO_FONT_HAS_IT))


@cache
def _compiler(system_fonts: bool) -> Any:
    return typst.Compiler(
        font_paths=typst.Fonts(include_system_fonts=system_fonts, font_paths=[devanagari.ROOT])
    )


def _compile(source: str, format: str, system_fonts: bool, **options: Any) -> Any:
    with _ONE_AT_A_TIME:
        return _compiler(system_fonts).compile(source.encode(), format=format, **options)
