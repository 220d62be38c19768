"""The stages of the forward pass, in a row over the network."""

from manim import Animation, Scene, VGroup

from nnlecture.stage.header import Header
from nnlecture.stage.layout import HEADER, MEDIUM, Box, point, put
from nnlecture.stage.motion import appear, together, vanish
from nnlecture.stage.pen import Pen

STAGES = {
    "input": "input",
    "weights": "weight",
    "bias": "weight",
    "activation": "activation",
    "output": "activation",
}


class ForwardChain:
    def __init__(self, pen: Pen, header: Header) -> None:
        self._header, self._links, x = header, VGroup(), 0.0
        for stage, role in STAGES.items():
            link = VGroup(pen.arrow(point(x - 0.5, 0), point(x - 0.15, 0))) if x else VGroup()
            word = pen.script(f"stage-of-pass.{stage}")
            self._links.add(link.add(pen.label(word, point(x, 0), MEDIUM, role, across=0)))
            x = Box.of(link).right + 0.65
        put(self._links, HEADER.at(1, 0.5), across=1)

    def draw(self) -> Animation:
        return appear(*self._links, by=point(0.4, 0), lag=0.8, run_time=2.5)

    def become_the_marker(self, scene: Scene) -> Animation:
        """The whole row is only the first step of the cycle."""
        return together(vanish(self._links), self._header.show_marker(scene), lag=1)
