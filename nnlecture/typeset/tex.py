"""Formulas through real latex and dvisvgm, many to a run."""

import itertools
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path

from nnlecture.errors import InputError
from nnlecture.terms import TERM
from nnlecture.typeset.outline import GlyphRun, read_svg

_MARKER = r"\rlap{\special{color push rgb 1 1 1}.\special{color pop}}"


class TexTypesetter:
    def __init__(self, preamble: str) -> None:
        self._preamble = preamble
        self._outlines: dict[str, GlyphRun] = {}

    def __call__(self, source: str) -> GlyphRun:
        self.prepare([source])
        return self._outlines[source]

    def prepare(self, sources: Iterable[str]) -> None:
        """Typeset these together: starting TeX costs as much as a hundred formulas."""
        new = sorted(set(sources) - self._outlines.keys())
        if not new:
            return
        document = [
            r"\documentclass{article}\usepackage{amsmath}",
            self._preamble,
            r"\begin{document}",
            *map(_page, new),
            r"\end{document}",
        ]
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "all.tex").write_text("\n".join(document), "utf-8")
            _run(folder, "latex", "-no-shell-escape", "-halt-on-error", "all.tex")
            _run(folder, "dvisvgm", "--no-fonts", "--page=1-", "--output=%5p.svg", "all.dvi")
            pages = [read_svg(page.read_bytes()) for page in sorted(folder.glob("*.svg"))]
        if len(pages) != len(new):
            raise InputError("style.preamble prints pages of its own. Keep it to definitions.")
        self._outlines.update(zip(new, pages, strict=True))


def _page(source: str) -> str:
    inks = itertools.count(1)

    def inked(found: re.Match[str]) -> str:
        green, blue = divmod(next(inks), 256)
        push = rf"\special{{color push rgb 0 {green / 255:.6f} {blue / 255:.6f}}}"
        return rf"{{{push}{found['latex']}\special{{color pop}}}}"

    return rf"\shipout\hbox{{{_MARKER}$\displaystyle {TERM.sub(inked, source)}${_MARKER}}}"


def _run(folder: Path, program: str, *arguments: str) -> None:
    if not shutil.which(program):
        raise InputError(
            f'style.typesetter = "tex" needs the program {program}. Install it (on Debian and '
            'Ubuntu: texlive-latex-base and dvisvgm), or set style.typesetter = "builtin".'
        )
    done = subprocess.run(
        [program, *arguments],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        complaint = re.search(r"^!.*", done.stdout, re.MULTILINE)
        cause = complaint[0] if complaint else done.stderr.strip()
        raise InputError(f"{program} failed: {cause}\nCheck style.preamble.")
