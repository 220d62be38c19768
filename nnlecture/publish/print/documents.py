"""Typst documents from assets/templates. Values go in as literals, so text is never markup."""

from numbers import Real
from typing import Any

from nnlecture.assets import ASSETS
from nnlecture.publish.phrases import Maths as Maths
from nnlecture.typeset import PRELUDE, compile_typst, to_typst, typst_string


def compile_document(templates: list[str], data: dict[str, Any], format: str = "pdf") -> Any:
    """Run the templates one after another, with `data` defined for them."""
    sources = [
        (ASSETS / "templates" / name).read_text("utf-8") for name in ["common.typ", *templates]
    ]
    source = "\n".join([PRELUDE, f"#let data = {_literal(data)}", *sources])
    return compile_typst(source, format)


def _literal(value: object) -> str:
    match value:
        case None | bool():
            return str(value).lower()
        case int():
            return str(value)
        case Real():
            return f"{float(value):.5f}"
        case str():
            return typst_string(value)
        case Maths(latex):
            return f"$display({to_typst(latex)})$"
        case dict():
            return f"({','.join(f'{key}:{_literal(item)}' for key, item in value.items())})"
        case list() | tuple():
            return f"({''.join(f'{_literal(item)},' for item in value)})"
    raise TypeError(f"{type(value).__name__} has no Typst literal")
