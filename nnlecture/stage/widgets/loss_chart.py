"""Loss curves that grow as training goes on."""

import numpy as np
from manim import LineJointType, VGroup
from numpy.typing import NDArray

from nnlecture.engine import Array
from nnlecture.maths.loss_charts import LossHistory
from nnlecture.stage.layout import Box, point, put
from nnlecture.stage.pen import Pen
from nnlecture.stage.widgets.plot import Plot

type Epochs = NDArray[np.int64]


class LossChart:
    """Axes, on which any number of curves can be drawn up to some epoch.

    >>> chart = LossChart(pen, LossHistory(history), area, pen.script("loss-chart.epoch"))
    >>> chart.curve(np.arange(len(history)), history, "loss").go(50)
    """

    def __init__(self, pen: Pen, scales: LossHistory, area: Box, time: str) -> None:
        self._pen, self.scales = pen, scales
        titles = pen.label(time, role="muted"), None
        marks = scales.up_marks, scales.across_marks
        self.plot = Plot(pen, area, scales.across, scales.up, titles, *marks)
        self.axes = self.plot.axes

    def curve(self, epochs: Epochs, losses: Array, role: str, width: float = 4) -> LossCurve:
        return LossCurve(self._pen, self, epochs, losses, role, width)


class LossCurve(VGroup):
    """A line with a dot at its growing end."""

    def __init__(
        self, pen: Pen, chart: LossChart, epochs: Epochs, losses: Array, role: str, width: float
    ) -> None:
        self._chart, self._epochs, self._heights = chart, epochs, chart.scales.height(losses)
        self._line = pen.shape(np.empty((0, 3)), role, width)
        self._line.joint_type = LineJointType.ROUND
        self._dot = pen.dot(point(0, 0), role, 0.06)
        super().__init__(self._line, self._dot)
        self.go(0)

    def go(self, epoch: float) -> None:
        plot, epoch = self._chart.plot, min(epoch, self._epochs[-1])
        epochs = np.append(self._epochs[self._epochs < epoch], epoch)
        across = self._chart.scales.along(epochs)
        heights = np.interp(epochs, self._epochs, self._heights)
        self._line.points = plot.outline(across, heights)
        last = np.flatnonzero(np.append(True, heights[:-1] <= plot.up[1]))[-1]  # or where it left
        put(self._dot, plot.at(across[last], heights[last]))
