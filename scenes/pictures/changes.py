"""Parameters before and after an update, as a list."""

from collections.abc import Sequence

from manim import Animation, VGroup

from nnlecture.maths import Derivation
from nnlecture.stage.layout import MEDIUM, Box, point, put
from nnlecture.stage.morph import fly
from nnlecture.stage.motion import grow, together
from nnlecture.stage.pen import Pen

MOST_ROWS = 13


class Changes:
    def __init__(self, pen: Pen, updates: Sequence[Derivation], total: int, area: Box) -> None:
        """Of the `total` that there are, the largest of these updates are listed."""
        cut = total > min(len(updates), MOST_ROWS)
        largest = sorted(updates, key=lambda line: -abs(line.operands[-1].value))[: MOST_ROWS - cut]
        rows = [line for line in updates if line in largest]
        pitch = min(0.85, area.height / (len(rows) + cut))
        size = MEDIUM if pitch > 0.55 else MEDIUM * 0.9  # names with scripts are tall
        self.old, self._arrows, self._before, self._after = [], [], [], []
        for place, line in enumerate(rows):
            middle = area.centre + point(0.5, pitch * ((len(rows) + cut - 1) / 2 - place))
            old, new = line.operands[0], line.result
            name = put(pen.formula(old.term, size), middle - point(2.9, 0), across=0)
            before = put(pen.formula(old.number(), MEDIUM), middle - point(0.6, 0), across=1)
            after = put(pen.formula(new.number(), MEDIUM), middle + point(0.6, 0), across=0)
            self.old.append(VGroup(name, before.set_fill(pen.colour("muted"))))
            self._arrows.append(
                pen.arrow(middle - point(0.35, 0), middle + point(0.35, 0), "gradient")
            )
            self._before.append(Box.of(before))
            self._after.append(after.pieces[0])
        if cut:
            self.old.append(VGroup(pen.label("⋮", middle - point(0, pitch), MEDIUM, "muted")))

    def apply(self) -> Animation:
        return together(grow(*self._arrows, from_start=True), fly(self._after, self._before))
