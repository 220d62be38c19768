"""Training, live: the epoch, the loss curve, the edges, and what has been learnt."""

from dataclasses import replace

import numpy as np
from manim import Animation, VGroup

from nnlecture.engine import outline
from nnlecture.maths import WorkedStep
from nnlecture.maths.replay import Replay
from nnlecture.maths.results import Reading
from nnlecture.maths.rounding import RAISED, figure
from nnlecture.stage.layout import LARGE, NORMAL, Box, point, put
from nnlecture.stage.motion import Drive, appear, together, vanish
from nnlecture.stage.network.diagram import Diagram
from nnlecture.stage.pen import Pen
from nnlecture.stage.widgets.plot import Plot, ticks
from nnlecture.stage.widgets.predictions import prediction_view

MOST_POINTS = 160
READING_PITCH = 1.7
LOGARITHMIC_FROM = 1000  # times the first loss


class Dashboard:
    def __init__(
        self, pen: Pen, step: WorkedStep, replay: Replay, diagram: Diagram, area: Box
    ) -> None:
        self._step, self._diagram = step, diagram
        self._replay = replay
        self._history = history = self._replay.training.history
        picture, side = area.cut(4.45, gap=0.3)
        numbers, rest = replace(side, bottom=side.bottom + 0.45).split(2.1, gap=0.15)
        self.learnt = prediction_view(pen, step.lesson.data, picture)
        self._heights, marks = history, None
        span = (0.0, 1.1 * float(history.max()) or 1.0) if history.max() < 1e300 else (0.0, 1e300)
        if history.max() / LOGARITHMIC_FROM > history[0] > 0:
            self._heights = np.log10(np.maximum(history, history[0] / LOGARITHMIC_FROM))
            span = (min(0.0, float(self._heights.min())), float(self._heights.max()) + 1)
            powers = [power for power in ticks(span, 2) if power.is_integer()]
            marks = {p: f"10{f'{p:.0f}'.translate(RAISED)}" if p else "1" for p in powers}
        titles = pen.label("epoch", role="muted"), None
        last = max(1, len(history) - 1)
        # On an even scale, a run that learns early would be an L pressed against the axes.
        self._along = np.log1p if replay.learns_early else np.positive
        tens = _tens_up_to(last) if replay.learns_early else None
        self._plot = Plot(pen, rest, (0, float(self._along(last))), span, titles, marks, tens)
        self._curve = self._plot.curve(0 * self._plot.xs, "loss", 4)
        self._dot = pen.dot(point(0, 0), "loss", 0.07)
        self._epoch = pen.counter(numbers.at(0.5, 0.62), "text", LARGE)
        self._loss = pen.counter(numbers.at(0.5, 0.08), "loss", NORMAL)
        top = VGroup(pen.label("epoch", numbers.at(0.5, 0.9), role="muted"), self._epoch)
        caption = pen.label("average loss", numbers.at(0.5, 0.3), role="muted")
        lower = VGroup(caption, self._loss, self._plot.axes, self._curve, self._dot)
        self._column = {0: top, 1: lower}  # by place, from the top
        self._pen, self._numbers = pen, numbers
        early = np.geomspace(1, last, MOST_POINTS // 4).round()
        self._plotted = np.union1d([epoch for epoch, _ in outline(history, MOST_POINTS)], early)
        self._epochs = np.arange(len(history), dtype=float)
        self._share = 0.0
        self._show(0)

    def draw(self) -> Animation:
        picture = VGroup(self.learnt.backdrop, self.learnt.model)
        return appear(picture, *self._column.values(), run_time=1.4)

    def report(self, reading: Reading, place: int = 0) -> Animation:
        """A figure in the side column, in place of whatever stood there."""
        pen, box = self._pen, self._numbers
        drop = point(0, READING_PITCH * place)
        value = pen.counter(box.at(0.5, 0.62) - drop, reading.role, LARGE)
        if not len(value.display(reading.value, room=box.width).points):
            value = pen.counter(value.anchor, reading.role).display(reading.value)
        new = VGroup(pen.label(reading.caption, box.at(0.5, 0.9) - drop, role="muted"), value)
        old = [self._column[place]] if place in self._column else []
        self._column[place] = new
        return together(vanish(*old, run_time=0.3), appear(new, run_time=0.7), lag=1)

    def run_to(self, share: float) -> Animation:
        """Play training on, to this share of its playback."""
        start, diagram = self._share, self._diagram
        changing = [self.learnt.model, self._curve, self._dot, self._epoch, self._loss]
        changing += [*diagram.lines.values(), *diagram.circles.values(), *diagram.values.values()]
        return Drive(changing, lambda alpha: self._show(start + alpha * (share - start)), 3)

    def _show(self, share: float) -> None:
        self._share = share
        epoch = self._replay.epoch_at(share)
        network = self._replay.network_at(epoch)
        self.learnt.show(network)
        step = self._step.through(network)
        self._diagram.set({neuron: neuron.a for neuron in step.neurons}, network)
        self._epoch.display(str(int(epoch)))
        self._loss.display(figure(self._history[int(epoch)], step.loss.decimals).text)
        epochs = np.append(self._plotted[self._plotted <= epoch], epoch)
        heights = np.interp(epochs, self._epochs, self._heights)
        self._curve.points = self._plot.outline(self._along(epochs), heights)
        put(self._dot, self._plot.at(self._along(epoch), heights[-1]))


def _tens_up_to(last: int) -> dict[float, str]:
    """Zero and two powers of ten, at their places on a logarithmic axis."""
    top = len(str(last)) - 1
    return {float(np.log1p(n)): str(n) for n in (0, 10 ** max(1, top // 2), 10**top)}
