"""How well a trained network answers, beside always guessing; and the one verdict on its run."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from nnlecture.engine import Array, Network, Training, loss_of_prediction
from nnlecture.lesson.dataset import Dataset
from nnlecture.lesson.unseen import UnseenTest

Verdict = Literal["learnt", "memorised", "stalled", "diverged", "trained-already", "guesses"]

_FAR_ABOVE = 2.0  # times the first loss
_BARELY_BELOW = 0.95  # of the first loss, or of the loss of guessing
_NEARLY_ALL = 0.97  # of guessing's squared error, removed by a network that needs no training
_MOST, _SOME = 0.6, 0.25  # of a network's gain on its own rows, kept on unseen ones
_BEYOND_LUCK = 1.65  # standard errors, which luck passes one time in twenty
_FITTED = 0.2  # the least gain on its own rows that can be called memorising


@dataclass(frozen=True, eq=False)
class Marks:
    """A network's answers to some rows, marked. Of several amounts, `value` is the first one's."""

    rows: int
    value: float  # the share right, or the mean miss in the target's own units
    counts: NDArray[np.int64] | None  # rows by true class (down) and answer (across)
    errors: Array  # each row's squared error

    @classmethod
    def of(cls, data: Dataset, outputs: Array) -> Marks:
        with np.errstate(over="ignore", invalid="ignore"):
            errors = np.square(outputs - data.y).sum(axis=1)
            if data.labels is None:
                misses = np.abs(data.y_scale.undo(outputs) - data.raw_y)[:, 0]
                return cls(len(outputs), float(misses.mean()), None, errors)
        counts = np.zeros((len(data.classes),) * 2, np.int64)
        np.add.at(counts, (data.labels, data.classify(outputs)), 1)
        return cls(len(outputs), float(counts.trace() / len(outputs)), counts, errors)

    @classmethod
    def of_network(cls, data: Dataset, network: Network) -> Marks:
        with np.errstate(over="ignore", invalid="ignore"):
            return cls.of(data, network.predict(data.x))

    @classmethod
    def of_guessing(cls, data: Dataset, seen: Dataset) -> Marks:
        """Always the seen rows' mean, which for classes is to answer the commonest."""
        return cls.of(data, np.broadcast_to(seen.y.mean(axis=0), data.y.shape))

    @property
    def right(self) -> int:
        """How many rows get their own class."""
        return 0 if self.counts is None else int(self.counts.trace())

    def fit_over(self, guessing: Marks) -> float:
        """The share of guessing's squared error that is gone."""
        return float(1 - self.errors.sum() / guessing.errors.sum()) if guessing.errors.any() else 0

    def gain_over(self, guessing: Marks) -> float:
        """The share of guessing's mistakes, or of its mean miss, that is gone."""
        if self.counts is not None:
            return (self.right - guessing.right) / max(1, self.rows - guessing.right)
        if not guessing.errors.any():
            return 0
        return float(1 - np.sqrt(self.errors).sum() / np.sqrt(guessing.errors).sum())

    def may_be_luck(self, guessing: Marks) -> bool:
        """Whether so few rows could give this lead by chance. Amounts are not hit by chance."""
        spread = math.sqrt(abs(guessing.value * (1 - guessing.value)) / self.rows)
        return self.counts is not None and self.value - guessing.value <= _BEYOND_LUCK * spread


@dataclass(frozen=True, eq=False)
class Score:
    """The share right, or for amounts the mean miss, with the marks behind each figure.

    >>> score = Lesson.example("placement").score
    >>> score.on_unseen.right, score.on_unseen.rows, score.guessing.right
    """

    on_all: Marks  # the lecture's own run, on the rows that it trained on
    on_seen: Marks | None  # the second run, on the rows that it trained on
    on_unseen: Marks | None
    guessing: Marks  # on the unseen rows; with no test, on all rows
    commonest: int | None  # the class that guessing always gives

    @classmethod
    def of(cls, data: Dataset, training: Training, test: UnseenTest | None) -> Score:
        seen, unseen = (test.seen, test.unseen) if test else (data, data)
        return cls(
            Marks.of_network(data, training.final),
            Marks.of_network(seen, test.training.final) if test else None,
            Marks.of_network(unseen, test.training.final) if test else None,
            Marks.of_guessing(unseen, seen),
            int(seen.classify(seen.y.mean(axis=0))) if data.classes else None,
        )

    @property
    def training(self) -> float:
        return self.on_all.value

    @property
    def test(self) -> float | None:
        return self.on_unseen.value if self.on_unseen else None

    @property
    def baseline(self) -> float:
        return self.guessing.value


def verdict_on(
    data: Dataset, start: Network, training: Training, loss: str, score: Score
) -> Verdict:
    first, last = training.history[[0, -1]]
    guessing = Marks.of_guessing(data, data)
    if training.diverged or last > _FAR_ABOVE * first:
        return "diverged"
    if _needs_no_training(Marks.of_network(data, start), guessing):
        return "trained-already"
    if last > _BARELY_BELOW * first:
        return "stalled"
    if len(data.x) == 1:  # one row leaves nothing to guess
        return "learnt"
    if data.classes and score.on_all.right <= guessing.right:
        return "guesses"
    if last > _BARELY_BELOW * _loss_of_guessing(loss, start.output, data.y):
        return "stalled"
    if not score.on_unseen:
        return "learnt"
    gain, kept = score.on_all.gain_over(guessing), score.on_unseen.gain_over(score.guessing)
    if kept <= 0:
        return "guesses" if gain < _FITTED else "memorised"
    needed = _MOST if score.on_unseen.may_be_luck(score.guessing) else _SOME
    return "learnt" if kept >= needed * gain else "memorised"


def _needs_no_training(start: Marks, guessing: Marks) -> bool:
    is_exact = bool(start.errors.sum() < 1e-12)
    return is_exact or start.fit_over(guessing) >= _NEARLY_ALL


def _loss_of_guessing(loss: str, output: str, y: Array) -> float:
    return float(loss_of_prediction(loss, output, y.mean(axis=0), y).sum(axis=1).mean())
