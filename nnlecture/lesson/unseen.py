"""The test on unseen rows: a second run from the same start, which never sees some of them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nnlecture.engine import Array, Training, mean_loss
from nnlecture.lesson.dataset import Dataset, Rows

FEWEST_ROWS = 30  # with fewer, a score on a share of them would be mostly luck


@dataclass(frozen=True, eq=False)
class Split:
    """Rows to train on and rows to test on, both scaled by the first alone."""

    seen: Dataset
    unseen: Dataset
    unseen_rows: Rows | None  # their indices in the lesson's data; None if they have their own file


@dataclass(frozen=True, eq=False)
class UnseenTest(Split):
    """A split, and the run on its seen rows.

    >>> test = Lesson.example("placement").test
    >>> answers = test.training.final.predict(test.unseen.x)
    """

    training: Training
    loss: str

    @cached_property
    def unseen_history(self) -> tuple[Rows, Array]:
        """The epochs whose weights were kept, and the mean loss on the unseen rows at each."""
        x, y, snapshots = self.unseen.x, self.unseen.y, self.training.snapshots
        with np.errstate(over="ignore", invalid="ignore"):
            losses = np.array([mean_loss(n, self.loss, x, y) for n in snapshots.values()])
        finite = np.isfinite(losses)
        return np.array(list(snapshots))[finite], losses[finite]


def split_of(data: Dataset, test: float | str, seed: int) -> Split | None:
    if data.further is not None:
        return Split(data, data.with_rows(*data.further), None)
    if isinstance(test, str) or not test or len(data.raw_x) < FEWEST_ROWS:
        return None
    hidden = _hidden_rows(data, test, seed)
    seen = data.only(np.delete(np.arange(len(data.raw_x)), hidden))
    unseen = seen.with_rows(data.raw_x[hidden], data.raw_y[hidden], data.numbers_of(hidden))
    return Split(seen, unseen, hidden)


def _hidden_rows(data: Dataset, share: float, seed: int) -> Rows:
    """Evenly spaced among the shuffled rows in order of their answer, so each class has its share.

    The worked row stays in view, since both runs begin with a step on it.
    """
    shuffled = np.random.default_rng(seed).permutation(len(data.raw_x))
    answers = data.raw_y[:, 0] if data.labels is None else data.labels
    ordered = shuffled[np.argsort(answers[shuffled], kind="stable")]
    ordered = ordered[ordered != data.example]
    count = max(1, round(share * len(shuffled)))
    places = (np.arange(count) + 0.5) * len(ordered) / count
    return np.sort(ordered[places.astype(int)])
