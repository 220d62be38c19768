"""Why a network needs a bend, and the bends that there are."""

import numpy as np
from manim import Animation, VGroup, VMobject

from nnlecture.engine import ACTIVATIONS, Network
from nnlecture.maths.functions import title_of
from nnlecture.stage import geometry
from nnlecture.stage.layout import LARGE, MEDIUM, NORMAL, Box, Depth, Points, point
from nnlecture.stage.motion import Drive, appear, ease, together, trace
from nnlecture.stage.pen import Pen
from nnlecture.stage.widgets.plot import Plot

GALLERY = ("relu", "sigmoid", "tanh")
LEVELS = {-1.0: "−1", 0.0: "0", 1.0: "1"}
STEEP = 20  # steep weights, as a trained network has them, make the bend plain to see


class Gallery:
    """The curves on one scale, each over a band that shows its range."""

    def __init__(self, pen: Pen, area: Box) -> None:
        self.cards: dict[str, VGroup] = {}
        row = Box.around(area.centre + point(0, 0.35), area.width, 4)
        for name, box in zip(GALLERY, row.columns(3, 0.5), strict=True):
            reach, use = pen.script(f"gallery.{name}.range"), pen.script(f"gallery.{name}.use")
            plot = Plot(pen, box, (-4.5, 4.5), (-1.4, 2.2), heights=LEVELS)
            heights = ACTIVATIONS[name].apply(plot.xs)
            (left, low, _), (right, high, _) = plot.at(plot.across, [min(heights), max(heights)])
            band = geometry.rectangle(Box(left, low, right, high))
            top, bottom = (point(plot.box.centre[0], y) for y in (box.top, box.bottom))
            self.cards[name] = VGroup(
                plot.curve(heights, "activation"),
                pen.label(title_of(name, pen.script), top + point(0, 0.25), LARGE),
                VGroup(plot.axes, pen.shape(band, "activation", 0, 0.12, Depth.REGION)),
                pen.label(reach, bottom - point(0, 0.25), NORMAL, "activation"),
                pen.label(use, bottom - point(0, 0.9), MEDIUM, "muted", 0.5, plot.box.width, 2),
            )

    def add(self, name: str) -> Animation:
        curve, *rest = self.cards[name].submobjects
        return together(appear(*rest), trace(curve, run_time=1.8), lag=0.3)


class Bending:
    """The outputs of two neurons on one input, and a weighted sum of them."""

    def __init__(self, pen: Pen, area: Box) -> None:
        self._lines = [
            pen.shape(np.empty((0, 3)), role, width)
            for role, width in (("activation", 3.5), ("activation", 3.5), ("z", 7))
        ]
        titles = pen.label(pen.script("column.input"), role="input"), self._legend(pen)
        levels = {float(level): str(level) for level in range(3)}
        self.plot = Plot(pen, area, (-4, 4), (-0.5, 2.9), titles, levels)
        self._turn = self._bend = 0.0
        self._show()

    def draw(self) -> Animation:
        *parts, total = self._lines
        return together(self.plot.draw(), trace(*parts), trace(total), lag=0.5)

    def vary(self, bend: float = 0) -> Animation:
        """Swing the weights once round, while moving to this share of a full bend."""
        start = self._bend

        def update(alpha: float) -> None:
            self._turn = 2 * np.pi * ease(alpha)
            self._bend = start + (bend - start) * ease(min(1, 3 * alpha))
            self._show()

        return Drive(self._lines, update, 3)

    def _legend(self, pen: Pen) -> VGroup:
        legend, x = VGroup(), 0.0
        names = [pen.script("label.neuron", number=number) for number in (1, 2)]
        for line, name in zip(self._lines, [*names, pen.script("label.weighted-sum")], strict=True):
            sample = line.copy()
            stretch = geometry.polyline(np.linspace(point(x, 0), point(x + 0.4, 0), 11))
            sample.points = self._styled(line, stretch)
            role = "z" if line is self._lines[-1] else "activation"
            legend.add(sample, pen.label(name, point(x + 0.52, 0), MEDIUM, role, across=0))
            x = Box.of(legend).right + 0.35
        return legend

    def _styled(self, line: VMobject, outline: Points) -> Points:
        """The second neuron's line is dashed."""
        pieces = outline.reshape(-1, 4, 3)
        kept = np.arange(len(pieces)) % 4 < 2 if line is self._lines[1] else slice(None)
        return pieces[kept].reshape(-1, 3)

    def _show(self) -> None:
        swing, sway = np.sin(self._turn), 1 - np.cos(self._turn)
        first = np.array([[0.16 - 0.09 * swing, -0.09 - 0.04 * sway]])
        second = np.array([[1.35], [1.2 + 0.2 * swing]])
        biases = np.array([0.21, 0.14])
        xs = self.plot.xs[:, np.newaxis]
        network = Network(
            (first * STEEP, second), (biases * STEEP, np.zeros(1)), "sigmoid", "linear"
        )
        (z, _), (_, bent, _) = network.forward(xs)
        # Each straight line crosses the middle of the sigmoid's range where its bend will.
        parts = (1 - self._bend) * (0.5 + z / STEEP) + self._bend * bent
        for line, heights in zip(self._lines, [*parts.T, *(parts @ second).T], strict=True):
            line.points = self._styled(line, self.plot.outline(self.plot.xs, heights))
