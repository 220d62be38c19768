"""Typst documents from assets/templates. Values go in as literals, so text is never markup."""

import base64
import io
import re
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
from PIL import Image

from nnlecture.assets import ASSETS
from nnlecture.lesson import Lesson
from nnlecture.publish.phrases import Maths as Maths
from nnlecture.publish.phrases import phrase
from nnlecture.publish.summary import byline
from nnlecture.script.numerals import numerals_of
from nnlecture.typeset import PRELUDE, compile_typst, to_typst, typst_string

Drawing = dict[str, Any]  # what a template needs in order to draw one thing


@dataclass(frozen=True)
class Literal:
    """A value that `literal` has already written, and that may have been cached since."""

    source: str


def compile_document(
    templates: list[str], data: dict[str, Any], format: str = "pdf", locale: str = "en"
) -> Any:
    """Run the templates one after another, with `data` defined for them."""
    sources = [
        (ASSETS / "templates" / name).read_text("utf-8") for name in ["common.typ", *templates]
    ]
    source = "\n".join([PRELUDE, f"#let data = {literal(data, locale)}", *sources])
    return compile_typst(source, format)


def handout(lesson: Lesson, kind: str, templates: list[str], data: dict[str, Any]) -> bytes:
    """A PDF under the lesson's title. `kind` says what it is, such as "Notes"."""
    script = lesson.script
    page, pages = (Literal(f"context counter(page).{n}().first()") for n in ("get", "final"))
    common = {
        "title": lesson.settings.title,
        "byline": byline(lesson),
        "language": language_of(lesson),
        "kind": kind,
        "footer": phrase(script, "handout.footer", kind=kind, page=page, pages=pages),
    }
    return bytes(
        compile_document(
            ["handout.typ", "charts.typ", *templates], common | data, "pdf", script.locale
        )
    )


def language_of(lesson: Lesson) -> str:
    """Typst takes the language without its region."""
    return re.split("[-_]", lesson.script.locale)[0]


def literal(value: object, locale: str) -> str:
    """Numbers in text and formulas get the locale's decimal mark."""
    match value:
        case None | bool():
            return str(value).lower()
        case int():
            return str(value)
        case Real():
            return f"{float(value):.4f}"
        case str():
            return typst_string(numerals_of(locale).written(value))
        case Maths(latex):
            return f"$display({to_typst(numerals_of(locale).in_latex(latex))})$"
        case Literal(source):
            return source
        case Image.Image():
            return f"bytes({typst_string(_as_svg(value))})"
        case np.ndarray():
            return literal(value.tolist(), locale)
        case dict():
            pairs = (f"{key}:{literal(item, locale)}" for key, item in value.items())
            return f"({','.join(pairs) or ':'})"
        case list() | tuple():
            return f"({''.join(f'{literal(item, locale)},' for item in value)})"
    raise TypeError(f"{type(value).__name__} has no Typst literal")


def _as_svg(picture: Image.Image) -> str:
    """The one kind of image that fits in a string, so that a document needs no files."""
    file = io.BytesIO()
    picture.save(file, "PNG", compress_level=3)
    size = f"width='{picture.width}' height='{picture.height}'"
    address = f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"
    return f"<svg xmlns='http://www.w3.org/2000/svg' {size}><image {size} href='{address}'/></svg>"
