"""The top of the frame: the scene's name, and its place in the training cycle."""

from manim import Animation, Scene, VMobject

from nnlecture.stage.layout import HEADER, NORMAL, Box, point
from nnlecture.stage.motion import appear, change, fade_in, leaves, together, vanish
from nnlecture.stage.pen import Pen
from nnlecture.stage.text import Piece

PHASES = {"forward": "activation", "loss": "loss", "backward": "gradient", "update": "weight"}


class Header:
    def __init__(self, pen: Pen, title: str) -> None:
        self._pen = pen
        self.title = pen.label(title, HEADER.at(0, 0.5), NORMAL * 1.1, across=0, width=7.5)
        self._words: dict[str, VMobject] = {}
        self.marker: list[VMobject] = []
        self.stand_in: list[VMobject] = []  # what has its place while it is hidden
        spot = HEADER.at(1, 0.5)
        for phase in reversed(PHASES):
            if self.marker:
                self.marker.append(
                    pen.arrow(spot - point(0.36, 0), spot - point(0.12, 0), "line", 2)
                )
                spot = spot - point(0.48, 0)
            self._words[phase] = pen.label(
                pen.script(f"phase.{phase}"), spot, role="line", across=1
            )
            self.marker.append(self._words[phase])
            spot = spot - point(Box.of(self._words[phase]).width, 0)

    @property
    def parts(self) -> list[VMobject]:
        return [self.title, *self.marker]

    def hide(self, *stand_in: VMobject) -> Animation:
        self.stand_in = leaves(stand_in)
        return vanish(*self.parts, run_time=0.3)

    def show(self) -> Animation:
        """Bring back what `hide` faded."""
        gone, self.stand_in = vanish(*self.stand_in, run_time=0.25), []
        for part in self.parts:
            part.set_stroke(opacity=1).set_fill(opacity=isinstance(part, Piece))
        return together(gone, fade_in(*self.parts, run_time=0.25), lag=1)

    def show_marker(self, scene: Scene) -> Animation:
        """Unless the scene shows it already."""
        return appear(*(part for part in self.marker[::-1] if part not in scene.mobjects))

    def announce(self) -> Animation:
        return appear(self.title, by=point(0.3, 0), run_time=0.6)

    def mark(self, current: str | None) -> Animation:
        def colour() -> None:
            for phase, word in self._words.items():
                word.set_fill(self._pen.colour(PHASES[phase] if phase == current else "line"))

        return change(self._words.values(), colour, run_time=0.45)
