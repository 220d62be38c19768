"""derivations.tex: the working as plain amsmath, for pasting into one's own notes."""

import re

from nnlecture.publish.passages import Passage
from nnlecture.publish.plain import in_latex, shortened
from nnlecture.publish.working import sides
from nnlecture.script.numerals import numerals_of

ROW_WIDTH = 56  # in characters; about the text width of an article

_TAKES_NO_ROOM = re.compile(r"\\(?:begin|end)\{\w+\}|\\[a-zA-Z]+(?=\{)|[{}^_ ]")
_COMMAND = re.compile(r"\\[a-zA-Z]+")


def derivations_tex(title: str, passages: list[Passage], locale: str) -> str:
    in_locale = numerals_of(locale).in_latex
    # In a comment any title is safe, in any script, with no font or package for it.
    lines = [
        f"% {shortened(title, 200)}",
        r"\documentclass{article}",
        r"\usepackage[margin=2.5cm]{geometry}",
        r"\usepackage{amsmath,amssymb}",
        r"\allowdisplaybreaks",
        r"\begin{document}",
    ]
    for passage in passages:
        if passage.formulas:
            heading = in_latex(passage.scene.title)
            body = " \\\\[1ex]\n".join(_aligned(in_locale(latex)) for latex, _ in passage.formulas)
            lines += ["", rf"\section*{{{heading}}}", r"\begin{align*}", body, r"\end{align*}"]
    return "\n".join([*lines, "", r"\mbox{}", r"\end{document}", ""])


def _aligned(latex: str) -> str:
    """Rows that line up on the first relation."""
    left, *right = sides(latex)
    rows = [""]
    for side in right:
        if rows[-1] and _width(" ".join([rows[-1], *side])) > ROW_WIDTH:
            rows.append("")
        for piece in side:
            if rows[-1] and _width(rows[-1] + piece) > ROW_WIDTH:
                rows.append(r" \qquad")
            rows[-1] += f" {piece}"
    return f"  {' '.join(left)} &" + " \\\\\n    &".join(rows)


def _width(latex: str) -> int:
    return len(_COMMAND.sub("x", _TAKES_NO_ROOM.sub("", latex)))
