"""Training as it is played back: how far it has got, and its figures."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from manim import Animation, Mobject, VGroup

from nnlecture.engine import Network
from nnlecture.maths.replay import Replay
from nnlecture.stage.layout import HEADER, NORMAL, Box, Layout, Points, point
from nnlecture.stage.motion import Drive
from nnlecture.stage.pen import Pen
from nnlecture.stage.scene import LectureScene


def whole_frame(scene: LectureScene) -> Box:
    """The stage and the header's place too, for a scene that then hides the header."""
    return replace(scene.ask_for(Layout.PICTURE), top=HEADER.top)


class Reading(VGroup):
    """A caption, and a live figure under it."""

    def __init__(self, pen: Pen, caption: str, at: Points, role: str) -> None:
        label = pen.label(caption, at, role="muted")
        self.figure = pen.counter(at - point(0, 0.43), role, NORMAL)
        super().__init__(label, self.figure)


class Dashboard(VGroup):
    """The epoch and the average loss, which run while a picture follows the network.

    >>> dashboard = Dashboard(pen, replay, left, right)
    >>> scene.play(dashboard.run(picture.show, [picture]), until=END)
    """

    def __init__(self, pen: Pen, replay: Replay, epoch_at: Points, loss_at: Points) -> None:
        self._replay = replay
        self._epoch = Reading(pen, pen.script("maps.epoch"), epoch_at, "text")
        self._loss = Reading(pen, pen.script("maps.average-loss"), loss_at, "loss")
        super().__init__(self._epoch, self._loss)
        self.display(0)

    def display(self, epoch: float) -> None:
        replay = self._replay
        self._epoch.figure.display(str(int(epoch)))
        self._loss.figure.display(replay.loss_at(int(epoch)).text)

    def run(self, show: Callable[[Network], object], changing: Iterable[Mobject]) -> Animation:
        """The whole of training."""

        def update(alpha: float) -> None:
            epoch = self._replay.epoch_at(alpha)
            self.display(epoch)
            show(self._replay.network_at(epoch))

        return Drive([self, *changing], update, 4)
