"""What the picture of the test on unseen rows shows: which rows, how each fares, and the score."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nnlecture.engine import Array, Network
from nnlecture.lesson import Lesson
from nnlecture.lesson.dataset import Dataset, Rows
from nnlecture.lesson.score import Marks
from nnlecture.lesson.unseen import UnseenTest
from nnlecture.maths.loss_charts import LossHistory
from nnlecture.maths.regions import layers_of
from nnlecture.maths.rounding import Figure, digits_to_tell_apart, figure
from nnlecture.maths.sampling import MOST_DOTS

MOST_UNSEEN = 200  # of the dots


@dataclass(frozen=True, eq=False)
class RealTest:
    """The rows to draw, as one table: first some of the seen ones, then the unseen.

    >>> shown = RealTest.of(lesson.test)
    >>> shown.data.raw_x[shown.unseen], shown.wrong
    """

    test: UnseenTest
    data: Dataset
    seen: Rows
    unseen: Rows

    @classmethod
    def of(cls, test: UnseenTest) -> RealTest:
        random = np.random.default_rng(0)
        unseen = np.sort(random.permutation(len(test.unseen.x))[:MOST_UNSEEN])
        seen = np.sort(random.permutation(len(test.seen.x))[: MOST_DOTS - len(unseen)])
        raw_x = np.vstack([test.seen.raw_x[seen], test.unseen.raw_x[unseen]])
        raw_y = np.vstack([test.seen.raw_y[seen], test.unseen.raw_y[unseen]])
        places = np.split(np.arange(len(raw_x)), [len(seen)])
        return cls(test, test.seen.with_rows(raw_x, raw_y), places[0], places[1])

    @property
    def is_sample(self) -> bool:
        """Whether there are more unseen rows than are drawn."""
        return len(self.unseen) < len(self.test.unseen.x)

    @cached_property
    def answers(self) -> Array:
        """The trained network's outputs for the unseen rows that are drawn."""
        return layers_of(self.test.training.final, self.data.x[self.unseen])[-1]

    @cached_property
    def wrong(self) -> NDArray[np.bool_] | None:
        """Which of those get the wrong class. None for amounts."""
        labels = self.data.labels
        return None if labels is None else self.data.classify(self.answers) != labels[self.unseen]

    def refitted(self, network: Network, trained_on: Dataset) -> Network:
        """A network that gives the same answers for rows that are scaled as `data` is."""
        weights, biases = list(network.weights), list(network.biases)
        old, new = trained_on.x_scale, self.data.x_scale
        biases[0] = biases[0] + old.apply(new.offset) @ weights[0]
        weights[0] = (new.spread / old.spread)[:, np.newaxis] * weights[0]
        old, new = trained_on.y_scale, self.data.y_scale  # only a linear output's are scaled
        weights[-1] = weights[-1] * old.spread / new.spread
        biases[-1] = new.apply(old.undo(biases[-1]))
        return replace(network, weights=tuple(weights), biases=tuple(biases))

    def scales(self, learns_early: bool) -> LossHistory:
        """For both loss curves."""
        return LossHistory(self.test.training.history, learns_early, self.test.unseen_history[1])


class Mistake(NamedTuple):
    row: int  # among the unseen
    answer: int
    truth: int


def mistakes_in(test: UnseenTest) -> list[Mistake]:
    """Every unseen row that gets the wrong class, shuffled so that the first few are typical."""
    data = test.unseen
    if data.labels is None:
        return []
    answers, truths = data.classify(layers_of(test.training.final, data.x)[-1]), data.labels
    wrong = np.random.default_rng(0).permutation(np.flatnonzero(answers != truths))
    return [Mistake(int(row), int(answers[row]), int(truths[row])) for row in wrong]


def can_be_scored(lesson: Lesson) -> bool:
    """A run that has diverged leaves no answers worth marking."""
    runs = [lesson.training, *([lesson.test.training] if lesson.test else [])]
    return lesson.verdict != "diverged" and not any(run.diverged for run in runs)


def misses(network: Marks, guessing: Marks) -> tuple[Figure, Figure]:
    """Both mean misses, to as many digits as tell them apart."""
    extra = min(2, digits_to_tell_apart(network.value, guessing.value, 0))
    return figure(network.value, 0, extra), figure(guessing.value, 0, extra)
