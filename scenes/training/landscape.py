"""Training seen as a ball that rolls down the landscape of the loss."""

import numpy as np
from manim import Animation, VGroup

from nnlecture.maths.landscape import Landscape
from nnlecture.maths.loss_charts import LossHistory
from nnlecture.maths.relief import RUN_ROLE
from nnlecture.maths.replay import Replay
from nnlecture.maths.rounding import digits_to_tell_apart, figure
from nnlecture.stage.layout import HUGE, MEDIUM, Box, Layout
from nnlecture.stage.motion import Drive, appear, fade_in, grow, together, vanish
from nnlecture.stage.narrated import END
from nnlecture.stage.scene import LectureScene
from nnlecture.stage.widgets.loss_chart import LossChart
from nnlecture.stage.widgets.terrain import Probe, TerrainModel

MODEL_WIDTH = 9.3


def landscape(scene: LectureScene) -> None:
    area = scene.ask_for(Layout.PICTURE)
    land = Landscape.of(scene.lesson)
    descent = Descent(scene, land, area)
    model, long = descent.model, scene.derivations
    probe = Probe(scene.pen, model, descent.side, scene.step.loss.decimals)
    with scene.beat("training-over-time.landscape", "long" if long else "short"):
        scene.start_afresh()
        scene.play(fade_in(model.ground, probe))
        scene.play(probe.wander(), until="rise")
        scene.play(vanish(probe), run_time=0.3)
        scene.play(model.turn(0.25), run_time=2.5, until=END)
    with scene.beat(
        "training-over-time.rolls",
        long and "start",
        land.course,
        first=descent.shown(0),
        epoch=int(land.epochs[-1]),
        last=descent.shown(land.epochs[-1]),
    ):
        scene.play(descent.set_out(), run_time=0.8)
        if long:
            scene.play(model.turn(0.4), until="roll")
        scene.play(model.turn(0.8), descent.run(), run_time=4, until=END)
    with scene.beat(
        "training-over-time.slice",
        "whole" if land.is_whole else "long" if long else "short",
        count=land.parameters,
    ):
        scene.play(model.turn(1), until=END)


class Descent:
    """The model, beside the run's loss curve."""

    def __init__(self, scene: LectureScene, land: Landscape, area: Box) -> None:
        pen, self._land = scene.pen, land
        stand, self.side = area.cut(MODEL_WIDTH, gap=0.3)
        self.model = TerrainModel(pen, land.surface, [(land.path, RUN_ROLE)], stand)
        (self._trail,) = self.model.trails
        heading, graph = self.side.padded(0, -0.3).split(1.5)
        scales = LossHistory(land.history, Replay(scene.lesson).learns_early)
        chart = LossChart(pen, scales, graph, pen.script("loss-chart.epoch"))
        self._curve = chart.curve(scales.epochs, land.history[scales.epochs], "loss", 5)
        middle = chart.plot.box.centre[0] - heading.centre[0], 0, 0
        name = pen.label(pen.script("loss-chart.mean"), heading.at(0.5, 0.85) + middle, MEDIUM)
        self._loss = pen.counter(heading.at(0.5, 0.3) + middle, "loss", HUGE)
        self._panel = VGroup(name, self._loss, chart.axes, self._curve)
        self._decimals = scene.lesson.settings.style.decimals
        self._loss.display(self.shown(0))

    def shown(self, epoch: float) -> str:
        history = self._land.history
        extra = min(1, digits_to_tell_apart(history[0], history[-1], self._decimals))
        return figure(history[int(epoch)], self._decimals, extra).text

    def set_out(self) -> Animation:
        self.model.roll(self._trail, 0)
        return together(grow(self._trail.ball), appear(self._panel))

    def run(self) -> Animation:
        epochs = self._land.epochs

        def update(alpha: float) -> None:
            step = self._trail.route.step_at(alpha)
            epoch = float(np.interp(step, range(len(epochs)), epochs))
            self.model.roll(self._trail, step)
            self._curve.go(epoch)
            self._loss.display(self.shown(epoch))

        return Drive([self._trail, self._curve, self._loss], update, 0.4)
