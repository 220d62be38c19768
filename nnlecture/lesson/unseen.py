"""The test on unseen rows: a second run from the same start, which never sees some of them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.random import Generator

from nnlecture.engine import Array, Training, mean_loss
from nnlecture.lesson.dataset import Dataset, Rows

FEWEST_ROWS = 30  # with fewer, a score on a share of them would be mostly luck
_ENOUGH_ROWS = 200  # unseen, for any one draw to be typical
_DRAWS = 15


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
    hidden = _typical_rows(data, test, np.random.default_rng(seed))
    seen = data.only(np.delete(np.arange(len(data.raw_x)), hidden))
    return Split(seen.scaled_by(seen), data.only(hidden).scaled_by(seen), hidden)


def _typical_rows(data: Dataset, share: float, random: Generator) -> Rows:
    """Of several draws, the one of middling difficulty: a few rows may all be easy by luck."""
    if data.image or share * len(data.raw_x) > _ENOUGH_ROWS:
        return _drawn_rows(data, share, random)
    x = np.column_stack([data.x, np.ones(len(data.x))])

    def difficulty(hidden: Rows) -> float:
        """How badly a straight-line fit to the other rows does on these."""
        fit = np.linalg.lstsq(np.delete(x, hidden, axis=0), np.delete(data.y, hidden, axis=0))[0]
        return float(f"{np.square(x[hidden] @ fit - data.y[hidden]).sum() + 1e-9:.6g}")

    draws = [_drawn_rows(data, share, random) for _ in range(_DRAWS)]
    return sorted(draws, key=difficulty)[_DRAWS // 2]


def _drawn_rows(data: Dataset, share: float, random: Generator) -> Rows:
    """One from each stretch of the rows in order of their answer, so each class has its share.

    The worked row stays in view, since both runs begin with a step on it.
    """
    shuffled = random.permutation(len(data.raw_x))
    answers = data.raw_y[:, 0] if data.labels is None else data.labels
    ordered = shuffled[np.argsort(answers[shuffled], kind="stable")]
    count = max(1, round(share * len(ordered)))
    edges = np.arange(count + 1) * len(ordered) // count
    middles = (edges[:-1] + edges[1:]) // 2  # a class's rows are shuffled already; amounts are not
    hidden: Rows = ordered[middles if data.classes else random.integers(edges[:-1], edges[1:])]
    if data.example in hidden:  # the nearest row in that order takes its place
        spare = np.flatnonzero(~np.isin(ordered, hidden))
        nearest = spare[np.abs(spare - np.argmax(ordered == data.example)).argmin()]
        hidden[hidden == data.example] = ordered[nearest]
    hidden.sort()
    return hidden
