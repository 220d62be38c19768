"""What the plots of the loss show, in the video and on paper: over training, and along a weight."""

import numpy as np
from numpy.typing import ArrayLike

from nnlecture.engine import Array, outline
from nnlecture.maths.axes import ticks
from nnlecture.maths.planes import Range
from nnlecture.maths.rounding import RAISED

MOST_POINTS = 160
FEW_EPOCHS = 5  # an axis of fewer would be numbered in fractions
LOGARITHMIC_FROM = 1000  # times the first loss
WIDE = 4.0  # how far a weight's plot reaches to either side
CLOSE = 7  # steps to either side, in a close-up


class LossHistory:
    """The axes of a loss curve, and the epochs that it is drawn through.

    >>> chart = LossHistory(lesson.training.history, Replay(lesson).learns_early)
    >>> chart.along(chart.epochs), chart.height(lesson.training.history[chart.epochs])
    """

    def __init__(self, history: Array, learns_early: bool = False, others: ArrayLike = ()) -> None:
        """`others` are the losses of any further curves on the same axes."""
        top, last = float(np.append(history, others).max()), max(1, len(history) - 1)
        self.is_logarithmic = bool(top / LOGARITHMIC_FROM > history[0] > 0)
        self._floor = history[0] / LOGARITHMIC_FROM
        self._learns_early = learns_early
        early = np.geomspace(1, last, MOST_POINTS // 4).round().clip(max=len(history) - 1)
        extremes = [epoch for epoch, _ in outline(history, MOST_POINTS)]
        self.epochs = np.union1d(extremes, early).astype(int)
        self.across: Range = (0.0, float(self.along(last)))
        self.up: Range = (0.0, 1.1 * min(top, 1e300) or 1.0)
        # Where an axis is not even, these replace its usual numbers.
        self.across_marks: dict[float, str] | None = None
        self.up_marks: dict[float, str] | None = None
        if learns_early:
            digits = len(str(last)) - 1
            tens = (0, 10 ** max(1, digits // 2), 10**digits)
            self.across_marks = {float(self.along(n)): str(n) for n in tens if n <= last}
        elif last < FEW_EPOCHS:
            self.across_marks = {float(n): str(n) for n in range(last + 1)}
        if self.is_logarithmic:
            self.up = (min(0.0, float(self.height(history).min())), float(self.height(top)) + 1)
            powers = [power for power in ticks(self.up, 3) if power.is_integer()]
            self.up_marks = {p: f"10{f'{p:.0f}'.translate(RAISED)}" if p else "1" for p in powers}

    def along(self, epochs: ArrayLike) -> Array:
        """On an even scale, a run that learns early would be an L pressed against the axes."""
        even: Array = np.asarray(epochs, float)
        return np.log1p(even) if self._learns_early else even

    def height(self, losses: ArrayLike) -> Array:
        if self.is_logarithmic:
            floored: Array = np.maximum(losses, self._floor)
            return np.log10(floored)
        return np.asarray(losses, float)


def reaches_round_step(start: float, landing: float) -> tuple[float, float | None]:
    """How far a weight's plot reaches to either side; and its close-up, if the step needs one."""
    stride = abs(landing - start)
    close = max(CLOSE * stride, 1e-3) if CLOSE * stride < WIDE / 2 else None
    return max(WIDE, 1.5 * stride), close
