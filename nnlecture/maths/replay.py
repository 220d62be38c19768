"""The training run, as something that can be played back at any point."""

import math
from dataclasses import replace

import numpy as np

from nnlecture.engine import Array, Network, Training
from nnlecture.lesson import Lesson
from nnlecture.maths.rounding import Figure, digits_to_tell_apart, figure

_PACES = (2.4, 7)  # playback speeds up by a power of the time, between these
_FEW_EPOCHS = 30  # a run that diverges so soon gives each of them the same time
_EARLY = 4  # a pace that means mostly learnt within a sixteenth of the epochs
_MOSTLY_LEARNT = 0.9  # of the fall in the loss
MOSTLY_LEARNT_BY = 0.5  # of the playback


class Replay:
    """Slow at first, where most changes, and then ever faster.

    >>> replay = Replay(lesson)
    >>> halfway = replay.network_at(replay.epoch_at(0.5))
    """

    def __init__(self, lesson: Lesson, training: Training | None = None) -> None:
        """Of the lesson's own run, unless another is given."""
        self._lesson = lesson
        self.training = training or lesson.training
        self._epochs = list(self.training.snapshots)
        self._networks = list(self.training.snapshots.values())
        self._leaps = lesson.verdict == "diverged"
        self._pace = _pace_for(self.training.history)

    def epoch_at(self, share: float) -> float:
        last = self.training.epochs
        if self._leaps and last <= _FEW_EPOCHS:
            return float(min(last, int(share * (last + 1))))
        return float(last * share**self._pace)

    def network_at(self, epoch: float) -> Network:
        """Between two kept epochs, the weights glide from one to the other."""
        place, share = divmod(float(np.interp(epoch, self._epochs, range(len(self._epochs)))), 1)
        before = self._networks[int(place)]
        # A diverging run leaps from epoch to epoch, and no network lies between them.
        if share == 0 or self._leaps:
            return before
        after = self._networks[int(place) + 1]

        def blend(
            olds: tuple[np.ndarray, ...], news: tuple[np.ndarray, ...]
        ) -> tuple[np.ndarray, ...]:
            return tuple(
                (1 - share) * old + share * new for old, new in zip(olds, news, strict=True)
            )

        weights, biases = blend(before.weights, after.weights), blend(before.biases, after.biases)
        return replace(before, weights=weights, biases=biases)

    @property
    def succeeds(self) -> bool:
        """Whether it ends fit for the rows that it trained on."""
        return self._lesson.verdict in ("learnt", "memorised", "trained-already")

    @property
    def learns_early(self) -> bool:
        return self._pace > _EARLY

    def loss_at(self, epoch: int) -> Figure:
        """To as many digits as tell the first loss from the last."""
        decimals, history = self._lesson.settings.style.decimals, self.training.history
        extra = digits_to_tell_apart(history[0], history[-1], decimals)
        return figure(history[epoch], decimals, extra)


def _pace_for(history: Array) -> float:
    """A run that learns early is played slowly there, or it would stand still to the end."""
    fallen = history[0] - history
    learnt_by = np.argmax(fallen >= _MOSTLY_LEARNT * fallen.max()) + 1
    return (
        float(np.clip(math.log(learnt_by / len(history), MOSTLY_LEARNT_BY), *_PACES))
        if fallen[-1] > 0
        else _PACES[0]
    )
