"""Choosing the row that is worked by hand: one that the network gets wrong, and then learns."""

import numpy as np

from nnlecture.engine import Array, Network
from nnlecture.lesson.dataset import Dataset
from nnlecture.lesson.schedule import trial_run

_CANDIDATES = 2000  # rows from the top
_SURE = 0.75  # a chance that a longer run is unlikely to overturn
_FAR, _NEAR = 0.5, 0.2  # misses, in standard deviations of the target


def telling_row(network: Network, data: Dataset) -> int:
    """The first complete row that is wrong at the start and surely right after a short trial.

    The trial ignores the lesson's [training], so that a new rate keeps the row and its numbers.
    """
    rows = np.flatnonzero(data.complete if data.complete.any() else ~data.complete)[:_CANDIDATES]
    if len(rows) == 1:
        return int(rows[0])
    x, y = data.x[rows], data.y[rows]
    with np.errstate(over="ignore", invalid="ignore"):
        before, after = network.predict(x), trial_run(network, data).predict(x)
        if data.labels is None:
            spread = np.where(np.ptp(data.y, axis=0) > 0, data.y.std(axis=0), 1)
            first, last = (np.abs((a - y) / spread).max(axis=1) for a in (before, after))
            is_wrong, is_right, is_sure = first > _FAR, last < first / 2, last < _NEAR
        else:
            is_wrong = data.classify(before) != data.labels[rows]
            is_right = data.classify(after) == data.labels[rows]
            last = 1 - _chance_of_truth(after, y)
            is_sure = last < 1 - _SURE
    if (is_wrong & is_sure).any():
        return int(rows[(is_wrong & is_sure).argmax()])
    for fit in (is_wrong & is_right, is_right):
        if fit.any():
            return int(rows[fit][last[fit].argmin()])
    return int(rows[0])


def _chance_of_truth(outputs: Array, y: Array) -> Array:
    chances: Array = 1 - np.abs(outputs - y)[:, 0] if y.shape[1] == 1 else (outputs * y).sum(axis=1)
    return chances
